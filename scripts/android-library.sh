#!/usr/bin/env bash
# Builds the game's library for Gradle with no NDK, and leaves it where cargo-ndk would.
#   scripts/android-library.sh ABI FOLDER --profile PROFILE [CARGO ARGUMENTS]
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"
abi=$1 folder=$2 profile=$4
case $abi in
arm64-v8a) target=aarch64-linux-android ;;
armeabi-v7a) target=armv7-linux-androideabi ;;
x86_64) target=x86_64-linux-android ;;
*) echo "unknown ABI: $abi" >&2 && exit 2 ;;
esac
"$root/scripts/cross.sh" "$target" rustc "${@:3}"
install -D -m 644 "$cache/target-cross/$target/$profile/libhit_the_donut.so" "$folder/$abi/libhit_the_donut.so"
