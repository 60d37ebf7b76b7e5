contract: outline
version: 3.0.0
types:
  part:
    fields:
      title: {type: string, max_length: 20}
      kind:  {enum: [text, image]}
      parts: {list: part, optional: true}
fields:
  root:     part
  pages:    {type: integer, min: 1, optional: true, c_type: uint16_t}
  language: {type: string, default: und}
checks:
  - id: is_new
upgrades:
  - from: 2.0.0.yaml
    rename: {top: root}
