/* The exports. */
{{#has_long}}

/* C99 promises literals of only 4095 bytes, but compilers take far longer ones. */
#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverlength-strings"
#endif
{{/has_long}}
{{#constants}}
{{#literal}}

const char {{constant}}[] =
    {{literal}};
{{/literal}}
{{/constants}}
{{#has_long}}

#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif
{{/has_long}}
