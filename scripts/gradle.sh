#!/usr/bin/env bash
# Runs Gradle on android/. With an Android SDK it uses that and the wrapper. Without one it makes a
# stand-in, which docs/reference/android.md describes.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"
need_rust
cd "$root/android"

if [[ -d ${ANDROID_HOME:-${ANDROID_SDK_ROOT:-}} ]] || grep -qs '^sdk\.dir=' local.properties; then
    need_java
    rustup target add aarch64-linux-android armv7-linux-androideabi x86_64-linux-android
    cargo ndk --version >/dev/null 2>&1 || cargo install cargo-ndk --version 4.1.2 --locked
    exec ./gradlew "$@"
fi

pinned() {
    sed -n "s/^$1=//p" gradle.properties
}

# Android 16's own classes, which stand in for android.jar, can be read only from JDK 21.
use_gradle() {
    local version tools
    version=$(sed -n 's/.*gradle-\(.*\)-bin.zip/\1/p' gradle/wrapper/gradle-wrapper.properties)
    tools=$cache/gradle-$version gradle=./gradlew
    if command -v micromamba >/dev/null; then
        [[ -x $tools/bin/gradle ]] || micromamba create -q -y -p "$tools" -c conda-forge "gradle=$version" openjdk=21
        export JAVA_HOME=$tools/lib/jvm
        gradle=$tools/bin/gradle
    elif ! printf '21\n%s\n' "$("${JAVA_HOME:+$JAVA_HOME/bin/}javac" --version | cut -d' ' -f2)" | sort -V -C; then
        echo "Without an Android SDK, Gradle needs JDK 21 or later in JAVA_HOME, or micromamba to fetch one." >&2
        exit 1
    fi
}

# describe FOLDER LINES...: what marks a folder as a part of the SDK.
describe() {
    mkdir -p "$1"
    printf '%s\n' "${@:2}" >"$1/source.properties"
}

make_stand_in_sdk() {
    local api ndk tool
    api=$(pinned targetApi) ndk=$ANDROID_HOME/ndk/$(pinned ndkVersion)
    local platform=$ANDROID_HOME/platforms/android-$api tools=$ANDROID_HOME/build-tools/35.0.0
    local bin=$ndk/toolchains/llvm/prebuilt/linux-x86_64/bin
    [[ -f $platform/android.jar && -d $ndk ]] && return
    describe "$tools" Pkg.Revision=35.0.0
    (cd "$tools" && touch aapt aapt2 aidl dexdump split-select zipalign)
    describe "$ndk" "Pkg.Desc = Android NDK" "Pkg.Revision = $(pinned ndkVersion)"
    mkdir -p "$bin"
    for tool in strip objcopy; do
        ln -sf "$(command -v "llvm-$tool-19")" "$bin/llvm-$tool"
    done
    describe "$platform" Pkg.Revision=1 "AndroidVersion.ApiLevel=$api" Platform.Version=16
    echo "ro.build.version.sdk=$api" >"$platform/build.prop"
    # Android's build has no java.* classes, so they come from the JDK.
    local jdk=${JAVA_HOME:-$(dirname "$(readlink -f "$(command -v javac)")")/..}
    "$jdk/bin/jimage" extract --dir "$platform/jdk" --include 'regex:/java\.(base|logging)/(javax?|jdk/internal/javac)/.*' "$jdk/lib/modules"
    # jlink makes these itself, and stops if it finds them.
    rm "$platform"/jdk/java.base/java/lang/invoke/*\${Species_*,Holder}.class
    "$jdk/bin/jar" cfM "$platform/core-for-system-modules.jar" -C "$platform/jdk/java.base" . \
        -C "$platform/jdk/java.logging" java/util/logging
    rm -r "$platform/jdk"
    cp "$platform/core-for-system-modules.jar" "$tools/core-lambda-stubs.jar"
    "$gradle" --quiet --project-dir "$root/scripts/android-sdk" --project-cache-dir "$cache/android-sdk-project" \
        "-Pplatform=$platform" fetchPlatform
}

need clang-19 lld-19 llvm-19
use_gradle
export ANDROID_HOME=$cache/android-sdk GRADLE_USER_HOME=$cache/gradle-home ANDROID_USER_HOME=$cache/android-home
unset ANDROID_SDK_ROOT
mkdir -p "$GRADLE_USER_HOME" "$ANDROID_USER_HOME"
{
    printf '%s\n' standInSdk=true android.builder.sdkDownload=false abis=arm64-v8a,armeabi-v7a org.gradle.daemon=false
    # A JDK from conda-forge does not know the system's certificates.
    [[ ! -f /etc/ssl/certs/java/cacerts ]] || echo systemProp.javax.net.ssl.trustStore=/etc/ssl/certs/java/cacerts
} >"$GRADLE_USER_HOME/gradle.properties"
make_stand_in_sdk
exec "$gradle" --init-script "$root/scripts/android-sdk/repositories.init.gradle" "$@"
