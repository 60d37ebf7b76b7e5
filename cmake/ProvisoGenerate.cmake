# proviso_generate(TARGET <target> CONTRACTS <file>... [PREFIX <text>] [OPTIMIZE speed|size])
#
# Compiles the contracts, adds the generated code and its headers to the target, and links the runtime.
function(proviso_generate)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "TARGET;PREFIX;OPTIMIZE" "CONTRACTS")
    if(NOT arg_TARGET OR NOT arg_CONTRACTS OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: proviso_generate(TARGET <target> CONTRACTS <file>... [PREFIX <text>] [OPTIMIZE speed|size])")
    endif()

    set(options "")
    if(arg_PREFIX)
        list(APPEND options --prefix "${arg_PREFIX}")
    endif()
    if(arg_OPTIMIZE)
        list(APPEND options --optimize "${arg_OPTIMIZE}")
    endif()
    set(contracts "")
    foreach(contract IN LISTS arg_CONTRACTS)
        get_filename_component(contract "${contract}" ABSOLUTE)
        list(APPEND contracts "${contract}")
    endforeach()

    # The files' names come from inside the contracts, so the build sees one source that includes them all.
    string(SHA1 call "${contracts};${options}")
    string(SUBSTRING "${call}" 0 8 call)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${arg_TARGET}.proviso")
    set(source "${folder}/contracts-${call}.c")
    add_custom_command(
        OUTPUT "${source}"
        COMMAND Proviso::proviso compile ${contracts} -o "${folder}" ${options} --unity "${source}" --depfile "${source}.d"
        DEPENDS Proviso::proviso ${contracts}
        DEPFILE "${source}.d"
        COMMENT "Compiling contracts for ${arg_TARGET}"
        VERBATIM)
    target_sources(${arg_TARGET} PRIVATE "${source}")
    target_include_directories(${arg_TARGET} PUBLIC "$<BUILD_INTERFACE:${folder}>")
    set_property(TARGET ${arg_TARGET} APPEND PROPERTY LINK_LIBRARIES Proviso::runtime)
    set_property(TARGET ${arg_TARGET} APPEND PROPERTY INTERFACE_LINK_LIBRARIES Proviso::runtime)
endfunction()
