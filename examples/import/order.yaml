contract: order
version: 1.0.0
description: One order, read from an email.

fields:
  customer: string
  due: {type: string, format: date, nullable: true, default: null, description: Null when the text gives none.}
  priority: {enum: [low, high], default: low}
  quantities: {map: {type: integer, exclusive_min: 0}}
  position: {tuple: [number, number]}
  payment:
    tag: method
    union:
      card:
        fields:
          last_four: {type: string, pattern: '^\d{4}$'}
      transfer:
        fields:
          iban: {type: string, max_length: 34}
