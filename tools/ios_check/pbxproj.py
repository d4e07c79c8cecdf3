"""Reads the old-style property list that Xcode keeps a project in, which plistlib cannot."""

import re
from typing import Any

TOKEN = re.compile(
    r'(?P<skip>\s+|//[^\n]*|/\*.*?\*/)|"(?:[^"\\]|\\.)*"|[\w$./:-]+|[{}()=;,]|(?P<bad>.)', re.DOTALL
)


def parse(text: str) -> dict[str, Any]:
    tokens: list[tuple[str, int]] = []
    for match in TOKEN.finditer(text):
        if not match["skip"]:
            tokens.append((match[0], match.start()))
        if match["bad"]:
            raise unexpected(text, *tokens[-1])
    tokens.append(("", len(text)))
    tokens.reverse()

    def accept(token: str) -> bool:
        found = tokens[-1][0] == token
        if found:
            tokens.pop()
        return found

    def expect(token: str) -> None:
        if not accept(token):
            raise unexpected(text, *tokens[-1])

    def string() -> str:
        token, offset = tokens.pop()
        if token in "{}()=;,":
            raise unexpected(text, token, offset)
        if token.startswith('"'):
            return re.sub(r"\\(.)", lambda m: {"n": "\n", "t": "\t"}.get(m[1], m[1]), token[1:-1])
        return token

    def dictionary() -> dict[str, Any]:
        expect("{")
        entries: dict[str, Any] = {}
        while not accept("}"):
            key = string()
            if key in entries:
                raise ValueError(f"project.pbxproj: {key} is defined twice")
            expect("=")
            entries[key] = value()
            expect(";")
        return entries

    def value() -> Any:
        if tokens[-1][0] == "{":
            return dictionary()
        if not accept("("):
            return string()
        items = []
        while not accept(")"):
            items.append(value())
            if tokens[-1][0] != ")":
                expect(",")
        return items

    root = dictionary()
    expect("")
    return root


def unexpected(text: str, token: str, offset: int) -> ValueError:
    line = text.count("\n", 0, offset) + 1
    return ValueError(f"project.pbxproj:{line}: unexpected {token or 'end of file'}")
