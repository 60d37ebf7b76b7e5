contract: values
version: 1.0.0
types:
  unused: {fields: {sizes: {map: {list: {type: integer, max: 3}}, default: {a: [1, 4]}}}}
fields:
  zip:  {type: string, default: 12345}
  tags: {list: string, unique: true, default: [a, a]}
  size: {type: integer, max: 3}
examples:
  - {size: 1}
  - {size: 9, colour: red}
fallback: {}
