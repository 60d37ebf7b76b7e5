contract: grid
version: 1.0.0
list: {list: integer}
