"""What an upload and its review need: plist keys, pinned packages, Xcode and disclosures."""

import plistlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .bridge import code
from .project import Project

XCODE = 26
WORKFLOW = ".github/workflows/ios.yml"
MANUAL = "docs/reference/ios.md"
PRIVACY = "docs/reference/privacy.md"
ENDPOINTS = ("NSAdvertisingAttributionReportEndpoint", "AttributionCopyEndpoint")
OWN_NETWORK_IDS = {"su67r6k2v3.skadnetwork": "LevelPlay", "4dzt52r2t5.skadnetwork": "Unity Ads"}
# Each package, and what the privacy page calls it.
PACKAGES = {
    "LevelPlay-Swift-Package": "LevelPlay",
    "LevelPlay-UnityAds-Adapter-Swift-Package": "Unity Ads",
    # LevelPlay asks for it by a range, so only the project can pin it.
    "Unity-Ad-Quality-Swift-Package": "Ad Quality",
    "AppsFlyerFramework": "AppsFlyer",
    "facebook-ios-sdk": "Facebook",
}


def check(root: Path) -> Iterator[str]:
    yield from check_info(plistlib.loads((root / "ios/App/Info.plist").read_bytes()))
    yield from check_manifest(root)
    yield from check_packages(root)
    yield from check_xcode(root)


def check_info(info: dict[str, Any]) -> Iterator[str]:
    for key in ENDPOINTS:
        if not re.fullmatch(r"https://[\w.-]+/?", str(info.get(key))):
            yield f"Info.plist needs {key}, an https link with no path"
    if not isinstance(info.get("ITSAppUsesNonExemptEncryption"), bool):
        yield "Info.plist needs the boolean ITSAppUsesNonExemptEncryption"
    ids = [item["SKAdNetworkIdentifier"] for item in info.get("SKAdNetworkItems", [])]
    for name in ids:
        if not re.fullmatch(r"[a-z0-9]{10}\.skadnetwork", name) or ids.count(name) > 1:
            yield f"the SKAdNetwork id {name} is malformed or repeated"
    for name, network in OWN_NETWORK_IDS.items():
        if name not in ids:
            yield f"Info.plist lacks the SKAdNetwork id of {network}"
    if set(ids) <= OWN_NETWORK_IDS.keys():
        yield "Info.plist has no buyers' SKAdNetwork ids"


def check_manifest(root: Path) -> Iterator[str]:
    manifest = plistlib.loads((root / "ios/App/PrivacyInfo.xcprivacy").read_bytes())
    declared = {api["NSPrivacyAccessedAPIType"] for api in manifest["NSPrivacyAccessedAPITypes"]}
    used = "UserDefaults" in code(*root.glob("ios/*/*.swift"))
    if used and "NSPrivacyAccessedAPICategoryUserDefaults" not in declared:
        yield "Swift uses UserDefaults, for which the privacy manifest gives no reason"


def check_packages(root: Path) -> Iterator[str]:
    project = Project(root / "ios")
    packages = [project.objects[key] for key in project.root["packageReferences"]]
    pins = {package["repositoryURL"].split("/")[-1]: package["requirement"] for package in packages}
    manual, privacy = (root / MANUAL).read_text(), (root / PRIVACY).read_text()
    for name in sorted(PACKAGES.keys() - pins.keys()):
        yield f"the project does not pin {name}"
    for name, pin in pins.items():
        if pin["kind"] != "exactVersion" or not re.fullmatch(r"\d+\.\d+\.\d+", pin["version"]):
            yield f"{name} is not pinned to an exact version"
        elif f"/{name}` | {pin['version']} |" not in manual:
            yield f"{MANUAL} does not list {name} at {pin['version']}"
        if name not in PACKAGES:
            yield f"{name} is new: disclose it in {PRIVACY} and add it to PACKAGES"
            continue
        for heading in ("What goes where", "For the stores' forms"):
            section = privacy.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
            if not re.search(rf"(?m)^\|[^|]*{PACKAGES[name]}", section):
                yield f"{PRIVACY} has no row for {PACKAGES[name]} under {heading}"


def check_xcode(root: Path) -> Iterator[str]:
    workflow = re.sub(r"(?m)(^|\s)#.*", "", (root / WORKFLOW).read_text())
    # A runner's default Xcode is of its own generation.
    runners = re.findall(r"runs-on: macos-(\w+)", workflow)
    chosen = re.findall(r"Xcode_(\d+)", workflow)
    if not runners or not all(v.isdigit() and int(v) >= XCODE for v in runners + chosen):
        yield f"the workflow does not build with Xcode {XCODE} or later"
    if "DONUT_PRIVACY_URL=https://" not in workflow:
        yield "the workflow gives the store build no privacy link"
    if set(re.findall(r"Xcode (\d+)", (root / MANUAL).read_text())) != {str(XCODE)}:
        yield f"{MANUAL} does not ask for Xcode {XCODE}"
