cmake_minimum_required(VERSION 3.20)
project(rollout LANGUAGES C)

find_package(Proviso REQUIRED)
add_executable(rollout main.c)
proviso_generate(TARGET rollout CONTRACTS contracts/invoice/2.0.0.yaml contracts/refund/1.0.0.yaml)
proviso_generate(TARGET rollout CONTRACTS contracts/invoice/1.0.0.yaml PREFIX v1_)
