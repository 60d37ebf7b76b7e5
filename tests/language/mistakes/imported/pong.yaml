import: [../imported/ping.yaml]
types: {pong: integer}
