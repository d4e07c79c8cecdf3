"""Rust, the C header and Swift agree on symbols and messages, as far as their text shows."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

RUST = ("src/**/ios*.rs", "src/**/ios/*.rs", "crates/**/ios*.rs", "crates/**/ios/*.rs")
FIXTURES = "tests/fixtures/protocol.json"


def rust_files(root: Path) -> list[Path]:
    found = sorted({path for pattern in RUST for path in root.glob(pattern)})
    if not found:
        raise FileNotFoundError(f"no Rust shim matches {', '.join(RUST)}")
    return found


def code(*paths: Path) -> str:
    return re.sub(r"(?m)(^|\s)//.*", "", "\n".join(path.read_text() for path in paths))


def check(root: Path) -> Iterator[str]:
    rust = code(*rust_files(root))
    swift = code(*sorted((root / "ios").glob("*/*.swift")))
    yield from check_symbols(rust, code(root / "ios/App/donut.h"), swift)
    yield from check_messages(root, rust, swift)
    for identifier in re.findall(r'VERDICT_ID: &str = (".+");', rust):
        if identifier not in swift:
            yield f"the UI test does not wait for {identifier}"


def check_symbols(rust: str, header: str, swift: str) -> Iterator[str]:
    exported = set(re.findall(r'no_mangle\)\]\s+(?:pub )?(?:unsafe )?extern "C" fn (\w+)', rust))
    declared = set(re.findall(r"\b(donut_\w+)\(", header))
    for name in sorted(declared - exported):
        yield f"donut.h declares {name}, which Rust does not export"
    for name in sorted(set(re.findall(r"\bdonut_\w+", swift)) - declared):
        yield f"Swift calls {name}, which donut.h does not declare"


def check_messages(root: Path, rust: str, swift: str) -> Iterator[str]:
    fixtures = json.loads((root / FIXTURES).read_text())
    # The match arm that forwards to Swift says which commands are the vendors'.
    arm = re.search(r"((?:\|?\s*Command::\w+(?: \{ \.\. \})?\s*)+)=>[\s{]*send_to_vendors", rust)
    variants = re.findall(r"Command::(\w+)", arm[1] if arm else "")
    forwarded = {snake_case(name) for name in variants}
    in_rust = {snake_case(name) for name in re.findall(r"Command::(\w+)", rust)} - forwarded
    handled = set(re.findall(r'case "(\w+)":', swift))
    for kind in sorted(handled - forwarded):
        yield f"Swift handles {kind}, which Rust does not pass to send_to_vendors"

    for command in fixtures["commands"]:
        kind = command["type"]
        if f"let protocolVersion = {command['v']}\n" not in swift:
            yield f"Swift does not speak protocol version {command['v']}"
        if kind in in_rust:
            continue
        if kind not in forwarded & handled:
            yield f"the command {kind} does not reach a case in Swift"
        for field in sorted(command.keys() - {"v", "type"}):
            if f'["{field}"]' not in swift and f'field = "{field}"' not in swift:
                yield f"Swift never reads the {field} of {kind}"

    events = {event["type"]: event.keys() - {"v", "type"} for event in fixtures["events"]}
    emitted = re.findall(r'\bemit\("(\w+)"(.*)', swift)
    for kind, arguments in emitted:
        fields = set(re.findall(r'"(\w+)":', arguments))
        if events.get(kind) != fields:
            yield f"Swift sends {kind} with {sorted(fields)}, which matches no fixture"
    for kind in sorted(events.keys() - {kind for kind, _ in emitted}):
        if kind.startswith(("ad_", "ads_", "banner_", "tracking_", "launch")):
            yield f"Swift never sends {kind}"


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()
