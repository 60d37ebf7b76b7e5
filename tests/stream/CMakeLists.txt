add_executable(stream_cuts cuts.c)
target_link_libraries(stream_cuts PRIVATE proviso_compiler)
proviso_python_test(stream_cuts test_cuts.py)
proviso_c_test(stream SOURCES test_stream.c CONTRACTS recipe.yaml)

add_executable(stream_show show.c)
target_compile_options(stream_show PRIVATE ${PROVISO_WARNINGS})
proviso_generate(TARGET stream_show CONTRACTS recipe.yaml)
proviso_python_test(stream_docs test_docs.py)

# The benchmark builds this itself; here it is only held to the warnings.
add_library(stream_feed OBJECT feed.c)
target_compile_options(stream_feed PRIVATE ${PROVISO_WARNINGS})
proviso_generate(TARGET stream_feed CONTRACTS feed.yaml OPTIMIZE size)
