#!/usr/bin/env bash
# time `proviso stats` beside jq on 200,000 log lines; with --all, on 10 million
source scripts/common.bash

build_proviso
need_packages jq python3 time
lines=200000
[[ ${1:-} != --all ]] || lines=10000000
python3 -B tests/eval/bench_stats.py "$build/proviso" $lines
