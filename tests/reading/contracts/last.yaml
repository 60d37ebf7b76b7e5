contract: last
version: 1.0.0
pick: last
fields: {text: string, owner: {fields: {text: string}, optional: true}}
