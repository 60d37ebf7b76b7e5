contract: basket
version: 1.0.0
fields:
  items:    {list: {fields: {name: string, price: number}}}
  metadata: {fields: {currency: {type: string, optional: true}}, unknown: ignore}
