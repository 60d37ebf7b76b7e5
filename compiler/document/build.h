/* Values that the compiler makes itself. They have no place in a file, and may share their parts. */
#ifndef DOCUMENT_BUILD_H
#define DOCUMENT_BUILD_H

#include "compiler/document/document.h"

struct node *string_node(struct arena *arena, const char *text) __attribute__((returns_nonnull));

/* A number, `true`, `false` or `null`, from its JSON. */
struct node *literal_node(struct arena *arena, const char *json) __attribute__((returns_nonnull));

/* An empty list or map. As parts are added, its `length` sums theirs, so that it is near the length of its JSON. */
struct node *container_node(struct arena *arena, enum node_kind kind) __attribute__((returns_nonnull));

void node_append(struct arena *arena, struct node *list, const struct node *item);

/* A key that the map has already keeps its value. */
void node_put(struct arena *arena, struct node *map, const char *key, const struct node *value);

#endif
