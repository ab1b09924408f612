"""Bringing each producer's XML to one form, and saying what was repaired.

Afterwards SDD's elements have bare names and other programs' keep their namespaces.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from ...model import Code
from . import codes
from .parsing import SDD_SPELLINGS, Element, line_of, split_tag
from .vocabulary import CHARACTER_TAGS, ORDER, SDD, WRAPPERS, words

_PREFIX = f"{{{SDD}}}"
TEXT_TAGS = words("Label Detail Note Content Statement Text Phrase")
_TRUTH_HOLDERS = words(
    """ValuesAreInteger Continuous NaturallyContinuous ShouldContainAllCharacters
    IsPreservedInCollection AuthorTeamsDiffer BaseCitationBracketed EnableAmbiguitySymbols
    ordered precedesValue leadspecific parsed newparagraph randomized"""
)
_NUMBER_HOLDERS = words(
    "value par lower upper lowerestimate upperestimate latitude longitude second Parameter"
)
_TRUTHS = {
    **dict.fromkeys(words("true wahr vrai vero verdadero verdadeiro waar sant sand yes"), "true"),
    **dict.fromkeys(words("false falsch faux falso onwaar falskt falsk usant no"), "false"),
}
_DECIMAL_COMMA = re.compile(r"[-+]?[0-9]*,[0-9]+(?:[eE][-+]?[0-9]+)?")
_NUMBER_PATTERN = re.compile(r"[#,]*[0,]*(\.0*#*)?%?")
_LOCAL_MARKS = str.maketrans(",. \xa0\u202f'", ".,,,,,")
_MAY_BE_EMPTY = words("Scope Assumptions Default DependencyRules SummaryData")
_STANDARD_ATTRIBUTES = words("id uri debuglabel randomized")
_TOKENS = words("id ref role code type rel context rating statemodel origin valueclass unitprefix")


class Problem(NamedTuple):
    code: Code
    message: str
    line: int | None


class Repairer:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.ids: dict[str, set[str]] = defaultdict(set)
        """By kind of object."""
        self._first_lines: dict[str, int | None] = {}
        self._said: set[str] = set()

    def __contains__(self, identifier: object) -> bool:
        return identifier in self._first_lines

    def reserve(self, identifier: str) -> None:
        self._first_lines[identifier] = None

    def report(self, code: Code, message: str, element: Element) -> None:
        self.problems.append(Problem(code, message, line_of(element)))

    def _report_once(self, code: Code, message: str, element: Element) -> None:
        if message not in self._said:
            self._said.add(message)
            self.report(code, message, element)

    def normalise(self, element: Element) -> str:
        """Returns the element's bare name, or "*" if it is foreign."""
        tag = str(element.tag)
        if tag.startswith(_PREFIX):
            tag = tag[len(_PREFIX) :]
        else:
            namespace, tag = split_tag(tag)
            if namespace not in SDD_SPELLINGS:
                return "*"
            fault = f"the namespace {namespace}" if namespace else "no namespace"
            self._report_once(codes.NAMESPACE, f"Elements with {fault} were read as SDD.", element)
        element.tag = tag
        for name, value in element.items():
            self._attribute(element, tag, name, value)
        if len(element):
            self._children(element, tag)
        elif tag in WRAPPERS:
            if tag not in _MAY_BE_EMPTY:
                self.report(codes.EMPTY, f"<{tag}> is empty.", element)
        elif tag not in TEXT_TAGS and (text := element.text):
            element.text = self._value(element, tag, text)
        return tag

    def _children(self, element: Element, tag: str) -> None:
        names = [self.normalise(child) for child in element]
        # Marked-up prose reuses the names of cells, with children in any order.
        if (ranks := ORDER.get(tag)) is None or "Status" in ranks:
            return
        highest = 0
        for position, name in enumerate(names):
            rank = ranks.get(name)
            if rank is None:
                if name != "TechnicalMetadata":
                    child = element[position]
                    message = f"SDD has no <{split_tag(child.tag)[1]}> in <{tag}>; it was kept."
                    self._report_once(codes.NONSTANDARD, message, child)
            elif rank < highest:
                message = f"<{split_tag(element[position].tag)[1]}> is out of order in <{tag}>."
                self.report(codes.MISPLACED, message, element[position])
            else:
                highest = rank

    def _attribute(self, element: Element, tag: str, name: str, value: str) -> None:
        if name in _TOKENS or name in _TRUTH_HOLDERS or name in _NUMBER_HOLDERS:
            repaired = self._value(element, name, value)
            if repaired != value:
                element.set(name, repaired)
            if name == "id":
                self._define(element, tag, repaired)
        elif name not in _STANDARD_ATTRIBUTES and name[0] != "{" and "id" in element.attrib:
            message = f'SDD has no attribute "{name}" on <{tag}>; it was kept.'
            self._report_once(codes.NONSTANDARD, message, element)

    def _define(self, element: Element, tag: str, identifier: str) -> None:
        self.ids["Character" if tag in CHARACTER_TAGS else tag].add(identifier)
        if identifier in self._first_lines:
            first = self._first_lines[identifier]
            message = f'The id "{identifier}" of this <{tag}> is already used on line {first}.'
            self.report(codes.DUPLICATE_ID, message, element)
        elif identifier:
            self._first_lines[identifier] = line_of(element)

    def _value(self, element: Element, holder: str, written: str) -> str:
        value = repaired = written.strip()
        if holder in _TRUTH_HOLDERS:
            repaired = _TRUTHS.get(value.lower(), value)
        elif holder in _NUMBER_HOLDERS:
            return self.decimal_point(value, element)
        elif holder == "FormatPattern" and not _NUMBER_PATTERN.fullmatch(value):
            if _NUMBER_PATTERN.fullmatch(standard := value.translate(_LOCAL_MARKS)):
                repaired = standard
        elif ":" in value and element.nsmap.get(value.partition(":")[0]) == SDD:
            return value.partition(":")[2]
        if repaired != value:
            self.report(codes.LOCALE, f'"{value}" was read as "{repaired}".', element)
        return repaired

    def decimal_point(self, number: str, element: Element) -> str:
        if "," not in number or not _DECIMAL_COMMA.fullmatch(number):
            return number
        repaired = number.replace(",", ".")
        self.report(codes.LOCALE, f'"{number}" was read as {repaired}.', element)
        return repaired
