/* Runs the engine on tables in memory, growing its buffers as replies need. */
#ifndef TABLES_DECODER_H
#define TABLES_DECODER_H

#include "compiler/tables/tables.h"
#include "runtime/upgrade/upgrade.h"

/* One thread at a time may use it. Options are set in `context`. */
struct decoder {
    const struct pv_contract *contract;
    struct pv_context context;
    const char *tool;                 /* if set, a reply is this tool's arguments */
    const struct pv_upgrade *upgrade; /* if set, a reply is to an earlier version */
    struct pv_frame *stack;
    void *value; /* the last reply's, in the host's layout */
    char *json;
    size_t json_size;
    text_array skipped_checks;
    bool is_sensitive; /* some part of a reply may be, so its text is not to be shown */
};

/* `contract` is the tables' own, or one made from them. */
struct decoder open_decoder(const struct tables *tables, const struct pv_contract *contract);
void close_decoder(struct decoder *decoder);

/* Never gives PV_NO_MEMORY. */
enum pv_status decode(struct decoder *decoder, const char *text, size_t length);

/* The last value as compact JSON, valid until the next call. */
struct pv_string decoded_json(struct decoder *decoder);

char *error_message(struct arena *arena, const struct pv_error *error);

#endif
