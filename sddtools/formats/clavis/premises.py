"""Logical premises and dependency rules. A character's rules are an "and" of "or"s."""

import re
from collections.abc import Iterable, Mapping

from ...model import Condition, Rule

_Clause = frozenset[tuple[str, bool]]
"""States, each wanted or not, of which one must hold."""
_MAX_CLAUSES, _MAX_TOKENS = 256, 5000
_TOKEN = re.compile(r"&&|\|\||[\w:-]+|\S")


def to_rules(
    premise: str, owners: Mapping[str, Condition], non_exclusive: Iterable[str]
) -> list[Rule]:
    """`owners` has, by Clavis id, each state's character, with the state before its siblings.

    Raises ValueError with the reason if the premise cannot be rules.
    """
    tokens = _TOKEN.findall(premise)[::-1]
    if {"<", ">", "="} & set(tokens):
        raise ValueError("it compares numbers")
    if len(tokens) > _MAX_TOKENS or tokens.count("(") + tokens.count("!") > _MAX_TOKENS // 5:
        raise ValueError("it is too long")
    try:
        clauses = _expression(tokens, True)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if tokens:
        raise ValueError(f'"{tokens[-1]}" is out of place')
    rules = []
    for clause in clauses:
        conditions = []
        for state, wanted in sorted(clause):
            if state not in owners:
                raise ValueError(f'there is no state "{state}"')
            character, (own, *others) = owners[state].character, owners[state].states
            if not wanted and len(clause) > 1 and character in non_exclusive:
                raise ValueError("it offers the lack of a non-exclusive state as an alternative")
            alone = wanted or len(clause) == 1
            conditions.append(
                Condition(character=character, states=(own,) if alone else tuple(others))
            )
        forbids = len(clause) == 1 and not wanted
        rules.append(
            Rule(effect="inapplicable" if forbids else "applicable", conditions=tuple(conditions))
        )
    return rules


def _expression(tokens: list[str], wanted: bool, operator: str = "||") -> list[_Clause]:
    def operand() -> list[_Clause]:
        return _expression(tokens, wanted, "&&") if operator == "||" else _term(tokens, wanted)

    clauses = operand()
    while tokens and tokens[-1] == operator:
        tokens.pop()
        more = operand()
        # Under a negation, "and" and "or" change places.
        if (operator == "&&") == wanted:
            clauses += more
        elif len(clauses) * len(more) > _MAX_CLAUSES:
            raise ValueError("it has too many alternatives")
        else:
            clauses = [a | b for a in clauses for b in more]
    return clauses


def _term(tokens: list[str], wanted: bool) -> list[_Clause]:
    if not tokens:
        raise ValueError("it ends too soon")
    token = tokens.pop()
    if token == "!":
        return _term(tokens, not wanted)
    if token != "(":
        return [frozenset({(token, wanted)})]
    clauses = _expression(tokens, wanted)
    if not tokens or tokens.pop() != ")":
        raise ValueError("a bracket is not closed")
    return clauses
