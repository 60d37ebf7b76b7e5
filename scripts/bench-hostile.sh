#!/usr/bin/env bash
# time decoders on hostile text at two sizes, and fail if time is not linear; --mixtures N tries more at random
source scripts/common.bash

need_packages python3
build_proviso
PYTHONPATH=tests/support PROVISO_BUILD=$build python3 -B tests/reading/time_hostile.py "$@"
