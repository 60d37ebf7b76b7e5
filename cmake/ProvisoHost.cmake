# What a build from source and an installed package share: the compiler runs on the build machine, and the runtime is
# compiled for the target.
cmake_policy(VERSION 3.20...3.25)

set(PROVISO_EXECUTABLE "" CACHE FILEPATH "The `proviso` to run, in place of one that is found or built")

function(proviso_runs_here result program version)
    execute_process(COMMAND "${program}" --version OUTPUT_VARIABLE said ERROR_QUIET OUTPUT_STRIP_TRAILING_WHITESPACE)
    string(COMPARE EQUAL "${said}" "proviso ${version}" runs)
    set(${result} ${runs} PARENT_SCOPE)
endfunction()

# proviso_import_host(<version> [<program>])
#
# Defines Proviso::proviso as PROVISO_EXECUTABLE, or else the program given, or else a `proviso` of that version on the
# PATH. It never looks in the sysroot or CMAKE_PREFIX_PATH, where programs are for the target.
function(proviso_import_host version)
    if(PROVISO_EXECUTABLE)
        set(program "${PROVISO_EXECUTABLE}")
    elseif(ARGN)
        set(program "${ARGN}")
    else()
        find_program(PROVISO_ON_PATH proviso PATHS ENV PATH NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
        set(program "${PROVISO_ON_PATH}")
        unset(PROVISO_ON_PATH CACHE)
    endif()
    proviso_runs_here(runs "${program}" "${version}")
    if(runs)
        add_executable(Proviso::proviso IMPORTED GLOBAL)
        set_property(TARGET Proviso::proviso PROPERTY IMPORTED_LOCATION "${program}")
    elseif(PROVISO_EXECUTABLE)
        message(FATAL_ERROR "PROVISO_EXECUTABLE must be proviso ${version}, built for this machine: ${program} is not")
    endif()
endfunction()

# Defines Proviso::runtime, from the proviso.h and proviso.c that the build writes into `folder`.
function(proviso_add_runtime folder)
    add_library(proviso_runtime STATIC "${folder}/proviso.c")
    add_library(Proviso::runtime ALIAS proviso_runtime)
    set_target_properties(proviso_runtime PROPERTIES OUTPUT_NAME proviso EXPORT_NAME runtime C_STANDARD 99
                          C_EXTENSIONS OFF PROVISO_HEADER "${folder}/proviso.h")
    target_include_directories(proviso_runtime PUBLIC "$<BUILD_INTERFACE:${folder}>")
    target_compile_options(proviso_runtime PRIVATE
                           "$<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-ffunction-sections;-fdata-sections>")
    if(UNIX)
        # So that a shared library can hold it. Hidden symbols are still inlined and called directly.
        set_target_properties(proviso_runtime PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    endif()
endfunction()
