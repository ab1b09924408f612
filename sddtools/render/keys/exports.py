"""Keys for other programs: Graphviz, KeyBase and JSON."""

import json
import textwrap
from codecs import BOM_UTF8
from graphlib import CycleError, TopologicalSorter
from html import escape
from typing import Any

from ...keys.types import Key
from ...model import UsageError
from ..documents import Heading, Paragraph
from ..documents.html import inline
from ..documents.text import unstyled
from ..names import name_phrases
from ..phrases import phrase
from .outline import NOT_CONTINUED, NOT_SEPARATED, Fork, Outline, Step

JSON_VERSION = 1


def note_lines(outline: Outline) -> list[str]:
    return [unstyled(b.text) for b in outline.notes if isinstance(b, Heading | Paragraph)]


def built_json(key: Key, outline: Outline) -> bytes:
    data = key.to_json()
    names = list(map(unstyled, name_phrases(key.dataset.taxa)))
    for couplet, fork in zip(data["couplets"], outline.forks, strict=True):
        for lead, step in zip(couplet["leads"], fork.steps, strict=True):
            lead["text"] = unstyled(step.text)
            if "taxa" in lead:
                lead["names"] = list(map(unstyled, step.names))
            if step.rarely:
                lead["rare_names"] = list(map(unstyled, step.rarely))
    listed = sorted({*key.taxa, *(one.taxon for one in key.set_aside)})
    data["reasons"] = {one.taxon + 1: one.reason for one in key.set_aside}
    data["taxon_names"] = {taxon + 1: names[taxon] for taxon in listed}
    data["character_names"] = {c + 1: key.dataset.characters[c].name for c in mentioned(key)}
    return _json(outline, data)


def mentioned(key: Key) -> list[int]:
    """The characters that a key asks about, or asks to have scored."""
    leads = [lead for couplet in key.couplets for lead in couplet.leads]
    found = {said.character for lead in leads for said in (lead.statement, *lead.confirmatory)}
    found.update(lead.statement.over for lead in leads if lead.statement.over is not None)
    found.update(*(one.to_score for one in key.set_aside), *(g.to_score for g in key.together))
    return sorted(found)


def stored_json(outline: Outline) -> bytes:
    def lead(step: Step) -> dict[str, Any]:
        return _given(
            text=unstyled(step.text),
            goto=step.goto is not None and step.goto + 1,
            goto_lead=step.goto_step is not None and step.goto_step + 1,
            names=list(map(unstyled, step.names)),
        )

    couplets = [
        _given(
            number=number,
            subkey=unstyled(fork.heading),
            question=unstyled(fork.question),
            leads=list(map(lead, fork.steps)),
        )
        for number, fork in enumerate(outline.forks, 1)
    ]
    return _json(outline, {"couplets": couplets})


