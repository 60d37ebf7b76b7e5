# `./dev agent` builds and runs the firmware. Here it is only compiled, for the warnings and the linter.
if(NOT APPLE)
    set(agent "${PROJECT_SOURCE_DIR}/examples/agent")
    add_library(agent_objects OBJECT "${agent}/agent.c" "${agent}/board.c" "${agent}/greenhouse.c" "${agent}/http.c")
    target_compile_options(agent_objects PRIVATE ${PROVISO_WARNINGS})
    proviso_generate(TARGET agent_objects CONTRACTS "${agent}/tool.yaml" OPTIMIZE size)
endif()
