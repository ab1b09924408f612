"""Reading one description: following its subject from phrase to phrase."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from ..ranges.notation import Parsed
from ..text.frequency import SHARES
from .figures import NUMBER_WORDS, Figures, read_figures
from .lexicon import BRINGS_IN, PROPERTIES, TOPICS, Lexicon
from .measuring import Measurer, Reading
from .nouns import NounFinder, Nouns, is_numeral
from .qualities import Said, is_rare, qualities_of, with_place
from .statements import Part, Quality, Statement, Unread
from .tokens import Phrase, Token

_ENGLISH = re.compile(r"\b(?:with|long|wide|and|or|to|the|of|length)\b")
_FOREIGN = re.compile(r"\b(?:de|con|avec|mit|und|et|ou|cum|lang|longa|longis|longi|com|y)\b")
_CHROMOSOMES = re.compile(
    r"\b2n ?= ?((?:ca?\. ?)?\d+(?:(?:[-–]|,? or |, ?)(?:ca?\. ?)?\d{1,3}\b)*)"
)
_NEVER_MEASURED = {
    "apex",
    "base",
    "margin",
    "surface",
    "venation",
    "underside",
    "side",
    "edge",
    "indumentum",
}
_BLADED = {"leaf", "leaflet", "frond", "pinna", "petal", "sepal", "tepal", "bract", "cotyledon"}
_VERBS = {"is", "are", "was", "were", "has", "have", "may", "can", "occur", "occurs"}
_OF_PLANTS = re.compile(r"(?i)\b(?:lea[fv]|stems?\b|flower|culm|frond|herb|shrub|tree|plant|thall)")
_COVERED = {"covered", "clothed", "set", "beset"}
_OF_THE_WHOLE = {"growth form", "duration", "habit", "sexuality"}
_SIDES = ("length", "width", "thickness")


def _sentences(phrases: list[Phrase]) -> Iterator[list[Phrase]]:
    starts = [at for at, phrase in enumerate(phrases) if phrase.opener == "."]
    return (phrases[start:end] for start, end in pairwise([*starts, len(phrases)]))


def _ends_unfinished(phrase: Phrase, lexicon: Lexicon, began_so: bool) -> bool:
    """Whether it stops between "with" and the noun, as in "with long, white hairs"."""
    for at, token in reversed(list(enumerate(phrase.tokens))):
        if token.word == "with" or (
            token.word in ("in", "by") and phrase.tokens[at - 1].word in _COVERED
        ):
            return phrase.closer == ","
        is_link = token.word in ("to", "or", "and", "±")
        if token.figures or not (is_link or lexicon.kind(token.word) in ("adjective", "adverb")):
            return False
    return began_so and phrase.closer == ","


class Description:
    def __init__(self, text: str, phrases: list[Phrase], lexicon: Lexicon, unit: str = "") -> None:
        """`unit` is that of the sizes which name none."""
        self._text, self._lexicon, self._unit = text, lexicon, unit
        self._skipped = [found.span() for found in _CHROMOSOMES.finditer(text)]
        self._is_english = len(_ENGLISH.findall(text)) >= len(_FOREIGN.findall(text))
        self._nouns = NounFinder(lexicon, self._is_english)
        self._measurer = Measurer(lexicon, self._nouns, text)
        self.statements: list[Statement] = []
        self.unread: list[Unread] = []
        self.figure_count = 0
        self._kinds: tuple[str, ...] = ()
        """By the last heading, such as "Female"."""
        self._own_kinds: tuple[str, ...] = ()
        """By this sentence, as in "male flowers"."""
        self._heading: Part | None = None
        self._subjects: list[Part] = []
        self._chain: list[Part] = []
        """The parts of this sentence that others may belong to."""
        self._last_named: Part | None = None
        self._last_size: Statement | None = None
        self._often, self._is_elliptic = "", False
        self._is_unfinished = False
        self._after: Phrase | None = None
        self._names_subject = False
        """Whether the phrase in hand does."""
        for sentence in _sentences(phrases):
            start = len(self.statements)
            for phrase, self._after in zip_longest(sentence, sentence[1:]):
                self._phrase(phrase)
                self._is_unfinished = _ends_unfinished(phrase, lexicon, self._is_unfinished)
            if any(token.word in _VERBS for phrase in sentence for token in phrase.tokens):
                for statement in self.statements[start:]:
                    statement.is_prose = True
        self._chromosomes()

    def _whole(self) -> Part:
        return Part("plant" if _OF_PLANTS.search(self._text) else "body", kinds=self._kinds)

    def _phrase(self, phrase: Phrase) -> None:
        tokens = phrase.tokens
        if phrase.opener == ".":
            self._chain, self._own_kinds = [self._heading] if self._heading else [], ()
            self._subjects, self._last_size = list(self._chain), None
        if phrase.opener in ".;:":
            self._often = ""
        self._is_elliptic = False
        if not tokens or any(start <= tokens[0].start < end for start, end in self._skipped):
            return
        start = self._after_heading(phrase) if phrase.opener in ".:" else 0
        start, heading = self._subject(phrase, start), start
        self._names_subject = start > heading
        self._predicate(tokens, start)
        for _, aside in phrase.asides:
            self._aside(aside)

    def _after_heading(self, phrase: Phrase) -> int:
        """Takes "Holotype male" or "Coloration", and says how many words it has."""
        kinds, tokens = self._lexicon.glossary.kinds, phrase.tokens
        count = next(
            (
                i
                for i, t in enumerate(tokens)
                if t.word not in kinds and t.word not in TOPICS and t.word not in ("adult", "of")
            ),
            len(tokens),
        )
        is_alone = (
            count == len(tokens)
            or tokens[count].text[0].isupper()
            or tokens[count].word in PROPERTIES
        )
        is_a_state = phrase.opener == ":" and self._heading and phrase.closer != ":"
        if not count or not is_alone or is_a_state or tokens[0].word in ("staminate", "pistillate"):
            return 0
        if found := tuple(kinds[token.word] for token in tokens[:count] if token.word in kinds):
            self._kinds = found
        if found or phrase.opener == ".":
            self._heading, self._chain, self._subjects = None, [], []
        return count

    def _subject(self, phrase: Phrase, start: int) -> int:
        """Where what is said of it begins."""
        tokens, opens = phrase.tokens, phrase.opener in ".;:"
        if start >= len(tokens):
            return start
        first = tokens[start]
        if (
            first.word in ("these", "those", "each")
            and self._last_named
            and not self._nouns.at(tokens, start + 1, is_expected=False)
        ):
            self._subjects = [self._last_named] if first.word != "each" else self._subjects
            return start + 1
        last = self._subjects[0] if self._subjects else None
        has_figures = any(token.figures for token in tokens[start + 1 : start + 2])
        if last and is_numeral(first) and (last.number or (has_figures and first.text[0] in "IVX")):
            # "segment I 3 mm, II 4 mm"
            self._subjects = [self._mention(replace(last, number=first.text, is_measured=False))]
            return start + 1
        if (
            first.word == "of"
            and self._last_size
            and (more := self._nouns.at(tokens, start + 1, is_expected=True))
        ):
            size = self._last_size  # "length of body 4 mm, of wing 3 mm"
            self._take(more, phrase)
            self._last_size, self._is_elliptic = size, True
            return more.end
        if first.text.isupper() and any(token.figures for token in tokens[start + 1 : start + 3]):
            return start
        found = self._nouns.at(
            tokens,
            start,
            is_expected=(opens and phrase.closer != ",") or (opens and len(tokens) > start + 1),
        )
        if found and self._is_subject(found, phrase, start):
            self._take(found, phrase)
            return found.end
        end = next(
            (
                i
                for i in range(start, len(tokens))
                if tokens[i].word not in self._lexicon.glossary.positions
                and tokens[i].word not in ("the", "ones")
            ),
            len(tokens),
        )
        which = tuple(t.word for t in tokens[start:end] if t.word not in ("the", "ones"))
        if (
            which
            and last
            and end < len(tokens)
            and (
                first.word == "the"
                or tokens[end - 1].word == "ones"
                or (
                    tokens[end].figures
                    and not which[-1].endswith(("ong", "ort", "ick", "hin", "rge", "all"))
                )
            )
        ):
            like = (
                last.context
                if last.context and self._lexicon.singular(last.noun) in _NEVER_MEASURED
                else last
            )
            self._subjects = [
                self._mention(replace(like, which=which, is_measured=False))
            ]  # "the upper ones"
            return end
        if phrase.opener == ";" and self._chain:
            self._subjects = [self._chain[-1]]
        return start

    def _is_subject(self, found: Nouns, phrase: Phrase, start: int) -> bool:
        """After a comma, a noun with nothing said of it may be what the subject has, or is."""
        if all(part.noun in TOPICS and not part.which for part in found.parts):
            return False
        is_measured_next = self._after and self._after.tokens[:1] and self._after.tokens[0].figures
        if self._is_unfinished and phrase.opener == ",":
            return any(
                token.figures for token in phrase.tokens[found.end :]
            )  # "with long, white hairs"
        is_described = found.end < len(phrase.tokens) or phrase.asides or is_measured_next
        return phrase.opener != "," or bool(is_described)

    def _take(self, found: Nouns, phrase: Phrase) -> None:
        if phrase.opener == "." and phrase.closer in ":." and found.end == len(phrase.tokens):
            self._chain = []
        parts = [part for part in map(self._without_topic, found.parts) if part]
        for part in parts:
            self._place(part, phrase.opener)
        self._subjects, self._last_size, self._often = parts, None, ""
        if found.end == len(phrase.tokens) and phrase.closer in ":." and phrase.opener in ".:":
            self._heading = parts[0]
        elif (
            phrase.opener == "." and self._heading and self._lexicon.rank(parts[0].noun) == "organs"
        ):
            self._heading = None
        if phrase.opener != "," or self._lexicon.rank(parts[-1].noun):
            self._chain.append(parts[-1])
        said, _ = qualities_of(phrase.tokens[slice(*found.adjectives)], self._lexicon)
        self._state([one for one in said if one.property in _OF_THE_WHOLE], parts, phrase.tokens)

    def _without_topic(self, part: Part) -> Part | None:
        """ "leaf shape" is about the leaf."""
        if part.noun not in TOPICS:
            return part
        if part.which and self._lexicon.kind(part.which[-1]) == "noun":
            return replace(part, noun=part.which[-1], which=part.which[:-1])
        return part.owner or self._whole()

    def _place(self, part: Part, opener: str) -> None:
        """Finds what it may belong to."""
        kinds, lexicon = self._lexicon.glossary.kinds, self._lexicon
        if own := tuple(kinds[word] for word in part.which if word in kinds):
            self._own_kinds = own
        level = {"ornaments": 2, "pieces": 1}.get(lexicon.rank(part.noun), 0)
        for other in reversed(self._chain):
            theirs = {"ornaments": 2, "pieces": 1}.get(lexicon.rank(other.noun), 0)
            # A blade or a lobe has a tip and a margin of its own, unless a semicolon ends it.
            has_pieces = (
                lexicon.singular(other.noun) in ("blade", "lobe", "limb", "segment")
                and lexicon.singular(part.noun) in _NEVER_MEASURED
            )
            if lexicon.stem(other.noun) != lexicon.stem(part.noun) and (
                theirs < level or not theirs or has_pieces
            ):
                part.context = other
                break
        if lexicon.singular(part.noun) in ("blade", "petiole"):
            part.context = next(
                (p for p in reversed(self._chain) if lexicon.singular(p.noun) in _BLADED), None
            )
        if not level and opener == ";" and self._chain:
            part.context = (
                self._chain[0]
                if lexicon.stem(self._chain[0].noun) != lexicon.stem(part.noun)
                else None
            )
        self._mention(part)

    def _mention(self, part: Part) -> Part:
        part.kinds, self._last_named = self._own_kinds or self._kinds, part
        return part

    def _predicate(self, tokens: Sequence[Token], start: int) -> None:
        tokens = list(tokens)
        for at in range(start, len(tokens)) if self._is_english else ():
            word = tokens[at].word
            if word in NUMBER_WORDS and (
                at + 1 == len(tokens) == start + 1
                or (at and tokens[at - 1].word == "with" and word != "one")
            ):
                tokens[at] = tokens[at]._replace(
                    word="", figures=read_figures(str(NUMBER_WORDS[word]), "", ".")
                )
        places = [at for at in range(start, len(tokens)) if tokens[at].figures]
        edges = [start - 1, *places, len(tokens)]
        for index, at in enumerate(places):
            self._figures(
                tokens, at, tokens[edges[index] + 1 : at], tokens[at + 1 : edges[index + 2]]
            )
        if self._is_english:
            self._qualities(tokens, start, places[0] if places else len(tokens))

    def _figures(
        self, tokens: Sequence[Token], at: int, before: Sequence[Token], after: Sequence[Token]
    ) -> None:
        token, figures = tokens[at], tokens[at].figures
        assert figures is not None
        self.figure_count += 1
        phrase = self._text[tokens[0].start : tokens[-1].end]
        if not figures.dimensions:
            self.unread.append(Unread(token.start, phrase, figures.fault))
            return
        reading = self._measurer.read(figures, before, after, token.end)
        is_lone = len(tokens) == len(figures.dimensions) == 1 and not (
            figures.dimensions[0].unit or any(figures.properties)
        )
        is_formula = any(one.word == "formula" for one in tokens)
        if is_formula or (is_lone and not self._may_stand_alone(reading)):
            reading.doubt = "Nothing says what it counts or measures."
        parts = [] if reading.doubt else self._measured_parts(reading, figures, is_bare=not before)
        if not parts:
            self.unread.append(
                Unread(token.start, phrase, reading.doubt or "It is not known which part this is.")
            )
            return
        is_hedged = any(t.word in SHARES and SHARES[t.word] < 0.75 for t in before) or is_rare(
            self._often
        )
        for part in parts:
            for index, property in enumerate(self._properties(reading, figures, part)):
                self.statements.append(
                    Statement(
                        part,
                        property,
                        tokens[0].start,
                        tokens[-1].end,
                        token.text,
                        self._with_unit(figures.dimensions[index], property),
                        measure=reading.measure,
                        circumstance=reading.circumstance,
                        is_second=index == 1,
                        is_hedged=is_hedged,
                    )
                )
            if reading.property != "count":
                part.is_measured, self._last_size = True, self.statements[-1]
                if part not in self._chain:
                    self._chain.append(part)

    def _may_stand_alone(self, reading: Reading) -> bool:
        """ "Stamens free, 5" has a count. After "head convex" a bare number has not."""
        noun = self._subjects[0].noun if self._subjects else ""
        is_plural = noun.endswith(("s", "ae")) and self._lexicon.singular(noun) != noun
        return reading.property == "count" and is_plural and not self._subjects[0].is_measured

    def _with_unit(self, parsed: Parsed, property: str) -> Parsed:
        is_size = property not in ("count", "ratio", "angle", "other", "weight")
        return parsed._replace(unit=self._unit) if is_size and not parsed.unit else parsed

    def _measured_parts(self, reading: Reading, figures: Figures, is_bare: bool) -> list[Part]:
        subjects, last = self._subjects, self._last_size
        if part := reading.part:
            self._place(part, ",")
            if reading.is_of_subject and subjects and not part.owner:
                part.context = (
                    subjects[-1] if reading.property == "count" else part.context or subjects[-1]
                )
                part.owner = part.context if reading.property == "count" else None
            return [part]
        if reading.property == "count":
            return subjects
        # "with a beak 2 mm long, 1 mm wide"
        if (
            is_bare
            and last
            and last.part not in subjects
            and figures.properties[0] not in ("", last.property)
            and last is self.statements[-1]
        ):
            return [last.part]
        if is_bare and not self._names_subject and self._is_unfinished:
            found = self._after and self._nouns.at(
                self._after.tokens, 0, is_expected=True, loosely=True
            )
            for part in found.parts if found else ():  # "with longer, to 2 mm, white hairs"
                self._place(part, ",")
            return found.parts if found else []
        is_minor = subjects and self._lexicon.singular(subjects[0].noun) in _NEVER_MEASURED
        if is_minor and not (self._names_subject or subjects[0].is_measured):
            # "apex acute, 3 cm long" has gone back to the leaf.
            self._subjects = subjects = [subjects[0].context] if subjects[0].context else []
            return subjects
        if not subjects:
            self._subjects = subjects = [self._mention(self._whole())]
        return subjects

    def _properties(self, reading: Reading, figures: Figures, part: Part) -> list[str]:
        named, last = figures.properties, self._last_size
        if len(named) > 1:
            return [own or usual for own, usual in zip(named, _SIDES, strict=False)]
        if reading.property not in ("", "size") or named[0]:
            return [
                named[0]
                if named[0] and reading.property in ("", "size", *_SIDES)
                else reading.property
            ]
        is_in_series = last and (self._is_elliptic or (part.number and last.part.noun == part.noun))
        # "8 mm long in flower, to 14 mm in fruit"
        is_later = last and last.part is part and reading.circumstance and last.circumstance
        return [last.property if last and (is_in_series or is_later) else "size"]

    def _qualities(self, tokens: Sequence[Token], start: int, end: int) -> None:
        is_listed = start == 0 and tokens[0].word in ("or", "to", "and")
        self._often = next(
            (t.word for t in tokens[start : start + 2] if t.word in SHARES), self._often * is_listed
        )
        said, taken = qualities_of(tokens[start:end], self._lexicon, self._often * is_listed)
        rest = tokens[start + taken : end]
        is_of_another = (
            bool(rest)
            and self._lexicon.kind(rest[0].word) == "noun"
            and self._lexicon.glossary.terms.get(rest[0].word) is None
        )
        if not (is_of_another or (self._is_unfinished and not self._names_subject)):
            self._state(list(with_place(said, rest, self._text)), self._subjects, tokens)
        for at in range(start, len(tokens)):
            if tokens[at].word in BRINGS_IN and tokens[at].word != "into":
                self._had(tokens, at)
            elif tokens[at].word in _COVERED:
                self._covered(tokens, at)

    def _covered(self, tokens: Sequence[Token], at: int) -> None:
        """ "densely covered with hairs" is hairy, though the noun may come after a comma."""
        rest = re.split("[.;](?: |$)", self._text[tokens[at].start : tokens[at].start + 100])[0]
        if found := re.search(r"\b(?:hairs|trichomes|setae)\b", rest):
            often = next((t.word for t in tokens[:at] if t.word in SHARES), "")
            start = tokens[at].start
            self._state(
                [Said("indument", [Quality("hairy", often=often)], start, start + found.end())],
                self._subjects,
                tokens,
            )

    def _had(self, tokens: Sequence[Token], at: int) -> None:
        """ "with brown tips", "without rhizomes"."""
        found = self._nouns.at(tokens, at + 1, is_expected=True, loosely=True)
        if not found or found.parts[0].noun in TOPICS:
            return
        often = next((t.word for t in tokens[:at] if t.word in SHARES), "")
        said, _ = qualities_of(tokens[slice(*found.adjectives)], self._lexicon, often)
        if tokens[at].word == "without":
            is_plain = found.adjectives[0] == found.adjectives[1]
            said = [
                Said(
                    "presence",
                    [Quality("absent", often=often)],
                    tokens[at].start,
                    tokens[found.end - 1].end,
                )
            ] * is_plain
        subject = self._subjects[-1] if self._subjects else None
        for part in found.parts if said else ():
            part.context, part.kinds = subject, self._own_kinds or self._kinds
            part.owner = part.owner or (
                subject if self._lexicon.rank(part.noun) != "organs" else None
            )
        self._state(said, found.parts, tokens)
        after, taken = qualities_of(tokens[found.end :], self._lexicon)
        if (
            after
            and found.end + taken == len(tokens)
            and self._lexicon.rank(found.parts[0].noun) == "organs"
        ):
            # "flowers with calyx tubular, 3 mm long" goes on about the calyx.
            self._place(found.parts[0], ",")
            self._subjects = found.parts[:1]
            self._chain.append(found.parts[0])
            self._state(after, self._subjects, tokens)
        self._last_named = (
            found.parts[-1] if not any(t.figures for t in tokens[at:]) else self._last_named
        )

    def _state(self, found: list[Said], parts: list[Part], tokens: Sequence[Token]) -> None:
        for said in found:
            if not parts and said.property in ("apex", "base", "margin", "presence", "division"):
                continue
            is_of_the_whole = said.property in ("growth form", "duration") or not parts
            for part in (
                [self._whole()]
                if is_of_the_whole and (parts or said.property in _OF_THE_WHOLE or not self._chain)
                else parts
            ):
                noun, property = self._lexicon.singular(part.noun), said.property
                if noun in ("apex", "base") and property in ("shape", "apex", "base"):
                    property = "shape"
                elif (
                    noun in ("apex", "base")
                    and property not in ("colour", "margin")
                    and tokens[0].word != part.noun
                    and not any(t.word == part.noun for t in tokens)
                ):
                    continue  # "base cuneate, glabrous" may have gone back to the leaf
                own = (
                    Part(property, owner=part, kinds=part.kinds, is_implied=True)
                    if property in ("apex", "base", "margin") and noun != property
                    else part
                )
                property = "shape" if property in ("apex", "base", "margin") else property
                is_hedged = all(
                    quality.often and SHARES[quality.often] < 0.75 for quality in said.qualities
                )
                text = self._text[said.start : said.end]
                self.statements.append(
                    Statement(
                        own,
                        property,
                        tokens[0].start,
                        tokens[-1].end,
                        text,
                        states=list(said.qualities),
                        circumstance=said.place,
                        is_hedged=is_hedged,
                    )
                )

    def _aside(self, phrases: list[Phrase]) -> None:
        """A bracket is read like the rest, and leaves the subject as it was."""
        saved = self._subjects, list(self._chain), self._last_size, self._often
        for phrase in phrases:
            has_figures = any(token.figures for token in phrase.tokens)
            first = phrase.tokens[0].word if phrase.tokens else ""
            if self._is_same_size(phrase.tokens):
                continue
            if has_figures and not any(
                (t.word and (t.word in PROPERTIES or self._lexicon.kind(t.word) == "noun"))
                or (t.figures and any(t.figures.properties))
                for t in phrase.tokens
            ):
                text = self._text[phrase.tokens[0].start : phrase.tokens[-1].end]
                self.figure_count += 1
                self.unread.append(
                    Unread(
                        phrase.tokens[0].start, text, "The bracket does not say what it measures."
                    )
                )
            elif has_figures or first in SHARES or first in ("or", "to"):
                self._phrase(replace(phrase, opener=","))
        self._subjects, self._chain, self._last_size, self._often = saved

    def _is_same_size(self, tokens: Sequence[Token]) -> bool:
        """Takes "(3-5 when dry)" after a size, and passes over "(tergite 1)"."""
        last, figures = self._last_size, tokens[0].figures if tokens else None
        if len(tokens) == 2 and tokens[1].text.isdecimal():
            return True
        is_circumstance = len(tokens) > 2 and tokens[1].word in ("when", "in", "at")
        if not (
            last and last.figures and figures and len(figures.dimensions) == 1 and is_circumstance
        ):
            return False
        if "type" in tokens[-1].word or last.is_second:
            return False
        parsed = figures.dimensions[0]._replace(
            unit=figures.dimensions[0].unit or last.figures.unit
        )
        circumstance = " ".join(token.text for token in tokens[1:])
        self.figure_count += 1
        self.statements.append(
            replace(
                last,
                text=tokens[0].text,
                figures=parsed,
                circumstance=circumstance,
                end=tokens[-1].end + 1,
            )
        )
        return True

    def _chromosomes(self) -> None:
        for found in _CHROMOSOMES.finditer(self._text):
            figures = read_figures(re.sub(r",? or |, ?", " or ", found[1]), "", ".")
            self.figure_count += 1
            if figures.dimensions:
                part = Part("chromosomes", ("2n",))
                self.statements.append(
                    Statement(part, "count", *found.span(), found[0], figures.dimensions[0])
                )
            else:
                self.unread.append(Unread(found.start(), found[0], figures.fault))
