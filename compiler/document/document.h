/* A YAML or JSON file as a tree whose nodes know where they came from. */
#ifndef DOCUMENT_DOCUMENT_H
#define DOCUMENT_DOCUMENT_H

#include "compiler/base/buffer.h"
#include "compiler/base/diagnostics.h"
#include "compiler/base/map.h"

enum {
    DOCUMENT_MAX_BYTES = 16 << 20,
    DOCUMENT_MAX_DEPTH = 256,
    DOCUMENT_MAX_WEIGHT = 1 << 20 /* nodes, with every alias expanded */
};

enum node_kind { NODE_NULL, NODE_BOOLEAN, NODE_NUMBER, NODE_STRING, NODE_LIST, NODE_MAP };

struct entry {
    const struct node *key, *value; /* the key is a scalar of any kind, and its text holds no NUL */
};

struct node {
    enum node_kind kind;
    struct span span;
    const char *text; /* a scalar as written, without its quotes and escapes; empty for a list or map */
    size_t length;
    const char *json; /* a null, boolean or number as JSON spells it */
    ARRAY(const struct node *) items;
    ARRAY(struct entry) entries; /* in order, with no key twice */
    struct map index;            /* of the entries, once there are many */
};

/* Reads JSON if the name ends in `.json`, and otherwise YAML. NULL after an error that leaves no tree. */
const struct node *read_document(struct diagnostics *diags, const char *path);

const struct node *parse_yaml(struct diagnostics *diags, const struct source *source);
const struct node *parse_json(struct diagnostics *diags, const struct source *source);

/* NULL if `map` is not a map or lacks the key. */
const struct entry *node_entry(const struct node *map, const char *key);
const struct node *node_get(const struct node *map, const char *key);

/* Reports a key that is repeated or unusable. */
void node_add_entry(struct diagnostics *diags, struct node *map, const struct node *key, const struct node *value);

/* Such as "a list" or "`12`", to follow "got". */
const char *node_describe(struct arena *arena, const struct node *node);

/* Compact JSON. */
char *node_to_json(struct arena *arena, const struct node *node);

/* Gives a plain YAML scalar its kind and its JSON spelling, by YAML 1.2's core schema. */
void resolve_plain_scalar(struct arena *arena, struct node *node);

#endif
