"""Walking every taxon through a finished key, to prove it sound and complete."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from math import inf, nextafter

from ..matrix import bits, set_of
from ..matrix.questions import Question
from .problem import Problem
from .types import Key, Lead, Statement

_Possible = tuple[int, float, float]
"""What a specimen could still be: its states as bits with one more for inapplicable, and limits."""


def faults(problem: Problem, key: Key, *, complete: bool = True) -> list[str]:
    """Nothing, if every specimen that fits its taxon can answer each couplet and reach its name."""
    questions = {question.character: question for question in problem.questions}
    names = problem.matrix.taxa
    found = [f"the leads of couplet {c.number} overlap" for c in key.couplets if _overlap(c.leads)]
    for taxon in key.taxa:
        found += (f"{names[taxon].name} {fault}" for fault in _walk(key, questions, taxon))
    ends = {lead.taxa for c in key.couplets for lead in c.leads if not lead.goto} or {key.taxa}
    for taxa in ends if complete else ():
        if problem.needs_splitting(set_of(taxa)):
            found.append(
                f"a lead names {names[taxa[0]].name} with a taxon that can be told from it"
            )
    return found


def _limits(said: Statement) -> tuple[float, float] | None:
    if said.low is None and said.high is None and not said.any_number:
        return None
    return -inf if said.low is None else float(said.low), inf if said.high is None else float(
        said.high
    )


def _overlap(leads: tuple[Lead, ...]) -> bool:
    for a, b in combinations((lead.statement for lead in leads), 2):
        if set(a.states) & set(b.states) or (a.inapplicable and b.inapplicable):
            return True
        first, second = _limits(a), _limits(b)
        if first and second:
            (_, high), (low, _), upper = (
                (first, second, b) if first < second else (second, first, a)
            )
            if high > low or (high == low and not upper.above_low):
                return True
    return False


def _own(question: Question, taxon: int) -> _Possible:
    answers = question.answers_of(1 << taxon)
    values = answers & ~question.inapplicable
    states = (
        sum(1 << s + 1 for a in bits(values) for s in question.states[a]) if question.states else 0
    )
    has_number = values and not question.states
    return states | bool(answers & question.inapplicable), *(
        (-inf, inf) if has_number else (inf, -inf)
    )


def _walk(key: Key, questions: dict[int, Question], taxon: int) -> Iterator[str]:
    """Where paths meet, what either allows is allowed."""
    waiting: dict[int, dict[int, _Possible]] = {1: {}} if key.couplets else {}
    while waiting:
        number = min(waiting)
        settled, leads = waiting.pop(number), key.couplets[number - 1].leads
        question = questions[leads[0].statement.character]
        states, least, most = settled.get(question.character) or _own(question, taxon)
        ranges = [
            (max(a, least), min(b, most)) for a, b in question.intervals.get(taxon, [(-inf, inf)])
        ]
        ranges = [(a, b) for a, b in ranges if a <= b]
        offered, spans = 0, []
        for lead in leads:
            said = lead.statement
            mask = sum(1 << state + 1 for state in said.states) | said.inapplicable
            offered |= mask
            low, high = _limits(said) or (inf, -inf)
            spans.append((low, high, said.above_low))
            low = nextafter(low, inf) if said.above_low else low
            if not (states & mask or any(a <= high and low <= b for a, b in ranges)):
                continue
            if lead.goto:
                here = settled | {
                    question.character: (states & mask, max(least, low), min(most, high))
                }
                earlier = waiting.get(lead.goto, here)
                waiting[lead.goto] = {
                    c: _either(p, here[c]) for c, p in earlier.items() if c in here
                }
            elif taxon not in lead.taxa:
                yield f"is not named at couplet {number}"
        if states & ~offered or not all(_is_covered(one, spans) for one in ranges):
            yield f"cannot answer couplet {number}"


def _either(a: _Possible, b: _Possible) -> _Possible:
    return a[0] | b[0], min(a[1], b[1]), max(a[2], b[2])


def _is_covered(wanted: tuple[float, float], spans: list[tuple[float, float, bool]]) -> bool:
    """Leads for counts meet at consecutive numbers; the others, at a shared limit."""
    ordered = sorted(span for span in spans if span[0] <= span[1])
    joined = all(low - a[1] == (0 if above else 1) for a, (low, _, above) in pairwise(ordered))
    return bool(ordered) and joined and ordered[0][0] <= wanted[0] and wanted[1] <= ordered[-1][1]
