import: [pong.yaml]
types: {ping: integer}
