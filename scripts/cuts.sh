#!/usr/bin/env bash
# stream every test reply in two pieces at every cut, however long it is, and 100,000 seeded messes
source scripts/common.bash

need_test_tools
configure "$build" -DBUILD_TESTING=ON
cmake --build "$build" --target proviso stream_cuts >&2
PROVISO_LONGEST_CUT=1000000 PROVISO_MESSES=100000 ctest --test-dir "$build" -R '^stream_cuts$' --output-on-failure
