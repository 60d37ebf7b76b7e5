/* What the files that write GBNF share. An "expression" is the right side of a rule. */
#ifndef EXPORT_GRAMMAR_H
#define EXPORT_GRAMMAR_H

#include "compiler/export/survey.h"

struct grammar {
    struct arena *arena;
    const struct survey *survey;
    ARRAY(struct grammar_rule *) rules;
    struct map names;                     /* that are taken, each with the last suffix that was tried for it */
    struct map expressions;               /* the rule for each */
    struct map graphs, unrolled, numbers; /* what was worked out before */
    const char *any_value;                /* the expression of the rule `json`, if that is used */
    const char **of_type;                 /* the name of its rule */
};

struct grammar_rule {
    const char *name, *expression;
};

/* A rule with a name of its own that is like `stem`. Its expression is to be filled in. */
struct grammar_rule *new_rule(struct grammar *grammar, const char *stem);

/* The name of a rule for an expression, which is made if there is none. */
const char *rule_for(struct grammar *grammar, const char *stem, const char *expression);

/* An expression for exactly that text. */
const char *gbnf_literal(struct arena *arena, const char *text);

/* An expression for that many of a rule. Counts too large to spell are left to the decoder. */
const char *gbnf_repeated(struct grammar *grammar, const char *rule, uint32_t least, uint32_t most);

/* Joins expressions with spaces, and leaves the empty ones out. The last is NULL. */
const char *gbnf_sequence(struct arena *arena, ...) __attribute__((sentinel));

const char *string_expression(struct grammar *grammar, const char *stem, const struct type *type);
const char *number_expression(struct grammar *grammar, const struct type *type);

/* The names of rules for any JSON string and number. */
const char *any_string(struct grammar *grammar);
const char *any_number(struct grammar *grammar);

#endif
