/* A reply through generated decoders, with the fast path held against the engine. The first byte is a digit that
 * chooses the contract, or a letter that chooses it and strict mode. */
#include <stdlib.h>

#include "tests/agreement/compare.h"

#include "engine_nested.pv.h"
#include "engine_other.pv.h"
#include "engine_scalars.pv.h"
#include "engine_texts.pv.h"
#include "nested.pv.h"
#include "other.pv.h"
#include "scalars.pv.h"
#include "texts.pv.h"

DEFINE_SUBJECT(scalars, struct scalars, NULL);
DEFINE_SUBJECT(engine_scalars, struct engine_scalars, NULL);
DEFINE_SUBJECT(nested, struct nested, NULL);
DEFINE_SUBJECT(engine_nested, struct engine_nested, NULL);
DEFINE_SUBJECT(other, struct other, NULL);
DEFINE_SUBJECT(engine_other, struct engine_other, NULL);
DEFINE_SUBJECT(texts, struct texts, NULL);
DEFINE_SUBJECT(engine_texts, struct engine_texts, NULL);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct subject *const pairs[][2] = {{&subject_scalars, &subject_engine_scalars},
                                                     {&subject_nested, &subject_engine_nested},
                                                     {&subject_other, &subject_engine_other},
                                                     {&subject_texts, &subject_engine_texts}};
    static struct outcome outcome;
    if (!size)
        return 0;
    const struct subject *const *pair = pairs[data[0] % PV_COUNT(pairs)];
    /* Trying every size of memory is slow, so few inputs get it. */
    record_number = size % 64 ? size | 1 : size;
    compare(pair[0], pair[1], data[0] > '9', (struct pv_string){(const char *)data + 1, size - 1}, &outcome);
    free(outcome.json);
    return 0;
}
