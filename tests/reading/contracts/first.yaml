contract: first
version: 1.0.0
pick: first
fields: {text: string}
