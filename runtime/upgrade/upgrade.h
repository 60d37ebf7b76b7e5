/* Reads a reply to an earlier version of a contract into today's struct.
 *
 * The reply is read with its own version's tables, so it gets the repairs and defaults that it would have got then.
 * The value is written as JSON, edited, and read strictly as the next version, until that is today's. */
#ifndef PV_UPGRADE_H
#define PV_UPGRADE_H

#include "runtime/driver/driver.h"

enum pv_edit_kind {
    PV_EDIT_VALUES,   /* `names` are scalars as the writer spells them */
    PV_EDIT_OBJECT,   /* `names` are keys in the writer's order; changes beyond them only fill */
    PV_EDIT_ARRAY,    /* changes go by position */
    PV_EDIT_VARIANTS, /* `names` are tags, and the variant's edit gets the whole object */
    PV_EDIT_EITHER    /* `rest` gets the value if it is for that JSON type */
};

struct pv_edit;

/* What becomes of one value, entry, item or variant. */
struct pv_change {
    const char *json; /* the new value or key; an entry with no key is dropped */
    const char *fill; /* the value of an entry that is absent, or NULL */
    const struct pv_edit *inner;
    bool omits_null; /* an entry that is null counts as absent */
};

struct pv_edit {
    struct pv_names names;
    const struct pv_change *changes;
    const struct pv_edit *rest;      /* for the entries and items that have no change */
    const struct pv_edit *otherwise; /* for a value of another JSON type */
    uint32_t change_count;
    uint8_t kind; /* an enum pv_edit_kind */
};

/* One step from a version toward today's. */
struct pv_upgrade {
    const struct pv_contract *from;
    const struct pv_edit *edit;    /* NULL if values stay as they are */
    const struct pv_upgrade *next; /* NULL if this step reaches today's */
};

/* Edits JSON that pv_write wrote. `levels` has a bit for each level of it. */
void pv_put_edited(struct pv_sink *sink, const struct pv_edit *edit, struct pv_span json, uint8_t *levels);

/* Like pv_parse, for a reply to upgrade->from. `stack` suits every version on the way. */
enum pv_status pv_parse_upgraded(const struct pv_contract *contract, const struct pv_upgrade *upgrade,
                                 struct pv_context *context, const char *text, size_t length, void *out,
                                 struct pv_frame *stack);

/* The same for a version that is named: the contract's own, or that of one of the `count` upgrades. */
enum pv_status pv_parse_from(const struct pv_contract *contract, const struct pv_upgrade *upgrades, size_t count,
                             const char *version, struct pv_context *context, const char *text, size_t length,
                             void *out, struct pv_frame *stack);

#endif
