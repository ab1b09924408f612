"""The grammar of a whole statement: spans, their statistics, dimensions and alternatives."""

from collections.abc import Callable
from functools import partial

from .spans import Draft, Figure, SpanReader
from .tokens import Ambiguous, Token, Unclear

_STATISTICS = ("mean", "median", "mode", "sd", "se", "n", "min", "max")
_SPAN_STARTS = (
    "number",
    "(",
    "about",
    "tilde",
    "±",
    "to",
    "at most",
    "at least",
    "from",
    "between",
)
_IN_REMARKS = ("word", "size", "link", "from", "dash", "/")


class Statement(SpanReader):
    """Reads the tokens into `drafts`: one for each dimension, or for each alternative."""

    def __init__(self, tokens: list[Token]) -> None:
        super().__init__(tokens)
        self.drafts = [Draft()]
        self.joined_by = ""
        """ "x" or "or", if there are several drafts."""
        self.spread = ""
        """ "sd" or "se", if the text says which follows ±."""
        self.remark = ""
        """Words after the last figure that are not notation."""
        self.leading_unit = ""
        self._sizes_differ = False

    def read(self) -> None:
        self._heading()
        self._item(self.drafts[0])
        while not self.sees("end"):
            if not (self._filler() or self._next_item() or self._bracket() or self._clause()):
                self._remark()
        sizes = [draft.size for draft in self.drafts]
        if self.joined_by == "or" and len(set(filter(None, sizes))) > 1:
            raise Ambiguous("the alternatives are of different dimensions")
        if self._sizes_differ and not (all(sizes) and len(set(sizes)) == len(sizes)):
            raise Ambiguous("it could be two dimensions, or one measured in two ways")

    def _heading(self) -> None:
        """What may come before the figures: [60/3/2], "Q =", "length", (n = 30)."""
        kinds = [token.kind for token in self.tokens]
        if kinds[:7] == ["(", "number", "/", "number", "/", "number", ")"]:
            self.drafts[0].put("n", Figure(self.peek(1).value, self.peek(1).text, 0))
            self.at = 7
        elif kinds[:2] == ["(", "n"]:
            self._bracket()
        if "=" in kinds[self.at :]:
            label = self.tokens[self.at : kinds.index("=", self.at)]
            if label and all(_names_something(token) for token in label):
                self.at += len(label) + 1
        while size := self.take("size"):
            self.drafts[0].size = size.text
        if self.sees("unit") and self.sees("number", "(", ahead=1):
            self.leading_unit = self.peek().text
            self.at += 1

    def _item(self, draft: Draft) -> None:
        if self.sees(*_STATISTICS, "range"):
            if not self._clause():
                raise self.stuck()
            return
        if self.sees("rarely") and self.sees("to", "at most", ahead=1):
            self.at += 1  # "occasionally to 0.6" is the upper limit all the same
        if usually := self.take("mostly"):
            draft.assumptions.append(f'"{usually.text}" was read as giving the usual values.')
        self.span(draft)
        if self.sees("±"):
            if draft.figures.keys() - {"n"} != {"centre"}:
                raise Ambiguous("± after a range could be an SD, or an error in its limits")
            draft.put("mean", draft.figures.pop("centre"))
            self._spread(draft)

    def _spread(self, draft: Draft) -> None:
        if self.take("±"):
            self._name_spread()
            self.take("=")
            draft.put("±", self.figure())
            if not self.sees("=", "number", ahead=1):
                self._name_spread()

    def _name_spread(self) -> None:
        if label := self.take("sd", "se"):
            if self.spread not in ("", label.kind):
                raise Ambiguous("± could be an SD or a standard error")
            self.spread = label.kind

    def _filler(self) -> bool:
        if size := self.take("size"):
            if size.text.startswith("in ") and self.figures and not self.figures[-1].unit:
                raise Ambiguous(f'"in" could be inches, or part of "{size.text}"')
            self.drafts[-1].size = self.drafts[-1].size or size.text
            return True
        return self.unit()

    def _next_item(self) -> bool:
        skip = int(self.sees(",", "dash") and self.sees("or", "and", ahead=1))
        kind, draft = self.peek(skip).kind, Draft()
        if kind in (",", "and") and self.drafts[-1].size:  # 4-6 cm long, 1-2 cm wide
            if self.sees("size", ahead=skip + 1):
                skip += 1
                draft.size = self.peek(skip).text
            kind = "sizes"
        elif kind == "," and self.sees("number", ahead=1):
            listed = any(token.kind == "or" for token in self.tokens[self.at :])
            kind = "or" if listed and self.sees(",", "or", ahead=2) else kind
        starts = self.sees(*_SPAN_STARTS, ahead=skip + 1) or self.sees_number(skip + 1)
        if kind not in ("x", "or", "sizes") or not starts:
            return False
        self._sizes_differ |= kind == "sizes"
        joint = "or" if kind == "or" else "x"
        if self.joined_by not in ("", joint):
            raise Ambiguous('"or" could part whole measurements, or the values of one dimension')
        self.at += skip + 1
        self.joined_by, self.clause = joint, 0
        self.drafts.append(draft)
        self._item(draft)
        first = self.drafts[0].figures
        if (
            kind == "x"
            and first.keys() == {"high"}
            and draft.figures.keys() == {"centre"}
            and not draft.flags
        ):
            draft.figures["high"] = draft.figures.pop("centre")  # "to 13 × 2.5 cm" limits both
            draft.flags.add("open_low")
        return True

    def _bracket(self) -> bool:
        if not self.sees("(") or self.sees("word", "sign", ahead=1):
            return False
        self.at += 1
        while not self.take(")"):
            if not (self._filler() or self._clause(bracketed=True)):
                raise self.stuck()
        return True

    def _clause(self, bracketed: bool = False) -> bool:
        start = self.at
        if self.sees("n") and not (bracketed or self.peek().spaced):
            raise Ambiguous("n could be a sample size or a chromosome number")
        parted = self.take(",")
        if self.sees("or", "and") and self.sees("rarely", ahead=1):
            self.at += 1
        self.clause = self.at + 1
        if self.sees("mean") and self.sees("±", ahead=1):  # the legend "mean ± SE"
            self.at += 2
            self._name_spread()
            self.take("=", ",")
            if self.sees_number():
                self._each(partial(self._statistic, "mean"))
        elif self.sees("sd", "se") and self.sees(")", ",", "end", ahead=1):
            self._name_spread()
        elif label := self.take(*_STATISTICS):
            self.take("=")
            self._each(partial(self._statistic, label.kind), shared=label.kind == "n")
        elif self.take("rarely"):
            self._each(self._rarely)
        elif self.take("mostly"):
            self._each(self._mostly)
        elif self.take("range"):
            self.take("=")
            self._each(self.span)
        elif self.sees_number() and (bracketed or (parted and self._has_only_a_mean())):
            self._each(self._unlabelled)
        elif not (parted and self.sees("end", "size")):
            self.at = start
            return False
        return True

    def _has_only_a_mean(self) -> bool:
        figures = self.drafts[-1].figures
        return "mean" in figures and "low" not in figures and self.sees("dash", ahead=1)

    def _each(self, read: Callable[[Draft], None], shared: bool = False) -> None:
        """Reads a clause, which may give a value for each dimension: mean 13.1 × 4.9."""
        parts = [Draft()]
        read(parts[0])
        while len(parts) < len(self.drafts) and self.joined_by == "x" and self.take("x"):
            parts.append(Draft())
            read(parts[-1])
        *earlier, last = self.drafts
        if len(parts) == len(self.drafts):
            pairs = list(zip(self.drafts, parts, strict=True))
        elif len(parts) == 1 and all(_has_own(draft, parts[0]) for draft in earlier):
            pairs = [(last, parts[0])]
        elif len(parts) == 1 and shared and self.joined_by == "x":
            pairs = [(draft, parts[0]) for draft in self.drafts]
        else:
            raise Ambiguous("the figures that follow could belong to any of the ranges")
        for draft, part in pairs:
            _merge(draft, part)

    def _statistic(self, name: str, draft: Draft) -> None:
        self.about(draft)
        if name != "n":
            draft.put(name, self.figure())
        elif token := self.take("number"):
            draft.put(name, Figure(token.value, token.text, self.clause))
            if self.sees("word") and self.sees(")", ",", ahead=1):  # n = 30 spores
                self.at += 1
        else:
            raise self.stuck()
        if name == "mean":
            self._spread(draft)

    def _unlabelled(self, draft: Draft) -> None:
        self._item(draft)
        if draft.figures.keys() == {"centre"}:
            if not self.sees(")", "x") or self.tokens[self.clause - 2].kind != "(":
                raise Ambiguous("the number in the bracket could be a mean or a sample size")
            if (
                self.tokens[self.clause - 3].kind == "unit"
                or self.tokens[self.at - 1].kind == "unit"
            ):
                aside = draft.figures.pop("centre").text
                draft.assumptions.append(
                    f"{aside} may be a mean or a holotype's value, and is not used."
                )
            else:
                draft.assumptions.append("The number in brackets was read as a typical value.")

    def _rarely(self, draft: Draft) -> None:
        while True:
            self.take("to", "from")
            self.about(draft)
            if word := self.take("more", "many", "less"):
                draft.flags.add("open_low" if word.kind == "less" else "open_high")
            else:
                if bound := self.take("at least", "at most"):
                    draft.flags.add("open_low" if bound.kind == "at most" else "open_high")
                draft.rare.append(self.figure())
                self._open_end(draft)
            if not (self.sees("or", "dash", "to") and self.sees("number", "to", ahead=1)):
                return
            self.at += 1

    def _mostly(self, draft: Draft) -> None:
        self.span(draft)
        draft.flags.add("usual")

    def _remark(self) -> None:
        rest = self.tokens[self.at : -1]
        if any(token.kind == "number" for token in rest) and not self.sees("number", "word"):
            if self.sees(",", "(", "and", "/", "+"):
                raise Ambiguous("it holds separate values, as for two sexes, parts or stages")
            raise self.stuck()
        words = ""
        for position, token in enumerate(rest):
            per_unit = token.kind == "unit" and words.endswith(("per", "/"))
            times = token.kind == "x" and token.text != "*" and not position
            joins = token.text in ("of", "to", "in") and 0 < position < len(rest) - 1
            joins |= token.text.endswith("er than") and words.split()[-1:] in (["times"], ["×"])
            framing = token.kind in ("(", ")", ",")
            if not (token.kind in _IN_REMARKS or per_unit or times or joins or framing):
                if token.kind == "number" and position:
                    raise Unclear(f'"{words.strip()}" stands between numbers, which could differ')
                raise self.stuck()
            words += " " * token.spaced + token.text
            self.at += 1
        if not any(token.kind in ("word", "x", "unit", "size") for token in rest):
            raise self.stuck()
        if rest[-1].kind == "dash":
            raise self.stuck()
        self.remark = words.strip(" -,")


def _names_something(token: Token) -> bool:
    letter = len(token.text) == 1 and token.text.isalpha() and token.kind != "n"
    return letter or token.kind in ("word", "size", "/") or token.text in ("'", "′")


def _has_own(draft: Draft, part: Draft) -> bool:
    """Whether an earlier dimension had a clause like this one to itself."""
    names = part.figures.keys()
    return bool(draft.rare) if part.rare else bool(names) and names <= _given_apart(draft)


def _given_apart(draft: Draft) -> set[str]:
    return {name for name, figure in draft.figures.items() if figure.clause}


def _merge(draft: Draft, part: Draft) -> None:
    if "usual" in part.flags:  # 21-48, mostly 30-39
        if not draft.figures.keys() & {"low", "high"}:
            raise Ambiguous("either value could be the usual one")
        for name, extremes in (("low", draft.lower), ("high", draft.upper)):
            if name in draft.figures:
                extremes.append(draft.figures.pop(name))
    for name, figure in part.figures.items():
        draft.put(name, figure)
    draft.lower += part.lower
    draft.upper += part.upper
    draft.rare += part.rare
    draft.flags |= part.flags - {"usual"}
    draft.assumptions += part.assumptions
