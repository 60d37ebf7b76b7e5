#!/usr/bin/env bash
# hold the ticket decoder to its flash, RAM and stack on Cortex-M4; --symbols and --parts say where flash goes
source scripts/common.bash

need_packages gcc-arm-none-eabi libnewlib-arm-none-eabi python3
build_proviso
PROVISO_BUILD=$build PYTHONPATH=tests/support python3 -B tests/size/measure.py "$@"
