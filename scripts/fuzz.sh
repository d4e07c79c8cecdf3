#!/usr/bin/env bash
# Fuzzes one reader with libFuzzer, on stable Rust. What it finds goes in dist/fuzz.
#   scripts/fuzz.sh chart|sheet|config|song|replay [SECONDS] [LIBFUZZER FLAGS OR SEED FOLDERS]
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"
export DONUT_FUZZ=${1:-}
seconds=${2:-300} corpus=$cache/fuzz/$DONUT_FUZZ
need_rust
cd "$root"
case $DONUT_FUZZ in
chart) seeds=(assets/songs/*.mid) ;;
sheet) seeds=(assets/levels.csv) ;;
config) "$root/dev" ctl config template >"$cache/template.csv" && seeds=("$cache/template.csv") ;;
song) seeds=(assets/sounds/*.ogg) ;;
replay) seeds=(crates/donutctl/tests/replays/*.json) ;;
*) echo "name a reader: chart, sheet, config, song or replay" >&2 && exit 2 ;;
esac
mkdir -p "$corpus" dist/fuzz
cp "${seeds[@]}" "$corpus"

RUSTFLAGS="-Cpasses=sancov-module"
for option in level=4 inline-8bit-counters pc-table trace-compares; do
    RUSTFLAGS+=" -Cllvm-args=-sanitizer-coverage-$option"
done
export RUSTFLAGS CARGO_TARGET_DIR=$cache/target-fuzz
# Naming the target keeps those flags away from build scripts.
exec cargo run --locked --profile fuzz --target "$(rustc --print host-tuple)" --package donut-fuzz -- \
    "-max_total_time=$seconds" -timeout=10 "-artifact_prefix=dist/fuzz/$DONUT_FUZZ-" "$corpus" "${@:3}"
