"""Finding the treatments of a document: their names, and their descriptions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..model import Place
from ..tables.glossary import Glossary
from .headings import Heading, headings_in
from .lines import Document, Line, Passage
from .sections import (
    CAPTION,
    INNER_LABEL,
    LABEL,
    SIZE_OF_GROUP,
    SUBHEADING,
    description_start,
    is_term,
)

_UNITS_STATED = re.compile(
    r"(?i)\bmeasurements (?:are |were )?(?:given |expressed |reported |made )?"
    r"in (mm|millimet|[µμ]m|micromet)"
)


@dataclass
class Treatment:
    name: str
    author: str
    document: Document
    number: int
    is_sure: bool
    """That its heading is a taxon's."""
    labelled: Passage = field(default_factory=Passage)
    unlabelled: list[Passage] = field(default_factory=list)
    description: Passage = field(default_factory=Passage)

    def place(self, offset: int) -> str:
        name = self.document.file.replace("\\", "/").rpartition("/")[2]
        return f"{name}, {self.document.unit} {self.description.number_at(offset)}"

    def beginning(self) -> Place:
        return self.document.place(self.number)


def stated_unit(document: Document) -> str:
    """That of figures which have none, if the methods say it."""
    said = (line.text for line in document.lines if "easurements" in line.text)
    units = {
        "mm" if one[1] in ("mm", "millimet") else "µm"
        for text in said
        for one in _UNITS_STATED.finditer(text)
    }
    return units.pop() if len(units) == 1 else ""


