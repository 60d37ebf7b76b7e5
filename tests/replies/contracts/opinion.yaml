contract: opinion
version: 1.0.0
fields:
  text:       string
  sentiment:  {enum: [positive, negative, neutral]}
  confidence: {type: number, min: 0, max: 1}
  keywords:   {list: string}
