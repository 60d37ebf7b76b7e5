set(PROVISO_DATA "" CACHE PATH "A folder of public test data; the tests that read it are skipped without one")

find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# proviso_c_test(<name> SOURCES <file>... [CONTRACTS <file>...] [LIBRARIES <library>...] [ARGUMENTS <text>...])
#
# A cmocka program, which runs in its source folder. Link proviso_compiler to call the compiler's passes.
function(proviso_c_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;CONTRACTS;LIBRARIES;ARGUMENTS")
    add_executable(test_${name} ${arg_SOURCES})
    target_compile_options(test_${name} PRIVATE ${PROVISO_WARNINGS})
    target_include_directories(test_${name} PRIVATE "${PROJECT_SOURCE_DIR}")
    target_link_libraries(test_${name} PRIVATE ${arg_LIBRARIES} Proviso::runtime PkgConfig::CMOCKA)
    if(arg_CONTRACTS)
        proviso_generate(TARGET test_${name} CONTRACTS ${arg_CONTRACTS})
    endif()
    add_test(NAME ${name} COMMAND test_${name} ${arg_ARGUMENTS} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()

# proviso_python_test(<name> <script> [NEEDS_DATA] [ENVIRONMENT <NAME=value>...])
#
# A unittest script that needs only the standard library and support/harness.py.
function(proviso_python_test name script)
    cmake_parse_arguments(PARSE_ARGV 2 arg "NEEDS_DATA" "" "ENVIRONMENT")
    if(arg_NEEDS_DATA AND NOT PROVISO_DATA)
        return()
    endif()
    add_test(NAME ${name} COMMAND Python3::Interpreter -B "${script}" WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_property(TEST ${name} PROPERTY ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support"
                 "PROVISO_BUILD=${PROJECT_BINARY_DIR}" "PROVISO_DATA=${PROVISO_DATA}" "CC=${CMAKE_C_COMPILER}"
                 "CFLAGS=${CMAKE_C_FLAGS}" ${arg_ENVIRONMENT})
endfunction()

# proviso_linted(<name> SOURCES <file>... [CONTRACTS <file>...])
#
# Sources that a script compiles in its own way. Building them here too shows them to the linter.
function(proviso_linted name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;CONTRACTS")
    add_library(linted_${name} OBJECT ${arg_SOURCES})
    target_link_libraries(linted_${name} PRIVATE Proviso::runtime)
    if(arg_CONTRACTS)
        proviso_generate(TARGET linted_${name} CONTRACTS ${arg_CONTRACTS} OPTIMIZE size)
    endif()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    get_filename_component(folder "${suite}" DIRECTORY)
    add_subdirectory("${folder}")
endforeach()
