contract: memo
version: 1.0.0
fields:
  text:  {type: string, aliases: [body]}
  n:     {type: integer, optional: true}
  x:     {type: number, optional: true}
  ok:    {type: boolean, optional: true}
  level: {enum: [low, high, "2"], optional: true}
  extra: {type: string, optional: true}
  tex:   {type: string, optional: true, backslashes: tex}
  code:  {type: string, optional: true, backslashes: json}
  tags:  {list: string, optional: true}
  owner: {fields: {text: string}, optional: true, nullable: true}
  id:    {union: {number: integer, name: string}, optional: true}
