static const char *{{function}}(
    const struct pv_contract *contract, struct pv_context *context, const char *at, const char *end, void *out,
    struct pv_frame *stack)
{
    struct pv_scan scan;
    pv_begin_scan(&scan, contract, context, at, end, stack);
    pv_zero(out, sizeof({{root_type}}));
    return pv_end_scan(&scan, at, {{reader}}(&scan, at, out, 0));
}
