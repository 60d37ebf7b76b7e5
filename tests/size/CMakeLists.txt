# `./dev size` builds this for Cortex-M4. Here it is only compiled, for the warnings and the linter.
add_library(size_objects OBJECT main.c)
target_compile_definitions(size_objects PRIVATE DECODE)
target_compile_options(size_objects PRIVATE ${PROVISO_WARNINGS})
proviso_generate(TARGET size_objects CONTRACTS "${PROJECT_SOURCE_DIR}/examples/triage/ticket.yaml" OPTIMIZE size)
