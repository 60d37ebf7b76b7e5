cmake_minimum_required(VERSION 3.20)
project(Recommend C)

if(NOT TARGET Proviso::curl)
    find_package(Proviso REQUIRED COMPONENTS curl)
endif()
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)

add_executable(recommend main.c catalogue.c)
proviso_generate(TARGET recommend CONTRACTS recommendation.yaml)
target_link_libraries(recommend PRIVATE Proviso::curl SQLite::SQLite3 Threads::Threads)
