#!/usr/bin/env bash
# run libFuzzer under ASan and UBSan: [SECONDS each, default 5] [TARGET...]
source scripts/common.bash

seconds=${1:-5}
targets=("${@:2}")
((${#targets[@]})) || mapfile -t targets < <(ls tests/fuzz/seeds)

need_test_tools
need_packages clang libclang-rt-dev
fuzz=$build/fuzz
configure "$fuzz" -DBUILD_TESTING=ON -DPROVISO_FUZZ=ON -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_C_FLAGS="-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
cmake --build "$fuzz" --target "${targets[@]/%/_fuzzer}" | tail -n 20

# What it finds is left in $fuzz/findings. Once fixed, it belongs among the seeds.
run_target() {
    mkdir -p "$fuzz/corpus/$1" "$fuzz/findings"
    if "$fuzz/tests/fuzz/$1_fuzzer" -max_total_time="$seconds" -seed="${SEED:-1}" -max_len=2048 -timeout=60 \
        -artifact_prefix="$fuzz/findings/$1-" "$fuzz/corpus/$1" "tests/fuzz/seeds/$1" >"$fuzz/$1.log" 2>&1; then
        echo "$1: $(tail -n 1 "$fuzz/$1.log")"
    else
        tail -n 40 "$fuzz/$1.log" && return 1
    fi
}
export fuzz seconds
export -f run_target
# shellcheck disable=SC2016 # the inner shell expands it
printf '%s\n' "${targets[@]}" | xargs -P "${FUZZ_JOBS:-$jobs}" -n 1 bash -c 'run_target "$1"' fuzz
