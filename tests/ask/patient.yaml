contract: patient
version: 1.0.0
fields:
  name: {type: string, max_length: 20, sensitive: true}
