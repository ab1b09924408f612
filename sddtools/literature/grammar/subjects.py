"""Following the subject of a description from phrase to phrase."""

from collections.abc import Sequence
from dataclasses import replace

from .lexicon import Lexicon
from .nouns import NounFinder, Nouns, is_numeral
from .sexes import Sexes, is_a_specimen
from .statements import Part
from .tokens import Phrase, Token
from .unnamed import Known, Unnamed
from .words import PROPERTIES, TOPICS, word_set

_MINOR = word_set("apex base margin surface venation underside side edge indumentum")
"""Pieces that are seldom measured, and have no pieces of their own."""
_BLADED = {"leaf", "leaflet", "frond", "pinna", "petal", "sepal", "tepal", "bract", "cotyledon"}
_NEAR = 100
"""In characters."""
_LEVELS = {"pieces": 1, "ornaments": 2}


class Subjects:
    def __init__(self, lexicon: Lexicon, nouns: NounFinder, is_animal: bool) -> None:
        self._lexicon, self._nouns, self.is_animal = lexicon, nouns, is_animal
        self._unnamed, self.sexes = Unnamed(lexicon, nouns), Sexes(lexicon, is_animal)
        self.current: list[Part] = []
        self.chain: list[Part] = []
        """The parts of this sentence that others may belong to."""
        self.last_named: Part | None = None
        self.found: Nouns | None = None
        """What the phrase in hand names as its subject."""
        self._heading: Part | None = None
        self._at = self._heading_at = 0
        """Where the phrase in hand and the heading are in the text."""
        self._lister: Part | None = None
        """The part whose pieces this sentence lists: "palp: femur 1.1, tibia 0.7"."""
        self._of_the_clause: list[Part] = []
        """The subject after the last full stop or semicolon."""
        self._series: Part | None = None
        """The last part that is one of a series, and so what a lone "II" is."""
        self._listed: list[Part] = []
        """Those that wait for the end of a list: "sternum, labium and legs brown"."""

    def whole(self) -> Part:
        return Part("body" if self.is_animal else "plant", kinds=self.sexes.lasting)

    @property
    def is_stale(self) -> bool:
        """Whether the subject is only that of a heading some way back."""
        return self.current == [self._heading] and self._at - self._heading_at > _NEAR

    def forget(self) -> None:
        self._heading, self.chain, self.current = None, [], []

    def take(self, part: Part) -> None:
        self.current, self._lister = [self.place(part)], part
        self.chain.append(part)

    def for_a_total(self) -> list[Part]:
        """ "Leg I: femur 3.2, total 9.1" is the leg's. With no such subject it is the whole's."""
        if self.found:
            return self.current
        if self._lister or (self.current == [self._heading] and not self.is_stale):
            return [self._lister or self.current[0]]
        self.forget()
        return self.for_a_size("length")

    def is_minor(self, part: Part) -> bool:
        return self._lexicon.singular(part.noun) in _MINOR

    def follow(self, phrase: Phrase, following: Phrase | None) -> int:
        """Takes any new subject, and says where what is said of it begins."""
        if phrase.opener == ".":
            self.chain = [self._heading] if self._heading else []
            self.current, self._lister, self._of_the_clause = list(self.chain), None, []
        if self.sexes.follow(phrase):
            self.forget()
        tokens, listed, self._listed, self.found = phrase.tokens, self._listed, [], None
        self._at = tokens[0].start if tokens else self._at
        start = self._after_heading(phrase) if tokens and phrase.opener in ".:" else 0
        if start >= len(tokens) or self._is_an_acronym(tokens[start:]):
            return start
        if other := self._unnamed.another(tokens, start, self._known()):
            return self._take_another(other)
        if same := self._unnamed.same(tokens, start, self._known()):
            self.current = same
            return start + 1
        opens = phrase.opener in ".;:" and (phrase.closer != "," or len(tokens) > start + 1)
        first = tokens[start].word
        found = self._nouns.at(tokens, start + (first in ("of", "and")), is_expected=opens)
        if found and all(p.noun in TOPICS and not (p.which or p.owner) for p in found.parts):
            self._go_back()  # "texture leathery"
            if is_a_specimen(found.parts[0].noun):
                self.forget()
                self.current = [self.whole()]
            return found.end
        if found and found.end == len(tokens) and phrase.closer == ",":
            self._listed = [*listed, *found.parts]
        if found and self._is_subject(found, phrase, following):
            self._take(found, phrase, listed if found.parts[1:] or first == "and" else [])
            return found.end
        if phrase.opener == ";" and self.chain:
            self.current = self._of_the_clause or [self.chain[-1]]
        if other := self._unnamed.placed(tokens, start, self._known(is_whole_part=True)):
            self.current = list(map(self.mention, other.parts))
        return other.end if other else start

    def _known(self, is_whole_part: bool = False) -> Known:
        first = self.current[0] if self.current else None
        is_minor = first and first.context and is_whole_part and self.is_minor(first)
        subjects = [first.context] if first and first.context and is_minor else self.current
        return Known(subjects, self.last_named, self._lister, self._series)

    def _is_an_acronym(self, tokens: Sequence[Token]) -> bool:
        """Which names a measurement, and leaves the subject as it is."""
        first = tokens[0]
        is_a_name = is_numeral(first) or self._lexicon.is_part(first.word) or len(first.text) > 5
        return first.text.isupper() and not is_a_name and any(t.figures for t in tokens[1:3])

    def _take_another(self, found: Nouns) -> int:
        self.found, part = found, self.mention(found.parts[0])
        self.current, self._lister = [part], part if part.number else self._lister
        self.chain = [*(one for one in self.chain if one.noun != part.noun), part]
        return found.end

    def _after_heading(self, phrase: Phrase) -> int:
        """Passes "Holotype male" or "Coloration", and says how many words it has."""
        kinds, words = self._lexicon.glossary.kinds, [token.word for token in phrase.tokens]
        count = int(words == ["size"] and phrase.opener == ".")
        while words[count:] and (words[count] in kinds or words[count] in (*TOPICS, "adult", "of")):
            count += 1
        rest = phrase.tokens[count:]
        is_alone = not rest or rest[0].text[0].isupper() or rest[0].word in (*PROPERTIES, "from")
        is_a_state = phrase.opener == ":" and self._heading and phrase.closer != ":"
        if not (count and is_alone) or is_a_state or words[0] in ("staminate", "pistillate"):
            return 0
        if phrase.opener == ".":
            self.forget()
        return count

    def _go_back(self) -> None:
        """From a tip or a margin to the part that has it."""
        if self.current and self.is_minor(self.current[0]):
            self.current = list(filter(None, [self.current[0].context]))

    def for_a_size(self, property: str) -> list[Part]:
        """In "apex acute, 3 cm long" the subject has gone back to the leaf."""
        first = self.current[0] if self.current else None
        has_it = first and first.context and property in first.context.sizes
        if first and self.is_minor(first) and not (self.found or first.sizes or has_it):
            self._go_back()
            return self.current
        self.current = self.current or [self.mention(self.whole())]
        return self.current

    def _is_subject(self, found: Nouns, phrase: Phrase, following: Phrase | None) -> bool:
        """After a comma, a noun with nothing said of it may be what the subject has, or is."""
        word, said = found.parts[0].noun, phrase.tokens[found.end :]
        term = self._lexicon.glossary.terms.get(said[0].word) if said else None
        if phrase.opener == "," and term and term.property == "colour":
            return self._lexicon.kind(word) == "noun"  # "oyster white" is a colour
        is_measured_next = following and following.tokens[:1] and following.tokens[0].figures
        is_described = found.end < len(phrase.tokens) or phrase.asides or is_measured_next
        is_owner = phrase.tokens[0].word == "of" and not any(
            t.figures for t in phrase.tokens[found.end :][:1]
        )
        return not is_owner and (phrase.opener != "," or bool(is_described))

    def _take(self, found: Nouns, phrase: Phrase, listed: list[Part]) -> None:
        is_heading = (
            found.end == len(phrase.tokens) and phrase.closer in ":." and phrase.opener in ".:"
        )
        if is_heading and phrase.opener == ".":
            self.chain = []
        self.found, self.current = found, list(map(self._without_topic, (*listed, *found.parts)))
        for part in self.current:
            self.place(part, phrase.opener)
        first, last = self.current[0], self.current[-1]
        if phrase.opener != "," and not self.is_minor(first):
            self._of_the_clause = self.current
        if phrase.closer == ":" or first.number or (phrase.opener == "." and phrase.closer == ","):
            self._lister = first
        if first.owner and first.owner.number:  # "leg I femur"
            self._lister = first.owner
        if is_heading:
            self._heading, self._heading_at = first, self._at
            self.sexes.keep()
        elif phrase.opener == "." and self._lexicon.rank(first.noun) == "organs":
            self._heading = None
        if phrase.opener != "," or self._lexicon.rank(last.noun):
            self.chain.append(last)

    def _without_topic(self, part: Part) -> Part:
        """ "leaf shape" is about the leaf."""
        if part.noun not in TOPICS:
            return part
        if part.which and self._lexicon.kind(part.which[-1]) == "noun":
            return replace(part, noun=part.which[-1], which=part.which[:-1])
        return part.owner or self.whole()

    def place(self, part: Part, opener: str = ",") -> Part:
        """Finds what it may belong to."""
        lexicon = self._lexicon
        self.sexes.notice(part)
        level = _LEVELS.get(lexicon.rank(part.noun), 0)
        others = [
            p for p in reversed(self.chain) if lexicon.stem(p.noun) != lexicon.stem(part.noun)
        ]
        if lexicon.singular(part.noun) in ("blade", "petiole"):
            owners = [other for other in others if lexicon.singular(other.noun) in _BLADED]
        elif not level and self.is_animal and self._lister and self._lister.noun != part.noun:
            owners = [self._lister]
        elif not level and opener == ";":
            owners = [other for other in others if other is self.chain[0]]
        else:
            owners = [other for other in others if self._could_have(other, part, level)]
        part.context = owners[0] if owners else None
        return self.mention(part)

    def _could_have(self, owner: Part, part: Part, level: int) -> bool:
        has_edges = self._lexicon.singular(owner.noun) in ("blade", "lobe", "limb", "segment")
        is_larger = _LEVELS.get(self._lexicon.rank(owner.noun), 0) < max(level, 1)
        return is_larger or (has_edges and self.is_minor(part))

    def mention(self, part: Part) -> Part:
        part.kinds, self.last_named = self.sexes.current, part
        if part.number or self._lexicon.singular(part.noun) in ("leg", "segment"):
            self._series = part
        return part
