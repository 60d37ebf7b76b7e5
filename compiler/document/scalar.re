/* YAML 1.2's core schema. libyaml leaves scalars unresolved, which spares us YAML 1.1's `no` and `on`. */
#include <errno.h>
#include <stdlib.h>

#include "compiler/document/document.h"

/* YAML allows `+1`, `01`, `.5` and `5.`; JSON does not. */
static const char *json_decimal(struct arena *arena, const char *text)
{
    const char *sign = *text == '-' ? "-" : "";
    text += strspn(text, "+-");
    text += strspn(text, "0");
    int whole = (int)strspn(text, "0123456789");
    const char *rest = text + whole;
    if (*rest == '.' && (rest[1] < '0' || rest[1] > '9'))
        rest++;
    return arena_format(arena, "%s%s%.*s%s", sign, whole ? "" : "0", whole, text, rest);
}

static void resolve(struct node *node, enum node_kind kind, const char *json)
{
    node->kind = kind;
    node->json = json;
}

static void resolve_radix(struct arena *arena, struct node *node, int radix)
{
    errno = 0;
    unsigned long long value = strtoull(node->text + 2, NULL, radix);
    if (!errno)
        resolve(node, NODE_NUMBER, arena_format(arena, "%llu", value));
}

void resolve_plain_scalar(struct arena *arena, struct node *node)
{
    const unsigned char *YYCURSOR = (const unsigned char *)node->text, *YYMARKER;
    /*!re2c
        re2c:define:YYCTYPE = "unsigned char";
        re2c:yyfill:enable = 0;

        end = "\x00";
        decimal = [-+]? ("." [0-9]+ | [0-9]+ ("." [0-9]*)?) ([eE] [-+]? [0-9]+)?;

        ("null" | "Null" | "NULL" | "~")? end { resolve(node, NODE_NULL, "null"); return; }
        ("true" | "True" | "TRUE") end        { resolve(node, NODE_BOOLEAN, "true"); return; }
        ("false" | "False" | "FALSE") end     { resolve(node, NODE_BOOLEAN, "false"); return; }
        decimal end                           { resolve(node, NODE_NUMBER, json_decimal(arena, node->text)); return; }
        "0o" [0-7]+ end                       { resolve_radix(arena, node, 8); return; }
        "0x" [0-9a-fA-F]+ end                 { resolve_radix(arena, node, 16); return; }
        *                                     { return; }
    */
}
