cmake_minimum_required(VERSION 3.20)
project(triage LANGUAGES C)

find_package(Proviso REQUIRED)
add_executable(triage main.c)
proviso_generate(TARGET triage CONTRACTS ticket.yaml)
