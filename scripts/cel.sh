#!/usr/bin/env bash
# hold rules against cel-python on 3,000 random expressions; with --all, on 100,000
source scripts/common.bash

build_proviso
need_python cel-python==0.5.0
count=3000
[[ ${1:-} != --all ]] || count=100000
PYTHONPATH=tests/support PROVISO_BUILD=$build python -B tests/rules/against_cel.py $count
