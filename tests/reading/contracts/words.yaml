contract: words
version: 1.0.0
list: string
