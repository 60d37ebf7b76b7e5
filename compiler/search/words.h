/* The strings that meet patterns and lengths together, one after another. */
#ifndef SEARCH_WORDS_H
#define SEARCH_WORDS_H

#include "compiler/example/graph.h"
#include "compiler/search/solver.h"

struct word_limits {
    uint32_t min_length, max_length, min_bytes, max_bytes;
    bool allow_blank;
    size_t count;
    struct text_condition conditions[MOST_TEXT_CONDITIONS + 1];
};

/* Offers words until the query has enough, or there are no more. */
void offer_words(struct query *query, struct word_limits limits);

#endif
