#!/usr/bin/env bash
# build examples/agent for a Cortex-M4 and run it under QEMU, against a mock provider on its UART
source scripts/common.bash

need_packages gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm python3
build_proviso
cmake --build "$build" --target proviso_installed >&2
cmake --install "$build" --prefix "$build/agent/proviso" >/dev/null
PROVISO_BUILD=$build PYTHONPATH=tests/support python3 -B tests/agent/test_agent.py "$@"
