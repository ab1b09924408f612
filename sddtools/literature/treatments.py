"""Finding the treatments of a document: their names, and their descriptions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..model import Place
from ..model.names import parse_name, scientific_names, without_authority
from ..tables.glossary import Glossary
from .lines import Document, Line, Passage

_DESCRIPTION = (
    r"(?:(?:re-?|emended |amended |morphological |general |diagnostic |brief )?descri(?:ptions?|pción|ção|ptio)|beschreibung)"
    r"(?: (?:of )?(?:the )?(?P<kind>(?:holotype |adult )?(?:fe)?male|workers?|queens?|larvae?|holotype|adults?))?"
)
_GOES_ON = r"(?:(?:holo|para|allo)type |adult )?(?:fe)?males?|workers?|queens?|larvae?|colou?r(?:ation)?\b.{0,20}?|measurements?"
_OTHER = (
    r"(?:differential )?diagnos[ie]s|recognition|latin|definition|(?:(?:holo|lecto|neo|para|syn|iso|epi)?types?|type \w+)(?: examined)?"
    r"|(?:(?:additional|other|selected|representative|type) )*(?:materials?|specimens?)(?: (?:examined|studied|seen|cited))?"
    r"|(?:geographic(?:al)? )?(?:distribution|range|habitats?|ecology|phenology|biology|hosts?)(?:(?:,| and| &) \w+)*|etymology|derivation of name"
    r"|remarks?|notes?|comments?|discussion|comparisons?|affinities|relationships?|taxonomic \w+|similar species|variation|variability"
    r"|conservation(?: \w+)?|uses|(?:common|vernacular) names?|synonyms?|synonymy|basionym|illustrations?|chemistry|spot tests"
    r"|alt|altitude|elev|elevation|fl|fr|flowering(?: time| period)?|fruiting"
    r"|references?|literature(?: cited)?|acknowledge?ments?|introduction|abstract|keys? to\b.*|nomenclature|citation"
)
_END = r"(?: ?\([^()]*\))? ?(?:[.:]+ ?[—–-]? ?| ?[—–] ?|$)"
_LABEL = re.compile(
    rf"(?:(?P<description>{_DESCRIPTION})|(?P<other>{_OTHER})){_END}", re.IGNORECASE
)
_INNER_LABEL = re.compile(
    rf"(?<=[.)] )(?=[A-Z])(?i:(?P<description>{_DESCRIPTION})|(?P<other>{_OTHER}))(?: ?\([^()]*\))? ?[.:—]+ "
)
_CAPTION = re.compile(r"(?:Fig(?:ure)?s?|Table|Map|Plate)\.? ?\d")
_NUMBERING = re.compile(r"(?:\d+[a-z]?(?:\.\d+)*[.)]?|[•*])\s+(?=\D)")
_NOVELTY = re.compile(
    r",? \(?(?:(?:sp|spec|subsp|var|gen|comb|stat|nom)\.? ?(?:nov|n)\b|n\. ?sp\b|new (?:species|combination|genus)|Figs?\b).*"
)
_UNITS_STATED = re.compile(
    r"(?i)\bmeasurements (?:are |were )?(?:given |expressed |reported |made )?in (mm|millimet|[µμ]m|micromet)"
)
_LONGEST_HEADING, _SHORT_HEADING = 300, 80


@dataclass
class Treatment:
    name: str
    author: str
    document: Document
    number: int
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


def author_in(citation: str) -> str:
    """ "(L.) Mill., Gard. Dict. 1768" up to its comma. A zoologist's year stays."""
    found = re.match(
        r"(?:\([^()]*\)|[^,;:\d(]|,(?= (?:[A-Z][\w-]+,? )+(?:&|et) ))*(?:, \d{4}\b\)?(?! ?\.? ?\d))?",
        _NOVELTY.sub("", citation),
    )
    return found[0].strip(" ,") if found else ""


