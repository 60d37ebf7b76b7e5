contract: order
version: 1.0.0

types:
  line:
    fields:
      sku:      {type: string, max_length: 24}
      quantity: {type: integer, min: 1}
      price:    {type: number, min: 0}
    rules:
      - id: bulk_is_cheap
        expr: this.quantity < 100 || this.price < 10.0
        path: price
        message: must be under 10 for 100 or more
    checks:
      - id: in_stock

fields:
  lines: {list: {type: line, on_invalid: drop}, min_items: 1, max_items: 20}
  limit: {type: number, min: 0}

rules:
  - id: within_limit
    expr: this.lines.map(l, double(l.quantity) * l.price).sum() <= this.limit
    path: limit
    message: must cover the lines
    on_fail: review
