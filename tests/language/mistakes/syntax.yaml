contract: syntax
version: 1.0.0
fields:
  name: {type: string
  age: integer
