contract: solution
version: 1.0.0
description: A worked answer to a problem in arithmetic, mathematics or code.
fields:
  reasoning: string
  answer:    {type: string, allow_blank: true}
