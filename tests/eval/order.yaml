contract: order
version: 1.0.0
fields:
  id:       {type: integer}
  status:   {enum: [open, paid], default: open}
  note:     {type: string, optional: true}
  due:      {type: string, nullable: true, optional: true}
  v1.2:     {type: boolean, optional: true}
  limits:   {fields: {min: number, max: number}, optional: true}
  extra:    {type: json, optional: true}
  stock:    {map: integer, keys: {enum: [north, south]}, optional: true}
  lines:
    optional: true
    max_items: 5
    list: {fields: {sku: string, quantity: {type: integer, min: 1}}}
  payment:
    optional: true
    tag: by
    union:
      card: {fields: {last4: string}}
      cash: {fields: {change: number}}
rules:
  - {id: not_13, expr: this.id != 13, path: id, message: must not be 13}
checks:
  - id: in_stock
