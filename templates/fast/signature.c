static const char *{{function}}(struct pv_scan *scan, const char *at, {{out_type}} *out, unsigned depth)
