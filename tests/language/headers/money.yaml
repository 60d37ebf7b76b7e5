import: [units.yaml]
types:
  currency: {enum: {EUR: Euro, USD: US dollar}}
  amount:
    description: A sum of money.
    fields: {cents: integer, currency: {type: currency, default: EUR}, per: {type: unit, optional: true}, parts: {map: amount, optional: true}}
