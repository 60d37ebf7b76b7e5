contract: texts
version: 1.0.0
list: {type: string, allow_blank: true}
pick: last
