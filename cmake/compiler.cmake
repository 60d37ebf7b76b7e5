# Defines Proviso::proviso in a build from source: the compiler of this build, or else one that the build machine can run.
set(builds_compiler ON)
if(CMAKE_CROSSCOMPILING OR PROVISO_EXECUTABLE)
    set(builds_compiler OFF)
endif()
option(PROVISO_BUILD_COMPILER "Build `proviso` as well as the runtime" ${builds_compiler})
set(PROVISO_HOST_OPTIONS "" CACHE STRING "CMake options for a `proviso` that has to be built for the build machine")

if(PROVISO_BUILD_COMPILER)
    add_subdirectory(compiler)
endif()
if(PROVISO_BUILD_COMPILER AND NOT CMAKE_CROSSCOMPILING)
    add_executable(Proviso::proviso ALIAS proviso)
    return()
endif()

proviso_import_host("${PROJECT_VERSION}")
if(TARGET Proviso::proviso)
    return()
endif()

# Built only if a contract needs it, so the runtime alone needs none of the compiler's libraries.
set(host "${PROJECT_BINARY_DIR}/host")
set(for_target CC CFLAGS CPPFLAGS LDFLAGS CMAKE_TOOLCHAIN_FILE PKG_CONFIG PKG_CONFIG_LIBDIR PKG_CONFIG_PATH
               PKG_CONFIG_SYSROOT_DIR)
list(TRANSFORM for_target PREPEND --unset=)
set(host_cmake "${CMAKE_COMMAND}" -E env ${for_target} "${CMAKE_COMMAND}")

include(ExternalProject)
ExternalProject_Add(proviso_host
    SOURCE_DIR "${PROJECT_SOURCE_DIR}"
    BINARY_DIR "${host}"
    CONFIGURE_COMMAND ${host_cmake} -S <SOURCE_DIR> -B <BINARY_DIR> -G "${CMAKE_GENERATOR}"
                      "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}" -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF
                      -DPROVISO_INSTALL=OFF -DPROVISO_CURL=OFF --no-warn-unused-cli ${PROVISO_HOST_OPTIONS}
    BUILD_COMMAND ${host_cmake} --build <BINARY_DIR> --target proviso
    BUILD_ALWAYS ON
    BUILD_BYPRODUCTS "${host}/proviso"
    INSTALL_COMMAND ""
    EXCLUDE_FROM_ALL ON)
add_executable(Proviso::proviso IMPORTED GLOBAL)
set_property(TARGET Proviso::proviso PROPERTY IMPORTED_LOCATION "${host}/proviso")
add_dependencies(Proviso::proviso proviso_host)
