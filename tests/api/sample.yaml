contract: sample
version: 1.0.0
fields:
  text:   {type: string, allow_blank: true, optional: true}
  real:   {type: number, optional: true}
  single: {type: number, c_type: float, optional: true}
  whole:  {type: integer, optional: true}
  size:   {type: integer, c_type: uint64_t, optional: true}
  colour: {enum: [red, green], optional: true}
  maybe:  {type: boolean, optional: true, nullable: true}
  names:  {list: string, optional: true}
