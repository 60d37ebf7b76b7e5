contract: order
version: 1.0.0
limits: {bytes: 1000, depth: 8}

types:
  line:
    fields:
      sku:      {type: string, min_length: 2, max_length: 6, pattern: '^[A-Z]'}
      quantity: {type: integer, min: 2, max: 100, multiple_of: 2, optional: true}
    rules:
      - {id: bulk_only, expr: 'this.sku != "BULK" || has(this.quantity)', path: sku, message: needs a quantity}

fields:
  id:     integer
  status: {enum: [open, shipped, cancelled], optional: true}
  note:   {type: string, max_bytes: 8, optional: true}
  due:    {type: string, format: date, optional: true}
  share:  {type: number, exclusive_min: 0, max: 0.5, optional: true}
  lines:  {list: line, min_items: 1, max_items: 3, optional: true}
  tags:   {list: string, unique: true, optional: true}
  stock:  {map: {list: integer}, optional: true}
  extra:  {type: json, optional: true}
  card:   {type: string, pattern: '^[0-9]{4}$', sensitive: true, optional: true}
  owner:
    optional: true
    sensitive: true
    fields:
      pin:  {type: integer, max: 9999, optional: true}
      role: {enum: [admin, guest], optional: true}
  payment:
    optional: true
    tag: method
    union:
      cash:   {fields: {}}
      cheque: {fields: {bank: string}}
