"""Everything that the project, its schemes, plists and asset catalogue name exists."""

import json
import os
import plistlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from . import pbxproj

PROJECT = "HitTheDonut.xcodeproj"
SUFFIXES = {"store": "", "adhoc": ".adhoc", "studio": ".studio"}
XCODE_SETTINGS = {"EXECUTABLE_NAME"}
FACEBOOK_SWITCHES = (
    "FacebookAutoLogAppEventsEnabled",
    "FacebookAdvertiserIDCollectionEnabled",
    "FacebookSKAdNetworkReportEnabled",
    "FBSDKAutoLogMetaDataEnabled",
    "FBSDKAutoLogProductImprovementEnabled",
)


class Project:
    def __init__(self, ios: Path) -> None:
        self.ios = ios
        document = pbxproj.parse((ios / PROJECT / "project.pbxproj").read_text())
        self.objects: dict[str, Any] = document["objects"]
        self.root = self.objects[document["rootObject"]]

    def files(self, key: str, folder: Path) -> Iterator[tuple[str, Path]]:
        node = self.objects[key]
        path = folder / node.get("path", "")
        if node["isa"] == "PBXGroup":
            for child in node["children"]:
                yield from self.files(child, path)
        elif node["sourceTree"] == "<group>":
            yield key, path

    def paths(self) -> dict[str, Path]:
        return dict(self.files(self.root["mainGroup"], self.ios))

    def settings(self, target: Any) -> dict[str, str]:
        found: dict[str, str] = {}
        for owner in (self.root, target):
            (key,) = self.objects[owner["buildConfigurationList"]]["buildConfigurations"]
            if base := self.objects[key].get("baseConfigurationReference"):
                found |= xcconfig(self.paths()[base])
            found |= self.objects[key]["buildSettings"]
        return found

    def built(self, target: Any) -> set[Path]:
        phases = [self.objects[key] for key in target["buildPhases"]]
        entries = [self.objects[key] for phase in phases for key in phase["files"]]
        return {self.paths()[entry["fileRef"]] for entry in entries if "fileRef" in entry}


def xcconfig(path: Path) -> dict[str, str]:
    settings: dict[str, str] = {}
    for raw in path.read_text().splitlines():
        line = raw.partition("//")[0].strip()
        if include := re.fullmatch(r'#include "(.+)"', line):
            settings |= xcconfig(path.parent / include[1])
        elif setting := re.fullmatch(r"(\w+) *= *(.*)", line):
            settings[setting[1]] = setting[2]
        elif line and not line.startswith("#include?"):
            raise ValueError(f"{path.name}: cannot read {line!r}")
    return settings


def check(root: Path) -> Iterator[str]:
    project = Project(root / "ios")
    named = set(re.findall(r"\b[0-9A-F]{24}\b", json.dumps(list(project.objects.values()))))
    if dangling := named - project.objects.keys():
        yield f"the project names objects that it lacks: {sorted(dangling)}"
        return
    for path in project.paths().values():
        if not path.exists():
            yield f"the project names {path.relative_to(root)}, which does not exist"
    targets = [project.objects[key] for key in project.root["targets"]]
    built = {path for target in targets for path in project.built(target)}
    for path in sorted(set(project.ios.glob("*/*.swift")) - built):
        yield f"no target builds {path.relative_to(root)}"
    for flavour in SUFFIXES:
        yield from (f"{flavour}: {fault}" for fault in check_flavour(project, flavour))
    for listing in project.ios.glob("App/Assets.xcassets/**/Contents.json"):
        for image in json.loads(listing.read_text()).get("images", []):
            if "filename" in image and not (listing.parent / image["filename"]).exists():
                yield f"{listing.parent.name} lacks {image['filename']}"


def check_flavour(project: Project, flavour: str) -> Iterator[str]:
    ios = project.ios
    scheme = ElementTree.parse(ios / PROJECT / f"xcshareddata/xcschemes/{flavour}.xcscheme")
    for reference in scheme.iter("BuildableReference"):
        name = reference.attrib["BlueprintName"]
        if project.objects.get(reference.attrib["BlueprintIdentifier"], {}).get("name") != name:
            yield f"the scheme names the target {name}, which does not exist"
            return
    app = project.objects[next(scheme.iter("BuildableReference")).attrib["BlueprintIdentifier"]]
    settings, built = project.settings(app), project.built(app)

    if settings["DONUT_FLAVOUR"] != flavour:
        yield f"the scheme builds {settings['DONUT_FLAVOUR']}"
    if settings["PRODUCT_BUNDLE_IDENTIFIER"] != "$(DONUT_APP_ID)" + SUFFIXES[flavour]:
        yield "the bundle id is not Cargo.toml's with the flavour's suffix"
    if not (ios / settings["SWIFT_OBJC_BRIDGING_HEADER"]).exists():
        yield "the bridging header does not exist"
    vendor_parts = [
        bool(app.get("packageProductDependencies")),
        any(path.parent.name == "Vendors" for path in built),
        "DONUT_VENDORS" in settings.get("SWIFT_ACTIVE_COMPILATION_CONDITIONS", ""),
    ]
    if any(present != (flavour == "store") for present in vendor_parts):
        yield "vendor packages, adapters and DONUT_VENDORS belong in the store flavour alone"

    rust = project.objects[app["buildPhases"][0]]
    script = Path(rust["inputPaths"][0].replace("$(SRCROOT)", str(ios)))
    if not os.access(script, os.X_OK):
        yield f"{script.name} is missing or not executable"
        return
    if rust["outputPaths"][0] not in settings["OTHER_LDFLAGS"]:
        yield "the Rust library is not linked"

    privacy = ios / "App/PrivacyInfo.xcprivacy"
    if privacy not in built or "NSPrivacyTracking" not in plistlib.loads(privacy.read_bytes()):
        yield "there is no privacy manifest"

    info = plistlib.loads((ios / settings["INFOPLIST_FILE"]).read_bytes())
    required = set(re.findall(r"DONUT_\w+", script.read_text()))
    for name in sorted(set(re.findall(r"\$\((\w+)\)", str(info)))):
        if name not in settings.keys() | required | XCODE_SETTINGS:
            yield f"Info.plist uses {name}, which is not set and which no build asks for"
    swift = "\n".join(path.read_text() for path in sorted(built) if path.suffix == ".swift")
    yield from check_info(info, swift)
    for asset in (
        settings["ASSETCATALOG_COMPILER_APPICON_NAME"] + ".appiconset",
        info["UILaunchScreen"]["UIImageName"] + ".imageset",
        info["UILaunchScreen"]["UIColorName"] + ".colorset",
    ):
        if not any((path / asset / "Contents.json").exists() for path in built):
            yield f"the asset catalogue lacks {asset}"


def check_info(info: dict[str, Any], swift: str) -> Iterator[str]:
    for scenes in info["UIApplicationSceneManifest"]["UISceneConfigurations"].values():
        for scene in scenes:
            if f"@objc({scene['UISceneDelegateClassName']})" not in swift:
                yield f"Info.plist names the class {scene['UISceneDelegateClassName']}, not built"
    for key in re.findall(r'buildSetting\("(\w+)"\)', swift):
        if key not in info:
            yield f"Swift reads {key}, which Info.plist lacks"
    for key in FACEBOOK_SWITCHES:
        if info.get(key) is not False:
            yield f"{key} must be false, as Facebook takes it to be true"
    if "ATTrackingManager" in swift and not info.get("NSUserTrackingUsageDescription"):
        yield "the tracking prompt has no text, which is a crash"
