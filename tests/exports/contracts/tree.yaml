contract: tree
version: 1.0.0
types:
  term:
    tag: op
    union:
      add:   {fields: {left: term, right: term}}
      minus: {fields: {of: term}}
      value: {fields: {n: {type: integer, min: -9, max: 9}}}
  node:
    fields:
      term:     {type: term, optional: true}
      label:    {type: string, max_length: 6, optional: true}
      children: {list: node, max_items: 2, optional: true}
type: node
