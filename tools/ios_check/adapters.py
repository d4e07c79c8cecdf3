"""Swift calls the vendors only when it may, as far as its text shows."""

import re
from collections.abc import Iterator
from pathlib import Path

from .bridge import code


def blocks(swift: str, opening: str) -> list[str]:
    """Each stretch from a match of `opening` to the brace that closes the next block."""
    found = []
    for match in re.finditer(opening, swift):
        depth = 0
        for brace in re.compile("[{}]").finditer(swift, match.start()):
            depth += 1 if brace[0] == "{" else -1
            if depth == 0:
                found.append(swift[match.start() : brace.end()])
                break
    return found


def body(swift: str, function: str) -> str:
    return "\n".join(blocks(swift, rf"func {function}\("))


def check(root: Path) -> Iterator[str]:
    scene, vendors = code(root / "ios/App/SceneDelegate.swift"), root / "ios/Vendors"
    yield from check_appsflyer(code(vendors / "AppsFlyerAnalytics.swift"))
    yield from check_attribution(scene, code(vendors / "Attribution.swift"))
    yield from check_smoke(scene, code(vendors / "Vendors.swift"))
    if "banner.discard()" not in body(code(vendors / "LevelPlayAds.swift"), "stop"):
        yield "stopping the ads leaves the banner up"


def check_appsflyer(swift: str) -> Iterator[str]:
    held = "".join(blocks(swift, r"whenStarted \{"))
    logs = re.compile(r"\.log[A-Z]\w*\(")
    if len(logs.findall(swift)) != len(logs.findall(held)):
        yield "an event can reach AppsFlyer before it has started"
    if not re.search(r"(?s)sdk\.start\(\).*\.running.*in held", body(swift, "startSession")):
        yield "the events held for AppsFlyer are not sent after it starts"
    if "held.count <" not in body(swift, "whenStarted"):
        yield "the events held for AppsFlyer have no limit"
    if "held = []" not in body(swift, "stop"):
        yield "the events held for AppsFlyer outlive a withdrawn consent"


def check_attribution(scene: str, swift: str) -> Iterator[str]:
    register = body(swift, "registerInstall")
    if "Attribution.registerInstall()" not in body(scene, "sceneDidBecomeActive"):
        yield "no conversion value is registered at first launch"
    for call in ("SKAdNetwork.updatePostbackConversionValue", "Postback.updateConversionValue"):
        before, found, _ = register.partition(call)
        if not found:
            yield f"the first launch does not call {call}"
        elif 'guard buildSetting("DonutChildDirected") != "1"' not in before:
            yield "a child-directed build registers a conversion value"
        elif not re.search(r"(?s)guard !UserDefaults.*\.set\(true", before):
            yield "every launch resets the conversion value"
    if set(re.findall(r"import (\w+)", swift)) - {"AdAttributionKit", "Foundation", "StoreKit"}:
        yield "attribution runs before consent, so it may use only Apple's frameworks"


def check_smoke(scene: str, vendors: str) -> Iterator[str]:
    link = "".join(blocks(scene, r"func scene\(_ scene: UIScene, openURLContexts"))
    calls = set(re.findall(r"(\w+)\(", link)) - {"scene", "URLComponents", "first"}
    assigns = re.search(r"(?m)^\s*[\w.]+ = ", link)
    if calls != {"emit"} or assigns or re.findall(r'emit\("(\w+)"', link) != ["launch"]:
        yield "a link must be passed on as launch and do nothing else"
    case = re.split(r'case "|default:', vendors.partition('case "smoke_start":')[2])[0]
    for step in ("connected = false", "stopAnalytics()", "ads.stop()", "ads = NoAds()"):
        if step not in case:
            yield f"smoke_start does not disconnect the vendors: it lacks {step}"
    if not re.search(r'case "analytics_start":\s*guard connected\b', vendors):
        yield "analytics can start again after smoke_start"
    if "guard connected" not in body(vendors, "askTracking"):
        yield "the tracking prompt can cover a smoke scenario"
