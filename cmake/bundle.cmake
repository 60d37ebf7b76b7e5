# Joins the runtime's modules into proviso.h and proviso.c. Run with -DROOT=<checkout> -DOUTPUT=<folder>.
cmake_minimum_required(VERSION 3.20)

# Sets `result` to a file's text, after that of the project's headers that it needs and that were not yet added.
function(expand path result)
    get_property(added GLOBAL PROPERTY "added ${path}")
    set(before "")
    set(text "")
    if(NOT added)
        set_property(GLOBAL PROPERTY "added ${path}" TRUE)
        file(READ "${ROOT}/${path}" text)
        string(REGEX MATCHALL "#include \"runtime/[^\"]+\"" includes "${text}")
        foreach(include IN LISTS includes)
            string(REGEX REPLACE "#include \"(.+)\"" "\\1" header "${include}")
            expand("${header}" expanded)
            string(APPEND before "${expanded}")
            string(REPLACE "${include}\n" "" text "${text}")
        endforeach()
        string(REGEX REPLACE "\n\n\n+" "\n\n" text "\n/* ---- ${path} ---- */\n\n${text}")
    endif()
    set(${result} "${before}${text}" PARENT_SCOPE)
endfunction()

function(expand_all result)
    set(whole "")
    foreach(path IN LISTS ARGN)
        expand("${path}" expanded)
        string(APPEND whole "${expanded}")
    endforeach()
    set(${result} "${whole}" PARENT_SCOPE)
endfunction()

file(GLOB public RELATIVE "${ROOT}" "${ROOT}/runtime/*.h")
file(GLOB headers RELATIVE "${ROOT}" "${ROOT}/runtime/*/*.h")
file(GLOB sources RELATIVE "${ROOT}" "${ROOT}/runtime/*/*.c")
list(FILTER headers EXCLUDE REGEX "^runtime/curl/")
list(FILTER sources EXCLUDE REGEX "^runtime/curl/")
# Generated code needs none of these, and the intrinsics that they include are slow to compile.
list(REMOVE_ITEM headers runtime/base/wide.h runtime/fast/squeeze.h)

expand_all(public_text runtime/proviso.h ${public})
expand_all(internal_text ${headers})
expand_all(source_text ${sources})

set(notice "/* The Proviso runtime, joined into one header and one source by `proviso runtime`. Do not edit. */\n")
file(WRITE "${OUTPUT}/proviso.h"
     "${notice}${public_text}\n/* The rest is for generated code, and may change in any release. */\n"
     "#ifdef PROVISO_INTERNALS\n${internal_text}\n#endif\n")
file(WRITE "${OUTPUT}/proviso.c" "${notice}#define PROVISO_INTERNALS\n#include \"proviso.h\"\n${source_text}")
