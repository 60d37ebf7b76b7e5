/* A tree as text that people will read and edit. */
#ifndef DOCUMENT_PRINT_H
#define DOCUMENT_PRINT_H

#include "compiler/document/document.h"

/* YAML that reads back as the same tree. What fits on a line is put on one. */
char *node_to_yaml(struct arena *arena, const struct node *node);

#endif
