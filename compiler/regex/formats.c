/* JSON Schema 2020-12's formats. Those that are regular are patterns, so only a contract that uses one carries it. */
#include "compiler/regex/regex.h"

/* RFC 2673 and RFC 3986 */
#define OCTET "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)"
#define IPV4 OCTET "(?:\\." OCTET "){3}"
#define H16 "[0-9a-fA-F]{1,4}"
#define LOW32 "(?:" H16 ":" H16 "|" IPV4 ")"
#define UP_TO(count) "(?:(?:" H16 ":){0," #count "}" H16 ")?::"
#define GROUPS(count) "(?:" H16 ":){" #count "}"
#define IPV6                                                                                      \
    "(?:(?:" GROUPS(6) "|::" GROUPS(5) "|" UP_TO(0) GROUPS(4) "|" UP_TO(1) GROUPS(3) "|" UP_TO(2) \
        GROUPS(2) "|" UP_TO(3) GROUPS(1) "|" UP_TO(4) ")" LOW32 "|" UP_TO(5) H16 "|" UP_TO(6) ")"

/* RFC 1123 */
#define LABEL "[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?"

/* RFC 5321 */
#define ATOM "[a-zA-Z0-9!#$%&'*+/=?^_`{|}~-]+"
#define SUBDOMAIN "[a-zA-Z0-9](?:[a-zA-Z0-9-]*[a-zA-Z0-9])?"
#define MAILBOX                                                       \
    "(?:" ATOM "(?:\\." ATOM ")*|\"(?:[ !#-\\[\\]-~]|\\\\[ -~])*\")@" \
    "(?:" SUBDOMAIN "(?:\\." SUBDOMAIN ")*|\\[(?:" IPV4 "|[iI][pP][vV]6:" IPV6 ")\\])"

/* RFC 3986 */
#define URI_TEXT(extra) "(?:[a-zA-Z0-9._~!$&'()*+,;=" extra "-]|%[0-9a-fA-F]{2})"
#define SCHEME "[a-zA-Z][a-zA-Z0-9+.-]*:"
#define HOST "(?:\\[(?:" IPV6 "|[vV][0-9a-fA-F]+\\.[a-zA-Z0-9._~!$&'()*+,;=:-]+)\\]|" URI_TEXT("") "*)"
#define SEGMENTS "(?:/" URI_TEXT(":@") "*)*"
#define HIERARCHY(first)                                       \
    "(?://(?:" URI_TEXT(":") "*@)?" HOST "(?::\\d*)?" SEGMENTS \
                             "|/(?:" URI_TEXT(":@") "+" SEGMENTS ")?|" URI_TEXT(first) "+" SEGMENTS ")?"
#define QUERY_AND_FRAGMENT "(?:\\?" URI_TEXT(":@/?") "*)?(?:#" URI_TEXT(":@/?") "*)?"

/* RFC 3339, appendix A */
#define DURATION_TIME "T(?:\\d+H(?:\\d+M(?:\\d+S)?)?|\\d+M(?:\\d+S)?|\\d+S)"
#define DURATION_DATE "(?:\\d+D|\\d+M(?:\\d+D)?|\\d+Y(?:\\d+M(?:\\d+D)?)?)"

#define FUNCTION(name) .accepts = (name), .function_name = #name

const struct format formats[] = {
    {"date", "a date as YYYY-MM-DD", 10, 10, FUNCTION(pv_is_date)},
    {"time", "a time as HH:MM:SS with Z or an offset", 9, PV_LONGEST_TIME, FUNCTION(pv_is_time)},
    {"date-time", "a date and time as YYYY-MM-DDTHH:MM:SS with Z or an offset", 20, PV_LONGEST_TIME,
     FUNCTION(pv_is_date_time)},
    {"duration", "an ISO 8601 duration such as P1DT2H", 3, UINT32_MAX,
     .pattern = "^P(?:" DURATION_DATE "(?:" DURATION_TIME ")?|" DURATION_TIME "|\\d+W)$"},
    {"email", "an email address", 3, 254, .pattern = "^" MAILBOX "$"},
    {"hostname", "a host name", 1, 253, .pattern = "^" LABEL "(?:\\." LABEL ")*$"},
    {"ipv4", "an IPv4 address", 7, 15, .pattern = "^" IPV4 "$"},
    {"ipv6", "an IPv6 address", 2, 45, .pattern = "^" IPV6 "$"},
    {"uri", "an absolute URI", 2, UINT32_MAX, .pattern = "^" SCHEME HIERARCHY(":@") QUERY_AND_FRAGMENT "$"},
    {"uri-reference", "a URI or a relative reference", 0, UINT32_MAX,
     .pattern = "^(?:" SCHEME HIERARCHY(":@") "|" HIERARCHY("@") ")" QUERY_AND_FRAGMENT "$"},
    {"uuid", "a UUID with its hyphens", 36, 36, FUNCTION(pv_is_uuid)},
};

const size_t format_count = COUNT(formats);

const struct format *find_format(const char *name)
{
    for (size_t i = 0; i < format_count; i++)
        if (strcmp(formats[i].name, name) == 0)
            return &formats[i];
    return NULL;
}

struct pattern *compile_format(struct arena *arena, const struct format *format)
{
    const char *problem;
    struct pattern *pattern = compile_pattern(arena, format->pattern, &problem);
    pattern->automaton.base.name = format->wording;
    pattern->automaton.max_bytes = format->longest == UINT32_MAX ? 0 : (uint16_t)format->longest;
    return pattern;
}
