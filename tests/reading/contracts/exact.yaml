contract: exact
version: 1.0.0
coerce: false
fields: {text: string, n: {type: integer, optional: true}, level: {enum: [low], optional: true}}
