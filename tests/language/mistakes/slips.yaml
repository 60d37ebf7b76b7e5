contract: slips
version: 1.0
pick: best
types:
  line: {feilds: {sku: string}}
  string: {type: integer}
fields:
  name:   {type: string, max_lenght: 20}
  age:    int
  lines:  {list: lien}
  tags:   {type: list}
  kind:   {enum: [a, b, a]}
  both:   {type: string, enum: [a]}
  note:   {type: string, description: one, two}
  needed: {type: string, required: true}
  when:   {type: string, format: datetime}
  code:   {type: string, pattern: '(a)\1'}
  extra:  {fields: {}, unknown: allow}
  name:   boolean
