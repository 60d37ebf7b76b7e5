cmake_policy(VERSION 3.20...3.25)

# proviso_generate(TARGET <target> CONTRACTS <file>... [PREFIX <text>] [OPTIMIZE speed|size] [OPTIONS <argument>...])
#
# Compiles the contracts, adds the generated code and its headers to the target, and links the runtime.
function(proviso_generate)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "TARGET;PREFIX;OPTIMIZE" "CONTRACTS;OPTIONS")
    if(NOT arg_TARGET OR NOT arg_CONTRACTS OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: proviso_generate(TARGET <target> CONTRACTS <file>... [PREFIX <text>] "
                            "[OPTIMIZE speed|size] [OPTIONS <argument>...])")
    elseif(NOT TARGET ${arg_TARGET})
        message(FATAL_ERROR "proviso_generate: there is no target `${arg_TARGET}`; add it before this call")
    elseif(NOT CMAKE_C_COMPILER_LOADED)
        message(FATAL_ERROR "proviso_generate: the generated code is C; add C to the languages in project()")
    elseif(NOT TARGET Proviso::proviso)
        message(FATAL_ERROR "proviso_generate: no `proviso` of this version runs on the build machine; "
                            "put one on the PATH, or set PROVISO_EXECUTABLE")
    endif()

    set(options ${arg_OPTIONS})
    if(DEFINED arg_PREFIX)
        list(APPEND options --prefix "${arg_PREFIX}")
    endif()
    if(DEFINED arg_OPTIMIZE)
        list(APPEND options --optimize "${arg_OPTIMIZE}")
    endif()
    set(contracts "")
    foreach(contract IN LISTS arg_CONTRACTS)
        get_filename_component(contract "${contract}" ABSOLUTE)
        list(APPEND contracts "${contract}")
    endforeach()

    # Each call has a folder of its own, which is emptied first, so that no header outlives its contract.
    set_property(TARGET ${arg_TARGET} APPEND PROPERTY PROVISO_CALLS call)
    get_target_property(calls ${arg_TARGET} PROVISO_CALLS)
    list(LENGTH calls call)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${arg_TARGET}.proviso/${call}")

    # The files' names come from inside the contracts, so the build cannot know them. It knows one source that includes
    # the others, and a copy of proviso.h that each header includes; without that, Ninja would recompile the users of a
    # changed header one build too late.
    set(source "${folder}/contracts.c")
    get_target_property(runtime_header Proviso::runtime PROVISO_HEADER)
    add_custom_command(
        OUTPUT "${source}" "${folder}/proviso.h"
        COMMAND "${CMAKE_COMMAND}" -E rm -rf "${folder}"
        COMMAND Proviso::proviso compile ${contracts} -o "${folder}" ${options} --unity "${source}" --depfile "${source}.d"
        COMMAND "${CMAKE_COMMAND}" -E copy "${runtime_header}" "${folder}/proviso.h"
        DEPENDS "$<TARGET_FILE:Proviso::proviso>" "${runtime_header}" ${contracts}
        DEPFILE "${source}.d"
        COMMENT "Compiling contracts for ${arg_TARGET}"
        VERBATIM)

    # A command's outputs are known only to the targets of its own folder, and only a target can wait for the runtime.
    set(step ${arg_TARGET}_contracts_${call})
    add_custom_target(${step} DEPENDS "${source}")
    add_dependencies(${step} Proviso::proviso Proviso::runtime)
    add_dependencies(${arg_TARGET} ${step})
    set_source_files_properties("${source}" TARGET_DIRECTORY ${arg_TARGET} PROPERTIES GENERATED ON)

    target_sources(${arg_TARGET} PRIVATE "${source}")
    target_include_directories(${arg_TARGET} PUBLIC "$<BUILD_INTERFACE:${folder}>")
    # Not target_link_libraries, which refuses to mix its two signatures.
    set_property(TARGET ${arg_TARGET} APPEND PROPERTY LINK_LIBRARIES Proviso::runtime)
    set_property(TARGET ${arg_TARGET} APPEND PROPERTY INTERFACE_LINK_LIBRARIES Proviso::runtime)
endfunction()
