#!/usr/bin/env bash
# hold the exports against Python's jsonschema and a real llama.cpp; --all takes every schema and more replies
source scripts/llama.bash

build_proviso
need_python jsonschema
export PROVISO_BUILD=$build PYTHONPATH=tests/support
[[ ${1:-} != --all ]] || export STEP=1 SEEDS=10

python3 -B tests/exports/test_peer.py
start_llama --seed 1
python3 -B tests/exports/test_llama.py
