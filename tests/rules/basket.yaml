contract: basket
version: 1.0.0
types:
  item:
    fields:
      name: {type: string, max_length: 20}
    checks:
      - {id: known, path: name, message: must be in the catalogue}
fields:
  items: {list: {type: item, on_invalid: drop}, max_items: 8, default: [{name: gone}]}
  gift:  {type: item, optional: true, on_invalid: drop}
  kind:  {enum: [shop, web], default: shop}
rules:
  - id: gift_needs_items
    expr: "!has(this.gift) || size(this.items) > 0"
  - id: every_operand
    expr: >
      this.kind in ["shop", "web"] && !(this.kind in []) && this.kind.matches("^[a-z]+$") && 1u in [size(this.items), 1]
      && "*/ ??/" != "\\" && -9223372036854775808 < 0.5 && null != (has(this.gift) ? 1 : true ? 2 : null)
checks:
  - {id: allowed, on_fail: stop}
