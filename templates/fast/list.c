{{signature}}
{
    struct pv_items items;
    if (!pv_take_opener(scan, &at, '[', depth) || !pv_open_items(scan, &items, &{{table}}))
        return NULL;

    enum pv_sequel sequel = pv_take_closer(scan, &at, ']', depth) ? PV_CLOSED : PV_ANOTHER;
    for (; sequel == PV_ANOTHER; sequel = pv_take_sequel(scan, &at, ']', depth)) {
        {{item_type}} *item = pv_add_item(scan, &items, &{{table}});
        if (!item)
            return NULL;
        {{value}}
    }
    return sequel == PV_CLOSED && pv_close_items(scan, &items, &{{table}}, out) ? at : NULL;
}
