contract: nested
version: 1.0.0
limits: {depth: 6}
types:
  node:
    unknown: ignore
    fields:
      name:     {type: string, max_length: 8}
      next:     {type: node, optional: true}
      children: {list: node, max_items: 3, optional: true}
  sum:
    tag: op
    union:
      number: {fields: {value: number}}
      negate: {fields: {operand: sum}}
      zero:   {fields: {}}
fields:
  tree:   {type: node, optional: true}
  sum:    {type: sum, optional: true}
  matrix: {list: {list: {type: integer, c_type: int16_t, nullable: true}}, optional: true}
  bytes:  {list: {type: integer, c_type: uint8_t}, min_items: 1, default: [1, 2]}
  pair:   {tuple: [string, {list: boolean, max_items: 2}], nullable: true}
  any:    {type: json, optional: true}
  little: {type: json, max_bytes: 20, optional: true}
  odd:
    optional: true
    fields: {"a\\b": integer, "start_of_a_long_key": boolean, "start_of_a_long_key_too": boolean}
  twins:
    optional: true
    fields: {start_line: integer, start_line_too: integer, id: {type: string, optional: true}}