class _Finder:
    def __init__(self, document: Document, glossary: Glossary) -> None:
        self._document, self._glossary = document, glossary
        self._words = (
            {word for line in document.lines for word in re.findall(r"[a-z]{5,}", line.text)}
            if any(line.text.endswith("-") for line in document.lines)
            else set()
        )
        self.found: list[Treatment] = []
        self._section: Literal["", "description", "other"] = "other"
        self._is_new_paragraph = True

    def _is_term(self, word: str) -> bool:
        word = word.lower()
        return any(
            form in known
            for form in (word, word[:-1])
            for known in (
                self._glossary.terms,
                self._glossary.parts,
                self._glossary.positions,
                self._glossary.kinds,
            )
        )

    def _candidate(self, lines: Sequence[Line], index: int) -> tuple[str, str] | None:
        """The heading that the line may be, and any description that runs on from it."""
        line, before = lines[index], lines[index - 1] if index else None
        is_apart = before is None or not before.text or line.kind == "heading" or bool(before.kind)
        if not line.text or not (
            is_apart or (before and before.text[-1] in ".)" and len(line.text) < _SHORT_HEADING)
        ):
            return None
        text, rest = (
            _NUMBERING.sub("", line.text, count=1) if _NUMBERING.match(line.text) else line.text,
            "",
        )
        words = list(re.finditer(r"\S+", text[:_LONGEST_HEADING]))
        for word in words[2:] if is_apart else ():
            if (
                word[0][0].isupper()
                and self._is_term(word[0].rstrip(",;"))
                and text[word.start() - 2] in ".:—–)\t" + "-"
            ):
                text, rest = text[: word.start()].rstrip(" :—–-\t"), text[word.start() :]
                break
        is_label = (
            _LABEL.match(text)
            or _CAPTION.match(text)
            or (
                words
                and self._is_term(words[0][0].rstrip(",.:"))
                and len(words) > 1
                and self._is_term(words[1][0].rstrip(",.;"))
            )
        )
        return None if len(text) > _LONGEST_HEADING or is_label else (text.replace("\t", " "), rest)

    def _headings(self, lines: Sequence[Line]) -> dict[int, tuple[str, str, str]]:
        """By line: the name, its author, and any description that runs on."""
        if any(line.kind == "name" for line in lines):
            return {
                i: (line.text, author_in(line.author), "")
                for i, line in enumerate(lines)
                if line.kind == "name"
            }
        candidates = {i: found for i in range(len(lines)) if (found := self._candidate(lines, i))}
        texts = [
            _NOVELTY.sub(
                "", re.sub(r"(?<=[a-z]{4})[.:]$", "", text) if text.count(" ") < 2 else text
            )
            for text, _ in candidates.values()
        ]
        parsed = dict(zip(candidates, scientific_names(texts), strict=True))
        parsed |= {
            i: name
            for i, text in zip(candidates, texts, strict=True)
            if (name := parse_name(text)) and name.is_latin
        }
        genera = {name.genus for name in parsed.values() if name and name.species}
        headings = {}
        for (index, (_, rest)), text in zip(candidates.items(), texts, strict=True):
            name = parsed[index]
            if name and (name.species or name.genus in genera) and not _is_prose(name.rest):
                end = name.italic[-1][1]
                headings[index] = (
                    without_authority(text[:end]),
                    author_in(text[end:].strip(" ,")),
                    rest,
                )
            elif self._is_plain_name(lines, index):
                headings[index] = (without_authority(text), "", "")
        return headings

    def _is_plain_name(self, lines: Sequence[Line], index: int) -> bool:
        """Any name will do on a line of its own, with a description straight under it."""
        line, after = lines[index], lines[index + 1].text if index + 1 < len(lines) else ""
        is_apart = not (index and lines[index - 1].text)
        is_short = len(line.text.split()) <= 5 and not re.search(
            r"[,;:]|[a-z]{4}\.$|\d ?[cmµ]?m\b", line.text
        )
        is_part = self._is_term(line.text.split()[0]) and len(line.text.split()) == 1
        return (
            is_apart
            and is_short
            and not (is_part or line.kind)
            and after[:1].isupper()
            and self._describes(after)
        )

    def _describes(self, text: str) -> bool:
        words = re.findall(r"[^\W\d]{2,}|\d[\d.,–-]* ?[cmµμ]?m\b", text[:2000])
        telling = sum(word[0].isdigit() or self._is_term(word) for word in words)
        prose = sum(
            word
            in ("is", "was", "were", "has", "have", "which", "this", "This", "differs", "species")
            for word in words
        )
        is_citation = (
            len(re.findall(r"\b(?:1[789]|20)\d\d\b(?![^()]*\))", text[:2000]))
            > 1 + len(words) // 40
        )
        return telling > 0.12 * len(words) + 3 * prose and not is_citation

    def read(self, lines: Sequence[Line]) -> list[Treatment]:
        headings = self._headings(lines)
        for index, line in enumerate(lines):
            if index in headings:
                name, author, rest = headings[index]
                is_synonym = (
                    self.found
                    and self._section == ""
                    and line.kind == ""
                    and not self._has_text()
                    and re.search(r"\d{4}", line.text)
                    and " " in self.found[-1].name
                )
                if not is_synonym:
                    self.found.append(
                        Treatment(self._spelt_out(name), author, self._document, line.number)
                    )
                    self._section, self._is_new_paragraph = "", True
                self._add(rest, line.number)
            elif not line.text:
                self._is_new_paragraph = True
            elif self.found:
                self._take(line, lines[index - 1].text if index else "")
        for treatment in self.found:
            treatment.description = treatment.labelled
            for passage in () if treatment.labelled.text else treatment.unlabelled:
                if self._describes(passage.text):
                    treatment.description.extend(passage)
        return self.found

    def _has_text(self) -> bool:
        return any(self._describes(passage.text) for passage in self.found[-1].unlabelled)

    def _spelt_out(self, name: str) -> str:
        genera = (
            one.name.split()[0]
            for one in reversed(self.found)
            if one.name[:1] == name[:1] and name[1:2] == "."
        )
        genus = next((genus for genus in genera if not genus.endswith(".")), "")
        return f"{genus} {name[2:].strip()}" if genus else name

    def _take(self, line: Line, before: str) -> None:
        text, may_begin = (
            line.text,
            self._is_new_paragraph or before[-1:] in ".)" or bool(line.kind),
        )
        if may_begin and _CAPTION.match(text) and self._is_new_paragraph:
            return
        if may_begin and text[0].isupper() and (label := _LABEL.match(text)):
            text = self._begin(label, text[label.end() :])
        elif line.kind == "heading":
            goes_on = self._section == "description" and (
                re.match(rf"(?i){_GOES_ON}", text) or self._is_term(text.split()[0].rstrip(".:"))
            )
            self._section = (
                "description"
                if goes_on
                or (re.fullmatch(r"(?i)morphology\W*", text) and not self.found[-1].labelled.text)
                else "other"
            )
            text = f"{text.rstrip('.:')}." if goes_on else ""
        while label := _INNER_LABEL.search(text):
            self._add(text[: label.start()].strip(), line.number)
            text = self._begin(label, text[label.end() :])
        self._add(text, line.number)

    def _begin(self, label: re.Match[str], rest: str) -> str:
        """With the sex that the label names, as the description's first words."""
        self._section, self._is_new_paragraph = (
            "description" if label["description"] else "other",
            True,
        )
        return f"{label['kind'].capitalize()}. {rest}".strip() if label["kind"] else rest

    def _add(self, text: str, number: int) -> None:
        if not text or self._section == "other":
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
            is_compound = self._is_term(rest[0]) and not (
                whole in self._words or self._is_term(whole)
            )
            passage.text = passage.text if is_compound else passage.text[:-1]
            return ""
        return (
            ""
            if re.search(r"[\d)][-–−]$", passage.text[-2:]) and not text.startswith(("to ", "or "))
            else " "
        )


def _is_prose(rest: str) -> bool:
    """Whether a sentence goes on after the name, where a heading has only authors and a citation."""
    return bool(
        re.search(
            r" (?:is|are|was|were|has|have|differs|can|may|occurs|grows|resembles|which|with) ",
            rest,
        )
    )


def treatments_of(
    document: Document, lines: Sequence[Line], glossary: Glossary
) -> Iterator[Treatment]:
    """`lines` are the document's, less its keys. A name that comes again goes on with its treatment."""
    found: dict[str, Treatment] = {}
    for treatment in _Finder(document, glossary).read(lines):
        first = found.setdefault(treatment.name, treatment)
        if first is not treatment and not first.description.text:
            del found[treatment.name]  # it was only listed there
            found[treatment.name] = treatment
        elif first is not treatment:
            first.description.extend(treatment.description)
    return iter(found.values())
