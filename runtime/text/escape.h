/* Cursors, and what a backslash in a string may mean. docs/reading.md gives the rules. */
#ifndef PV_ESCAPE_H
#define PV_ESCAPE_H

#include "runtime/text/unicode.h"

/* A place in the text. Copy it to look ahead or to come back. */
struct pv_cursor {
    const char *at, *end;
    bool nested; /* inside JSON that was sent as a string: one layer of escapes is undone as it is read */
};

int32_t pv_read_unusual(struct pv_cursor *cursor);

/* Reads one character, PV_END or PV_INVALID. */
PV_INLINE int32_t pv_read(struct pv_cursor *cursor)
{
    if (!PV_SMALL && PV_LIKELY(cursor->at != cursor->end && (uint8_t)*cursor->at < 0x80 && !cursor->nested))
        return *cursor->at++;
    return pv_read_unusual(cursor);
}

PV_INLINE int32_t pv_look(const struct pv_cursor *cursor)
{
    struct pv_cursor ahead = *cursor;
    return pv_read(&ahead);
}

/* What follows a backslash. Each is a bit, so that a string can collect them. */
enum pv_escape {
    PV_ESCAPE_STRAY = 1 << 0,      /* begins no JSON escape */
    PV_ESCAPE_TELLTALE = 1 << 1,   /* a TeX command that looks like an escape, such as \times */
    PV_ESCAPE_COMMAND = 1 << 2,    /* text if the model was not escaping: \b, \f, or a command such as \to */
    PV_ESCAPE_UNCLEAR = 1 << 3,    /* \r, \t, or \n before a lowercase letter */
    PV_ESCAPE_BREAK = 1 << 4,      /* any other \n */
    PV_ESCAPE_QUOTE = 1 << 5,      /* \" */
    PV_ESCAPE_APOSTROPHE = 1 << 6, /* \' */
    PV_ESCAPE_BACKSLASH = 1 << 7,  /* \\ */
    PV_ESCAPE_DOUBLED = 1 << 8,    /* \\ before a TeX command */
    PV_ESCAPE_CODE = 1 << 9,       /* \/ or \uXXXX */
    PV_ESCAPE_BROKEN = 1 << 10     /* a lone surrogate, or \u and too few digits */
};

/* Reads what follows a backslash, and gives its meaning in JSON. The cursor stays put for a stray. */
enum pv_escape pv_read_escape(struct pv_cursor *cursor, int32_t *meaning);

/* Classifies the escape \b, \f, \n, \r or \t, whose letter is given, by the text after it. */
enum pv_escape pv_classify_control(int32_t letter, const char *rest, const char *end);

/* Whether the text begins with a drive letter from C to H and a colon. */
PV_INLINE bool pv_is_common_drive(const char *at, const char *end)
{
    return end - at > 3 && at[1] == ':' && at[0] >= 'C' && at[0] <= 'H';
}

enum pv_path_start {
    PV_NO_DRIVE,
    PV_DRIVE,            /* a letter, a colon and a backslash */
    PV_DRIVE_LIKE_ESCAPE /* such as `D:\temp`, which is also well-formed JSON */
};

/* The cursor is at a string's first character. */
enum pv_path_start pv_path_start_of(const struct pv_cursor *inside);

#endif
