/* The Proviso runtime: what generated decoders link against.
 *
 * It never allocates, does no I/O and keeps no state of its own. Calls that share no argument may run concurrently. */
#ifndef PROVISO_H
#define PROVISO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PV_VERSION "0.1.0"

/* Changes whenever generated code would no longer fit this runtime. */
#define PV_ABI 1

#if defined(__GNUC__)
#define PV_MUST_USE __attribute__((warn_unused_result))
#else
#define PV_MUST_USE
#endif

enum pv_status {
    PV_OK,        /* every layer passed */
    PV_PARTIAL,   /* valid after dropping parts that the contract marks `on_invalid: drop` */
    PV_FALLBACK,  /* asking failed, and the value is the fallback */
    PV_EMPTY,     /* nothing but whitespace */
    PV_NO_JSON,   /* text, but no value in it */
    PV_TRUNCATED, /* the text ends inside the value or inside reasoning */
    PV_SYNTAX,    /* broken, with no single safe repair */
    PV_AMBIGUOUS, /* several answers that differ */
    PV_SCHEMA,    /* a type, field, enum, range, length, pattern or format is wrong */
    PV_RULE,      /* a business rule or a user's check failed */
    PV_LIMIT,     /* too long, too deep or too costly to read */
    PV_NO_MEMORY, /* the caller's memory is too small */

    PV_REVIEW,      /* a rule or check says that a person must decide */
    PV_UNAVAILABLE, /* a check could not be run, or no upgrade leads from the version that was named */

    PV_REFUSED,          /* the model or its provider declined to answer */
    PV_CONTEXT_OVERFLOW, /* the request is too long for the model */
    PV_TIMEOUT,          /* the deadline passed */
    PV_CANCELLED,        /* the caller gave up */
    PV_TRANSPORT         /* the provider could not be reached, or answered with an error */
};

/* What is wrong. The names that pv_code_name gives are stable; the numbers are not. Codes are grouped by status. */
enum pv_code {
    PV_CODE_NONE,
    PV_CODE_EMPTY,
    PV_CODE_NO_JSON,

    PV_CODE_TRUNCATED,
    PV_CODE_OPEN_REASONING,

    PV_CODE_EXPECTED_VALUE,
    PV_CODE_EXPECTED_KEY,
    PV_CODE_EXPECTED_COLON,
    PV_CODE_EXPECTED_COMMA,
    PV_CODE_EXPECTED_END,
    PV_CODE_BAD_NUMBER,
    PV_CODE_BAD_ESCAPE,
    PV_CODE_BAD_UTF8,
    PV_CODE_CONTROL_CHARACTER,
    PV_CODE_BACKSLASH,
    PV_CODE_INNER_QUOTE,
    PV_CODE_FRAGMENT,
    PV_CODE_DUPLICATE_KEY,
    PV_CODE_NOT_STRICT,

    PV_CODE_AMBIGUOUS,

    PV_CODE_WRONG_TYPE,
    PV_CODE_MISSING,
    PV_CODE_UNKNOWN_KEY,
    PV_CODE_NOT_ALLOWED,
    PV_CODE_TOO_SMALL,
    PV_CODE_TOO_LARGE,
    PV_CODE_NOT_INTEGER,
    PV_CODE_NOT_MULTIPLE,
    PV_CODE_TOO_SHORT,
    PV_CODE_TOO_LONG,
    PV_CODE_TOO_MANY_BYTES,
    PV_CODE_BLANK,
    PV_CODE_NUL_CHARACTER,
    PV_CODE_PATTERN,
    PV_CODE_FORMAT,
    PV_CODE_TOO_FEW,
    PV_CODE_TOO_MANY,
    PV_CODE_TOO_FEW_KEYS,
    PV_CODE_TOO_MANY_KEYS,
    PV_CODE_TOO_FEW_MATCH,
    PV_CODE_TOO_MANY_MATCH,
    PV_CODE_NOT_UNIQUE,
    PV_CODE_NO_MATCH,
    PV_CODE_SEVERAL_MATCH,
    PV_CODE_FORBIDDEN,
    PV_CODE_ALIAS,

    PV_CODE_RULE,
    PV_CODE_CHECK,
    PV_CODE_UNAVAILABLE,
    PV_CODE_UNKNOWN_VERSION,

    PV_CODE_REPLY_TOO_LONG,
    PV_CODE_TOO_DEEP,
    PV_CODE_TOO_COSTLY,

    PV_CODE_NO_MEMORY
};

