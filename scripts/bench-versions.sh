#!/usr/bin/env bash
# time `proviso lock --check` on 1,000 contract versions, `proviso diff`, and upgrades
source scripts/common.bash

build_proviso
need_packages python3
python3 -B tests/versions/bench_lock.py "$build/proviso"
