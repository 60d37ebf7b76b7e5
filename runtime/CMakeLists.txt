# The library is built from the same two files that `proviso runtime` writes.
set(bundle "${PROJECT_BINARY_DIR}/bundle")
file(GLOB_RECURSE modules CONFIGURE_DEPENDS *.c *.h)
add_custom_command(
    OUTPUT "${bundle}/proviso.h" "${bundle}/proviso.c"
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DOUTPUT=${bundle}" -P "${PROJECT_SOURCE_DIR}/cmake/bundle.cmake"
    DEPENDS ${modules} "${PROJECT_SOURCE_DIR}/cmake/bundle.cmake"
    COMMENT "Joining the runtime"
    VERBATIM)

proviso_add_runtime("${bundle}")
target_compile_options(proviso_runtime PRIVATE ${PROVISO_WARNINGS})

add_subdirectory(curl)
