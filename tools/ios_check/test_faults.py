"""Puts each fault into a copy of the project. Run `python -m unittest ios_check.test_faults`."""

import re
import shutil
import tempfile
import unittest
from pathlib import Path

from . import bridge
from .__main__ import find_faults
from .store import MANUAL, PRIVACY, WORKFLOW

ROOT = Path(__file__).resolve().parents[2]
INFO = "ios/App/Info.plist"
PROJECT = "ios/HitTheDonut.xcodeproj/project.pbxproj"
SCRIPT = "ios/build-rust.sh"
SCENE = "ios/App/SceneDelegate.swift"
APPSFLYER = "ios/Vendors/AppsFlyerAnalytics.swift"
ATTRIBUTION = "ios/Vendors/Attribution.swift"
VENDORS = "ios/Vendors/Vendors.swift"

# The file, a pattern in it, its replacement, and part of the fault that must then be reported.
FAULTS = [
    (INFO, "NSAdvertisingAttribution", "X", "needs NSAdvertisingAttributionReportEndpoint"),
    (INFO, "AttributionCopyEndpoint", "X", "needs AttributionCopyEndpoint"),
    (INFO, "ITSAppUses", "X", "ITSAppUsesNonExemptEncryption"),
    (INFO, "FBSDKAutoLogMetaData", "X", "FBSDKAutoLogMetaDataEnabled must be false"),
    (INFO, "FacebookSKAdNetwork", "X", "FacebookSKAdNetworkReportEnabled must be false"),
    (INFO, "4dzt52r2t5", "4DZT52R2T5", "malformed"),
    (INFO, "4dzt52r2t5", "aaaaaaaaaa", "id of Unity Ads"),
    (INFO, r"<dict>\s*<key>SKAdNetworkId.*\s*<string>(?!su67|4dzt).*\s*</dict>", "", "buyers"),
    ("ios/App/PrivacyInfo.xcprivacy", "CategoryUserDefaults", "X", "uses UserDefaults"),
    (PROJECT, "exactVersion", "upToNextMajorVersion", "exact version"),
    (PROJECT, r'\w+ /\* \w+ "Unity-Ad-Quality.*\*/,', "", "does not pin Unity-Ad-Quality"),
    (PROJECT, r"version = \d+", "version = 1", "does not list"),
    (PROJECT, "/AppsFlyerFramework", "/Other", "Other is new"),
    (PRIVACY, "Ad Quality", "", "no row for Ad Quality under What goes where"),
    (PRIVACY, "Ad Quality", "", "no row for Ad Quality under For the stores"),
    (WORKFLOW, r"macos-\d+", "macos-15", "workflow does not build with Xcode"),
    (WORKFLOW, r"DONUT_PRIVACY_URL=\S+", "", "no privacy link"),
    (MANUAL, r"Xcode \d+", "Xcode 16", "does not ask for Xcode"),
    (SCRIPT, " DONUT_PRIVACY_URL; do", "; do", "DONUT_PRIVACY_URL='' does not stop"),
    (SCRIPT, r"https://\?\*", "http*", "DONUT_PRIVACY_URL='https:' does not stop"),
    (SCRIPT, " DONUT_REPORT_AD_URL; do", "; do", "DONUT_REPORT_AD_URL='http://example.com'"),
    (SCRIPT, '"" [|] https', "https", "a valid adhoc build stops"),
    (SCRIPT, "unset SDKROOT", "unset DONUT_PRIVACY_URL", "DONUT_PRIVACY_URL does not reach"),
    (SCRIPT, r"-ge \d+", "-ge 0", "XCODE_VERSION_MAJOR"),
    (SCRIPT, r"0 \| 1\)", "0 | 1 | YES)", "DONUT_CHILD_DIRECTED='YES'"),
    (APPSFLYER, r"whenStarted \{ (.*) \}", r"\1", "before it has started"),
    (APPSFLYER, r"for send in held .*", "", "not sent after it starts"),
    (APPSFLYER, r" && held.count < \w+", "", "no limit"),
    (APPSFLYER, r"(\.off\s+)held = \[\]", r"\1", "withdrawn consent"),
    (SCENE, r"Attribution.registerInstall\(\)", "", "no conversion value"),
    (ATTRIBUTION, r"SKAdNetwork\.update.*", "", "does not call SKAdNetwork"),
    (ATTRIBUTION, r"Task \{.*", "", "does not call Postback"),
    (ATTRIBUTION, "guard buildSetting.*", "", "child-directed build registers"),
    (ATTRIBUTION, "guard !UserDefaults.*", "", "every launch resets"),
    (ATTRIBUTION, "import Foundation", "import AppsFlyerLib", "only Apple's frameworks"),
    (SCENE, r'emit\("launch"', r"Vendors.disconnect(); \g<0>", "do nothing else"),
    (SCENE, r'emit\("launch"', r"Vendors.connected = false\n\g<0>", "do nothing else"),
    (VENDORS, '"smoke_start"', '"other"', "does not disconnect"),
    (VENDORS, '"ask_tracking"', '"other"', "Rust does not pass"),
    (VENDORS, "guard connected, ", "guard ", "analytics can start again"),
    (VENDORS, "guard connected else.*", "", "tracking prompt can cover"),
    ("ios/Vendors/LevelPlayAds.swift", r"banner\.discard\(\)", "", "leaves the banner up"),
]


class Faults(unittest.TestCase):
    def setUp(self) -> None:
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for folder in ("ios", "assets/baked/icon"):
            shutil.copytree(
                ROOT / folder, self.root / folder, ignore=shutil.ignore_patterns("build")
            )
        shim = [str(path.relative_to(ROOT)) for path in bridge.rust_files(ROOT)]
        for name in ("Cargo.toml", WORKFLOW, MANUAL, PRIVACY, bridge.FIXTURES, *shim):
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, self.root / name)
        self.before = set(find_faults(self.root))

    def test_each_fault_is_reported(self) -> None:
        for name, pattern, replacement, expected in FAULTS:
            with self.subTest(expected):
                path = self.root / name
                sound = path.read_text()
                path.write_text(re.sub(pattern, replacement, sound))
                faults = set(find_faults(self.root)) - self.before
                path.write_text(sound)
                self.assertIn(expected, "\n".join(faults))

    def test_the_shim_is_found_in_any_crate(self) -> None:
        folder = self.root / "crates/other/src/ios"
        folder.mkdir(parents=True)
        for number, path in enumerate(bridge.rust_files(self.root)):
            path.rename(folder / f"part{number}.rs")
        self.assertEqual(set(find_faults(self.root)), self.before)
        shutil.rmtree(folder)
        self.assertIn("no Rust shim", "\n".join(find_faults(self.root)))
