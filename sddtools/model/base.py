"""What every type of the model shares: it is checked when made, and never changes."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cache
from typing import Annotated, Any, NoReturn, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict

from .views import brief

K = TypeVar("K")
V = TypeVar("V")
R = TypeVar("R", bound="Record")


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


class Record(BaseModel):
    """A frozen value. Field names are stored in users' files, so renaming one is a migration."""

    # Each validator is built when first needed, which spares a short command most of them.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=True)

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is type(self) and self.__dict__ == other.__dict__)

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))

    @classmethod
    def model_construct(cls, _fields_set: set[str] | None = None, **fields: Any) -> Self:
        """For readers, which have checked the fields already and make cells by the million.

        It takes a quarter of the time and memory of the usual way.
        """
        values, given = _blank(cls, *fields)
        values = values.copy()
        values.update(fields)
        record = _new(cls)
        _set_values(record, values)
        _set_given(record, given)
        _set_extra(record, None)
        _set_private(record, None)
        return record

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Unlike pydantic's own, this checks the changes."""
        return replace(self, **(update or {}))

    def __repr_args__(self) -> Iterator[tuple[str, Any]]:
        return ((name, brief(value)) for name, value in stated_fields(self).items())

    def __str__(self) -> str:
        return repr(self)


_new = object.__new__
_set_values, _set_given, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in (
        "__dict__",
        "__pydantic_fields_set__",
        "__pydantic_extra__",
        "__pydantic_private__",
    )
)


@cache
def _blank(kind: type[Record], *given: str) -> tuple[dict[str, Any], set[str]]:
    """The defaults in an object's own dict, whose copies share one table of keys."""
    holder = type("Defaults", (), {})()
    for name, default in defaults_of(kind).items():
        setattr(holder, name, default)
    return vars(holder), set(given)


class Figures(Record):
    """A record whose numbers keep their digits: 2.0 mm says more than 2 mm, and is not equal."""

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        if type(other) is not type(self) or self.__dict__ != other.__dict__:
            return False
        pairs = zip(self.__dict__.values(), other.__dict__.values(), strict=True)
        return all(a is b or type(a) is not Decimal or a.same_quantum(b) for a, b in pairs)

    __hash__ = Record.__hash__


def replace(record: R, **changes: Any) -> R:
    """Make a copy of a data set, or of any part of one, with some fields changed.

    Parameters:
        record: What to copy. It stays as it is.
        changes: The new values, by field name. They are checked.

    >>> length = sddtools.Character(id="length", type="real", unit="mm")
    >>> sddtools.replace(length, unit="cm").unit
    'cm'
    """
    own = record.__dict__
    given = {name: own[name] for name in record.__pydantic_fields_set__}
    copy: R = record.__pydantic_validator__.validate_python(given | changes)
    return copy


@cache
def defaults_of(kind: type[Record]) -> dict[str, Any]:
    """By field name. A field that must be given has a marker that equals nothing."""
    return {name: field.default for name, field in kind.model_fields.items()}


def stated_fields(record: Record) -> dict[str, Any]:
    """The fields that do not have their defaults, in the model's order."""
    defaults = defaults_of(type(record))
    return {
        name: value
        for name, value in record.__dict__.items()
        if value is not defaults[name] and value != defaults[name]
    }
