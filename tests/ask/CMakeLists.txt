proviso_c_test(response SOURCES test_response.c)

add_executable(read_response read_response.c)
target_compile_options(read_response PRIVATE ${PROVISO_WARNINGS})
target_link_libraries(read_response PRIVATE Proviso::runtime)
proviso_python_test(recorded_responses test_recorded.py NEEDS_DATA ENVIRONMENT "READ_RESPONSE=$<TARGET_FILE:read_response>")

proviso_c_test(ask_loop SOURCES test_loop.c CONTRACTS triage.yaml patient.yaml)

if(TARGET Proviso::curl)
    proviso_python_test(ask test_ask.py)
    find_package(SQLite3 QUIET)
    if(SQLite3_FOUND)
        add_subdirectory("${PROJECT_SOURCE_DIR}/examples/recommend" recommend)
        target_compile_options(recommend PRIVATE ${PROVISO_WARNINGS})
        proviso_python_test(recommend test_recommend.py ENVIRONMENT "RECOMMEND=$<TARGET_FILE:recommend>")
    endif()
endif()
