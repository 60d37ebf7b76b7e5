proviso_c_test(response SOURCES test_response.c)

add_executable(read_response read_response.c)
target_compile_options(read_response PRIVATE ${PROVISO_WARNINGS})
target_link_libraries(read_response PRIVATE Proviso::runtime)
proviso_python_test(recorded_responses test_recorded.py NEEDS_DATA ENVIRONMENT "READ_RESPONSE=$<TARGET_FILE:read_response>")
