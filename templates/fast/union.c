{{signature}}
{
    const char *tag = pv_guess_tag(scan, at, PV_TEXT({{key}}), depth);
    const struct pv_word *kind = tag ? pv_find_word(scan, tag, &{{words}}) : NULL;
    switch (kind ? kind->value : 0) {
{{#variants}}
    case {{constant}}:
        out->kind = {{constant}};
        return {{past}};
{{/variants}}
    default:
        return pv_past_value(scan, at, &{{table}}.base, out, depth);
    }
}
