{{^null_member}}
if (!{{take}})
    return NULL;
{{/null_member}}
{{#null_member}}
if (!pv_take_null(scan, &at, {{null_member}}, {{base}})) {
{{#has}}
    {{has}} = true;
{{/has}}
    if (!{{take}})
        return NULL;
}
{{/null_member}}
