contract: users
version: 1.0.0
list:
  fields: {id: integer, username: string, active: boolean, score: number}
min_items: 10
max_items: 10
