contract: "awk*/ward\nroot ::= \"x\" \e[31m"
version: 1.0.0
description: "Ends */ a comment ??/\n# heading\n\e[2J \x9b31m \u202e {{name}} <script>alert(1)</script> back\\\nslash %s%n"
types:
  root: {fields: {ws: {type: boolean}}}
  "a/b~c %": {fields: {json: {type: boolean}}}
  a_b: {fields: {char: {type: string, max_length: 3}}}
  a-b: {fields: {"": {type: integer, min: 0, max: 1}}}
fields:
  "say \"hi\"\\": {enum: ["a|b", "`tick`", "\e[0m", "line\nbreak", "\\frac", "正面🙂", "", "</code>", "\x9b"], description: "| cell | [link](javascript:x)"}
  "new\nline": {type: string, pattern: "^[`|\e]{2}$", description: "- \"forged\": text"}
  one: root
  two: root
  three: "a/b~c %"
  four: "a/b~c %"
  five: a_b
  six: a-b
  seven: {type: a_b, nullable: true}
  eight: {list: a-b, max_items: 1}
  "$ref": {type: string, default: "??) */ \u2028"}
