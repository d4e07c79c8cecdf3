# shellcheck shell=bash
# Installs what ./dev needs. Sourced, not run.

caller=$PWD
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# Outside the checkout, so that every clone and CI share one build.
cache=${DONUT_CACHE:-$HOME/.cache/hit-the-donut}
export DONUT_CACHE=$cache CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$cache/target}
PATH=$PATH:$HOME/.cargo/bin
mkdir -p "$cache"
# Cargo goes by file times, so it would take another clone's build of our crates for this one's.
if [[ $(cat "$cache/last-checkout" 2>/dev/null) != "$root" ]]; then
    touch "$root"/build.rs "$root"/crates/*/{build.rs,src/*.rs}
    echo "$root" >"$cache/last-checkout"
fi

# Runs a command where ./dev was called from, so that relative paths mean what was typed.
in_caller() {
    (cd "$caller" && exec "$@")
}

# Installs any of these Debian packages that are missing. Elsewhere, it is left to the reader.
need() {
    command -v apt-get >/dev/null || return 0
    local missing=() package sudo=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    [[ $EUID -eq 0 ]] || sudo=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

need_rust() {
    command -v cc >/dev/null || need build-essential
    local wanted have
    wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml")
    if ! command -v cargo >/dev/null; then
        need curl ca-certificates
        curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path --default-toolchain "$wanted"
    fi
    have=$(rustc --version | cut -d' ' -f2)
    if ! printf '%s\n' "$wanted" "$have" | sort -V -C; then
        echo "Rust $wanted or later is needed, and this is $have. Run: rustup update" >&2
        exit 1
    fi
}

need_game() {
    need_rust
    need pkg-config libasound2-dev libudev-dev libvulkan1 mesa-vulkan-drivers libegl1 libegl-mesa0 libgles2 \
        libx11-6 libx11-xcb1 libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2
}

need_screen() {
    need xvfb xauth xdotool
}

need_java() {
    command -v javac >/dev/null || need default-jdk-headless
}

need_python() {
    cmp -s "$root/tools/requirements.txt" "$cache/venv/requirements.txt" && return 0
    python3 -c 'import ensurepip' 2>/dev/null || need python3-venv
    python3 -m venv "$cache/venv"
    "$cache/venv/bin/pip" install --quiet -r "$root/tools/requirements.txt"
    cp "$root/tools/requirements.txt" "$cache/venv/"
}

python_tool() {
    "$cache/venv/bin/python" -m "$@"
}
