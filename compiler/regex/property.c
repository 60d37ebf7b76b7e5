/* The properties that `\p{...}` may name: the general categories, and those that follow from them. */
#include "compiler/regex/syntax.h"

/* The short name, then the others. */
static const char *const category_names[][3] = {
    {"L", "Letter"},
    {"LC", "Cased_Letter"},
    {"Lu", "Uppercase_Letter"},
    {"Ll", "Lowercase_Letter"},
    {"Lt", "Titlecase_Letter"},
    {"Lm", "Modifier_Letter"},
    {"Lo", "Other_Letter"},
    {"M", "Mark", "Combining_Mark"},
    {"Mn", "Nonspacing_Mark"},
    {"Mc", "Spacing_Mark"},
    {"Me", "Enclosing_Mark"},
    {"N", "Number"},
    {"Nd", "Decimal_Number", "digit"},
    {"Nl", "Letter_Number"},
    {"No", "Other_Number"},
    {"P", "Punctuation", "punct"},
    {"Pc", "Connector_Punctuation"},
    {"Pd", "Dash_Punctuation"},
    {"Ps", "Open_Punctuation"},
    {"Pe", "Close_Punctuation"},
    {"Pi", "Initial_Punctuation"},
    {"Pf", "Final_Punctuation"},
    {"Po", "Other_Punctuation"},
    {"S", "Symbol"},
    {"Sm", "Math_Symbol"},
    {"Sc", "Currency_Symbol"},
    {"Sk", "Modifier_Symbol"},
    {"So", "Other_Symbol"},
    {"Z", "Separator"},
    {"Zs", "Space_Separator"},
    {"Zl", "Line_Separator"},
    {"Zp", "Paragraph_Separator"},
    {"C", "Other"},
    {"Cc", "Control", "cntrl"},
    {"Cf", "Format"},
    {"Cs", "Surrogate"},
    {"Co", "Private_Use"},
    {"Cn", "Unassigned"},
};

static const char *short_name_of(const char *name)
{
    if (strncmp(name, "gc=", 3) == 0 || strncmp(name, "General_Category=", 17) == 0)
        name = strchr(name, '=') + 1;
    for (size_t i = 0; i < COUNT(category_names); i++)
        for (size_t j = 0; j < COUNT(category_names[i]) && category_names[i][j]; j++)
            if (strcmp(category_names[i][j], name) == 0)
                return category_names[i][0];
    return NULL;
}

static bool is_within(const char *category, const char *wanted)
{
    return category[0] == wanted[0] &&
           (!wanted[1] || category[1] == wanted[1] || (wanted[1] == 'C' && strchr("ult", category[1])));
}

bool find_property(struct arena *arena, const char *name, range_array *ranges)
{
    if (strcmp(name, "Any") == 0 || strcmp(name, "ASCII") == 0) {
        APPEND(arena, *ranges, {0, name[1] == 'n' ? LAST_CODE_POINT : 0x7f});
        return true;
    }
    const char *wanted = short_name_of(name);
    bool was_within = false;
    for (int32_t c = 0; wanted && c <= LAST_CODE_POINT; c++) {
        bool within = is_within(category_of((uint32_t)c), wanted);
        if (within && was_within)
            ranges->items[ranges->count - 1].last = c;
        else if (within)
            APPEND(arena, *ranges, {c, c});
        was_within = within;
    }
    return wanted != NULL;
}
