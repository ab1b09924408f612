"""What every type of the model shares: it is checked when made, and never changes."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, ClassVar, NoReturn, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict

from .views import brief

K = TypeVar("K")
V = TypeVar("V")
R = TypeVar("R", bound="Record")
_DEFAULTS: dict[type, dict[str, Any]] = {}

# Each validator is built when first needed, which spares a short command most of them.
CONFIG = ConfigDict(extra="forbid", defer_build=True, allow_inf_nan=True)


class FrozenDict(dict[K, V]):
    """A dict that cannot be changed. `dict(it)` and `it | more` give ordinary ones."""

    __slots__ = ()

    def _refuse(self, *args: Any, **keywords: Any) -> NoReturn:
        raise TypeError("The model is frozen. Make a changed copy with sddtools.replace.")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


EMPTY: FrozenDict[Any, Any] = FrozenDict()
ByName = Annotated[dict[str, V], AfterValidator(FrozenDict)]


class Record:
    """A frozen value. Field names are stored in users' files, so renaming one is a migration."""

    __slots__ = ()
    __hash__: ClassVar[Callable[..., int]]

    def _stated(self) -> dict[str, Any]:
        defaults = defaults_of(type(self))
        return {
            name: value
            for name, value in self.__dict__.items()
            if value is not defaults[name] and value != defaults[name]
        }

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={brief(value)!r}" for name, value in self._stated().items())
        return f"{type(self).__name__}({fields})"

    __str__ = __repr__


class Model(Record, BaseModel):
    """A record that is a pydantic model. The parts of a cell are `compact` instead."""

    model_config = ConfigDict(**CONFIG, frozen=True)

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is type(self) and self.__dict__ == other.__dict__)

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Unlike pydantic's own, this checks the changes."""
        return replace(self, **(update or {}))


def replace(record: R, **changes: Any) -> R:
    """Make a copy of a data set, or of any part of one, with some fields changed.

    Parameters:
        record: What to copy. It stays as it is.
        changes: The new values, by field name. They are checked.

    >>> length = sddtools.Character(id="length", type="real", unit="mm")
    >>> sddtools.replace(length, unit="cm").unit
    'cm'
    """
    if not changes:
        return record
    if isinstance(record, Model):
        own = record.__dict__
        return type(record)(**{name: own[name] for name in record.model_fields_set} | changes)
    return type(record)(**record._stated() | changes)


def defaults_of(kind: Any) -> dict[str, Any]:
    """By field name. A field that must be given has a marker that equals nothing."""
    if kind not in _DEFAULTS:
        _DEFAULTS[kind] = {name: field.default for name, field in kind.__pydantic_fields__.items()}
    return _DEFAULTS[kind]


def stated_fields(record: Record) -> dict[str, Any]:
    """The fields that do not have their defaults, in the model's order."""
    return record._stated()
