contract: outline
version: 2.0.0
types:
  part:
    fields:
      title: string
      kind:  {enum: [text, image]}
      parts: {list: part, optional: true}
fields:
  top:      part
  pages:    {type: integer, min: 1, optional: true}
  language: {type: string, default: en}
upgrades:
  - from: 1.0.0.yaml
    rename: {top.label: title}
    values: {top.kind: {picture: image}}
