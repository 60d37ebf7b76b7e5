#include "runtime/base/platform.h"
#include "runtime/proviso.h"

/* Each list is one string, since an array of pointers would need relocating in a shared library. */
static const char *nth_name(const char *names, size_t index)
{
    for (; index && *names; names++)
        index -= !names[1] && names++;
    return *names ? names : "unknown";
}

const char *pv_status_name(enum pv_status status)
{
    return nth_name(
        "ok\0partial\0fallback\0empty\0no_json\0truncated\0syntax\0ambiguous\0schema\0rule\0limit\0no_memory\0"
        "review\0unavailable\0refused\0context_overflow\0timeout\0cancelled\0transport\0",
        (size_t)status);
}

const char *pv_code_name(enum pv_code code)
{
    return nth_name("none\0empty\0no_json\0"
                    "truncated\0open_reasoning\0"
                    "expected_value\0expected_key\0expected_colon\0expected_comma\0expected_end\0bad_number\0"
                    "bad_escape\0bad_utf8\0control_character\0backslash\0inner_quote\0fragment\0duplicate_key\0"
                    "not_strict\0"
                    "ambiguous\0"
                    "wrong_type\0missing\0unknown_key\0not_allowed\0too_small\0too_large\0not_integer\0not_multiple\0"
                    "too_short\0too_long\0too_many_bytes\0blank\0nul_character\0pattern\0format\0too_few\0too_many\0"
                    "too_few_keys\0too_many_keys\0too_few_match\0too_many_match\0not_unique\0no_match\0"
                    "several_match\0forbidden\0alias\0"
                    "rule\0check\0unavailable\0unknown_version\0"
                    "reply_too_long\0too_deep\0too_costly\0"
                    "no_memory\0",
                    (size_t)code);
}

const char *pv_repair_name(enum pv_repair repair)
{
    uint32_t bit = (uint32_t)repair;
    return nth_name("comment\0trailing_comma\0missing_comma\0single_quotes\0curly_quotes\0missing_quotes\0"
                    "python_literal\0full_width\0odd_space\0raw_control\0escaped_apostrophe\0stray_backslash\0"
                    "inner_quotes\0doubled_braces\0surplus_closer\0repeated_key\0alias\0picked\0"
                    "string_to_number\0string_to_boolean\0number_to_string\0enum_case\0string_to_json\0"
                    "unwrapped_list\0unwrapped_name\0null_to_absent\0empty_to_absent\0",
                    bit && !(bit & (bit - 1)) ? pv_trailing_zeros(bit) : SIZE_MAX);
}
