contract: refund
version: 1.0.0
description: A customer's request for money back.
import: [../common/money.yaml]
fields:
  invoice:  {type: string, pattern: '^INV-[0-9]{6}$'}
  amount:   cents
  currency: currency
