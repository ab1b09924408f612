"""Bracketed and indented keys as documents."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...model.text import Run
from ...text.vocabulary import Vocabulary
from ..documents import Block, Document, Heading, Inline, KeyRow, Link
from ..names import name_list
from ..phrases import phrase, styled
from .outline import NOT_CONTINUED, Fork, Outline, Step, letter


def document_of(outline: Outline, layout: str) -> Document:
    say, short = Vocabulary(outline.language), outline.short if layout == "pensoft" else {}

    def with_ending(step: Step) -> Step:
        names, rare = ([short.get(n, n) for n in own] for own in (step.names, step.rarely))
        if rare:
            names = [phrase(name_list(names), f", {say('rarely')} ", name_list(rare))]
        return replace(step, names=tuple(names))

    forks = [replace(fork, steps=tuple(map(with_ending, fork.steps))) for fork in outline.forks]
    rows = _indented(forks, say) if layout == "indented" else _bracketed(forks, layout == "pensoft")
    return Document(outline.title, [*rows, *outline.notes], outline.language)


def _bracketed(forks: Sequence[Fork], with_dashes: bool) -> Iterator[Block]:
    """`with_dashes`, the first lead has the number alone, and the others a dash."""
    numbers = {n: n + 1 for n in range(len(forks))}
    parents: dict[int | None, dict[int, None]] = {}
    for number, fork in enumerate(forks, 1):
        for step in fork.steps:
            parents.setdefault(step.goto, {})[number] = None
    entered = {step.goto for fork in forks for step in fork.steps if step.goto_step is not None}
    for n, fork in enumerate(forks):
        if fork.heading:
            yield Heading(fork.heading)
        back: list[Inline] = []
        for parent in () if with_dashes else parents.get(n, ()):
            back += [Run("," if back else "("), Link(str(parent), f"c{parent}")]
        back += [Run(")")] if back else []
        if fork.question:
            yield _question(fork, n + 1, back, 0, True)
        for position, step in enumerate(fork.steps):
            is_first = not position and not fork.question
            label = _label(f"{n + 1}{letter(position)}")
            if with_dashes and n not in entered:
                label = Run(str(n + 1) if is_first else "–")
            yield KeyRow(
                [label, *(back if is_first else ())],
                step.text,
                _end(step, numbers, ""),
                anchor=f"c{n + 1}" if is_first else "",
                opens=is_first,
                keep_with_next=position + 1 < len(fork.steps) <= 4,
            )


def _indented(forks: Sequence[Fork], say: Vocabulary) -> Iterator[Block]:
    """Couplets are numbered as they appear. One that was printed before is referred to."""
    numbers: dict[int, int] = {}
    placed: list[tuple[int, int, int, bool]] = []
    for root in range(len(forks)):
        waiting = [] if root in numbers else [(root, 0, 0)]
        while waiting:
            n, position, depth = waiting.pop()
            numbers.setdefault(n, len(numbers) + 1)
            step = forks[n].steps[position]
            if position + 1 < len(forks[n].steps):
                waiting.append((n, position + 1, depth))
            goto = step.goto if step.goto_step is None else None
            nests = False
            if goto is not None and goto not in numbers and not forks[goto].heading:
                waiting.append((goto, 0, depth + 1))
                nests = True
            placed.append((n, position, depth, nests))
    for n, position, depth, nests in placed:
        fork, number = forks[n], numbers[n]
        step = fork.steps[position]
        if not position and fork.heading:
            yield Heading(fork.heading)
        if not position and fork.question:
            yield _question(fork, number, [], depth, not depth)
        is_first = not position and not fork.question
        yield KeyRow(
            [_label(f"{number}{letter(position)}")],
            step.text,
            name_list(step.names) if nests else _end(step, numbers, f"{say('go to')} "),
            depth,
            anchor=f"c{number}" if is_first else "",
            opens=is_first and not depth,
            keep_with_next=nests,
        )


def _label(text: str) -> Run:
    return Run(text, frozenset({"b"}))


def _question(fork: Fork, number: int, back: list[Inline], depth: int, opens: bool) -> KeyRow:
    label = [_label(str(number)), *back]
    return KeyRow(label, styled(fork.question, "b"), (), depth, f"c{number}", opens, True)


def _end(step: Step, numbers: dict[int, int], before: str) -> Sequence[Inline]:
    names = name_list(step.names)
    if step.goto is None:
        return names or [Run(NOT_CONTINUED)]
    number = numbers[step.goto]
    lead = "" if step.goto_step is None else letter(step.goto_step)
    return [*names, Run(", " * bool(names) + before), Link(f"{number}{lead}", f"c{number}")]
