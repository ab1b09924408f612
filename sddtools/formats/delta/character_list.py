"""Reading CHARACTER LIST, which gives the words of each character but not its type."""

import re
from dataclasses import dataclass, field

from ...model import Diagnostic, Place
from . import codes
from .scan import RawDirective, SourceFile
from .text_in import label_to_markup

_NUMBERED = re.compile(r"\s*([0-9]{1,9})\.(?!\S)")
_OPENING = re.compile(r"\s*([0-9]{1,9})\s*\.")
END_OF_TEXT = re.compile(r"/(?!\S)")
_MAX_GAP = 100


@dataclass
class ListedCharacter:
    feature: str
    file: SourceFile
    offset: int
    states: list[str] = field(default_factory=list)
    sole_text: str = ""
    """All of the one text after the feature: a numeric character's unit, even if numbered."""

    @property
    def place(self) -> Place:
        return self.file.place(self.offset)


def read_label(text: str, file: SourceFile, offset: int, diagnostics: list[Diagnostic]) -> str:
    markup, fault = label_to_markup(text)
    if fault:
        place = file.place(offset + len(text) - len(text.lstrip()))
        if fault == "unclosed":
            diagnostics.append(codes.BRACKET(f'A comment in "{excerpt(text)}" has no >.', place))
        else:
            message = f'A bracket in "{excerpt(text)}" is unpaired or lacks a space beside it.'
            diagnostics.append(codes.NONSTANDARD(message, place))
    return markup


def excerpt(text: str) -> str:
    words = " ".join(text[:400].split())
    return words if len(words) <= 50 else f"{words[:47]}..."


def read_character_list(
    directives: list[RawDirective], diagnostics: list[Diagnostic]
) -> list[ListedCharacter]:
    characters: list[ListedCharacter] = []
    for directive in directives:
        file = directive.file
        (before, start), *sections = directive.sections()
        if before.strip(" \t\n.:"):
            message = f'"{excerpt(before)}" stands before the first character.'
            diagnostics.append(codes.CHARACTER_LIST(message, file.place(start)))
        for text, offset in _rejoined(sections):
            expected = len(characters) + 1
            opening = _OPENING.match(text)
            number = int(opening[1]) if opening else 0
            if number != expected:
                message = f'Character {expected} is due here, but "#{excerpt(text)}" was found.'
                diagnostics.append(codes.CHARACTER_LIST(message, file.place(offset)))
                if expected < number < expected + _MAX_GAP and not _follows(
                    sections, offset, expected
                ):
                    # Some are missing: hold their places, so that later numbers stay right.
                    characters += (
                        ListedCharacter("", file, offset) for _ in range(expected, number)
                    )
            skipped = opening.end() if opening else 0
            characters.append(
                _read_character(text[skipped:], file, offset + skipped, number, diagnostics)
            )
    return characters


def _follows(sections: list[tuple[str, int]], offset: int, expected: int) -> bool:
    """Whether the next character goes on from `expected`, so that this one is just misnumbered."""
    following = next((_OPENING.match(text) for text, at in sections if at > offset), None)
    return following is not None and int(following[1]) == expected + 1


def _rejoined(sections: list[tuple[str, int]]) -> list[tuple[str, int]]:
    """A # with no number after it, in the middle of a text, is part of that text."""
    joined: list[tuple[str, int]] = []
    for text, offset in sections:
        if joined and not _OPENING.match(text) and not joined[-1][0].rstrip().endswith("/"):
            joined[-1] = (f"{joined[-1][0]}#{text}", joined[-1][1])
        else:
            joined.append((text, offset))
    return joined


def _read_character(
    text: str, file: SourceFile, offset: int, number: int, diagnostics: list[Diagnostic]
) -> ListedCharacter:
    def fault(message: str, piece: str, at: int) -> None:
        place = file.place(at + len(piece) - len(piece.lstrip()))
        diagnostics.append(codes.CHARACTER_LIST(f"In character {number}, {message}", place))

    pieces = END_OF_TEXT.split(text)
    if pieces[-1].strip() or len(pieces) == 1:
        last = pieces[-1]
        fault(f'"{excerpt(last)}" has no closing slash.', last, offset + len(text) - len(last))
    else:
        pieces.pop()
    character = ListedCharacter(read_label(pieces[0], file, offset, diagnostics), file, offset)
    offset += len(pieces[0]) + 1
    for piece in pieces[1:]:
        due = len(character.states) + 1
        numbered = _NUMBERED.match(piece) or (_OPENING.match(piece) if len(pieces) > 2 else None)
        if numbered:
            if int(numbered[1]) != due:
                fault(f"state {due} is due, not {numbered[1]}. Is a slash missing?", piece, offset)
            words = piece[numbered.end() :]
            character.states.append(read_label(words, file, offset + numbered.end(), diagnostics))
        elif len(pieces) > 2:
            fault(f'state {due} is due, but "{excerpt(piece)}" has no number.', piece, offset)
        if len(pieces) == 2:
            character.sole_text = read_label(piece, file, offset, [] if numbered else diagnostics)
        offset += len(piece) + 1
    return character
