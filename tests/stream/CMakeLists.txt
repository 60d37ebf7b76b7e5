add_executable(stream_cuts cuts.c)
target_link_libraries(stream_cuts PRIVATE proviso_compiler)
proviso_python_test(stream_cuts test_cuts.py)
proviso_c_test(stream SOURCES test_stream.c CONTRACTS recipe.yaml)
