contract: conflicts
version: 1.0.0
types:
  word: string
fields:
  a: {type: string, aliases: [b]}
  b: {type: string, default: x, optional: false}
  c: {map: string, keys: integer}
  d: {union: {x: {fields: {}}}, content: arguments}
  e: {union: {x: integer, y: {fields: {kind: string}}}, tag: kind}
  f: {type: word, not: {const: x}}
  g: {then: string}
  h: {any_of: []}
  i: {type: string, min_keys: 1}
  k: {when: {array: json}}
