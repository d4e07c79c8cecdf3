"""Turns licence files into paragraphs that the game can wrap and draw."""

import re
import unicodedata

LONGEST_WORD = 40
# Characters that Unicode decomposition would lose.
PLAIN = str.maketrans(
    {"©": "(c)", "‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-"}
    | {"ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "ß": "ss", "æ": "ae"}
)


def plain(text: str) -> str:
    """One line of ASCII."""
    decomposed = unicodedata.normalize("NFKD", text.translate(PLAIN))
    return " ".join(decomposed.encode("ascii", "ignore").decode().split())


def paragraphs(text: str) -> list[str]:
    """Unwraps a text, dropping its rules, boxes and Markdown heading marks."""
    text = re.sub(r"(?m)^\*(.*)\*$", r"\1", text)
    text = re.sub(r"[-=*_]{3,}|(?m:^#+ )", "", text)
    return [line for block in re.split(r"\n\s*\n", text) if (line := plain(block)).strip("-")]


def breakable(paragraph: str) -> str:
    """Gives long addresses somewhere to wrap: after a slash."""
    words = []
    for word in paragraph.split():
        if len(word) > LONGEST_WORD:
            word = re.sub(r"https?://", "", word)
        while len(word) > LONGEST_WORD:
            cut = word.rfind("/", 0, LONGEST_WORD) + 1 or LONGEST_WORD
            words.append(word[:cut])
            word = word[cut:]
        words.append(word)
    return " ".join(words)


def copyrights(text: str) -> list[str]:
    """The copyright notices in a licence file, without addresses."""
    found = []
    # A notice may leave its holder, or the last of them, to the next line.
    text = re.sub(
        r"(?mi)^(\W*copyright (?:\(c\)|©|\d).*(?:,|\d{4}| and)) *\n(?!\W*copy)", r"\1 ", text
    )
    for line in map(plain, text.splitlines()):
        line = line.lstrip("/*#- ")
        if not re.match(
            r"(Copyright|COPYRIGHT(?= \([cC]\) ?\d))\b(?! (and|[Nn]otice|[Hh]older|License))", line
        ):
            continue
        if re.search(r"yyyy|[<\[{]year|(?i:copyright \(c\) <)", line):
            continue
        line = re.sub(
            r"<[^>]*>|\(?https?://\S+|\S+@\S+|(?i:all rights reserved)| or$|[`\[\]]", "", line
        )
        notice = re.sub(r"(?i)^copyright:?\s*(\(c\))?", "", plain(line)).strip(" .,")
        # Years alone name nobody.
        if re.search("[A-Za-z]", notice):
            found.append(notice.replace(" ,", ",").removesuffix(" and"))
    return found
