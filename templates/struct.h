{{#description}}
{{description}}
{{/description}}
{{c_type}} {
    {{>lines.h}}
};
