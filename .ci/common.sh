# shellcheck shell=bash
# What the checks share. A script sources this first, and then runs at the top of the repository.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# The last release, to which the API, the examples and the frozen files are held.
released=3aa0314be21aff9d8838682019d33d925087a3b5

repository=$PWD
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")
export CARGO_TARGET_DIR
tools=${XDG_CACHE_HOME:-$HOME/.cache}/rimlight
work=$(mktemp -d)
trap 'wait; rm -rf "$work"' EXIT

fail() {
    echo "$(basename "$0"): $*" >&2
    exit 1
}

# Runs a command, and says how long it took.
timed() {
    local began=$SECONDS
    "$@"
    echo "== $((SECONDS - began)) s: $*"
}

# Runs each named function, which must be one of `parts`, or all of those if none is named.
run_parts() {
    local part
    for part in "$@"; do
        [[ " ${parts[*]} " == *" $part "* ]] || fail "there is no part \`$part\`; choose from: ${parts[*]}"
    done
    for part in "${@:-${parts[@]}}"; do
        timed "check_$part"
    done
}

# Installs Debian's packages, unless all are there.
install_packages() {
    if lacks_packages "$@"; then
        apt_get update
        apt_get install "$@"
    fi
}

lacks_packages() {
    [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>&1 | sort -u)" != installed ]
}

apt_get() {
    local command=(env DEBIAN_FRONTEND=noninteractive apt-get -y -qq "$@")
    [ "$(id -u)" = 0 ] || command=(sudo "${command[@]}")
    "${command[@]}"
}

# Makes sure that the released commit is here, which in a shallow clone it may not be.
fetch_release() {
    git cat-file -e "$released^{commit}" 2>/dev/null && return
    local depth=()
    [ "$(git rev-parse --is-shallow-repository)" = false ] || depth=(--depth=1)
    git fetch --quiet --no-tags "${depth[@]}" origin "$released" ||
        fail "the release, $released, is not in this checkout and \`origin\` did not give it; use a full clone"
}

# Makes `$python`, an environment with `.ci/requirements.txt`.
python=$tools/python
install_python() {
    cmp -s .ci/requirements.txt "$python/requirements.txt" && return
    install_packages python3-venv
    /usr/bin/python3 -m venv --clear "$python"
    "$python/bin/pip" install --quiet --disable-pip-version-check --no-compile -r .ci/requirements.txt
    cp .ci/requirements.txt "$python"
}

# Installs the oldest Rust that is supported, with these further packages of its version, and prints its folder: `oldest_rust NAME PACKAGE...`.
oldest_rust() {
    command -v micromamba >/dev/null || fail "install micromamba first"
    local version packages=(rust "${@:2}")
    version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$repository/Cargo.toml").0
    [ -x "$tools/rust-$1-$version/bin/cargo" ] ||
        micromamba create --quiet --yes --prefix "$tools/rust-$1-$version" --channel conda-forge \
            "${packages[@]/%/=$version}" >&2
    echo "$tools/rust-$1-$version"
}

binding_packages=(cmake make pkg-config g++ git fonts-dejavu xvfb xdotool libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1)
oracle_packages=(fontconfig fonts-inter fonts-inter-variable fonts-noto-core fonts-noto-cjk fonts-liberation)
# Holds the given build of the command to HarfBuzz and exact geometry. Without `--all`, it tries two in five of the outlines with corners.
oracle() {
    "$python/bin/python" -B tests/oracle/check.py "$@"
}
