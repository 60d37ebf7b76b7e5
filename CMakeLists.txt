cmake_minimum_required(VERSION 3.20)

file(STRINGS runtime/proviso.h version REGEX "define PV_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(Proviso VERSION ${version} DESCRIPTION "Compiles contracts for model replies into C decoders" LANGUAGES C)

include(GNUInstallDirs)
include(cmake/ProvisoGenerate.cmake)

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

add_subdirectory(runtime)
add_subdirectory(compiler)

if(is_top_level AND BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()

include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Proviso")
write_basic_package_version_file(ProvisoConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT ProvisoTargets NAMESPACE Proviso:: DESTINATION "${package_folder}")
install(FILES cmake/ProvisoConfig.cmake cmake/ProvisoGenerate.cmake "${PROJECT_BINARY_DIR}/ProvisoConfigVersion.cmake"
        DESTINATION "${package_folder}")
