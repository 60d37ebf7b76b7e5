/* A generated decoder, with its struct's type hidden. Include after the runtime's internals. */
#ifndef AGREEMENT_SUBJECT_H
#define AGREEMENT_SUBJECT_H

struct subject {
    enum pv_status (*parse)(struct pv_context *context, const char *text, size_t length, void *out);
    size_t (*write)(const void *value, char *buffer, size_t size);
    size_t (*memory)(size_t length);
    size_t size;
    const struct pv_contract *contract;
};

/* Each contract with its fast path, then without. */
extern const struct subject *const subjects[];

#endif
