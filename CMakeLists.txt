cmake_minimum_required(VERSION 3.20)

file(STRINGS runtime/proviso.h version REGEX "define PV_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(Proviso VERSION ${version} DESCRIPTION "Compiles contracts for model replies into C decoders" LANGUAGES C)

include(GNUInstallDirs)
include(cmake/ProvisoGenerate.cmake)
include(cmake/ProvisoHost.cmake)

set(is_top_level OFF)
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
    set(is_top_level ON)
    option(BUILD_TESTING "Build the tests" ON)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "The build type" FORCE)
    endif()
endif()

set(PROVISO_WARNINGS "")
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    set(PROVISO_WARNINGS -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes)
endif()

if(CMAKE_CROSSCOMPILING)
    # CMake would find the build machine's libcurl as readily as the target's.
    option(PROVISO_CURL "Build the libcurl transport, if libcurl is found" OFF)
endif()

add_subdirectory(runtime)
include(cmake/compiler.cmake)

if(is_top_level AND BUILD_TESTING AND PROVISO_BUILD_COMPILER)
    enable_testing()
    add_subdirectory(tests)
endif()

option(PROVISO_INSTALL "Add Proviso's files to what is installed" ${is_top_level})
if(PROVISO_INSTALL)
    include(cmake/install.cmake)
endif()
