#!/usr/bin/env bash
# hold the fast path against the engine under the sanitizers, on every back end
source scripts/common.bash

agree() {
    echo "-- $1"
    env PROVISO_BUILD="$build" PYTHONPATH=tests/support BUILD_RUNTIME=1 COUNT="${COUNT:-150}" "${@:2}" \
        python3 -B tests/agreement/test_agreement.py
}

build_proviso
need_packages python3
sanitized="-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all"
agree "this processor's best" CFLAGS="$sanitized"
agree "portable C" CFLAGS="$sanitized -DPV_PORTABLE"
agree "without the shortcuts of a speed build" CFLAGS="$sanitized -Os"

if [[ $(uname -m) == x86_64 ]]; then
    need_packages qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    agree "SSE2 alone" CFLAGS="$sanitized -DPV_NO_AVX2"
    # The leak checker needs ptrace, which qemu-user lacks.
    agree NEON CC=aarch64-linux-gnu-gcc CFLAGS="$sanitized" ASAN_OPTIONS=detect_leaks=0 \
        RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
fi
