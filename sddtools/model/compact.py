"""Records that are made by the million: pydantic dataclasses with slots.

As the dataclasses module does, we write out each class's methods field by field. A loop over
the fields would take five times as long.
"""

from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import Any, cast, dataclass_transform

from pydantic.dataclasses import dataclass

from .base import CONFIG, R, Record, defaults_of


class Compact(Record):
    __slots__ = ()

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        """Lets code that walks the model treat every record alike."""
        return {name: getattr(self, name) for name in defaults_of(type(self))}

    def __hash__(self) -> int:
        return hash(tuple(self._stated().values()))


@dataclass_transform(frozen_default=True, kw_only_default=True)
def compact(plain: type[R]) -> type[R]:
    """Its numbers keep their digits: 2.0 mm says more than 2 mm, and is not equal to it."""
    kind: Any = dataclass(
        plain, frozen=True, slots=True, kw_only=True, eq=False, repr=False, config=CONFIG
    )
    kind.__eq__, kind._stated = _equality(kind), _stating(kind)
    return cast(type[R], kind)


def _function(kind: type, lines: list[str], **names: Any) -> Callable[..., Any]:
    """`lines` define `function`, in which `_name` is the default of the field `name`."""
    names |= {f"_{name}": default for name, default in defaults_of(kind).items()}
    exec("\n    ".join(lines), names)
    return cast(Callable[..., Any], names["function"])


def _equality(kind: Any) -> Callable[..., bool]:
    lines = ["def function(a, b):", "if a is b or type(b) is not type(a): return a is b"]
    for name, field in kind.__pydantic_fields__.items():
        differs = f"a.{name} != b.{name}"
        if field.annotation in (Decimal, Decimal | None):
            differs += f" or a.{name}.compare_total(b.{name})"
        lines.append(f"if a.{name} is not b.{name} and ({differs}): return False")
    return _function(kind, [*lines, "return True"])


def _stating(kind: type) -> Callable[..., dict[str, Any]]:
    step = "if a.{0} is not _{0} and a.{0} != _{0}: stated['{0}'] = a.{0}".format
    return _function(
        kind, ["def function(a):", "stated = {}", *map(step, defaults_of(kind)), "return stated"]
    )


def unchecked(kind: type[R]) -> Callable[..., R]:
    """A way to make records in a tenth of the time, for readers, which know them to be right."""
    writable = {
        "__slots__": (),
        "__setattr__": object.__setattr__,
        "__delattr__": object.__delattr__,
    }
    lines = [
        f"def function(*, {', '.join(f'{name}=_{name}' for name in defaults_of(kind))}):",
        "a = new(Thawed)",
        *(f"a.{name} = {name}" for name in defaults_of(kind)),
        "a.__class__ = Frozen",
        "return a",
    ]
    return _function(
        kind, lines, new=object.__new__, Thawed=type("Thawed", (kind,), writable), Frozen=kind
    )


_maker: Callable[[Any], Callable[..., Any]] = cache(unchecked)


def changed(record: R, **changes: Any) -> R:
    """As `replace`, for changes that are known to be right."""
    copy: R = _maker(type(record))(**record._stated() | changes)
    return copy
