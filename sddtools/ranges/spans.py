"""The grammar of one span: (2-)3-6(-8), to 5, 30+, 4 or 5."""

from dataclasses import dataclass, field
from decimal import Decimal

from .tokens import Ambiguous, Token, Unclear

LINKS = ("dash", "tilde", "to", "link")


@dataclass(slots=True)
class Figure:
    value: Decimal
    text: str
    clause: int
    unit: str = ""


@dataclass(slots=True)
class Draft:
    """One measurement as written, before its units and order are checked."""

    figures: dict[str, Figure] = field(default_factory=dict)
    """By the Measurement's field, or "se", or "±" for a spread that has no label."""
    lower: list[Figure] = field(default_factory=list)
    upper: list[Figure] = field(default_factory=list)
    rare: list[Figure] = field(default_factory=list)
    """Extremes given in words, which may lie on either side."""
    flags: set[str] = field(default_factory=set)
    assumptions: list[str] = field(default_factory=list)
    size: str = ""
    """A word such as "long"."""

    def put(self, name: str, figure: Figure) -> None:
        if name in self.figures:
            old = self.figures[name].text
            raise Ambiguous(f"{old} and {figure.text} could belong to two measurements")
        self.figures[name] = figure


class SpanReader:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.at = 0
        self.clause = 0
        self.figures: list[Figure] = []
        """All that can have a unit, in the order written."""

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[min(self.at + ahead, len(self.tokens) - 1)]

    def sees(self, *kinds: str, ahead: int = 0) -> bool:
        return self.peek(ahead).kind in kinds

    def take(self, *kinds: str) -> Token | None:
        token = self.tokens[self.at]
        if token.kind not in kinds:
            return None
        self.at += 1
        return token

    def stuck(self) -> Unclear:
        token = self.peek()
        if token.kind == "end":
            return Unclear("it stops short; the forms are 5, 3-6, 3-4-6 and (2-)3-6(-8)")
        if token.kind == "number":
            return Unclear(
                f"{token.text} could start a second measurement; "
                "the forms are 5, 3-6, 3-4-6 and (2-)3-6(-8)"
            )
        return Unclear(f'"{token.text}" is not understood there, and could change the meaning')

    def close(self) -> None:
        if not self.take(")"):
            raise self.stuck()

    def sees_number(self, ahead: int = 0) -> bool:
        signed = self.sees("dash", "+", ahead=ahead) and not self.peek(ahead + 1).spaced
        return self.sees("number", ahead=ahead + signed)

    def figure(self) -> Figure:
        if not self.sees_number():
            raise self.stuck()
        sign = self.take("dash", "+")
        token = self.peek()
        self.at += 1
        if sign and sign.kind == "dash":
            figure = Figure(token.value.copy_negate(), f"-{token.text}", self.clause)
        else:
            figure = Figure(token.value, token.text, self.clause)
        self.figures.append(figure)
        if self.sees("+") and self.sees("unit", ahead=1):
            figure.unit = self.tokens.pop(self.at + 1).text
        self.unit()
        return figure

    def unit(self) -> bool:
        """Gives a unit, if one comes next, to the last figure that has none."""
        if not self.sees("unit"):
            return False
        figure = next((f for f in reversed(self.figures) if not f.unit), None)
        if figure is None:
            raise self.stuck()
        figure.unit = self.peek().text
        self.at += 1
        return True

    def about(self, draft: Draft) -> None:
        while self.take("about", "tilde", "±"):
            draft.flags.add("approximate")

    def link(self) -> bool:
        """Takes a dash or its like. After a negative number, a second dash is a minus sign."""
        token = self.take(*LINKS)
        if token and token.kind == "dash":
            negative = self.figures and self.figures[-1].value.is_signed()
            while self.sees("dash") and not self.peek().spaced:
                if negative and self.sees_number():
                    break
                self.at += 1
        return token is not None

    def span(self, draft: Draft) -> None:
        self.about(draft)
        opener = self.take("from", "between")
        self.about(draft)
        while self.sees("("):
            self._lower_extreme(draft)
        self.about(draft)
        bound = self.take("to", "at most", "at least")
        if not bound and self.sees("few") and self.sees(*LINKS, ahead=1):
            bound, self.at = Token("to", "few to"), self.at + 2
        self.about(draft)
        usual = [self.figure()]
        if not bound and not opener and self._adjacent_counts(usual):
            del usual[1:-1]
        else:
            self._linked(draft, usual, opener is not None and opener.kind == "between")
        self._open_end(draft)
        self._place(draft, usual, bound, opener)
        while self._upper_extreme(draft, usual[-1]):
            self.unit()
            self._open_end(draft)

    def _adjacent_counts(self, usual: list[Figure]) -> bool:
        while usual[-1].value == usual[-1].value.to_integral_value():
            skip = int(self.sees("dash"))
            number = self.peek(skip + 1)
            listed = self.sees(",", ahead=skip) and any(
                token.kind == "or" for token in self.tokens[self.at :]
            )
            if not (listed or self.sees("or", ahead=skip)) or number.kind != "number":
                break
            starts_range = self.sees(*LINKS, ahead=skip + 2) and self.sees_number(skip + 3)
            if number.value != usual[-1].value + 1 or starts_range:
                break
            self.at += skip + 1
            usual.append(self.figure())
        return len(usual) > 1

    def _linked(self, draft: Draft, usual: list[Figure], between: bool) -> None:
        while len(usual) < 3:
            start = self.at
            if self.sees("dash") and self.sees("to", ahead=1):  # 3- to 5-lobed
                self.at += 1
            if not (self.link() or (between and len(usual) == 1 and self.take("and"))):
                return
            if self.take("many"):
                draft.flags.add("open_high")
                return
            self.about(draft)
            beyond = self.take("at least")
            if not self.sees_number():
                self.at = start
                return
            usual.append(self.figure())
            if beyond:
                draft.flags.add("open_high")

    def _open_end(self, draft: Draft) -> None:
        joined = self.sees("or", "and")
        after = self.peek(1)
        upwards = after.kind == "more" or after.text in ("over", "above", "up")
        downwards = after.kind == "less" or after.text in ("under", "below")
        if joined and (upwards or downwards) and not self.sees_number(2):
            draft.flags.add("open_high" if upwards else "open_low")
            self.at += 2
        elif self.sees("or") and after.kind == "many":
            draft.flags.add("open_high")
            self.at += 2
        elif token := self.take("+", "or more", "or less"):
            draft.flags.add("open_low" if token.kind == "or less" else "open_high")
        elif self.take("or so"):
            draft.flags.add("approximate")

    def _place(
        self, draft: Draft, usual: list[Figure], bound: Token | None, opener: Token | None
    ) -> None:
        first, last = usual[0], usual[-1]
        if len(usual) > 1:
            if bound and bound.kind == "at least":
                raise Ambiguous(f"the limit could be {first.text} or {last.text}")
            if bound and bound.text != "<":
                draft.assumptions.append("The range was read as that of the largest values.")
            if bound:
                draft.flags.add("open_low")
            names = ("low", "centre", "high") if len(usual) == 3 else ("low", "high")
            for name, figure in zip(names, usual, strict=True):
                draft.put(name, figure)
            return
        if opener and opener.text.lower() not in ("from", "desde", "от"):
            if opener.kind == "between":
                raise self.stuck()
            opener = None  # "de 5 cm" is "of 5 cm"
        if opener or (bound and bound.kind == "at least"):
            draft.flags.add("open_high")
            draft.put("low", first)
        elif bound or "open_low" in draft.flags:
            draft.flags.add("open_low")
            draft.put("high", first)
        else:
            draft.put("low" if "open_high" in draft.flags else "centre", first)

    def _lower_extreme(self, draft: Draft) -> None:
        self.at += 1
        self.take("rarely")
        self.about(draft)
        if self.take("at most"):
            draft.flags.add("open_low")
        draft.lower.append(self.figure())
        while (linked := self.link() or self.take("or", ",")) and self.sees_number():
            draft.lower.append(self.figure())
        self.close()
        if linked or not self.sees("dash"):
            return
        lowest, after = draft.lower[-1].value, self.peek(1)
        if after.kind == "number" and not after.spaced and lowest <= -after.value:
            raise Ambiguous("the dash after the bracket could be a minus sign. Write (-9-)-5-2")
        self.link()

    def _upper_extreme(self, draft: Draft, last: Figure) -> bool:
        start = self.at
        outside = self.take("dash")
        bracket = self.take("(")
        signed = self.sees("dash") and self.sees_number() and self.sees("number", ahead=1)
        if bracket and signed and last.value < -self.peek(1).value < 0:
            raise Ambiguous("the dash in the bracket could be a minus sign. Write (--1) or (-+1)")
        if bracket and self.sees("or") and self.sees("more", "less", "many", ahead=1):
            self._open_end(draft)
            self.close()
            return True
        linked = bracket and (self.link() or self.take("or"))
        if linked and self.take("many", "more"):
            draft.flags.add("open_high")
            self.close()
            return True
        if linked:
            self.about(draft)
            if self.take("at least"):
                draft.flags.add("open_high")
        elif not (bracket and self._holds_extreme(draft, last, bracket, bool(outside))):
            self.at = start
            return False
        draft.upper.append(self.figure())
        while self.sees("or", ",", *LINKS) and self.sees("number", ahead=1):
            self.at += 1
            draft.upper.append(self.figure())
        self._open_end(draft)
        self.close()
        return True

    def _holds_extreme(self, draft: Draft, last: Figure, bracket: Token, dashed: bool) -> bool:
        """Whether a bracket that starts with no dash is an upper extreme, as in 12-18(25)."""
        if not self.sees("number"):
            return False
        value = self.peek().value
        alone = self.sees(")", ahead=1 + self.sees("unit", "+", ahead=1))
        if not alone:
            return not bracket.spaced and value > last.value and self.sees("dash", ",", ahead=1)
        if dashed or (value > last.value and (draft.lower or not bracket.spaced)):
            return True
        low = draft.figures.get("low")
        if low and low.value < value < last.value and value != value.to_integral_value():
            return False  # neither an extreme nor a count, so a middle value
        raise Ambiguous(
            "the bracket could hold an extreme, a mean, a mode or a sample size. "
            "Write 3-5(-7), 3-5 (mean 4) or 3-5 (n = 7)"
        )
