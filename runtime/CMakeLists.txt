# The library is built from the same two files that `proviso runtime` writes.
set(bundle "${PROJECT_BINARY_DIR}/bundle")
file(GLOB_RECURSE modules CONFIGURE_DEPENDS *.c *.h)
add_custom_command(
    OUTPUT "${bundle}/proviso.h" "${bundle}/proviso.c"
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DOUTPUT=${bundle}" -P "${PROJECT_SOURCE_DIR}/cmake/bundle.cmake"
    DEPENDS ${modules} "${PROJECT_SOURCE_DIR}/cmake/bundle.cmake"
    COMMENT "Joining the runtime"
    VERBATIM)

add_library(proviso_runtime STATIC "${bundle}/proviso.c")
add_library(Proviso::runtime ALIAS proviso_runtime)
set_target_properties(proviso_runtime PROPERTIES OUTPUT_NAME proviso EXPORT_NAME runtime C_STANDARD 99 C_EXTENSIONS OFF)
target_include_directories(proviso_runtime PUBLIC "$<BUILD_INTERFACE:${bundle}>"
                                                  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_compile_options(proviso_runtime PRIVATE ${PROVISO_WARNINGS}
                       "$<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-ffunction-sections;-fdata-sections>")

install(TARGETS proviso_runtime EXPORT ProvisoTargets)
install(FILES "${bundle}/proviso.h" TYPE INCLUDE)
