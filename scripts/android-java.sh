#!/usr/bin/env bash
# Compiles every flavour's Java against the real Android and vendor classes, and runs its tests.
# Leaves Bridge and EchoHost in $DONUT_CACHE/java/classes for Rust's JNI test.
# Needs JDK 17 or later, Maven and unzip.
set -euo pipefail
# shellcheck source=scripts/android-common.sh
source "$(dirname "$0")/android-common.sh"

out=$cache/java
src=$root/android/app/src
shim=java/com/hitthedonut/shim
rm -rf "$out"
mkdir -p "$out"/{vendors,test-libraries}

# add FILE FOLDER: puts a JAR, or the classes of an AAR, in a folder of the class path.
add() {
    case $1 in
        *.aar) unzip -p "$1" classes.jar >"$2/$(basename "$1" .aar).jar" ;;
        *) ln -s "$1" "$2" ;;
    esac
}

vendor() {
    local file
    file=$(artifact "$@")
    add "$file" "$out/vendors"
}

# With nothing on the class path, this also proves that the two need only the JDK.
compile "$out/classes" "$out/classes" -Werror "$src/main/$shim/Bridge.java" "$src/testAdhoc/$shim/EchoHost.java"

android=$(android_jar)
vendor com.unity3d.ads-mediation mediation-sdk "$(pinned levelPlayVersion)" aar
vendor com.appsflyer af-android-sdk "$(pinned appsFlyerVersion)" aar
vendor com.facebook.android facebook-core "$(pinned facebookVersion)" aar
# The vendors' signatures and annotations name these.
vendor org.jetbrains.kotlin kotlin-stdlib 1.9.24
vendor androidx.annotation annotation 1.1.0

compile_flavour store "$out/store" "$android:$out/vendors/*"
compile_flavour adhoc "$out/adhoc" "$android"
compile_flavour studio "$out/studio" "$android"

junit=$(pinned junitVersion)
robolectric=$(pinned robolectricVersion)
libraries=$cache/maven/junit-$junit-robolectric-$robolectric
if [[ ! -d $libraries ]]; then
    rm -rf "$libraries.partial"
    dependency copy-dependencies --file "$root/android/test-libraries.xml" "-DoutputDirectory=$libraries.partial" \
        "-DjunitVersion=$junit" "-DrobolectricVersion=$robolectric" -Dmdep.prependGroupId=true
    mv "$libraries.partial" "$libraries"
fi
for file in "$libraries"/*; do
    add "$file" "$out/test-libraries"
done
# The Android versions that the tests run on, API 26 and 34. Robolectric would bypass Maven's settings.
for version in 8.0.0_r4-robolectric-r1 "$android_all"; do
    artifact org.robolectric android-all-instrumented "$version-i7" >/dev/null
done

classpath="$out/adhoc:$out/test-libraries/*:$android"
compile "$out/smoke" "$classpath" "$root"/android/smoke/src/main/java/com/hitthedonut/smoke/*.java
compile "$out/tests" "$classpath" -Xlint:-deprecation "$src/testAdhoc/$shim"/*.java

tests=()
for file in "$src/testAdhoc/$shim"/*Test.java; do
    tests+=("com.hitthedonut.shim.$(basename "$file" .java)")
done
cd "$out"
java "@$root/android/robolectric.args" -cp "$out/tests:$classpath" \
    -Drobolectric.offline=true "-Drobolectric.dependency.dir=$cache/maven" \
    "-Ddonut.fixtures=$root/tests/fixtures/protocol.json" \
    org.junit.runner.JUnitCore "${tests[@]}"
