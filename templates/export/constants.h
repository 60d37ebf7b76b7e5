/* What `proviso export` prints, with JSON in compact form. The linker drops each that is not used. */
{{#constants}}
{{#literal}}
extern const char {{constant}}[];
{{/literal}}
{{#problem}}
/* There is no {{constant}}: {{problem}} */
{{/problem}}
{{/constants}}
