"""Reading ITEM DESCRIPTIONS."""

import re
from dataclasses import dataclass
from functools import cached_property

from ...model import Cell, Character, Code, Diagnostic, Place, Taxon, taxon_id
from ...model.text import escape, plain
from . import codes
from .attributes import COMMENT, MAX_NESTING, AttributeParser, NoSuchState, irregularity, parser_for
from .character_list import END_OF_TEXT, excerpt, read_label
from .numbers import BadEntry
from .scan import RawDirective, SourceFile
from .text_in import one_line

_WORD = re.compile(rf"(?:[^\s<>]++|{COMMENT})++|[<>]")
_WORD_ON_ONE_LINE = re.compile(rf"(?:[^ <>]++|<[^<>]*+>|{COMMENT})++|[<>]")
_OTHER_SPACING = ("  ", *"\t\v\f\x1c\x1d\x1e\x1f")
_ATTRIBUTE_START = re.compile(r"(?<!\S)[0-9]+(?:,[-0-9UV(.]|<)")
_RESUMPTION = re.compile(r"(?<!\S)[0-9]+[,<]")


@dataclass
class RawItem:
    label: str
    is_variant: bool
    file: SourceFile
    offset: int
    body_start: int
    body: str

    def words(self) -> list[str]:
        """The attributes, each on one line; a bracket with no partner stands alone."""
        line = self.body.strip().replace("\n", " ")
        if any(map(line.__contains__, _OTHER_SPACING)):
            line = one_line(self.body)
        return _WORD_ON_ONE_LINE.findall(line)

    @cached_property
    def starts(self) -> dict[str, int]:
        """Where in the body each character number stands."""
        words = _WORD.finditer(self.body)
        return {_digits(word[0]).lstrip("0"): word.start() for word in words}


def _digits(word: str) -> str:
    return word[: len(word) - len(word.lstrip("0123456789"))]


def split_items(directives: list[RawDirective], diagnostics: list[Diagnostic]) -> list[RawItem]:
    items: list[RawItem] = []
    for directive in directives:
        file = directive.file
        (before, start), *sections = directive.sections()
        if before.strip(" \t\n.:"):
            message = f'"{excerpt(before)}" stands before the first item, which opens with #.'
            diagnostics.append(codes.ITEM(message, file.place(start)))
        depth = 0
        for text, offset in sections:
            if depth > 0 and not _opens_item(text, file, offset):
                message = "A # after white space was read as part of the comment that is open."
                diagnostics.append(codes.NONSTANDARD(message, file.place(offset)))
                items[-1].body += f"#{text}"
                depth += _depth(text)
            else:
                items.append(_split_item(text, file, offset, diagnostics))
                depth = _depth(items[-1].body)
    return items


def _depth(text: str) -> int:
    return text.count("<") - text.count(">")


def _opens_item(text: str, file: SourceFile, offset: int) -> bool:
    slash = END_OF_TEXT.search(text)
    if not slash or not file.opens_line(offset - 1):
        return False
    name, body = text[: slash.start()], text[slash.end() :].lstrip()
    return _depth(name) >= 0 and (_depth(body) >= 0 or bool(_ATTRIBUTE_START.match(body)))


def _split_item(text: str, file: SourceFile, offset: int, diagnostics: list[Diagnostic]) -> RawItem:
    slash = END_OF_TEXT.search(text)
    end, body_start = slash.span() if slash else (len(text), len(text))
    name = text[:end]
    # With its slash missing, the name runs on into the attributes, to the end or into a comment.
    runs_on = slash is None or _depth(name) > 0 > _depth(text[end:])
    attribute = _ATTRIBUTE_START.search(name) if runs_on else None
    if slash is None or (attribute and not _depth(name[: attribute.start()])):
        end = body_start = attribute.start() if attribute else end
        name = text[:end]
        message = f'The name "{excerpt(name)}" has no closing slash and white space after it.'
        diagnostics.append(codes.ITEM(message, file.place(offset)))
    is_variant = name.startswith("+")
    label = read_label(name[is_variant:], file, offset, diagnostics)
    return RawItem(label, is_variant, file, offset, offset + body_start, text[body_start:])


