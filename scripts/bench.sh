#!/usr/bin/env bash
# race generated decoders against their peers: [cells|shapes|replies|tools] [WORKLOAD...]
source scripts/common.bash

suite=${1:-cells}
build_proviso
need_packages g++ clang python3
need_conda simdjson 'simdjson=4'
case $suite in
cells | shapes) ;;
replies)
    : "${PROVISO_DATA:?must name the folder of public test data}"
    need_python json-repair baml-py pydantic
    suite=real_replies
    ;;
tools) need_python pydantic ;;
*) echo "no such suite: $suite" >&2 && exit 2 ;;
esac
SIMDJSON=$peers/simdjson PROVISO_BUILD=$build PYTHONPATH=tests/support:tests/replies \
    python3 -B "tests/bench/$suite.py" "${@:2}"
