contract: outline
version: 1.0.0
types:
  part:
    fields:
      label: {type: string, aliases: [name]}
      kind:  {enum: [text, picture], default: text}
      parts: {list: part, optional: true}
fields:
  top:   part
  pages: {type: integer, min: 1, optional: true, on_invalid: drop}
rules:
  - {id: not_untitled, expr: this.top.label != 'Untitled'}
checks:
  - id: no_longer_defined
