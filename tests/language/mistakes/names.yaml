contract: names
version: 1.0.0
fields:
  a: {type: string, c_name: class}
  b: {type: string, c_name: same}
  c: {type: string, c_name: same}
