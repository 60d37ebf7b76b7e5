contract: other
version: 1.0.0
unknown: ignore
types:
  point: {fields: {x: integer, label: {type: string, optional: true}}}
  shape:
    union:
      point: point
      pair:  {fields: {x: integer, y: {type: number, optional: true}}}
      count: integer
      real:  number
      name:  {type: string, max_length: 20}
      flag:  boolean
      group: {list: shape, max_items: 3}
fields:
  scores: {map: number, optional: true}
  slots:  {map: {list: boolean, max_items: 2}, keys: {enum: [a, b, c]}, min_items: 1, optional: true}
  tags:   {list: {type: string, max_length: 10}, unique: true, optional: true}
  points: {list: point, unique: true, max_items: 4, optional: true}
  shape:  {type: shape, optional: true}
  mixed:  {enum: [1, one, true, null], optional: true}
  either: {type: json, any_of: [string, {list: integer}], optional: true}
  kept:   {list: {type: integer, min: 0, on_invalid: drop}, optional: true}
rules:
  - {id: few_tags, expr: '!has(this.tags) || size(this.tags) < 30', message: too many tags}
