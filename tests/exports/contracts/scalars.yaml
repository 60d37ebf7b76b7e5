contract: scalars
version: 1.0.0
fields:
  date:      {type: string, format: date}
  time:      {type: string, format: time}
  moment:    {type: string, format: date-time}
  duration:  {type: string, format: duration}
  email:     {type: string, format: email, pattern: '@corp\.example$', max_length: 40}
  host:      {type: string, format: hostname}
  ipv4:      {type: string, format: ipv4}
  ipv6:      {type: string, format: ipv6}
  uri:       {type: string, format: uri}
  link:      {type: string, format: uri-reference, optional: true}
  id:        {type: string, format: uuid}
  slug:      {type: string, pattern: '^[a-z]+(-[a-z]+)*$', min_length: 5, max_length: 12}
  even:      {type: string, pattern: '^(ab)+$', min_length: 3, max_length: 7}
  quoted:    {type: string, pattern: '^["\\\n\x01][一-龥]{2}$'}
  word:      {type: string, pattern: '\bcat\b', max_length: 8}
  ahead:     {type: string, pattern: '^(?!x)[a-z ]{0,3}$'}
  blank:     {type: string, allow_blank: true, max_length: 2}
  long:      {type: string, min_length: 1200, max_length: 3500, optional: true}
  byte:      {type: integer, c_type: int8_t}
  huge:      {type: integer, c_type: uint64_t, exclusive_min: 9223372036854775807}
  odd_step:  {type: integer, min: -100, max: -1, multiple_of: 3.5}
  price:     {type: number, exclusive_min: 0, max: 99.99, multiple_of: 0.01}
  ratio:     {type: number, exclusive_min: -0.25, exclusive_max: 0.125}
  tiny:      {type: number, min: 1e-30, max: 2e-30}
  single:    {type: number, c_type: float, nullable: true}
  code:      {enum: [200, 404, -1], nullable: true}
  flag:      {type: boolean, default: true}
  fixed:     {const: {a: [1, 1], b: null, c: x}}
  pair:      {tuple: [{type: number, min: -90, max: 90}, {type: number, min: -180, max: 180}]}
  weekdays:  {list: {enum: [mon, tue, wed, thu, fri]}, unique: true, min_items: 5}
  many:      {list: {type: integer, min: 0, max: 9}, min_items: 1001, max_items: 2500, optional: true}
