/* "expected X, got Y". */
#include "runtime/number/decimal.h"
#include "runtime/report/report.h"

enum { LISTED_CHOICES = 12 };

bool pv_is_invisible(int32_t c)
{
    return c < ' ' || (c >= 0x7f && c < 0xa0) || (c >= 0x200b && c <= 0x200f) || (c >= 0x2028 && c <= 0x202e) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xfeff;
}

void pv_put_escaped(struct pv_sink *sink, const char *text, size_t length)
{
    for (const char *at = text, *end = text + length; at != end;) {
        const char *start = at;
        int32_t c = pv_utf8_read(&at, end);
        if (c == '"' || c == '\\' || pv_is_invisible(c))
            pv_put_char(sink, '\\');
        if (c == '\n' || c == '\t') {
            pv_put_char(sink, c == '\n' ? 'n' : 't');
        } else if (pv_is_invisible(c)) {
            pv_put_char(sink, 'u');
            for (int shift = 12; shift >= 0; shift -= 4)
                pv_put_char(sink, "0123456789abcdef"[(c < 0 ? 0xfffd : c) >> shift & 15]);
        } else {
            pv_put_bytes(sink, start, (size_t)(at - start));
        }
    }
}

static void put_name(struct pv_sink *sink, const struct pv_name *name)
{
    pv_put_char(sink, '"');
    pv_put_escaped(sink, name->text, name->length);
    pv_put_char(sink, '"');
}

/* Writes what goes before choice number `index`, and gives false once enough were listed. */
static bool put_list_joint(struct pv_sink *sink, size_t index, size_t count)
{
    if (index == LISTED_CHOICES && index < count) {
        pv_put_text(sink, " or ");
        pv_put_count(sink, count - index);
        pv_put_text(sink, " more");
    } else if (index < count) {
        pv_put_text(sink, !index ? "" : index + 1 == count ? " or " : ", ");
        return true;
    }
    return false;
}

static void put_names(struct pv_sink *sink, const struct pv_names *names)
{
    for (size_t i = 0; put_list_joint(sink, i, names->count); i++)
        put_name(sink, &names->entries[i]);
}

/* The names among which the error's token was looked up, or NULL. */
static const struct pv_names *names_of(const struct pv_error *error)
{
    const struct pv_type *type = error->type;
    if (error->code == PV_CODE_UNKNOWN_KEY)
        return &((const struct pv_object_type *)type)->keys;
    if (type->kind == PV_KIND_ENUM)
        return &((const struct pv_enum_type *)type)->names;
    return type->kind == PV_KIND_UNION && error->count == 1 ? &((const struct pv_union_type *)type)->names : NULL;
}

static bool is_untagged(const struct pv_type *type)
{
    return type->kind == PV_KIND_UNION && !((const struct pv_union_type *)type)->tag.text;
}

/* Constants speak for themselves. Other variants are named if they have the JSON type that came, and if none has, the
 * types that would do. */
static void put_variants(struct pv_sink *sink, const struct pv_union_type *choice, bool by_name)
{
    static const char nouns[][10] = {"a string", "a number", "a boolean", "null", "a list", "an object"};
    size_t count = choice->names.count, constants = 0, form_count = 0;
    unsigned forms = 0;
    for (size_t i = 0; i < count; i++) {
        constants += choice->variants[i].type->kind == PV_KIND_CONST;
        forms |= PV_FORM_ANY & ~(unsigned)choice->variants[i].excluded_forms;
    }
    for (unsigned rest = forms; rest; rest &= rest - 1)
        form_count++;
    if (constants == count) {
        for (size_t i = 0; put_list_joint(sink, i, count); i++)
            pv_put_text(sink, ((const struct pv_const_type *)choice->variants[i].type)->json.text);
    } else if (by_name || !forms) {
        pv_put_text(sink, "a value that fits ");
        put_names(sink, &choice->names);
    } else {
        for (size_t i = 0; put_list_joint(sink, i, form_count); i++, forms &= forms - 1)
            pv_put_text(sink, nouns[pv_trailing_zeros(forms)]);
    }
}

