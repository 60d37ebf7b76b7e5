#!/usr/bin/env bash
# run `proviso ask` against a real model under llama-server; --all takes the full measurement
source scripts/llama.bash

build_proviso
# shellcheck disable=SC2119 # it needs no options
start_llama
PROVISO_BUILD=$build PYTHONPATH=tests/support python3 -B tests/ask/with_llama.py "$@"
