contract: order
version: 2.1.0
description: One order, read from an email.
import: [money.yaml]
types:
  line:
    description: What is bought.
    fields:
      sku:      {type: string, max_length: 24}
      quantity: {type: integer, min: 1, c_type: uint16_t, default: 1}
      price:    amount
      bundled:  {type: line, optional: true}
  unused: {enum: [a, b]}
fields:
  first-name: {type: string, optional: true, nullable: true}
  first_name: {type: string, sensitive: true}
  default:    {type: boolean, description: "Ends no comment: */ ??/"}
  正面:       {enum: [1, two, null]}
  lines:      {list: line, min_items: 1, max_items: 60}
  tags:       {list: {type: unit, nullable: true}, unique: true}
  discounts:  {map: {type: number, c_type: float}, keys: currency, max_items: 2}
  position:   {tuple: [number, number], c_name: where}
  reference:  {union: {number: integer, text: {type: string, nullable: true}}}
  delivery:
    tag: by
    union:
      post:   {fields: {address: string}}
      pickup: {fields: {}}
  extra:      {any_of: [string, {list: string}]}