static void put_type(struct pv_sink *sink, const struct pv_error *error)
{
    static const char nouns[][16] = {
        [PV_KIND_STRING] = "a string",       [PV_KIND_INTEGER] = "an integer", [PV_KIND_NUMBER] = "a number",
        [PV_KIND_BOOLEAN] = "true or false", [PV_KIND_JSON] = "a value",       [PV_KIND_OBJECT] = "an object",
        [PV_KIND_LIST] = "a list",           [PV_KIND_TUPLE] = "a list",       [PV_KIND_UNION] = "an object",
        [PV_KIND_MAP] = "an object",         [PV_KIND_NEVER] = "no value"};
    const struct pv_type *type = error->type;
    const struct pv_number_type *number = (const struct pv_number_type *)type;
    if (is_untagged(type)) {
        put_variants(sink, (const struct pv_union_type *)type, error->code == PV_CODE_NO_MATCH);
    } else if (names_of(error)) {
        put_names(sink, names_of(error));
    } else if (type->kind == PV_KIND_CONST) {
        pv_put_text(sink, ((const struct pv_const_type *)type)->json.text);
    } else if (type->kind == PV_KIND_INTEGER && number->choices) {
        for (size_t i = 0; put_list_joint(sink, i, number->choice_count); i++)
            pv_put_integer(sink, number->choices[i]);
    } else {
        pv_put_text(sink, nouns[type->kind]);
    }
}

static void put_bound(struct pv_sink *sink, const struct pv_number_type *number, bool is_max)
{
    const union pv_bound *bound = is_max ? &number->max : &number->min;
    if (number->base.kind == PV_KIND_NUMBER && !(number->flags & (is_max ? PV_HAS_MAX : PV_HAS_MIN))) {
        pv_put_text(sink, number->base.size == 8 ? "a number that fits a double" : "a number that fits a float");
        return;
    }
    if (number->flags & (is_max ? PV_EXCLUSIVE_MAX : PV_EXCLUSIVE_MIN))
        pv_put_text(sink, is_max ? "less than " : "more than ");
    else
        pv_put_text(sink, is_max ? "at most " : "at least ");
    if (number->base.kind == PV_KIND_NUMBER)
        pv_put_binary(sink, pv_load_unsigned(bound, number->base.size), number->base.size);
    else if (number->flags & PV_UNSIGNED)
        pv_put_natural(sink, bound->natural);
    else
        pv_put_integer(sink, bound->integer);
}

static void put_step(struct pv_sink *sink, const struct pv_step *step)
{
    pv_put_text(sink, "a multiple of ");
    pv_put_scaled(sink, step->digits, step->exponent);
}

static void put_amount(struct pv_sink *sink, const char *relation, size_t amount, const char *unit)
{
    pv_put_text(sink, relation);
    pv_put_count(sink, amount);
    pv_put_text(sink, unit);
    if (amount != 1)
        pv_put_char(sink, 's');
}

static void put_expected_size(struct pv_sink *sink, const struct pv_error *error)
{
    const struct pv_type *type = error->type;
    const struct pv_string_type *string = (const struct pv_string_type *)type;
    if (error->code == PV_CODE_TOO_SHORT)
        put_amount(sink, "at least ", string->min_length, " character");
    else if (error->code == PV_CODE_TOO_LONG)
        put_amount(sink, "at most ", string->max_length, " character");
    else if (type->kind == PV_KIND_STRING)
        put_amount(sink, "at most ", string->max_bytes, " byte");
    else if (type->kind == PV_KIND_JSON)
        put_amount(sink, "at most ", ((const struct pv_json_type *)type)->max_bytes, " byte");
    else if (type->kind == PV_KIND_TUPLE)
        put_amount(sink, "", ((const struct pv_tuple_type *)type)->count, " item");
    else if (error->code == PV_CODE_TOO_FEW)
        put_amount(sink, "at least ", ((const struct pv_list_type *)type)->min_items, " item");
    else
        put_amount(sink, "at most ", error->count, " item");
}

