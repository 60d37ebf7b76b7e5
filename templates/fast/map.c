{{signature}}
{
    const struct pv_list_type entries = pv_entries_of(&{{table}});
    struct pv_items items;
    if (!pv_take_opener(scan, &at, '{', depth) || !pv_open_items(scan, &items, &entries))
        return NULL;

    enum pv_sequel sequel = pv_take_closer(scan, &at, '}', depth) ? PV_CLOSED : PV_ANOTHER;
    for (; sequel == PV_ANOTHER; sequel = pv_take_sequel(scan, &at, '}', depth)) {
        {{item_type}} *item = pv_add_item(scan, &items, &entries);
        if (!item)
            return NULL;
        {{key}}
        if (!pv_take_colon(scan, &at))
            return NULL;
        {{value}}
    }
    return sequel == PV_CLOSED && pv_close_entries(scan, &items, &{{table}}, out) ? at : NULL;
}
