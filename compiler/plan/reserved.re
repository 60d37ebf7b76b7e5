#include "compiler/plan/identifier.h"

bool is_reserved(const char *identifier)
{
    const unsigned char *YYCURSOR = (const unsigned char *)identifier, *YYMARKER;
    /*!re2c
        re2c:define:YYCTYPE = "unsigned char";
        re2c:yyfill:enable = 0;

        c = "alignas" | "alignof" | "asm" | "auto" | "bool" | "break" | "case" | "char" | "const" | "constexpr"
          | "continue" | "default" | "do" | "double" | "else" | "enum" | "extern" | "false" | "float" | "for" | "goto"
          | "if" | "inline" | "int" | "long" | "nullptr" | "register" | "restrict" | "return" | "short" | "signed"
          | "sizeof" | "static" | "static_assert" | "struct" | "switch" | "thread_local" | "true" | "typedef"
          | "typeof" | "typeof_unqual" | "union" | "unsigned" | "void" | "volatile" | "while";

        cxx = "and" | "and_eq" | "bitand" | "bitor" | "catch" | "class" | "co_await" | "co_return" | "co_yield"
            | "compl" | "concept" | "const_cast" | "consteval" | "constinit" | "decltype" | "delete" | "dynamic_cast"
            | "explicit" | "export" | "friend" | "mutable" | "namespace" | "new" | "noexcept" | "not" | "not_eq"
            | "operator" | "or" | "or_eq" | "private" | "protected" | "public" | "reinterpret_cast" | "requires"
            | "static_cast" | "std" | "template" | "this" | "throw" | "try" | "typeid" | "typename" | "using"
            | "virtual" | "xor" | "xor_eq";

        type = ("size" | "ptrdiff" | "wchar" | "max_align" | "char" [0-9]+ | "u"? "int" [a-z0-9_]+) "_t" | "FILE";

        macro = "stdin" | "stdout" | "stderr" | "errno" | "h_errno" | "linux" | "unix" | "i386" | "sun" | "mips"
              | "complex" | "imaginary" | "noreturn" | "math_errhandling" | "interface" | "near" | "far" | "pascal"
              | "cdecl" | "st_" [amc] "time" | "sa_handler" | "sa_sigaction" | "s6_addr" | "si_" ("pid" | "uid" | "status"
              | "value" | "addr") | "I" | "NULL" | "EOF" | "WEOF" | "NAN" | "INFINITY" | "BUFSIZ" | "NDEBUG" | "DEBUG"
              | "TRUE" | "FALSE" | "IN" | "OUT" | "DELETE" | "CONST" | "VOID" | "OPTIONAL" | "DOMAIN" | "OVERFLOW"
              | "UNDERFLOW" | "BIG_ENDIAN" | "LITTLE_ENDIAN" | "BYTE_ORDER" | "CHAR_BIT" | "CLOCKS_PER_SEC" | "TIME_UTC";

        family = "E" [A-Z2]{2,14} | "SIG" "_"? [A-Z0-9]{2,6} | "EXIT_" ("SUCCESS" | "FAILURE")
               | "SEEK_" ("SET" | "CUR" | "END") | "LC_" [A-Z]+ | "M_" ("PI" | "E") | "HUGE_VAL" [FL]?
               | ("FLT" | "DBL" | "LDBL" | "FP") "_" [A-Z0-9_]+ | ("PRI" | "SCN") [diouxX] [A-Z0-9]+
               | ([SUW]? "CHAR" | "U"? ("SHRT" | "LONG" | "LLONG" | "INT" [A-Z0-9_]*) | "S"? "SIZE" | "PTRDIFF" | "RAND"
                  | "PATH" | "NAME" | "LINE" | "FILENAME" | "FOPEN" | "TMP" | "ARG") ("_MIN" | "_MAX" | "_WIDTH");

        ours = ("pv" | "PV" | "PROVISO") ("_" [A-Za-z0-9_]*)?;

        (c | cxx | type | macro | family | ours) "\x00" { return true; }
        *                                               { return false; }
    */
}
