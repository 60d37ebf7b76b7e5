# Released versions import this file, so its types may never change. New ones may be added.
types:
  currency: {enum: [EUR, USD, GBP]}
  cents:    {type: integer, min: 0, max: 100000000}
