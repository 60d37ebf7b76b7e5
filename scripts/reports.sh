#!/usr/bin/env bash
# open the reports of eval and stats in Chromium and a JUnit reader; leaves screenshots in build/reports
source scripts/common.bash

build_proviso
need_packages chromium chromium-driver fonts-liberation python3-selenium python3-junitparser
PROVISO_BUILD=$build PYTHONPATH=tests/support /usr/bin/python3 -B tests/eval/check_readers.py "$@"
