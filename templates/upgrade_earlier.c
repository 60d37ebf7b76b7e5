/* Version {{version}}, whose replies are upgraded. */
#define {{macro}}_VERSION "{{version}}"

{{#parts}}
{{text}}

{{/parts}}
{{contract}}
