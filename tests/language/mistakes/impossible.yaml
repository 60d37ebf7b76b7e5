contract: impossible
version: 1.0.0
types:
  endless: {fields: {next: endless}}
  itself:  {union: {a: integer, b: itself}}
  liar:    {not: liar}
fields:
  count: {type: integer, min: 10, max: 5}
  byte:  {type: integer, min: 300, c_type: uint8_t}
  text:  {type: string, pattern: '^abc$', max_length: 2}
  pairs: {map: integer, min_items: 2, max_items: 1}
  some:  {list: json, contains: string, min_contains: 3, max_contains: 2}
  gone:  never
