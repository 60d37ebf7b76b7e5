{{#enums}}

const char *{{stem}}_name(enum {{stem}} value)
{
{{#table}}
    return pv_choice_name(&{{table}}.names, (size_t)value);
{{/table}}
{{^table}}
    switch (value) {
{{#cases}}
    case {{constant}}:
        return {{literal}};
{{/cases}}
    }
    return NULL;
{{/table}}
}
{{/enums}}