class ItemReader:
    def __init__(
        self, characters: list[Character], accept_duplicates: bool, diagnostics: list[Diagnostic]
    ) -> None:
        self._parsers = {str(i): parser_for(c) for i, c in enumerate(characters, 1)}
        self._characters = characters
        self._accept_duplicates = accept_duplicates
        self._diagnostics = diagnostics
        self._known: dict[str, tuple[str, Cell]] = {}

    def place(self, item: RawItem, character: int | None) -> Place:
        """Where an item codes a character, or else where it begins."""
        start = None if character is None else item.starts.get(str(character + 1))
        return item.file.place(item.offset if start is None else item.body_start + start)

    def taxa(self, items: list[RawItem]) -> list[Taxon]:
        taxa: dict[str, Taxon] = {}
        main = ""
        for item in items:
            key = taxon_id(item.label, taxa)
            if item.is_variant and not main:
                message = "The first item is a variant, but there is no main item before it."
                self._diagnostics.append(codes.ITEM(message, self.place(item, None)))
            variant_of = main if item.is_variant else ""
            main = variant_of or key
            cells, stray = self._cells(item)
            taxa[key] = Taxon(
                id=key, label=item.label, cells=cells, variant_of=variant_of, detail=_unread(stray)
            )
        return list(taxa.values())

    def _cells(self, item: RawItem) -> tuple[dict[str, Cell], list[str]]:
        words = item.words()
        known = self._known
        try:
            cells = dict([known.get(word) or self._parse_regular(word) for word in words])
            if len(cells) == len(words):
                return cells, []
        except BadEntry:
            pass
        return self._cells_with_faults(item, words)

    def _parse_regular(self, word: str) -> tuple[str, Cell]:
        rest = word.lstrip("0123456789")
        parser = self._parsers.get(word[: len(word) - len(rest)])
        if parser is None:
            raise BadEntry
        cell = parser.regular.get(rest)
        if cell is None:
            cell = parser.parse(rest)
            is_joined = len(cell.values) > 1 and ("&" in rest or "-" in rest)
            if (is_joined or "V" in rest) and irregularity(cell, parser.character):
                raise BadEntry
            parser.regular[rest] = cell
        found = self._known[word] = (parser.character.id, cell)
        return found

    def _parser(self, word: str) -> tuple[AttributeParser | None, str]:
        digits = _digits(word)
        return self._parsers.get(digits.lstrip("0")), digits

    def _parse(self, word: str) -> tuple[Character, Cell]:
        parser, digits = self._parser(word)
        if parser is None:
            if digits:
                raise BadEntry(f"there is no character {digits} (the last is {len(self._parsers)})")
            raise BadEntry("an attribute opens with a character number and has no spaces in it")
        return parser.character, parser.parse(word[len(digits) :])

    def _cells_with_faults(
        self, item: RawItem, words: list[str]
    ) -> tuple[dict[str, Cell], list[str]]:
        """The slow way, which reports every fault and keeps the text of each."""
        cells: dict[str, Cell] = {}
        stray: list[str] = []
        starts = [*(word.start() for word in _WORD.finditer(item.body)), len(item.body)]
        index = 0
        while index < len(words):
            word, place = words[index], item.file.place(item.body_start + starts[index])
            # Whatever cannot open an attribute is the rest of a broken one.
            end = index + 1
            while end < len(words) and not self._opens_attribute(words, end):
                end += 1
            parser, digits = self._parser(word)
            character = self._characters[int(digits.lstrip("0")) - 1] if parser else None
            if end > index + 1:
                word = " ".join(item.body[starts[index] : starts[end]].split())
            problem = self._add(cells, word, words[index:end], character)
            if problem:
                code, cause = problem
                name, about = plain(item.label), character.name if character else None
                message = f'{name}: in "{_shown(word)}"{f" ({about})" if about else ""}, {cause}.'
                self._diagnostics.append(code(message, place, taxon=name, character=about))
                if code.severity == "error" and character and character.id not in cells:
                    cells[character.id] = Cell(values=(), note=_unread([word]))
                elif code.severity == "error":
                    stray.append(word)
            index = end
        return cells, stray

    def _opens_attribute(self, words: list[str], index: int) -> bool:
        word = words[index]
        if word.isdecimal():
            # A bare number is an attribute, unless it is part of "5, 2" or of a broken comment.
            before = words[index - 1]
            return before[0].isdecimal() and before[-1] not in ",/&-"
        return bool(_RESUMPTION.match(word))

    def _add(
        self, cells: dict[str, Cell], text: str, words: list[str], character: Character | None
    ) -> tuple[Code, str] | None:
        if "<" in words:
            return codes.BRACKET, f"a < is never closed, or comments nest over {MAX_NESTING} deep"
        if ">" in words:
            return codes.BRACKET, "a > closes no comment"
        if len(words) > 1 and character:
            return codes.ATTRIBUTE, "there is a space outside a comment, or stray text after it"
        try:
            character, cell = self._parse(text)
        except BadEntry as error:
            is_state = isinstance(error, NoSuchState)
            return codes.NO_SUCH_STATE if is_state else codes.ATTRIBUTE, str(error)
        if character.id in cells:
            if not self._accept_duplicates:
                return codes.REPEATED, "the character is coded a second time"
            cells[character.id] = cell
            return codes.REPLACED, "the character is coded again, and this value replaces the first"
        cells[character.id] = cell
        cause = irregularity(cell, character)
        return (codes.NONSTANDARD, cause) if cause else None


def _shown(word: str) -> str:
    """Inner comments are private, even in messages."""
    return excerpt(re.sub(r"(<[^<>]*)<.*", r"\1...", word[:400]))


def _unread(words: list[str]) -> str:
    """Private, since it may hold inner comments."""
    return f"unreadable <note><note>{escape(' '.join(words))}</note></note>" if words else ""
