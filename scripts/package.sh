#!/usr/bin/env bash
# write a .deb and a tarball into build/packages
source scripts/common.bash

need_packages dpkg-dev file libcurl4-openssl-dev
build_proviso
configure "$build" # libcurl may be new
cmake --build "$build" --target proviso_installed >&2
rm -rf "$build/packages"
cpack --config "$build/CPackConfig.cmake" -B "$build/packages" | grep 'package: .* generated'
