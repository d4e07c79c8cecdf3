name: Android

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: android-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        flavour: [Store, Adhoc, Studio]
    env:
      FLAVOUR: ${{ matrix.flavour }}
      # Placeholders: the store build here proves that the SDKs link, and is not kept.
      DONUT_PRIVACY_URL: https://example.com/privacy
      DONUT_LEVELPLAY_APP_KEY: placeholder
      DONUT_LEVELPLAY_REWARDED: placeholder
      DONUT_LEVELPLAY_INTERSTITIAL: placeholder
      DONUT_LEVELPLAY_BANNER: placeholder
      DONUT_APPSFLYER_KEY: placeholder
      DONUT_FACEBOOK_APP_ID: placeholder
      DONUT_FACEBOOK_CLIENT_TOKEN: placeholder
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - uses: gradle/actions/setup-gradle@v4
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: aarch64-linux-android,armv7-linux-androideabi,x86_64-linux-android
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.flavour }}
      - name: Install the NDK and cargo-ndk
        run: |
          "$ANDROID_HOME/cmdline-tools/latest/bin/sdkmanager" "ndk;28.2.13676358"
          cargo install cargo-ndk --version 4.1.2 --locked

      - name: Build the APK and the App Bundle
        run: android/gradlew -p android ":app:assemble${FLAVOUR}Release" ":app:bundle${FLAVOUR}Release"
      - uses: actions/upload-artifact@v4
        if: matrix.flavour != 'Store'
        with:
          name: android-${{ matrix.flavour }}
          path: android/app/build/outputs

      - name: Test the shim and build the instrumentation test
        if: matrix.flavour == 'Adhoc'
        run: android/gradlew -p android :app:testAdhocDebugUnitTest :app:assembleAdhocDebug :smoke:assembleAdhocDebug
      - name: Let the emulator use KVM
        if: matrix.flavour == 'Adhoc'
        run: sudo chmod 666 /dev/kvm
      - name: Run scenario 1 on an emulator
        if: matrix.flavour == 'Adhoc'
        uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 35
          target: google_apis
          arch: x86_64
          profile: pixel_2
          emulator-options: -no-window -no-snapshot -no-boot-anim -noaudio -gpu swiftshader_indirect
          script: android/gradlew -p android :smoke:connectedAdhocDebugAndroidTest '-Pandroid.testInstrumentationRunnerArguments.class=com.hitthedonut.smoke.ScenariosTest#scenario1'
      - uses: actions/upload-artifact@v4
        if: always() && matrix.flavour == 'Adhoc'
        with:
          name: android-smoke
          path: android/smoke/build/outputs/androidTest-results
