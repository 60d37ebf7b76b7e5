contract: action
version: 1.0.0
tag: tool
content: input
union:
  move: {description: 'Go "}]" somewhere', fields: {steps: {type: integer, min: 1, max: 9}}}
  say:  {fields: {text: {type: string, max_length: 20}}}
