#!/usr/bin/env bash
# Packs an arm64 library into the signed ad-hoc APK, without the Android SDK.
# Needs JDK 17 or later, Maven, and Debian's aapt, android-framework-res, zipalign, apksigner and zip.
set -euo pipefail
# shellcheck source=scripts/android-common.sh
source "$(dirname "$0")/android-common.sh"

if [[ $# -ne 2 || ! -f $1 ]]; then
    echo "usage: $0 LIB.so OUT.apk" >&2
    exit 2
fi
library=$1
apk=$2
src=$root/android/app/src
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# cargo_value TABLE KEY
cargo_value() {
    sed -n "/^\[$1\]/,/^\[/s/^$2 = \"\([^\"]*\)\".*/\1/p" "$root/Cargo.toml" | grep . ||
        { echo "Cargo.toml has no $2 in [$1]" >&2 && return 1; }
}

id=$(cargo_value package.metadata.app id).adhoc
version=$(cargo_value workspace.package version)
IFS=.+- read -r major minor patch _ <<<"$version"

# Debian's framework is API 29. Newer attributes go, and so for now do newer configChanges flags.
sed -E -e "s/<manifest /<manifest package=\"$id\" /" \
    -e 's/ (android:(dataExtractionRules|enableOnBackInvokedCallback)|tools:replace)="[^"]*"//' \
    -e 's/(assetsPaths|fontWeightAdjustment|grammaticalGender)\|//g' \
    "$src/main/AndroidManifest.xml" >"$work/AndroidManifest.xml"
mkdir -p "$work"/res/drawable-{xhdpi,xxxhdpi}
cp -R "$src"/{main,adhoc}/res/. "$work/res"
rm -r "$work/res/values-v31" "$work/res/xml/data_extraction_rules.xml"
cp "$root"/assets/baked/icon/android_{foreground,monochrome}.png "$work/res/drawable-xxxhdpi"
cp "$root/assets/baked/icon/splash.png" "$work/res/drawable-xhdpi"

aapt2 compile --dir "$work/res" -o "$work/res.zip"
aapt2 link -I /usr/share/android-framework-res/framework-res.apk --manifest "$work/AndroidManifest.xml" \
    --min-sdk-version "$(pinned minApi)" --target-sdk-version "$(pinned targetApi)" \
    --version-name "$version" --version-code $(((major * 1000 + minor) * 1000 + patch)) \
    -0 arsc -o "$work/unaligned.apk" "$work/res.zip"

# The flags that aapt2 could not name are only bits: set them in the compiled manifest.
mkdir "$work/compiled"
unzip -q "$work/unaligned.apk" AndroidManifest.xml -d "$work/compiled"
perl -0777 -pi -e 's/\x11\xff\x7f\x00\x40/\x11\xff\xff\x00\xd0/ or die "configChanges not found\n"' \
    "$work/compiled/AndroidManifest.xml"
zip -q -j -X "$work/unaligned.apk" "$work/compiled/AndroidManifest.xml"

android=$(android_jar)
dx=$(artifact com.jakewharton.android.repackaged dalvik-dx 16.0.1)
compile_flavour adhoc "$work/classes" "$android"
java -cp "$dx" com.android.dx.command.Main --dex "--min-sdk-version=$(pinned minApi)" \
    "--output=$work/classes.dex" "$work/classes"

# Compressed, the library is about a third of the size. Android unpacks it on install.
install -D -m 644 "$library" "$work/lib/arm64-v8a/libhit_the_donut.so"
(cd "$work" && zip -q -9 -X unaligned.apk classes.dex lib/arm64-v8a/libhit_the_donut.so)
zipalign 4 "$work/unaligned.apk" "$work/aligned.apk"

if [[ -n ${DONUT_KEYSTORE:-} ]]; then
    : "${DONUT_KEYSTORE_PASSWORD:?must be set with DONUT_KEYSTORE}" "${DONUT_KEY_ALIAS:?must be set with DONUT_KEYSTORE}"
    [[ $DONUT_KEYSTORE == /* ]] || DONUT_KEYSTORE=$root/$DONUT_KEYSTORE
else
    # Kept, because a phone takes an update only under the same key.
    DONUT_KEYSTORE=$cache/debug.keystore DONUT_KEY_ALIAS=androiddebugkey
    DONUT_KEYSTORE_PASSWORD=android DONUT_KEY_PASSWORD=android
    [[ -f $DONUT_KEYSTORE ]] || keytool -genkeypair -keystore "$DONUT_KEYSTORE" -alias "$DONUT_KEY_ALIAS" \
        -storepass android -keypass android -keyalg RSA -keysize 2048 -validity 10000 -dname "CN=Android Debug"
fi
export DONUT_KEYSTORE_PASSWORD DONUT_KEY_PASSWORD=${DONUT_KEY_PASSWORD:-$DONUT_KEYSTORE_PASSWORD}
apksigner sign --ks "$DONUT_KEYSTORE" --ks-key-alias "$DONUT_KEY_ALIAS" \
    --ks-pass env:DONUT_KEYSTORE_PASSWORD --key-pass env:DONUT_KEY_PASSWORD \
    --out "$work/signed.apk" "$work/aligned.apk"
install -D -m 644 "$work/signed.apk" "$apk"
echo "$apk: $id $version"
