#!/usr/bin/env bash
# time streams beside re-parsing with jiter, and at larger sizes; --check fails below the targets
source scripts/common.bash

build_proviso
need_python jiter
PYTHONPATH=tests/support:tests/bench PROVISO_BUILD=$build python -B tests/stream/race_jiter.py "$@"
