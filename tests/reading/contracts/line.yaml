contract: line
version: 1.0.0
type: string
