{{#description}}
{{description}}
{{/description}}
{{c_type}} {
    enum {{kind_stem}} kind;
    union {
        {{>lines.h}}
    } as;
};
