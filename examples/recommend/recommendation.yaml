contract: recommendation
version: 1.0.0
description: Products from our catalogue that suit a customer's request.

types:
  pick:
    fields:
      sku:    {type: string, pattern: '^[A-Z]{2}-[0-9]{3}$', description: From the catalogue.}
      reason: {type: string, max_length: 160}
    checks:
      - id: in_stock

fields:
  picks:
    list: {type: pick, on_invalid: drop}
    min_items: 1
    max_items: 3

fallback:
  picks:
    - {sku: GC-001, reason: A gift card suits everyone.}
