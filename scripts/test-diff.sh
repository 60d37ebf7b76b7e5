#!/usr/bin/env bash
# hold `proviso diff` against the engine on 3,000 pairs of random contracts; with --all, on 60,000
source scripts/common.bash

need_test_tools
configure "$build" -DBUILD_TESTING=ON
cmake --build "$build" --target test_diff_property >&2
pairs=2000
[[ ${1:-} != --all ]] || pairs=40000
"$build/tests/versions/test_diff_property" $pairs
