/* Which JSON types each type's values may have. It errs toward more. */
#include "compiler/load/loader.h"

enum progress { UNMET, OPEN, DONE };

unsigned forms_of_kind(enum pv_kind kind)
{
    static const uint8_t forms[] = {[PV_KIND_STRING] = PV_FORM_STRING, [PV_KIND_INTEGER] = PV_FORM_NUMBER,
                                    [PV_KIND_NUMBER] = PV_FORM_NUMBER, [PV_KIND_BOOLEAN] = PV_FORM_BOOLEAN,
                                    [PV_KIND_JSON] = PV_FORM_ANY,      [PV_KIND_ENUM] = PV_FORM_STRING,
                                    [PV_KIND_CONST] = PV_FORM_ANY,     [PV_KIND_NEVER] = 0,
                                    [PV_KIND_OBJECT] = PV_FORM_OBJECT, [PV_KIND_LIST] = PV_FORM_LIST,
                                    [PV_KIND_TUPLE] = PV_FORM_LIST,    [PV_KIND_MAP] = PV_FORM_OBJECT,
                                    [PV_KIND_UNION] = PV_FORM_ANY};
    return forms[kind];
}

static void settle_type(struct loader *loader, uint8_t *progress, struct type *type);

/* The part reads the very value that its owner does, so it must not lead back to the owner. */
static unsigned forms_of_part(struct loader *loader, uint8_t *progress, const struct member *part)
{
    if (part->type && progress[part->type->id] == OPEN) {
        diag_help(diag_error(loader->diags, DIAG_UNSATISFIABLE, part->span, "`%s` is defined by itself",
                             part->type->definition->name),
                  "a type may recur only inside a list or an object");
        return PV_FORM_ANY;
    }
    if (part->type)
        settle_type(loader, progress, part->type);
    return forms_of_member(part);
}

static unsigned forms_allowed_by(struct loader *loader, uint8_t *progress, const struct condition *condition)
{
    unsigned in_all = PV_FORM_ANY, in_any = 0;
    EACH (part, condition->parts) {
        unsigned forms = forms_of_part(loader, progress, *part);
        in_all &= forms;
        in_any |= forms;
    }
    if (condition->kind == PV_ALL_OF)
        return in_all | ~condition->forms;
    return condition->kind == PV_ANY_OF || condition->kind == PV_ONE_OF ? in_any : PV_FORM_ANY;
}

static void settle_type(struct loader *loader, uint8_t *progress, struct type *type)
{
    static const uint8_t constants[] = {
        [NODE_NULL] = PV_FORM_NULL,     [NODE_BOOLEAN] = PV_FORM_BOOLEAN, [NODE_NUMBER] = PV_FORM_NUMBER,
        [NODE_STRING] = PV_FORM_STRING, [NODE_LIST] = PV_FORM_LIST,       [NODE_MAP] = PV_FORM_OBJECT};
    if (progress[type->id] != UNMET)
        return;
    progress[type->id] = OPEN;
    if (type->kind == PV_KIND_UNION)
        type->forms = type->tag ? PV_FORM_OBJECT : 0;
    else
        type->forms = type->constant ? constants[type->constant->kind] : forms_of_kind(type->kind);
    for (size_t i = 0; !type->tag && i < type->variants.count; i++)
        type->forms |= forms_of_part(loader, progress, type->variants.items[i].value);
    EACH (condition, type->conditions)
        if (is_on_whole_value(condition))
            type->forms &= forms_allowed_by(loader, progress, condition);
    progress[type->id] = DONE;
}

/* Every cycle passes through a named type, so starting from those finds it there. */
void settle_forms(struct loader *loader)
{
    uint8_t *progress = NEW_ARRAY(loader->arena, uint8_t, loader->contract->types.count);
    EACH (definition, loader->contract->definitions)
        if ((*definition)->type)
            settle_type(loader, progress, (*definition)->type);
    EACH (type, loader->contract->types)
        settle_type(loader, progress, *type);
}
