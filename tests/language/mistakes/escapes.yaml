contract: escapes
version: 1.0.0
fields:
  a: "\e[2Jgone\u202e"
  b: {type: string, "\e]0;title\a": 1}
