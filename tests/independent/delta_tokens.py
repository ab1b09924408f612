"""A folder of DELTA files as a multiset of facts, found by splitting into tokens.

Taken as equal, as the standard has it: runs of white space, the ways to end an RTF mark, a
character and its RTF spelling, the order of an item's attributes, and the grouping of lists.
"""

import re
from collections import Counter

DIRECTIVE = re.compile(r"(?<!\S)\*\s?([A-Z]+(?: [A-Z]{2,}(?!\S)){0,3})")
FREE_TEXT = ("SHOW", "COMMENT", "HEADING")
SECTION = re.compile(r"(?<!\S)#")
RTF = re.compile(r"\\u(-?\d+)\?|\\'(\w\w)|\\([\\{}])|\\([a-zA-Z]+(?:-?\d+)?)(?:\{\}|\s)?|\{\}")
SPELT = {
    "endash": "–",
    "emdash": "—",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
}
PAIRS = {
    "CHARACTER TYPES": "UM",
    "NUMBERS OF STATES": "2",
    "IMPLICIT VALUES": None,
    "CHARACTER RELIABILITIES": None,
    "ITEM ABUNDANCES": None,
    "KEY STATES": None,
}
LISTS = ("MANDATORY CHARACTERS", "EXCLUDE CHARACTERS", "USE NORMAL VALUES")


def _mark(found):
    unit, byte, symbol, word = found.groups()
    if unit:
        return chr(int(unit) % 65536)
    if byte:
        return bytes.fromhex(byte).decode("cp1252")
    return symbol or (SPELT.get(word, f"⟦{word}⟧") if word else "")


def words(text):
    """RTF marks that are not characters stay, in double brackets."""
    text = re.sub("[ \t\n]+", " ", RTF.sub(_mark, text)).strip(" ")
    return text.replace("< ", "<").replace(" >", ">")


def numbers(listed):
    for part in listed.split(":"):
        first, _, last = part.partition("-")
        yield from range(int(first), int(last or first) + 1)


def directives(text):
    parts = DIRECTIVE.split(text)
    for phrase, data in zip(parts[1::2], parts[2::2], strict=True):
        first, _, rest = phrase.partition(" ")
        yield (first, rest + data) if first in FREE_TEXT else (phrase, data)


def attributes(text):
    """Split at white space outside comments."""
    depth = start = 0
    for found in re.finditer(r"[<>]|(?<![^>\d,UV)-])\s+", text + " "):
        if found[0] in "<>":
            depth += 1 if found[0] == "<" else -1
        elif depth == 0:
            if found.start() > start:
                yield text[start : found.start()]
            start = found.end()
    assert not text[start:].strip(), text[start:]


def _directive_facts(name, data):
    if name == "ITEM DESCRIPTIONS":
        for number, item in enumerate(SECTION.split(data)[1:], 1):
            label, rest = re.split(r"/(?:\s|$)", item, maxsplit=1)
            yield number, words(label)
            # An empty comment is the customary way to break a long attribute over lines.
            yield from ((number, "has", words(a).replace("<>", "")) for a in attributes(rest))
    elif name == "CHARACTER LIST":
        for number, character in enumerate(SECTION.split(data)[1:], 1):
            texts = re.split(r"/(?=\s|$)", character)
            yield from (
                (number, place, words(text)) for place, text in enumerate(texts) if text.strip()
            )
    elif name in PAIRS:
        for listed, _, value in (entry.partition(",") for entry in data.split()):
            yield from ((n, value) for n in numbers(listed) if value != PAIRS[name])
    elif name in LISTS:
        yield from (n for entry in data.split() for n in numbers(entry))
    elif name == "DEPENDENT CHARACTERS":
        for controller, states, listed in re.findall(r"(\d+),([\d/]+):(\S+)", data):
            yield from ((controller, s, n) for s in states.split("/") for n in numbers(listed))
    elif name in ("CHARACTER NOTES", "CHARACTER IMAGES", "ITEM SUBHEADINGS"):
        for listed, _, text in (section.partition(".") for section in SECTION.split(data)[1:]):
            yield from ((n, words(text)) for n in numbers(listed.strip()))
    elif name == "TAXON IMAGES":
        yield from map(words, SECTION.split(data))
    else:
        yield words(data)


def read_folder(folder):
    return {path.name: path.read_text("cp1252") for path in folder.iterdir()}


def facts(files):
    found = Counter()
    for file, text in files.items():
        listed = list(directives(text))
        # The sizes may come in any order; elsewhere order can matter.
        names = [name for name, _ in listed]
        found[file, *(sorted(names) if file == "specs" else names)] += 1
        for name, data in listed:
            found.update((file, name, fact) for fact in _directive_facts(name, data))
    return found
