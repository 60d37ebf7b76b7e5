contract: counts
version: 1.0.0
map: integer