static void put_expected_value(struct pv_sink *sink, const struct pv_error *error)
{
    const struct pv_string_type *string = (const struct pv_string_type *)error->type;
    const struct pv_number_type *number = (const struct pv_number_type *)error->type;
    switch (error->code) {
    case PV_CODE_TOO_SMALL:
    case PV_CODE_TOO_LARGE:
        put_bound(sink, number, error->code == PV_CODE_TOO_LARGE);
        break;
    case PV_CODE_NOT_MULTIPLE:
        put_step(sink, number->multiple_of);
        break;
    case PV_CODE_BLANK:
        pv_put_text(sink, "text that is not blank");
        break;
    case PV_CODE_NUL_CHARACTER:
        pv_put_text(sink, "text without U+0000");
        break;
    case PV_CODE_PATTERN:
        pv_put_text(sink, "text that matches ");
        pv_put_text(sink, string->pattern->name);
        break;
    case PV_CODE_FORMAT:
        pv_put_text(sink, string->format->name);
        break;
    case PV_CODE_UNKNOWN_KEY:
        pv_put_text(sink, names_of(error)->count ? "the key " : "no key");
        put_names(sink, names_of(error));
        break;
    case PV_CODE_NO_MATCH:
    case PV_CODE_FORBIDDEN:
        if (!error->count)
            put_type(sink, error);
        else
            pv_put_text(sink, error->code == PV_CODE_NO_MATCH ? "a value that fits one of the alternatives"
                                                              : "a value that is not ruled out");
        break;
    case PV_CODE_SEVERAL_MATCH:
        pv_put_text(sink, "a value that fits only one of the alternatives");
        break;
    case PV_CODE_MISSING:
        /* A model that is not told of null would make a value up. */
        put_type(sink, error);
        pv_put_text(sink, error->count == PV_NULLABLE ? " or null" : "");
        break;
    default:
        put_type(sink, error);
    }
}

static void put_found(struct pv_sink *sink, const struct pv_error *error)
{
    static const char kinds[][10] = {"", "a string", "a number", "a boolean", "a boolean", "null"};
    if (error->code == PV_CODE_MISSING) {
        pv_put_text(sink, "nothing");
    } else if (error->found > PV_TOKEN_NULL) {
        pv_put_text(sink, error->found == '{' ? "an object" : "a list");
    } else if (error->withheld) {
        pv_put_text(sink, error->code == PV_CODE_WRONG_TYPE ? kinds[error->found] : "something else");
    } else {
        bool is_string = error->found == PV_TOKEN_STRING;
        pv_put_bytes(sink, "\"", is_string);
        pv_put_escaped(sink, error->quoted, error->quoted_length);
        pv_put_text(sink, error->quoted_in_part ? "..." : "");
        pv_put_bytes(sink, "\"", is_string);
    }
}

static void put_hint(struct pv_sink *sink, const struct pv_error *error)
{
    const struct pv_names *names = names_of(error);
    const struct pv_name *nearest = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; names && !error->withheld && i < names->count; i++) {
        const struct pv_name *name = &names->entries[i];
        size_t edits = pv_likeness(error->quoted, error->quoted_length, name->text, name->length);
        if (edits < least) {
            least = edits;
            nearest = name;
        }
    }
    if (nearest) {
        pv_put_text(sink, "; did you mean ");
        put_name(sink, nearest);
        pv_put_char(sink, '?');
    }
}

/* The four codes alternate between too few and too many, and the error's count is the limit. */
static void put_count_message(struct pv_sink *sink, const struct pv_error *error)
{
    bool is_few = (error->code - PV_CODE_TOO_FEW_KEYS) % 2 == 0;
    put_amount(sink, is_few ? "expected at least " : "expected at most ", error->count,
               error->code <= PV_CODE_TOO_MANY_KEYS ? " key" : " matching item");
    pv_put_text(sink, is_few ? ", got fewer" : ", got more");
}

static void put_schema_message(struct pv_sink *sink, const struct pv_error *error)
{
    enum pv_code code = error->code;
    bool is_size = (code >= PV_CODE_TOO_SHORT && code <= PV_CODE_TOO_MANY_BYTES) || code == PV_CODE_TOO_FEW ||
                   code == PV_CODE_TOO_MANY;
    pv_put_text(sink, "expected ");
    (is_size ? put_expected_size : put_expected_value)(sink, error);
    pv_put_text(sink, ", got ");
    if (code == PV_CODE_TOO_MANY)
        pv_put_text(sink, "more");
    else if (is_size)
        pv_put_count(sink, error->count);
    else
        put_found(sink, error);
    if (code == PV_CODE_UNKNOWN_KEY || code == PV_CODE_NOT_ALLOWED)
        put_hint(sink, error);
}

