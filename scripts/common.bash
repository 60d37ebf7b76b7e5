# What the ./dev commands share. They run from the top of the checkout.
set -euo pipefail

build=${PROVISO_BUILD:-$PWD/build}
peers=${PROVISO_PEERS:-${XDG_CACHE_HOME:-$HOME/.cache}/proviso}
# shellcheck disable=SC2034 # the commands use it
jobs=$(getconf _NPROCESSORS_ONLN)

# Installs the Debian packages that are missing. Elsewhere it can only name them.
need_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This needs your system's equivalents of the Debian packages: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}" >/dev/null
}

# Puts a Python environment with these packages first on the PATH.
need_python() {
    need_packages python3 python3-venv
    [[ -x $peers/python/bin/pip ]] || python3 -m venv "$peers/python"
    "$peers/python/bin/pip" install -q --disable-pip-version-check "$@" >&2
    PATH=$peers/python/bin:$PATH
}

# need_conda NAME SPEC... installs conda-forge packages under $peers/NAME.
need_conda() {
    [[ ! -f $peers/$1/complete ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "This needs micromamba, to install ${*:2} from conda-forge" >&2
        return 1
    fi
    micromamba create -y -q -p "$peers/$1" --override-channels -c conda-forge "${@:2}" >&2
    touch "$peers/$1/complete"
}

need_build_tools() {
    need_packages gcc libc6-dev cmake ninja-build pkg-config re2c libyaml-dev libcjson-dev libmd-dev uthash-dev \
        libcurl4-openssl-dev
}

need_test_tools() {
    need_build_tools
    need_packages g++ libcmocka-dev python3 libsqlite3-dev openssl
}

# configure FOLDER [OPTION...]
configure() {
    cmake -S . -B "$1" -G Ninja -DPROVISO_DATA="${PROVISO_DATA:-}" --log-level=WARNING --no-warn-unused-cli "${@:2}" >/dev/null
}

# Builds $build/proviso and the runtime.
build_proviso() {
    need_build_tools
    [[ -f $build/build.ninja ]] || configure "$build" -DBUILD_TESTING=OFF
    cmake --build "$build" --target proviso >"$build/build.log" || { cat "$build/build.log" >&2 && return 1; }
}
