#!/bin/bash
# The first build phase of each app target: builds the game and leaves it where Xcode links it.
set -euo pipefail

# Xcode shows lines that start with "error:" in its issue list.
fail() {
    echo "error: $*" >&2
    exit 1
}

# Anything else, such as YES, would quietly give a build that is not child-directed.
case "${DONUT_CHILD_DIRECTED:-0}" in
0 | 1) ;;
*) fail "DONUT_CHILD_DIRECTED must be 1 or 0." ;;
esac

features=""
case "$DONUT_FLAVOUR" in
store)
    [ "$XCODE_VERSION_MAJOR" -ge 2600 ] ||
        fail "A store build needs Xcode 26 or later, for Unity Ads and for the upload."
    missing=""
    for key in DONUT_LEVELPLAY_APP_KEY DONUT_LEVELPLAY_REWARDED DONUT_LEVELPLAY_INTERSTITIAL \
        DONUT_LEVELPLAY_BANNER DONUT_APPSFLYER_KEY DONUT_APPLE_APP_ID DONUT_FACEBOOK_APP_ID \
        DONUT_FACEBOOK_CLIENT_TOKEN DONUT_PRIVACY_URL; do
        [ -n "${!key:-}" ] || missing="$missing $key"
    done
    [ -z "$missing" ] || fail "A store build needs these build settings:$missing." \
        "Set them in ios/Config/Local.xcconfig, or build the adhoc scheme (see docs/reference/ios.md)."
    ;;
adhoc | studio) features="$DONUT_FLAVOUR" ;;
*) fail "Unknown flavour $DONUT_FLAVOUR." ;;
esac

for key in DONUT_PRIVACY_URL DONUT_REPORT_AD_URL; do
    case "${!key:-}" in
    "" | https://?*) ;;
    *) fail "$key must be an https link, not \"${!key}\"." \
        "In an xcconfig // starts a comment, so write https:/\$()/example.com." ;;
    esac
done

case "$PLATFORM_NAME" in
iphoneos) target=aarch64-apple-ios ;;
iphonesimulator) target=aarch64-apple-ios-sim ;;
*) fail "Cannot build for $PLATFORM_NAME." ;;
esac

# Cargo's build scripts run on the Mac, and do not link with Xcode's own PATH and SDK.
export PATH="${CARGO_HOME:-$HOME/.cargo}/bin:/usr/bin:/bin:$PATH:/opt/homebrew/bin"
unset SDKROOT
command -v cargo >/dev/null || fail "Install Rust, then run: rustup target add $target"

# So that the dSYM covers the Rust code.
export CARGO_PROFILE_RELEASE_DEBUG=line-tables-only

cd "$SRCROOT/.."
folder="${CARGO_TARGET_DIR:-target}"
cargo rustc --locked --lib --crate-type staticlib --release --target "$target" \
    --target-dir "$folder" --features "$features"

# Each flavour has its own copy, as Cargo gives them all one name.
built="$folder/$target/release/libhit_the_donut.a"
mkdir -p "$(dirname "$SCRIPT_OUTPUT_FILE_0")"
cmp -s "$built" "$SCRIPT_OUTPUT_FILE_0" || cp "$built" "$SCRIPT_OUTPUT_FILE_0"
