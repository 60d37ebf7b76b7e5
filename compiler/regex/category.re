/* Unicode's general categories, from the tables that come with re2c. */
#include "compiler/regex/syntax.h"

/*!include:re2c "unicode_categories.re" */

const char *category_of(uint32_t code_point)
{
    const uint32_t *YYCURSOR = &code_point;
    /*!re2c
        re2c:define:YYCTYPE = uint32_t;
        re2c:yyfill:enable = 0;
        re2c:flags:unicode = 1;

        Lu { return "Lu"; }
        Ll { return "Ll"; }
        Lt { return "Lt"; }
        Lm { return "Lm"; }
        Lo { return "Lo"; }
        Mn { return "Mn"; }
        Mc { return "Mc"; }
        Me { return "Me"; }
        Nd { return "Nd"; }
        Nl { return "Nl"; }
        No { return "No"; }
        Pc { return "Pc"; }
        Pd { return "Pd"; }
        Ps { return "Ps"; }
        Pe { return "Pe"; }
        Pi { return "Pi"; }
        Pf { return "Pf"; }
        Po { return "Po"; }
        Sm { return "Sm"; }
        Sc { return "Sc"; }
        Sk { return "Sk"; }
        So { return "So"; }
        Zs { return "Zs"; }
        Zl { return "Zl"; }
        Zp { return "Zp"; }
        Cc { return "Cc"; }
        Cf { return "Cf"; }
        Cs { return "Cs"; }
        Co { return "Co"; }
        *  { return "Cn"; }
    */
}
