#!/usr/bin/env bash
# follow docs/building.md outside the checkout; with --install, really install the .deb, and remove it afterwards
source scripts/common.bash

need_packages python3 git make meson g++ gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user mandoc zsh
bash scripts/package.sh
if [[ ${1:-} == --install ]]; then
    export INSTALL_DEB=1
    shift
fi
PROVISO_BUILD=$build PYTHONPATH=tests/support python3 -B tests/builds/test_builds.py "$@"
