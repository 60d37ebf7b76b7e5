contract: 每个 feature
version: 1.0.0
fields:
  old:   {enum: [x, y]}
  spare: boolean
