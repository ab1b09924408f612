"""Identification by question and answer."""

import sys

from ..identify import Identifier, Observation
from ..model import UsageError
from ..model.text import plain
from .console import show, tell
from .identify_report import show_ranking, show_reasons

_HELP = """\
Answer with a state's number or name (1/3 if unsure), or a measurement (7.5, 7.5±0.5, 6-8 mm).
  Enter        skip this character      undo       take back the last step
  CHAR=VALUE   answer another           next       list the best characters
  why [TAXON]  explain a rank           notes      the author's notes
  help         this list                quit       finish"""


class Dialogue:
    def __init__(self, identifier: Identifier, top: int) -> None:
        self._identifier, self._top = identifier, top
        self._steps: list[tuple[int, Observation | None]] = []
        """Each character that was answered or skipped, in order."""

    @property
    def _seen(self) -> list[Observation]:
        return [seen for seen in dict(self._steps).values() if seen]

    def _candidates(self) -> list[int]:
        skipped = dict(self._steps)
        advice = self._identifier.advise(self._seen, top=None)
        return [one.number - 1 for one in advice if one.number - 1 not in skipped]

    def run(self) -> None:
        tell(_HELP)
        while True:
            asked = next(iter(self._candidates()), None)
            self._ask(asked)
            line = sys.stdin.readline()
            if not line or line.strip().lower() in ("quit", "q", "done", "exit"):
                break
            try:
                self._obey(line.strip(), asked)
            except UsageError as error:
                tell(str(error))
        for assumption in self._identifier.assumptions(s.character for s in self._seen):
            tell(assumption)

    def _ask(self, index: int | None) -> None:
        if index is None:
            tell("\nNo character is left that would tell more: undo, why, CHAR=VALUE or quit.")
        else:
            character = self._identifier.dataset.characters[index]
            unit = f" ({character.full_unit})" if character.unit else ""
            tell(f"\n{index + 1}. {character.name}{unit}?")
            for number, state in enumerate(character.states, 1):
                tell(f"   {number}  {state.name}")
        print("> ", end="", file=sys.stderr, flush=True)

    def _obey(self, line: str, asked: int | None) -> None:
        identifier = self._identifier
        command, _, rest = line.partition(" ")
        characters = identifier.dataset.characters
        if asked is not None and line and identifier.observer.is_state(asked, line):
            self._answer(asked, line)  # a state may be named like a command
        elif line.lower() in ("undo", "u"):
            self._undo()
        elif line.lower() in ("help", "h"):
            tell(_HELP)
        elif command.lower() == "why":
            show_reasons(
                identifier, self._seen, rest or identifier.identify(self._seen, 1).best.number
            )
        elif line.lower() == "next":
            for index in self._candidates()[:10]:
                show(f"  {index + 1}. {characters[index].name}")
        elif "=" in line:
            name, _, value = line.partition("=")
            self._answer(identifier.observer.find(name), value)
        elif asked is not None and line.lower() == "notes":
            show(plain(characters[asked].detail) or "There are no notes.")
        elif asked is not None:
            self._answer(asked, "" if line.lower() == "skip" else line)

    def _answer(self, index: int, text: str) -> None:
        states = self._identifier.dataset.characters[index].states
        words = text.replace(",", "/").replace(" ", "/").split("/")
        # The numbers on the screen come first, even where states are named by numbers.
        if states and all(
            w.isdecimal() and len(w) < 9 and 1 <= int(w) <= len(states) for w in words
        ):
            values = [states[int(word) - 1].id for word in words]
        else:
            values = [text]
        seen = self._identifier.observer.observe(index, values)
        self._steps.append((index, seen))
        if seen:
            self._show_ranking()

    def _undo(self) -> None:
        if not self._steps:
            raise UsageError("There is nothing to undo.")
        index, _ = self._steps.pop()
        tell(f"Took back {self._identifier.dataset.characters[index].name}.")
        self._show_ranking()

    def _show_ranking(self) -> None:
        show()
        show_ranking(self._identifier, self._seen, self._top)
        sys.stdout.flush()
