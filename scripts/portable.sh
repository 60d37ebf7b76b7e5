#!/usr/bin/env bash
# run the decoders on other processors under QEMU, and compile them cleanly with other compilers
source scripts/common.bash

need_packages python3 clang tcc gcc-mingw-w64-x86-64-win32 gcc-arm-none-eabi qemu-user \
    binutils-{arm-linux-gnueabihf,riscv64-linux-gnu,powerpc-linux-gnu} \
    {libc6-dev,libgcc-12-dev}-{armhf,riscv64,powerpc}-cross
build_proviso
export PROVISO_BUILD=$build PYTHONPATH=tests/support

# agree NAME COMPILER FLAGS EMULATOR COUNT
agree() {
    local output
    if output=$(CC=$2 CFLAGS=$3 RUNNER=$4 COUNT=$5 BUILD_RUNTIME=1 \
        python3 -B tests/agreement/test_agreement.py 2>&1); then
        echo "$1 ($2 $3): agrees with the command line"
    else
        printf '%s FAILED\n%s\n' "$1" "$output"
        return 1
    fi
}
export -f agree

# One clang serves every target. Between them they have both word sizes, both byte orders and both optimisations.
# ./dev agree has AArch64.
printf '%s\0' \
    "32-bit ARM" "clang --target=arm-linux-gnueabihf" "-static -Os" qemu-arm 15 \
    RISC-V "clang --target=riscv64-linux-gnu" "-static -O1" qemu-riscv64 60 \
    "big-endian PowerPC" "clang --target=powerpc-linux-gnu" "-static -O1" qemu-ppc 60 \
    "this processor" tcc "" "" 60 |
    xargs -0 -n 5 -P "$jobs" bash -c 'agree "$@"' agree

python3 -B tests/portable/test_compilers.py
