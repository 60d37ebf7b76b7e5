contract: invoice
version: 2.0.0
description: One supplier invoice, read from its text.
types:
  line:
    fields:
      sku:        {type: string, max_length: 24, aliases: [article]}
      quantity:   {type: integer, min: 1, max: 10000, c_type: uint16_t}
      unit_price: {type: number, min: 0}
fields:
  id:       {type: string, pattern: '^INV-[0-9]{6}$'}
  due:      {type: string, format: date, nullable: true, description: Null when the text gives none. Never guess.}
  status:
    enum: {open: Not paid yet, paid: Paid in full}
    default: open
  iban:     {type: string, max_length: 34, optional: true, sensitive: true}
  lines:    {list: line, min_items: 1, max_items: 60}
  total:    {type: number, min: 0}
rules:
  - id: total_adds_up
    expr: math.abs(this.lines.map(l, double(l.quantity) * l.unit_price).sum() - this.total) < 0.01
    path: total
    message: must be the sum of the lines
