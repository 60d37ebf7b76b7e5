contract: ruled
version: 1.0.0
types:
  stay:
    fields:
      from: {type: integer, min: 0, max: 365}
      to:   {type: integer, min: 0, max: 365}
    rules:
      - {id: in_order, expr: this.from < this.to}
fields:
  stays:   {list: stay, min_items: 12, max_items: 20}
  code:    string
  account: string
  answer:  integer
  secret:  string
  again:   string
  kind:    {enum: [a, b, c, d]}
  reason:  {type: string, optional: true}
rules:
  - {id: coded, expr: this.code.startsWith("AB-")}
  - {id: shaped, expr: 'this.account.matches("^[A-Z]{2}[0-9]{4}$")'}
  - {id: answered, expr: this.answer == 4242}
  - {id: repeated, expr: this.secret == this.again}
  - {id: explained, expr: 'this.kind == "d" && !has(this.reason)'}
