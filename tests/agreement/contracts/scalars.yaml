contract: scalars
version: 1.0.0
fields:
  text:    {type: string, optional: true}
  blank:   {type: string, allow_blank: true, max_bytes: 40, optional: true}
  short:   {type: string, min_length: 3, max_length: 12, optional: true}
  long:    {type: string, min_length: 10, max_length: 300, nullable: true, optional: true}
  tex:     {type: string, backslashes: tex, optional: true}
  code:    {type: string, backslashes: json, optional: true, aliases: [source]}
  word:    {type: string, pattern: '^[a-zé]+[0-9]?$', optional: true}
  when:    {type: string, format: date-time, optional: true}
  integer: {type: integer, optional: true}
  byte:    {type: integer, c_type: int8_t, default: 7}
  natural: {type: integer, c_type: uint64_t, optional: true}
  even:    {type: integer, multiple_of: 2, c_type: uint16_t, optional: true}
  prime:   {enum: [2, 3, 5, 7], optional: true}
  real:    {type: number, optional: true}
  single:  {type: number, c_type: float, exclusive_min: 0.1, optional: true}
  cents:   {type: number, multiple_of: 0.01, exclusive_max: 100, optional: true}
  flag:    {type: boolean, nullable: true, default: true}
  colour:  {enum: [red, reddish, r, "", "a \"quoted\" one", 红色, a value that is far too long for one slot], default: red}
  level:   {enum: [a_common_prefix_low, a_common_prefix_high], optional: true}
  one:     {const: 1, optional: true}
  same:    {const: same, optional: true}
  nothing: {const: null, optional: true}
  正面:     {type: boolean, optional: true}
