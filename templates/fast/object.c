{{signature}}
{
    static const struct pv_sieve sieve = {{sieve}};
    struct pv_fields fields = {0, NULL};
    if (!pv_take_opener(scan, &at, '{', depth))
        return NULL;
{{#may_be_empty}}
    if (pv_take_closer(scan, &at, '}', depth))
        return pv_close_fields(&fields, {{needed}}, &{{table}}, out) ? at : NULL;
{{/may_be_empty}}

    for (unsigned slot = {{first_slot}};; slot = pv_sift_key(scan, at, &fields, &sieve)) {
        switch (slot) {
{{#fields}}
{{#slot}}
{{^is_first}}
            PV_FALL_THROUGH;
{{/is_first}}
        case {{slot}}:
{{/slot}}
            if (!pv_take_key(scan, &at, &fields, {{index}}, PV_TEXT({{key}})))
                continue;
            {{value}}
{{^is_last}}
            if (!pv_take_comma(scan, &at, depth))
                break;
{{/is_last}}
{{/fields}}
            break;
        default:
            if (!pv_take_any_field(scan, &at, &fields, &{{table}}, out, depth))
                return NULL;
        }
        enum pv_sequel sequel = pv_take_sequel(scan, &at, '}', depth);
        if (sequel != PV_ANOTHER)
            return sequel == PV_CLOSED && pv_close_fields(&fields, {{needed}}, &{{table}}, out) ? at : NULL;
    }
}
