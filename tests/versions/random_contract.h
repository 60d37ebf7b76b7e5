/* Random contracts that come in families: each choice depends only on its place, so a few can be made anew. */
#ifndef VERSIONS_RANDOM_CONTRACT_H
#define VERSIONS_RANDOM_CONTRACT_H

#include "compiler/base/buffer.h"

struct recipe {
    uint64_t seed;
    uint64_t mutation; /* 0 for the original */
    bool has_conditions;
};

/* The YAML of a contract's types and root. It may be one that no reply can satisfy. */
const char *random_contract(struct arena *arena, struct recipe recipe);

#endif
