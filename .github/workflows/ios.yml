name: iOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ios-${{ github.ref }}
  cancel-in-progress: true

jobs:
  project:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: python3 -m ios_check && python3 -m unittest ios_check.test_faults
        working-directory: tools

  device:
    needs: project
    runs-on: macos-26
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        scheme: [store, adhoc, studio]
    env:
      SCHEME: ${{ matrix.scheme }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable && rustup target add aarch64-apple-ios
      - name: Fill in placeholder keys, as this build is never run
        if: matrix.scheme == 'store'
        run: |
          printf 'DONUT_%s = 0\n' LEVELPLAY_{APP_KEY,REWARDED,INTERSTITIAL,BANNER} APPSFLYER_KEY \
            APPLE_APP_ID FACEBOOK_{APP_ID,CLIENT_TOKEN} > ios/Config/Local.xcconfig
      - name: Archive, unsigned
        run: |
          xcodebuild archive -project ios/HitTheDonut.xcodeproj -scheme "$SCHEME" \
            -destination generic/platform=iOS -archivePath "ios/build/$SCHEME.xcarchive" \
            CODE_SIGNING_ALLOWED=NO DONUT_PRIVACY_URL=https://example.com/privacy
      - uses: actions/upload-artifact@v4
        with:
          name: ios-${{ matrix.scheme }}-dsyms
          path: ios/build/${{ matrix.scheme }}.xcarchive/dSYMs
          if-no-files-found: error

  simulator:
    needs: project
    runs-on: macos-26
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable && rustup target add aarch64-apple-ios-sim
      - name: Run smoke scenario 1
        run: |
          sdk=$(xcrun --sdk iphonesimulator --show-sdk-version | cut -d. -f1)
          phone=$(xcrun simctl list devices available --json | jq -er --arg os "iOS-$sdk-" '
            [.devices | to_entries[] | select(.key | contains($os))
              | .value[] | select(.name | startswith("iPhone"))][0].udid')
          xcrun simctl bootstatus "$phone" -b
          xcodebuild test -project ios/HitTheDonut.xcodeproj -scheme adhoc \
            -destination "id=$phone" -resultBundlePath ios/build/smoke.xcresult \
            -only-testing:DonutAdHocUITests/SmokeTests/testScenario1
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: ios-smoke
          path: ios/build/smoke.xcresult
