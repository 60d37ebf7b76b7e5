cmake_minimum_required(VERSION 3.20)
project(agent LANGUAGES C)

find_package(Proviso REQUIRED)

add_executable(agent agent.c board.c greenhouse.c http.c)
target_link_options(agent PRIVATE -nostartfiles "-T${PROJECT_SOURCE_DIR}/board.ld" LINKER:--gc-sections)
proviso_generate(TARGET agent CONTRACTS tool.yaml OPTIMIZE size)
