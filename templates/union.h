{{#description}}
{{description}}
{{/description}}
{{c_type}} {
    enum {{kind_stem}} kind;
{{#flags}}
    {{code}} /* false if that variant is null */
{{/flags}}
{{#has_values}}
    union {
        {{>lines.h}}
    } as;
{{/has_values}}
};
