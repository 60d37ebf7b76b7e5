contract: {{title}}
version: 0.1.0
description: What a model made of a customer's message.
fields:
  category:   {enum: [bug, question, request]}
  summary:    {type: string, max_length: 200, description: One sentence.}
  confidence: {type: number, min: 0, max: 1}