class _Finder:
    def __init__(self, document: Document, glossary: Glossary) -> None:
        self._document, self._glossary = document, glossary
        is_hyphenated = any(line.text.endswith("-") for line in document.lines)
        lines = document.lines if is_hyphenated else ()
        self._words = {word for line in lines for word in re.findall(r"[a-z]{5,}", line.text)}
        self.found: list[Treatment] = []
        self._section: Literal["", "description", "aside", "other"] = "other"
        """An aside comes before the description, and ends with its paragraph."""
        self._is_new_paragraph = True

    def read(self, lines: Sequence[Line]) -> list[Treatment]:
        headings = headings_in(lines, self._glossary)
        for index, line in enumerate(lines):
            if index in headings:
                self._begin_treatment(headings[index], line)
            elif not line.text:
                self._is_new_paragraph = True
                self._section = "" if self._section == "aside" else self._section
            elif self.found:
                self._take(line, lines[index - 1].text if index else "")
        for treatment in self.found:
            treatment.description = treatment.labelled
            for passage in () if treatment.labelled.text else treatment.unlabelled:
                start = description_start(passage.text, self._glossary)
                if " " not in treatment.name and (
                    size := SIZE_OF_GROUP.search(passage.text[:start])
                ):
                    treatment.description.extend(passage.part(*size.span()))
                elif start is not None:
                    treatment.description.extend(passage.part(start))
        return [one for one in self.found if one.is_sure or one.description.text]

    def _begin_treatment(self, heading: Heading, line: Line) -> None:
        is_after_a_species = self.found and " " in self.found[-1].name and self._section == ""
        is_cited = not line.kind and re.search(r"\d{4}", line.text)
        if not (is_after_a_species and is_cited and not self._is_described()):  # a synonym
            name, document = self._spelt_out(heading.name.replace(" (?)", "")), self._document
            self.found.append(
                Treatment(name, heading.author, document, line.number, heading.is_sure)
            )
            self._section, self._is_new_paragraph = "", True
        self._add(heading.rest, line.number)

    def _is_described(self) -> bool:
        last = self.found[-1]
        starts = (description_start(one.text, self._glossary) for one in last.unlabelled)
        return bool(last.labelled.text) or any(start is not None for start in starts)

    def _spelt_out(self, name: str) -> str:
        earlier = reversed(self.found) if name[1:2] == "." else ()
        genera = (one.name.split()[0] for one in earlier if one.name[0] == name[0])
        genus = next((genus for genus in genera if not genus.endswith(".")), "")
        return f"{genus} {name[2:].strip()}" if genus else name

    def _take(self, line: Line, before: str) -> None:
        text = line.text
        if self._is_new_paragraph and CAPTION.match(text):
            return
        may_begin = self._is_new_paragraph or before[-1:] in ".)" or line.kind
        if may_begin and text[0].isupper() and (label := LABEL.match(text)):
            text = self._begin_section(label, text[label.end() :])
        elif line.kind == "heading":
            text = self._under_heading(text)
        while label := INNER_LABEL.search(text):
            self._add(text[: label.start()].strip(), line.number)
            text = self._begin_section(label, text[label.end() :])
        self._add(text, line.number)

    def _under_heading(self, heading: str) -> str:
        """Gives the heading back if it is part of the description."""
        is_of_a_part = SUBHEADING.match(heading) or is_term(heading.split()[0], self._glossary)
        goes_on = self._section == "description" and is_of_a_part
        begins = re.fullmatch(r"(?i)morphology\W*", heading) and not self.found[-1].labelled.text
        self._section = "description" if goes_on or begins else "other"
        return f"{heading.rstrip('.:')}." if goes_on else ""

    def _begin_section(self, label: re.Match[str], rest: str) -> str:
        """With the sex that the label names, as the description's first words."""
        is_early = self._section in ("", "aside") and not self._is_described()
        is_of_the_type = re.fullmatch(r"(?i)(?:holo|para|neo|lecto)types?\W*", label.string)
        if label["description"] or (is_of_the_type and self._section == "description"):
            self._section = "description"
        elif is_early and label["naming"]:
            self._section, rest = "", label[0] + rest
        else:
            is_a_heading = not (rest or label.start())
            self._section = "aside" if is_early and not is_a_heading else "other"
        self._is_new_paragraph = True
        return f"{label['kind'].capitalize()}. {rest}".strip() if label["kind"] else rest

    def _add(self, text: str, number: int) -> None:
        if not text or self._section in ("aside", "other"):
            return
        treatment = self.found[-1]
        if self._section == "" and (self._is_new_paragraph or not treatment.unlabelled):
            treatment.unlabelled.append(Passage())
        passage = treatment.labelled if self._section else treatment.unlabelled[-1]
        passage.add(text.replace("\t", " "), number, self._joint(passage, text))
        self._is_new_paragraph = False

    def _joint(self, passage: Passage, text: str) -> str:
        """What goes between two lines. A word that was broken at a hyphen is put together."""
        if self._is_new_paragraph and passage.text[-1:] not in ".:;,-–" and text[0].isupper():
            return ". "
        broken, rest = re.search(r"([^\W\d]+)-$", passage.text[-40:]), re.match(r"[a-z]+", text)
        if broken and rest and rest[0] not in ("to", "or", "and"):
            whole = (broken[1] + rest[0]).lower()
            is_word = whole in self._words or is_term(whole, self._glossary)
            if is_word or not is_term(rest[0], self._glossary):
                passage.text = passage.text[:-1]
            return ""
        is_in_a_range = re.search(r"[\d)][-–−]$", passage.text[-2:])
        return "" if is_in_a_range and not text.startswith(("to ", "or ")) else " "


def treatments_of(
    document: Document, lines: Sequence[Line], glossary: Glossary
) -> Iterator[Treatment]:
    """`lines` are without the keys. A name that comes again goes on with its treatment."""
    found: dict[str, Treatment] = {}
    for treatment in _Finder(document, glossary).read(lines):
        first = found.setdefault(treatment.name, treatment)
        if first is not treatment and not first.description.text:
            del found[treatment.name]  # it was only listed there
            found[treatment.name] = treatment
        elif first is not treatment:
            first.description.extend(treatment.description)
    return iter(found.values())
