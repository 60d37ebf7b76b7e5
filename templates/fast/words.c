static const struct pv_word {{words}}_slots[{{slot_count}}] = {
{{#slots}}
    [{{slot}}] = {{entry}},
{{/slots}}
};

static const struct pv_words {{words}} = {
    .sieve = {{sieve}},
    .slots = {{words}}_slots,
    .names = &{{table}}.names,
    .longest = {{longest}},
    .size = sizeof(enum {{enum}}),
};
