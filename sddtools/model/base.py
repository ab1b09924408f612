"""What every type of the model shares: it is checked when made, and never changes."""

from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NoReturn, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict

from .views import brief

K = TypeVar("K")
V = TypeVar("V")
R = TypeVar("R", bound="Record")
_SETTLING = 30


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

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            """What pydantic keeps beside the fields, which `unchecked` saves the time of."""
            if name == "__pydantic_fields_set__":
                return set(stated_fields(self))
            if name in ("__pydantic_extra__", "__pydantic_private__"):
                return None
            return super().__getattr__(name)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Unlike pydantic's own, this checks the changes."""
        return replace(self, **(update or {}))

    def __repr_args__(self) -> Iterator[tuple[str, Any]]:
        return ((name, brief(value)) for name, value in stated_fields(self).items())

    def __str__(self) -> str:
        return repr(self)


def unchecked(kind: type[R]) -> Callable[..., R]:
    """A way to make records in a fifth of the time and memory, for fields known to be right.

    It is for readers, which make cells by the million.
    """
    # Copies of an object's own dict share one table of keys. Python gives the first
    # objects of a class spare room, and less to each that follows.
    holder = type("Defaults", (), {})
    for _ in range(_SETTLING):
        blank = holder()
        for name, default in defaults_of(kind).items():
            setattr(blank, name, default)
    new, copy, set_fields = object.__new__, vars(blank).copy, vars(BaseModel)["__dict__"].__set__

    def make(**fields: Any) -> R:
        record, values = new(kind), copy()
        values.update(fields)
        set_fields(record, values)
        return record

    return make


class Figures(Record):
    """A record whose numbers keep their digits: 2.0 mm says more than 2 mm, and is not equal."""

    NUMBERS: ClassVar[tuple[str, ...]] = ()
    """The fields that hold them."""

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        if type(other) is not type(self) or (own := self.__dict__) != (theirs := other.__dict__):
            return False
        for name in type(self).NUMBERS:
            if own[name] is not None and own[name].compare_total(theirs[name]):
                return False
        return True

    __hash__ = Record.__hash__

    @classmethod
    def __pydantic_init_subclass__(cls, **keywords: Any) -> None:
        types = {name: field.annotation for name, field in cls.model_fields.items()}
        cls.NUMBERS = tuple(name for name in types if types[name] in (Decimal, Decimal | None))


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
    copy: R = type(record).__pydantic_validator__.validate_python(given | changes)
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
