static enum pv_check_result call_{{function}}(const void *value, struct pv_check *check)
{
    return {{function}}(value, check);
}
