#!/usr/bin/env bash
# build and run the tests; arguments go to ctest
source scripts/common.bash

need_test_tools
configure "$build" -DBUILD_TESTING=ON
cmake --build "$build"
ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error "$@"
