#!/usr/bin/env bash
# run the example service under ThreadSanitizer
source scripts/common.bash

need_test_tools
need_packages clang libclang-rt-dev
build_proviso
folder=$build/races
"$build/proviso" compile examples/recommend/recommendation.yaml -o "$folder"
"$build/proviso" runtime -o "$folder"
clang -g -fsanitize=thread -I"$folder" -Iruntime/curl "$folder"/*.c runtime/curl/*.c examples/recommend/*.c \
    -lcurl -lsqlite3 -pthread -o "$folder/recommend"
TSAN_OPTIONS=halt_on_error=1 RECOMMEND=$folder/recommend PYTHONPATH=tests/support python3 -B tests/ask/test_recommend.py
