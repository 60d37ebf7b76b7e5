contract: person
version: 1.0.0
fields:
  name:  string
  age:   integer
  email: string
