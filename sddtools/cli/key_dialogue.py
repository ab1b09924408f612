"""Building a key in the terminal. The talk goes to standard error, and the key to its output."""

import re
import sys
from dataclasses import replace
from decimal import Decimal
from string import ascii_lowercase

from ..keying import KeyJob
from ..keys.criteria import IMPROPER, LAST_RESORT, Candidate
from ..keys.editing import Editor, Path, statements_of
from ..keys.tree import Node
from ..matrix import bits
from ..model import Finder, UsageError
from ..render.keys import lead_words
from .console import counted, tell

_SHOWN = 8
_COMMON = """\
  Enter or N          take the first candidate, or the Nth
  use CHARACTER       take a character by its number, id or label
  cut CHARACTER N     part a measurement at your own limit: up to N, and more
  priority CHARACTER  let it win ties from now on
  all, tree           list every candidate; show the tree so far
  finish [CRITERION]  build the rest automatically
  quit                stop with no key, but save the choices if asked to"""
_EDITING = """\
  at NODE             work at a node of the tree, such as 1b
  delete [NODE]       remove a couplet and all below it
  undo                take back the last change"""
_REMARKS = {LAST_RESORT: "; a last resort", IMPROPER: "; one lead keeps every taxon"}


class Dialogue:
    def __init__(self, job: KeyJob) -> None:
        self._job, self._dataset = job, job.problem.matrix.dataset
        self._priorities = dict(job.settings.priorities)
        self._settings = replace(job.settings, priorities=self._priorities)
        self._editor = Editor(job.problem, self._settings, job.presets)
        self._find = Finder(self._dataset.characters, "character")
        self._path: Path = ()
        self._ranked: list[Candidate] = []
        self._may_edit = self._is_over = self.abandoned = False

    def run(self, at_ties_only: bool) -> KeyJob:
        """The job with the tree so far as its presets."""
        self._may_edit = not at_ties_only
        self._help()
        try:
            if at_ties_only:
                self._editor.settle_ties(self._break_tie)
            else:
                self._edit()
        except KeyboardInterrupt:
            self.abandoned = True
        return replace(self._job, settings=self._settings, presets=self._editor.root)

    def _help(self) -> None:
        tell(f"{_COMMON}\n{_EDITING}" if self._may_edit else _COMMON)

    def _break_tie(self, path: Path, ranked: list[Candidate]) -> Candidate | None:
        self._show_tree()
        self._go_to(path, ranked)
        return self._choose()

    def _edit(self) -> None:
        self._go_on()
        while chosen := self._choose():
            self._editor.add(self._path, chosen)
            self._go_on()

    def _go_on(self, path: Path | None = None) -> None:
        self._show_tree()
        path = self._editor.next_open() if path is None else path
        if path is None:
            self._ranked = []
            tell("\nNo lead is open. Type finish, or change the tree.")
        else:
            self._go_to(path)

    def _go_to(self, path: Path, ranked: list[Candidate] | None = None) -> None:
        self._path, self._ranked = path, ranked or self._editor.candidates(path)
        tell(f"\nAt {self._name_of(path)}: {self._taxa(self._editor.node(path), 12)}")
        self._show_candidates(_SHOWN)

    def _choose(self) -> Candidate | None:
        """None once the user has finished."""
        while not self._is_over:
            print("> ", end="", file=sys.stderr, flush=True)
            try:
                if chosen := self._obey((sys.stdin.readline() or "finish").strip()):
                    return chosen
            except UsageError as error:
                tell(str(error))
        return None

    def _obey(self, line: str) -> Candidate | None:
        command, _, rest = line.partition(" ")
        command, rest = command.lower(), rest.strip()
        if re.fullmatch("[0-9]{0,9}", line):
            if not 1 <= int(line or 1) <= len(self._ranked):
                raise UsageError(f"There is no candidate {line or 1} here.")
            return self._ranked[int(line or 1) - 1]
        if command in ("use", "add"):
            return self._candidate(rest)
        if command == "cut":
            name, _, limit = rest.rpartition(" ")
            if not name or not re.fullmatch(r"-?[0-9]{1,15}(?:\.[0-9]{1,15})?", limit):
                raise UsageError("Type a character and then a number, such as: cut 4 7.5")
            return self._editor.cut(self._path, self._find(name), Decimal(limit))
        if command == "priority":
            self._priorities[self._find(rest)] = max([0, *self._priorities.values()]) + 1
            self._go_to(self._path)
        elif command == "all":
            self._show_candidates(len(self._ranked))
        elif command == "tree":
            self._show_tree()
        elif command in ("finish", "end"):
            self._settings = replace(self._settings, criterion=rest or self._settings.criterion)
            self._is_over = True
        elif command in ("quit", "q"):
            self._is_over = self.abandoned = True
        elif self._may_edit and command in ("at", "delete", "undo"):
            self._change(command, rest)
        else:
            self._help()
        return None

    def _change(self, command: str, name: str) -> None:
        if command == "undo":
            self._editor.undo()
            self._path = ()
            self._go_on()
            return
        path = self._path_of(name) if name else self._path
        if command == "delete":
            self._editor.delete(path)
        self._go_on(path)

    def _candidate(self, name: str) -> Candidate:
        index = self._find(name)
        for candidate in self._ranked:
            if candidate.question.character == index:
                return candidate
        raise UsageError(
            f'"{self._dataset.characters[index].name}" does not part the taxa here, '
            "or is not included."
        )

    def _names(self) -> dict[Path, str]:
        """A node is named for the lead that reaches it: its couplet's number, and a letter."""
        result: dict[Path, str] = {(): "start"}
        number = 0
        for path, node in self._editor.walk():
            number += bool(node.question)
            for lead in range(len(node.branches)):
                turn, letter = divmod(lead, len(ascii_lowercase))
                result[(*path, lead)] = f"{number}{ascii_lowercase[letter] * (turn + 1)}"
        return result

    def _name_of(self, path: Path) -> str:
        return self._names()[path]

    def _path_of(self, name: str) -> Path:
        """A number alone is that couplet."""
        for path, own in self._names().items():
            if name.lower() in (own, own.rstrip(ascii_lowercase)):
                return path if own == name.lower() else path[:-1]
        raise UsageError(f'There is no node "{name}". Type tree to see them.')

    def _taxa(self, node: Node, most: int) -> str:
        names = [self._dataset.taxa[taxon].name for taxon in bits(node.taxa)]
        more = f" and {len(names) - most:,} more" if len(names) > most else ""
        return ", ".join(names[:most]) + more

    def _show_tree(self) -> None:
        names, editor = self._names(), self._editor
        tell("")
        for path, node in editor.walk():
            if path:
                said = statements_of(editor.problem, editor.node(path[:-1]))[path[-1]]
                end = "" if node.question else f": {self._taxa(node, 3)}"
                end += " (open)" * editor.is_open(node)
                tell(f"{'  ' * len(path)}{names[path]}. {lead_words(self._dataset, said)}{end}")

    def _show_candidates(self, most: int) -> None:
        if not self._ranked:
            tell("No character parts these taxa.")
            return
        criterion = self._settings.criterion
        tell(f"Candidates by {'entropy' if criterion == 'search' else criterion} (= marks a tie):")
        is_tie = len(self._ranked) > 1 and self._ranked[0].ties_with(self._ranked[1])
        for place, one in enumerate(self._ranked[:most], 1):
            mark = "=" if is_tie and one.ties_with(self._ranked[0]) else " "
            index = one.question.character
            sizes = " + ".join(str(child.taxa.bit_count()) for _, child in one.node.branches)
            tell(
                f"{place:>4} {mark} {abs(one.score):6.3f}  {self._dataset.characters[index].name} "
                f"(character {index + 1}; {sizes} taxa{_REMARKS.get(one.standing, '')})"
            )
            said = statements_of(self._editor.problem, one.node)
            for statement, (_, child) in zip(said, one.node.branches, strict=True):
                tell(f"{'':17}{lead_words(self._dataset, statement)}: {self._taxa(child, 3)}")
        if len(self._ranked) > most:
            tell(f"       and {counted(len(self._ranked) - most, 'other')}")