def _given(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _json(outline: Outline, data: dict[str, Any]) -> bytes:
    whole = {"version": JSON_VERSION, "title": unstyled(outline.title)} | data
    return (json.dumps(whole, ensure_ascii=False, indent=1) + "\n").encode()


def dot(outline: Outline) -> bytes:
    lines = [
        "digraph key {",
        f"  graph [rankdir=LR, labelloc=t, label={_quoted(unstyled(outline.title), 80)}];",
        "  node [shape=plaintext];",
        "  edge [fontsize=11];",
    ]
    for number, fork in enumerate(outline.forks, 1):
        label = " ".join(filter(None, [str(number), *map(unstyled, (fork.heading, fork.question))]))
        lines.append(f"  c{number} [shape=box, style=rounded, width=0.4, label={_quoted(label)}];")
        for position, step in enumerate(fork.steps, 1):
            text = unstyled(step.text)
            if step.goto is None:
                target = f"t{number}_{position}"
                rare = [phrase("rarely ", name) for name in step.rarely]
                names = "<br/>".join(map(inline, (*step.names, *rare))) or escape(NOT_CONTINUED)
                lines.append(f"  {target} [label=<{_no_escapes(names)}>];")
            else:
                target, text = f"c{step.goto + 1}", _with_names(step)
            lines.append(f"  c{number} -> {target} [label={_quoted(text)}];")
    if notes := note_lines(outline):
        text = " +\n    ".join(_quoted(note, 100, "\\l", "\\l") for note in notes)
        lines.append(f"  notes [shape=note, label={text}];")
    return "\n".join([*lines, "}\n"]).encode()


def _no_escapes(label: str) -> str:
    return label.replace("\\", "\\\\").replace("&#x27;", "'")


def _quoted(text: str, width: int = 36, between: str = "\\n", end: str = "") -> str:
    lines = [
        line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
        for line in textwrap.wrap(text, width)
    ]
    # Graphviz refuses a string of more than 16 kB, but joins shorter ones.
    parts = [between.join(lines[n : n + 20]) for n in range(0, len(lines), 20)]
    return '"' + f'{between}" + "'.join(parts) + f'{end}"'


def rare_words(step: Step) -> str:
    """For a format whose leads end in one name."""
    return f" (rarely also {', '.join(map(unstyled, step.rarely))})" if step.rarely else ""


def _with_names(step: Step) -> str:
    names = ", ".join(map(unstyled, step.names))
    return unstyled(step.text) + (f" ({names})" if names else "")


def keybase(outline: Outline) -> bytes:
    """KeyBase takes one name a lead, and no loop, orphan or couplet of one lead.

    So taxa that share a lead get a couplet of their own, as do those that are set aside.
    """
    from ...tables import write_grid

    forks = list(outline.forks)
    if outline.unkeyed:
        steps = [Step(phrase(f"Not keyed: {why}"), (name,)) for name, why in outline.unkeyed]
        if forks:
            first = Step(phrase("Taxa that this key leaves out"), goto=len(forks))
            forks[0] = Fork((*forks[0].steps, first), forks[0].question)
        forks.append(Fork(tuple(steps)))
    _refuse_faults(forks)
    start = 0
    while forks and len(forks[start].steps) == 1 and forks[start].steps[0].goto:
        start = forks[start].steps[0].goto or 0
    order, numbers = [start] * bool(forks), {start: 1}
    groups: dict[object, int] = {}
    rows: list[tuple[int, str, str | int]] = []
    for n in order:
        for step in forks[n].steps:
            text = f"{unstyled(forks[n].question)} ".lstrip()
            while step.goto is not None and (only := _only_step(step, forks)):
                text, step = f"{text}{_with_names(step)}; ", only
            goto = step.goto
            text += unstyled(step.text) if goto is None else _with_names(step)
            text += rare_words(step)
            if goto is None and len(step.names) > 1:
                goto = groups.setdefault(step.names, len(forks))
                if goto == len(forks):
                    each = (Step(phrase(f"{NOT_SEPARATED}: ", x), (x,)) for x in step.names)
                    forks.append(Fork(tuple(each)))
            if goto is None:
                name = unstyled(step.names[0]) if step.names else NOT_CONTINUED
                rows.append((numbers[n], text, f"Taxon {name}" if name.isdecimal() else name))
                continue
            if goto not in numbers:
                numbers[goto] = len(numbers) + 1
                order.append(goto)
            rows.append((numbers[n], text, numbers[goto]))
    if not rows:
        raise UsageError("This key has no couplets, so there is nothing to write for KeyBase.")
    # The couplets keep the order, and where none is dropped the numbers, of the printed key.
    final = {numbers[n]: number for number, n in enumerate([start, *sorted(order[1:])], 1)}
    rows = [(final[n], text, final[to] if isinstance(to, int) else to) for n, text, to in rows]
    # A byte-order mark would be read as part of the first couplet's number.
    return write_grid(sorted(rows, key=lambda row: row[0]), ".csv").removeprefix(BOM_UTF8)


def _only_step(step: Step, forks: list[Fork]) -> Step | None:
    """The lead that must follow, where there is no choice."""
    assert step.goto is not None
    steps = forks[step.goto].steps
    if step.goto_step is not None:
        return steps[step.goto_step]
    return steps[0] if len(steps) == 1 else None


def _refuse_faults(forks: list[Fork]) -> None:
    graph = {n: {s.goto for s in f.steps if s.goto is not None} for n, f in enumerate(forks)}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        number = min(error.args[1]) + 1
        raise UsageError(
            f"Couplet {number} leads back to itself, and KeyBase allows no loops. "
            "Print the key as text to see where."
        ) from None
    if orphans := set(range(1, len(forks))).difference(*graph.values()):
        raise UsageError(
            f"No lead goes to couplet {min(orphans) + 1}, which KeyBase does not allow. "
            "Print the key as text to see where."
        )
