contract: invoice
version: 2.0.0
description: One supplier invoice, read from its text.
import: [../common/money.yaml]
fields:
  id:       {type: string, pattern: '^INV-[0-9]{6}$'}
  status:   {enum: [open, paid, void]}
  currency: currency
  lines:
    list:
      fields:
        sku:   {type: string, max_length: 24}
        price: cents
    min_items: 1
    max_items: 20
upgrades:
  - from: 1.1.0.yaml
    rename: {number: id, lines.article: sku}
    values: {status: {unpaid: open}}
    set: {currency: EUR}
    drop: [note]
