/* A stream's state, and what this folder's files share.
 *
 * A stream has no reader of its own. It runs the engine a step at a time on the text so far, and undoes any step whose
 * outcome more text could change. The result always comes from pv_parse: nothing here can make a value. */
#ifndef PV_FOLLOWER_H
#define PV_FOLLOWER_H

#include "runtime/driver/driver.h"
#include "runtime/stream/follow.h"

enum pv_phase {
    PV_AT_HEAD, /* where reasoning may open */
    PV_IN_REASONING,
    PV_IN_PROSE,
    PV_AT_VALUE, /* before the first step into it */
    PV_IN_VALUE,
    PV_IN_WRECK, /* a broken value that may not be the answer */
    PV_AT_TAIL,  /* after the value, in strict mode */
    PV_AT_REST,  /* there is nothing more to learn */
    PV_AT_VERDICT
};

/* Says when a step that ran out of text is worth taking again. */
struct pv_patience {
    size_t tried; /* the text that it had then, from `from` */
    const char *from;
    const char *watched; /* how far brackets and quotes were followed */
    size_t depth;
    bool in_string, is_escaped, is_promising;
};

/* The string in progress. */
struct pv_shown_text {
    const char *start; /* its opening quote, or NULL if there is none */
    const char *at;    /* the first byte not shown */
    const char *inner; /* quotes before this are part of the text */
    int32_t closer;
    size_t bytes, characters; /* shown */
    size_t guesses;           /* backslashes shown as text, which the rest of the string may overrule */
    bool has_escapes;
    const struct pv_string_type *limits; /* NULL unless breaking them would break the reply */
    struct pv_draft draft;
};

struct pv_follower {
    struct pv_engine engine; /* after the last step that stands */
    struct pv_stream *stream;
    const char *text, *end; /* so far, in whole characters */
    const char *start;      /* of what follows the reasoning */
    const char *at;         /* where the search goes on, or the value starts */
    size_t length;          /* in the last call */

    uint8_t phase;             /* an enum pv_phase */
    bool is_last;              /* no more text will come */
    bool may_judge;            /* the search so far is sure to be the one that pv_parse makes */
    bool is_answer;            /* the value is sure to count, so its errors are the reply's */
    bool has_begun, is_hidden; /* of the value's drafts */
    bool has_path;             /* `place` is up to date in this step */
    char closer[16];           /* of the reasoning */
    const char *marker;

    size_t reread;               /* bytes, in all */
    size_t rule_steps;           /* that are left */
    size_t drafts, drafts_given; /* but for text; the second is more while a moved buffer is read again */
    struct pv_patience patience;
    struct pv_shown_text shown;
    struct pv_error place; /* holds the path of a draft */

    uint32_t *starts; /* the offset of each open container */
    uint8_t *saved_bits;
};

/* Moves past ASCII that stands for itself in a string in double quotes; perhaps not past all of it. A piece is often
 * shorter than a load, which then reaches back into the text before it. */
PV_INLINE const char *pv_past_plain_ascii(const struct pv_follower *follower, const char *at)
{
    const char *end = follower->end;
    for (unsigned plain = 16; !PV_SMALL && plain == 16 && at != end && end - follower->text >= 16; at += plain) {
        const char *loaded = end - at < 16 ? end - 16 : at;
        pv_bytes bytes = pv_bytes_load(loaded);
        uint32_t stops = pv_bytes_mask(pv_bytes_stops(bytes)) | pv_bytes_mask(bytes) | UINT32_C(1) << 16;
        plain = pv_trailing_zeros(stops >> (at - loaded));
    }
    return at;
}

/* steps.c */

/* Takes one step in the value, if that can be done for good. Gives false to wait for more text. */
bool pv_follow_step(struct pv_follower *follower);

void pv_end_with_verdict(struct pv_follower *follower, enum pv_status status);

/* patience.c */

/* Whether more text could change what the lexer makes of what follows a quote or a bracket. */
bool pv_may_read_otherwise(struct pv_cursor after, bool is_first_quote);

/* Charges for reading text again, if the reply's length still pays for that. */
bool pv_afford(struct pv_follower *follower, size_t bytes);

/* Whether the open container has no more text than a comma and a key, so that a step is sure to run out of it. */
bool pv_is_between_entries(const struct pv_follower *follower);

/* Whether to read from `from` on. The first call for a place says yes, and all of them together cost linear time. */
bool pv_is_worth_trying(struct pv_follower *follower, const char *from);

/* drafts.c */

/* Hands over a draft about the part that the engine is at, which is text[from..to) if it is complete. */
void pv_give_draft(struct pv_follower *follower, enum pv_draft_kind kind, const char *from, const char *to);

/* Starts on the string that the engine's token is, unless it has been started. */
void pv_start_showing(struct pv_follower *follower, const struct pv_member *member);

/* Shows what has come of it. Gives true if it came to something that only the engine can judge. */
bool pv_show_more(struct pv_follower *follower);

/* PV_CODE_TOO_LONG or PV_CODE_TOO_MANY_BYTES if it is so already, with the size in *size. */
enum pv_code pv_shown_excess(const struct pv_shown_text *shown, size_t *size);

/* Shows the rest of the string that the engine has just read. */
void pv_show_rest(struct pv_follower *follower);

#endif
