find_program(RE2C re2c REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(PROVISO_LIBRARIES REQUIRED IMPORTED_TARGET yaml-0.1 libcjson libmd)
find_path(UTHASH_INCLUDE_DIR uthash.h REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS */*.c)
list(FILTER sources EXCLUDE REGEX "/cli/main.c$")

file(GLOB lexers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.re)
foreach(lexer IN LISTS lexers)
    string(MAKE_C_IDENTIFIER "${lexer}" name)
    add_custom_command(
        OUTPUT "${name}.c"
        COMMAND "${RE2C}" -W --no-generation-date --no-debug-info "${CMAKE_CURRENT_SOURCE_DIR}/${lexer}" -o "${name}.c"
        DEPENDS "${lexer}"
        VERBATIM)
    list(APPEND sources "${name}.c")
endforeach()

set(bundle "${PROJECT_BINARY_DIR}/bundle")
file(GLOB_RECURSE templates CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/templates/*")
add_custom_command(
    OUTPUT embedded.c
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DBUNDLE=${bundle}" -DOUTPUT=embedded.c
            -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
    DEPENDS ${templates} proviso_runtime "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
    COMMENT "Embedding the templates"
    VERBATIM)

# Lists the files that match `pattern`, each of which defines a symbol of its own name, in an array.
function(write_registry array header type pattern)
    file(GLOB files CONFIGURE_DEPENDS "${pattern}")
    set(declarations "")
    set(entries "")
    foreach(file IN LISTS files)
        get_filename_component(symbol "${file}" NAME_WE)
        string(APPEND declarations "extern ${type} ${symbol};\n")
        string(APPEND entries "&${symbol}, ")
    endforeach()
    file(CONFIGURE OUTPUT "${array}.c"
         CONTENT "#include \"${header}\"\n\n${declarations}\n${type} *const ${array}[] = {${entries}NULL};\n")
endfunction()

write_registry(commands compiler/cli/command.h "const struct command" cli/*_command.c)
write_registry(generate_parts compiler/generate/generate.h generate_part generate/*_part.c)

# Everything but main(), so that tests and fuzzers can call the passes.
add_library(proviso_compiler STATIC ${sources} embedded.c "${CMAKE_CURRENT_BINARY_DIR}/commands.c"
                                    "${CMAKE_CURRENT_BINARY_DIR}/generate_parts.c")
target_compile_features(proviso_compiler PUBLIC c_std_11)
target_compile_options(proviso_compiler PUBLIC ${PROVISO_WARNINGS})
target_include_directories(proviso_compiler PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(proviso_compiler SYSTEM PRIVATE "${UTHASH_INCLUDE_DIR}")
target_link_libraries(proviso_compiler PUBLIC proviso_runtime PkgConfig::PROVISO_LIBRARIES Threads::Threads m)
target_link_libraries(proviso_compiler PRIVATE $<TARGET_NAME_IF_EXISTS:proviso_curl_unlinked>)

add_executable(proviso cli/main.c)
set_target_properties(proviso PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")
target_link_libraries(proviso PRIVATE proviso_compiler)
