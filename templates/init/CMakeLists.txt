cmake_minimum_required(VERSION 3.20)
project({{name}} LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "The build type" FORCE)
endif()

find_package(Proviso REQUIRED)

add_executable({{program}} main.c)
proviso_generate(TARGET {{program}} CONTRACTS {{name}}.yaml)
