# shellcheck shell=bash
# Builds the game for a browser. Sourced after setup.sh, not run.

# shellcheck disable=SC2154 # setup.sh sets root and cache.
need_node() {
    command -v npm >/dev/null || need nodejs npm
    cmp -s "$root/web/package-lock.json" "$root/web/node_modules/.installed" && return 0
    (cd "$root/web" && npm ci --silent && cp package-lock.json node_modules/.installed)
}

build_wasm() {
    need_rust
    need_node
    need webp
    # It must be the very version that the game was compiled with.
    local version bindgen
    version=$(grep -A1 '^name = "wasm-bindgen"$' "$root/Cargo.lock" | sed -n 's/^version = "\(.*\)"/\1/p')
    bindgen=$cache/wasm-bindgen-$version
    [[ -x $bindgen/bin/wasm-bindgen ]] || cargo install wasm-bindgen-cli --version "$version" --debug --bin wasm-bindgen --root "$bindgen"
    "$root/scripts/cross.sh" wasm32-unknown-unknown rustc --locked --profile web --lib --crate-type cdylib
    "$bindgen/bin/wasm-bindgen" --target web --omit-default-module-path --remove-name-section --remove-producers-section \
        --out-dir "$root/dist/wasm" --out-name game "$cache/target-web/wasm32-unknown-unknown/web/hit_the_donut.wasm"
}

build_web() {
    case ${1:-} in
    "" | --serve) build_wasm; node "$root/web/build/site.js" ;;
    --crazygames) build_wasm; node "$root/web/build/site.js" crazygames ;;
    *) echo "./dev web takes --serve [--lan] [--port N], or --crazygames" >&2 && return 2 ;;
    esac
    [[ ${1:-} != --serve ]] || exec node "$root/web/build/serve.js" "$@"
}

test_web() (
    need chromium
    "$root/scripts/cross.sh" wasm32-unknown-unknown clippy --locked --profile quick --lib -- -D warnings
    # With a host on this machine for analytics, so that the tests can watch what is sent.
    DONUT_POSTHOG_HOST=http://127.0.0.1:18427 DONUT_POSTHOG_KEY=test build_wasm
    # They name that host, and must not be published by mistake.
    trap 'rm -rf "$root"/dist/{web,crazygames,playable.html}' EXIT
    cd "$root/web" || exit
    node build/site.js
    node build/site.js crazygames
    node build/playable.js
    npx eslint --max-warnings 0 .
    npx tsc
    npx tsc --project worker
    node --test --test-concurrency 1 tests/*.test.js
)
