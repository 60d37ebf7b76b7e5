#!/usr/bin/env bash
# race generated decoders against simdjson and cJSON; arguments name workloads
source scripts/common.bash

build_proviso
need_packages g++ clang python3
need_conda simdjson 'simdjson=4'
SIMDJSON=$peers/simdjson PROVISO_BUILD=$build PYTHONPATH=tests/support python3 -B tests/bench/cells.py "$@"
