"""How far the reading of one description has come."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile

from .habits import Habits
from .lexicon import Lexicon
from .lists import Lists
from .measuring import Measurer
from .nouns import NounFinder
from .statements import Statement, Unread
from .subjects import Subjects
from .tokens import Phrase, Token
from .words import VERBS


@dataclass
class Sentence:
    first: int = 0
    """How many statements came before it."""
    opening: Sequence[Token] = ()
    """Its words up to the first comma or figure."""
    is_prose: bool = False
    last_size: Statement | None = None
    """Of the subject in hand."""
    said_before: Sequence[Token] = ()
    """What the phrase before said of its subject."""


@dataclass
class Progress:
    text: str
    habits: Habits
    lexicon: Lexicon
    lists: Lists
    statements: list[Statement] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    sentence: Sentence = field(default_factory=Sentence)

    def __post_init__(self) -> None:
        self.nouns = NounFinder(self.lexicon, self.habits.is_english)
        self.subjects = Subjects(self.lexicon, self.nouns, self.habits.is_animal)
        self.measurer = Measurer(self.lexicon, self.nouns, self.habits.is_animal)

    @contextmanager
    def in_sentence(self, phrases: list[Phrase]) -> Iterator[None]:
        tokens = [token for phrase in phrases for token in phrase.tokens]
        opening = list(takewhile(lambda token: not token.figures, phrases[0].tokens))
        is_prose = any(token.word in VERBS for token in tokens)
        self.sentence = Sentence(len(self.statements), opening, is_prose)
        self.lists.begin(self.text, phrases)
        yield
        said = self.statements[self.sentence.first :]
        self.lists.give_units(said)
        for statement in said:
            statement.is_prose = is_prose

    @contextmanager
    def in_bracket(self) -> Iterator[None]:
        """It leaves the subject as it was."""
        sentence, subjects = self.sentence, self.subjects
        saved = sentence.last_size, sentence.said_before, self.lists.property
        subject = subjects.current, list(subjects.chain), subjects.found
        sentence.said_before = ()
        yield
        sentence.last_size, sentence.said_before, self.lists.property = saved
        subjects.current, subjects.chain, subjects.found = subject
