contract: count
version: 1.0.0
type: integer
