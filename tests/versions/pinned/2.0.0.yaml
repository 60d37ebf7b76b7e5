# Uses every setting of the language, so that a change to the meaning of any of them shows in its digest.
contract: 每个 feature
version: 2.0.0
description: "All  of\n\"it\""
c_name: everything
import: [shared.yaml]
coerce: false
pick: last
limits: {bytes: 9000, depth: 9}
types:
  tree: {fields: {kids: {list: tree, max_items: 2}}, c_name: node}
fields:
  new:     {enum: [x, z], aliases: [b, a]}
  unit:    unit
  text:    {type: string, min_length: 1, max_length: 9, max_bytes: 20, pattern: '^\w*$', allow_blank: true, backslashes: tex, default: t}
  day:     {type: string, format: date, optional: true, nullable: true, sensitive: true, c_name: when}
  whole:   {type: integer, exclusive_min: 0, max: 99.5, multiple_of: 3, c_type: uint8_t, optional: true, on_invalid: drop}
  real:    {type: number, min: -0.250, exclusive_max: 1e3, c_type: float, optional: true}
  any:     {type: json, max_bytes: 50, optional: true}
  none:    {type: never, optional: true}
  codes:   {enum: [404, 200], optional: true}
  mixed:   {enum: [a, 1, null], optional: true}
  fixed:   {const: {b: [1.0, true], a: null}, optional: true}
  tree:    {type: tree, optional: true}
  set:     {list: boolean, min_items: 1, unique: true, optional: true}
  pair:    {tuple: [string, number], optional: true}
  table:   {map: integer, keys: unit, max_items: 2, optional: true}
  call:    {union: {go: {fields: {}, unknown: ignore}}, tag: name, content: arguments, optional: true}
  either:  {union: {n: number, s: string}, optional: true}
  logic:   {all_of: [json], any_of: [string, number], one_of: [string, integer], not: {const: 0}, if: string, then: {enum: [a]}, when: {number: {type: number, min: 0}}, optional: true}
  object:  {fields: {}, unknown: integer, required: [a], dependent: {a: [b]}, patterns: {'^x': string}, keys: string, min_keys: 1, max_keys: 5, optional: true}
  row:     {list: json, prefix: [string], rest: number, contains: integer, max_contains: 2, optional: true}
rules:
  - {id: short, expr: "size(this.text)  <  5 || this.text in ['a  b']", path: text, message: too long, on_fail: review}
checks:
  - id: known
examples: [{new: x, unit: kg}]
fallback: {new: z, unit: lb}
upgrades:
  - from: 1.0.0.yaml
    rename: {old: new}
    values: {old: {y: z}}
    set: {unit: kg}
    drop: [spare]