/* The bits of pv_report.repairs: first the repairs, then the coercions. */
enum pv_repair {
    PV_REPAIR_COMMENT = 1 << 0,
    PV_REPAIR_TRAILING_COMMA = 1 << 1,
    PV_REPAIR_MISSING_COMMA = 1 << 2,
    PV_REPAIR_SINGLE_QUOTES = 1 << 3,
    PV_REPAIR_CURLY_QUOTES = 1 << 4,
    PV_REPAIR_MISSING_QUOTES = 1 << 5,
    PV_REPAIR_PYTHON_LITERAL = 1 << 6,
    PV_REPAIR_FULL_WIDTH = 1 << 7,
    PV_REPAIR_ODD_SPACE = 1 << 8,
    PV_REPAIR_RAW_CONTROL = 1 << 9,
    PV_REPAIR_ESCAPED_APOSTROPHE = 1 << 10,
    PV_REPAIR_STRAY_BACKSLASH = 1 << 11,
    PV_REPAIR_INNER_QUOTES = 1 << 12,
    PV_REPAIR_DOUBLED_BRACES = 1 << 13,
    PV_REPAIR_SURPLUS_CLOSER = 1 << 14,
    PV_REPAIR_REPEATED_KEY = 1 << 15,
    PV_REPAIR_ALIAS = 1 << 16,
    PV_REPAIR_PICKED = 1 << 17,
    PV_REPAIR_STRING_TO_NUMBER = 1 << 18,
    PV_REPAIR_STRING_TO_BOOLEAN = 1 << 19,
    PV_REPAIR_NUMBER_TO_STRING = 1 << 20,
    PV_REPAIR_ENUM_CASE = 1 << 21,
    PV_REPAIR_STRING_TO_JSON = 1 << 22,
    PV_REPAIR_UNWRAPPED_LIST = 1 << 23,
    PV_REPAIR_UNWRAPPED_NAME = 1 << 24,
    PV_REPAIR_NULL_TO_ABSENT = 1 << 25,
    PV_REPAIR_EMPTY_TO_ABSENT = 1 << 26
};

/* Valid UTF-8 with no U+0000 in it, and a NUL after it. */
struct pv_string {
    const char *text;
    size_t length; /* in bytes */
};

#define PV_PATH_SIZE 128
#define PV_QUOTE_SIZE 48
#define PV_MESSAGE_SIZE 128

struct pv_type;

/* One thing that is wrong with a reply. It holds no pointer into the reply. */
struct pv_error {
    enum pv_code code;
    uint8_t dropped;         /* if a part was dropped for this, the length of its path, with which `path` starts */
    size_t offset;           /* of the fault in the reply, in bytes */
    char path[PV_PATH_SIZE]; /* such as `lines[2].unit_price`; empty for the root; ends in `...` if it did not fit */
    const char *rule;        /* the id of the rule or check that did not pass, or NULL */

    /* The rest is what pv_error_message words. */
    const struct pv_type *type;
    const char *message; /* a rule's or check's, from the contract */
    size_t count;        /* the length or limit that the code is about */
    uint8_t declared;    /* how much of the path comes from the contract and not from the reply */
    uint8_t path_length; /* before a key was added to it */
    uint8_t found;       /* the kind of token that came */
    uint8_t quoted_length;
    bool quoted_in_part;
    bool withheld;                /* the value may be sensitive, so nothing of it is kept */
    char quoted[PV_MESSAGE_SIZE]; /* up to PV_QUOTE_SIZE bytes of the reply, or what a check said */
};

/* What the last call found. Every call overwrites all of it. */
struct pv_report {
    enum pv_status status;
    uint32_t repairs;    /* a set of enum pv_repair */
    size_t error_count;  /* errors stored in the context's array, in input order */
    size_t error_total;  /* errors found, which is more if the array was too short */
    size_t ignored_keys; /* keys passed over under `unknown: ignore` */
    size_t memory_used;
    uint32_t dropped; /* parts left out under `on_invalid: drop` */
    bool is_final;    /* a rule or check that failed says `on_fail: stop` or `review` */
};

/* A context that is zero but for `memory` and `size` is ready. One thread at a time may use it, again and again. */
struct pv_context {
    void *memory; /* holds the value's strings and lists; needs no alignment */
    size_t size;

    struct pv_error *errors; /* optional */
    size_t max_errors;

    bool strict;               /* the whole text is one RFC 8259 value of exactly the declared types */
    const char *reasoning_end; /* for a model that starts inside reasoning: the marker that ends it */
    void *user;                /* yours; the runtime only passes it on */

    struct pv_report report;
};

/* Whether the value may be used: after any other status it is all zeros. */
bool pv_has_value(enum pv_status status);

/* Whether asking again with feedback could cure what a parse or a stream reported. */
bool pv_worth_retrying(const struct pv_report *report);

/* Stable lower-case names, such as "no_json", "too_large" and "trailing_comma"; "unknown" for any other number. */
const char *pv_status_name(enum pv_status status);
const char *pv_code_name(enum pv_code code);
const char *pv_repair_name(enum pv_repair repair);

/* The functions below write like snprintf: at most `size` bytes, NUL included, and they return the length that the
 * whole text needs. `buffer` may be NULL if `size` is 0. What they quote from a reply is short and escaped, and is
 * never a sensitive value. */

/* Says what was expected and what came, such as "expected at most 1, got 847". */
size_t pv_error_message(const struct pv_error *error, char *buffer, size_t size);

/* Words the last call's errors as an instruction for the model. Empty when the reply was accepted whole. */
size_t pv_feedback(const struct pv_context *context, char *buffer, size_t size);

#ifdef __cplusplus
}
#endif

#endif
