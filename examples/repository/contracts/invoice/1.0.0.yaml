contract: invoice
version: 1.0.0
description: One supplier invoice, read from its text.
import: [../common/money.yaml]
fields:
  number: {type: string, pattern: '^INV-[0-9]{6}$'}
  status: {enum: [unpaid, paid]}
  lines:
    list:
      fields:
        article: {type: string, max_length: 24}
        price:   cents
    min_items: 1
    max_items: 20
