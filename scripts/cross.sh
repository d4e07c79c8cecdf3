#!/usr/bin/env bash
# Runs cargo for another platform with no NDK or Xcode: std is built from source, C with clang.
#   scripts/cross.sh TARGET CARGO_COMMAND [ARGUMENTS]
# For iOS this can check the code but not link it.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"
target=$1 command=$2
shift 2
need_rust
need clang-19 lld-19 llvm-19

use_toolchain_with_source() {
    local sysroot version toolchain
    sysroot=$(rustc --print sysroot)
    version=$(rustc --version | cut -d' ' -f2)
    toolchain=$cache/toolchain-$version
    [[ -d $sysroot/lib/rustlib/src ]] && return
    if [[ ! -d $toolchain/lib/rustlib/src ]]; then
        rustup component add rust-src 2>/dev/null && return
        # Where rustup cannot reach its server, conda-forge has the same source.
        micromamba create -q -y --no-deps -p "$cache/rust-src-$version" -c conda-forge "rust-src=$version"
        rm -rf "$toolchain"
        cp -al "$sysroot" "$toolchain" 2>/dev/null || cp -aT "$sysroot" "$toolchain"
        cp -aL "$cache/rust-src-$version/lib/rustlib/src" "$toolchain/lib/rustlib/"
    fi
    PATH=$toolchain/bin:$PATH
}

# Empty libraries with Android's names, so that the phone supplies the real ones at load.
make_android_libraries() {
    local name clang=(clang-19 "--target=${target}27" -nostdlib -fPIC)
    [[ -f $libraries/libunwind.a ]] && return
    mkdir -p "$libraries"
    for name in c m dl log android aaudio; do
        "${clang[@]}" -fuse-ld=lld -shared -Wl,-soname,"lib$name.so" -x c /dev/null -o "$libraries/lib$name.so"
    done
    "${clang[@]}" -c "$root/scripts/no-unwind.c" -o "$libraries/no-unwind.o"
    llvm-ar-19 rcs "$libraries/libunwind.a" "$libraries/no-unwind.o"
}

use_toolchain_with_source
export RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=$cache/target-cross
export TARGET_CC=clang-19 TARGET_AR=llvm-ar-19 TARGET_CFLAGS="-ffreestanding -nostdlibinc -DRING_CORE_NOSTDLIBINC=1"
std=std,panic_abort
# Tests always unwind, and a second std built for aborting would clash with theirs.
if [[ $command == test ]]; then
    std=std,panic_unwind
    export CARGO_PROFILE_QUICK_PANIC=unwind
fi
case $target in
*-android*)
    libraries=$cache/android-libraries/$target
    make_android_libraries
    flags=(-C linker=ld.lld-19 -C linker-flavor=ld.lld -L "$libraries")
    for flag in --no-as-needed -l{c,m,dl,log,android,aaudio} -z{max,common}-page-size=16384 --pack-dyn-relocs=android --build-id; do
        flags+=(-C "link-arg=$flag")
    done
    # The other way to pass flags would split a path at its spaces.
    CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}")
    export CARGO_ENCODED_RUSTFLAGS
    ;;
aarch64-apple-ios)
    export SDKROOT=$cache/ios-headers DOCS_RS=1 TARGET_CFLAGS="$TARGET_CFLAGS -I$cache/ios-headers"
    mkdir -p "$SDKROOT"
    [[ -f $SDKROOT/TargetConditionals.h ]] ||
        printf '#define TARGET_OS_IPHONE 1\n#define TARGET_OS_OSX 0\n' >"$SDKROOT/TargetConditionals.h"
    ;;
wasm32-unknown-unknown)
    # A panic names its source file, and a public build should not say where it was made.
    CARGO_ENCODED_RUSTFLAGS="--remap-path-prefix=$HOME=~"
    export CARGO_ENCODED_RUSTFLAGS CARGO_TARGET_DIR=$cache/target-web
    ;;
aarch64-unknown-linux-gnu)
    need gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
    ;;
armv7-unknown-linux-gnueabihf)
    need gcc-arm-linux-gnueabihf libc6-dev-armhf-cross qemu-user
    export CARGO_TARGET_ARMV7_UNKNOWN_LINUX_GNUEABIHF_LINKER=arm-linux-gnueabihf-gcc
    export CARGO_TARGET_ARMV7_UNKNOWN_LINUX_GNUEABIHF_RUNNER="qemu-arm -L /usr/arm-linux-gnueabihf"
    ;;
*) echo "unknown target: $target" >&2 && exit 2 ;;
esac
cd "$root"
exec cargo "$command" "-Zbuild-std=$std" --target "$target" "$@"
