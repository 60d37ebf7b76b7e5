#!/usr/bin/env bash
# hold the exports against Python's jsonschema and a real llama.cpp; --all takes every schema and more replies
source scripts/llama.bash

build_proviso
need_python jsonschema==4.26.0
export PROVISO_BUILD=$build PYTHONPATH=tests/support
if [[ ${1:-} == --all ]]; then
    export STEP=1 SEEDS=10
    python3 -B tests/exports/test_examples.py
    python3 -B tests/exports/test_exports.py
fi

python3 -B tests/exports/test_peer.py
start_llama --seed 1
python3 -B tests/exports/test_llama.py