/* NULL for a message that depends on the error. */
static const char *fixed_message(enum pv_code code)
{
    switch (code) {
    case PV_CODE_NONE:
        return "no error";
    case PV_CODE_EMPTY:
        return "expected a JSON value, got an empty reply";
    case PV_CODE_NO_JSON:
        return "expected a JSON value, got text without one";
    case PV_CODE_TRUNCATED:
        return "expected the rest of the value, got the end of the reply";
    case PV_CODE_OPEN_REASONING:
        return "expected the reasoning to end and an answer to follow, got the end of the reply";
    case PV_CODE_EXPECTED_VALUE:
        return "expected a string in double quotes, a number, true, false, null, a list or an object";
    case PV_CODE_EXPECTED_KEY:
        return "expected a key in double quotes";
    case PV_CODE_EXPECTED_COLON:
        return "expected a colon after the key";
    case PV_CODE_EXPECTED_COMMA:
        return "expected a comma or a closing bracket; write a quote inside a string as \\\" and a number as one "
               "literal";
    case PV_CODE_EXPECTED_END:
        return "expected the end of the value, got more text";
    case PV_CODE_BAD_NUMBER:
        return "expected a JSON number, with no unit, separator, leading zero or arithmetic";
    case PV_CODE_BAD_ESCAPE:
        return "expected a JSON escape after the backslash; write a backslash as \\\\";
    case PV_CODE_BAD_UTF8:
        return "expected UTF-8, got other bytes";
    case PV_CODE_CONTROL_CHARACTER:
        return "expected an escape such as \\n, got a raw control character";
    case PV_CODE_BACKSLASH:
        return "expected JSON escapes, got backslashes that read two ways; double each backslash of the text, as in "
               "\\\\frac";
    case PV_CODE_INNER_QUOTE:
        return "expected the string to end here; write a quote inside a string as \\\"";
    case PV_CODE_FRAGMENT:
        return "expected one whole value, got part of one; check the brackets and write a quote inside a string as "
               "\\\"";
    case PV_CODE_DUPLICATE_KEY:
        return "expected one value, got its key twice";
    case PV_CODE_NOT_STRICT:
        return "expected standard JSON, got text that needs repair";
    case PV_CODE_AMBIGUOUS:
        return "expected one answer, got several that differ";
    case PV_CODE_TOO_COSTLY:
        return "the reply needs too much reading ahead; nest it less deeply, and put each tag first in its object";
    case PV_CODE_NOT_UNIQUE:
        return "expected each item once, got one twice";
    case PV_CODE_ALIAS:
        return "expected the key's own name, got another name for it";
    case PV_CODE_UNKNOWN_VERSION:
        return "no upgrade leads from that version to this one";
    case PV_CODE_NO_MEMORY:
        return "the value does not fit in the memory given";
    default:
        return NULL;
    }
}

/* `quoted` holds what a check said, or why a rule had no outcome. */
static void put_rule_message(struct pv_sink *sink, const struct pv_error *error)
{
    bool has_note = error->quoted_length && error->code != PV_CODE_CHECK;
    if (error->code != PV_CODE_CHECK || !error->quoted_length)
        pv_put_text(sink, error->message ? error->message : "the check could not be run");
    pv_put_text(sink, has_note ? " (" : "");
    pv_put_escaped(sink, error->quoted, error->quoted_length);
    pv_put_text(sink, has_note ? ")" : "");
}

void pv_put_message(struct pv_sink *sink, const struct pv_error *error)
{
    const char *fixed = fixed_message(error->code);
    if (error->rule) {
        put_rule_message(sink, error);
    } else if (fixed) {
        pv_put_text(sink, fixed);
    } else if (error->code == PV_CODE_REPLY_TOO_LONG || error->code == PV_CODE_TOO_DEEP) {
        put_amount(sink, "expected at most ", error->count, error->code == PV_CODE_TOO_DEEP ? " level" : " byte");
        pv_put_text(sink, ", got more");
    } else if (error->code >= PV_CODE_TOO_FEW_KEYS && error->code <= PV_CODE_TOO_MANY_MATCH) {
        put_count_message(sink, error);
    } else {
        put_schema_message(sink, error);
    }
}

size_t pv_error_message(const struct pv_error *error, char *buffer, size_t size)
{
    struct pv_sink sink = {buffer, size, 0};
    pv_put_message(&sink, error);
    return pv_sink_finish(&sink);
}
