"""The names of characters and their states."""

import re
from collections.abc import Iterator

from . import codes
from .syntax import LABEL, Block, Command, Source, unquoted

COMMANDS = ("CHARLABELS", "STATELABELS", "CHARSTATELABELS")


def words_of(command: Command) -> list[str]:
    return [unquoted(word) for word in LABEL.findall(command.text) if word != ","]


def read_labels(
    source: Source, block: Block, width: int
) -> tuple[dict[int, str], dict[int, list[str]]]:
    """Those of the characters, and those of their states, by position."""
    listed = words_of(command := block.get("CHARLABELS"))
    if len(listed) > width:
        source.report(f"CHARLABELS has {len(listed)} labels, and NCHAR is {width}.", command.start)
        listed = []  # any of them may be out of place
    labels, states = dict(enumerate(listed)), {}
    for index, words in _entries(source, block.get("STATELABELS"), width):
        states[index] = [unquoted(word) for word in words]
    for index, words in _entries(source, command := block.get("CHARSTATELABELS"), width):
        slash = words.index("/") if "/" in words else len(words)
        if "/" in words[slash + 1 :]:
            message = f'The labels of character {index + 1} have a second "/" outside quotes.'
            source.report(message, command.start)
        else:
            labels[index] = " ".join(map(unquoted, words[:slash]))
            states[index] = [unquoted(word) for word in words[slash + 1 :]]
    return {index: label for index, label in labels.items() if label}, states


def _entries(source: Source, command: Command, width: int) -> Iterator[tuple[int, list[str]]]:
    entries: list[tuple[int, list[str]]] = []
    is_due, has_commas = True, False
    for found in LABEL.finditer(command.text):
        word = found[0]
        if word == ",":
            is_due = True
            continue
        is_number = bool(re.fullmatch("[0-9]{1,9}", word))
        if not is_due:
            entries[-1][1].append(word)
        elif is_number and 0 < int(word) <= width:
            entries.append((int(word) - 1, []))
        elif command.name == "STATELABELS" and entries and len(word) > 1 and word[0] in "'\"":
            entries[-1][1].append(word)  # Free DELTA Editor puts a comma after every state
            has_commas = True
        else:
            message = f'"{word}" stands where a character number up to {width} should be.'
            source.report(message, command.start + found.start())
            entries.append((-1, []))
        is_due = False
    if has_commas:
        message = "STATELABELS has commas between the states of one character."
        source.report(message, command.start, codes.NONSTANDARD)
    return (entry for entry in entries if entry[0] >= 0)
