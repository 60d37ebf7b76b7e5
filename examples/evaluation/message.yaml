contract: message
version: 1.0.0
description: One message to a shop's support desk.
fields:
  evidence: {type: string, max_length: 120, description: The words that say what the customer wants.}
  topic:    {enum: [refund, delivery, account, other]}
  order:    {type: integer, min: 1, max: 999999, nullable: true, description: The order number or null.}
rules:
  - id: account_has_no_order
    expr: this.topic != "account" || !has(this.order)
    path: order
    message: must be null for a message about an account
