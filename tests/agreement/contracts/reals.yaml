contract: reals
version: 1.0.0
list: number
coerce: false
