#!/usr/bin/env bash
# run the formatters, linters and type checkers; with FILE..., only clang-tidy on those
source scripts/common.bash

files() {
    git ls-files --cached --others --exclude-standard -- "$@"
}

# The runtime's modules are built as one file, so they are not in the compilation database.
tidy() {
    case $1 in
    runtime/*) clang-tidy --quiet "$1" -- -std=c99 -I. -I"$build/bundle" ;;
    *) clang-tidy --quiet -p "$build" "$1" ;;
    esac 2> >(grep -v 'warnings\? generated' >&2)
}

need_test_tools
need_packages clang clang-format clang-tidy shellcheck
configure "$build" -DBUILD_TESTING=ON
cmake --build "$build"
export build
export -f tidy

# shellcheck disable=SC2016 # the inner shell expands it
tidy_each() { xargs -P "$jobs" -n 1 bash -c 'tidy "$1"' tidy; }

if (($#)); then
    printf '%s\n' "$@" | tidy_each
    exit
fi

need_python ruff mypy
files '*.c' '*.h' '*.cpp' '*.hpp' ':!templates' ':!*.pv.[ch]' | xargs clang-format --dry-run --Werror
files dev .ci/run '*.sh' '*.bash' ':!templates' | xargs shellcheck --external-sources --shell=bash
ruff check --quiet .
ruff format --check --quiet .
files '*.py' ':!tests' | xargs --no-run-if-empty mypy --strict

for compiler in gcc clang; do
    configure "$build/$compiler" -DBUILD_TESTING=OFF -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_COMPILER=$compiler \
        -DCMAKE_C_FLAGS=-Werror
    cmake --build "$build/$compiler" -- -k 0 | tail -n 60
done

files '*.c' ':!templates' ':!*.pv.c' | tidy_each
echo "lint: clean"
