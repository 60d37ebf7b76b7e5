static const struct pv_word {{array}}[{{slot_count}}] = {
{{#slots}}
    [{{slot}}] = {{entry}},
{{/slots}}
};

static const struct pv_words {{words}} = {
    .sieve = {{sieve}},
    .slots = {{array}},
    .names = &{{table}}.names,
    .longest = {{longest}},
    .size = sizeof(enum {{enum}}),
};
