import random
import types
import typing
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sddtools.checks import check, diff
from sddtools.model import (
    Cell,
    Character,
    Condition,
    Dataset,
    Measurement,
    Record,
    Rule,
    State,
    StateValue,
    Status,
    Taxon,
    TextValue,
    Wording,
    replace,
)
from sddtools.model.stored import field_types
from sddtools.remainder.rename import rename

UNIONS = (typing.Union, types.UnionType)
SCALARS = {
    str: ["", "a", "b", "c"],
    bool: [False, True],
    int: [0, 1, 7],
    float: [0.0, 0.5, -2.0, 1e308],
    Decimal: [Decimal(0), Decimal("2.5"), Decimal(-1), Decimal("Infinity")],
    type(None): [None],
}


def choices(kind):
    return typing.get_args(kind) if typing.get_origin(kind) is typing.Literal else SCALARS.get(kind)


def arbitrary(kind, rng, fill):
    """Any value of a type of the model, sound or not. Ids are few, so that they collide."""
    origin, args = typing.get_origin(kind), typing.get_args(kind)
    if choices(kind):
        return rng.choice(choices(kind))
    if origin is typing.Annotated:
        return arbitrary(args[0], rng, fill)
    if origin in UNIONS:
        return arbitrary(rng.choice(args), rng, fill)
    if origin is dict:
        return {rng.choice("abc"): arbitrary(args[1], rng, fill) for _ in range(rng.randrange(4))}
    if origin is tuple and args[-1] is not ...:
        return tuple(arbitrary(arg, rng, fill) for arg in args)
    if origin is tuple:
        return tuple(arbitrary(args[0], rng, fill) for _ in range(rng.randrange(4)))
    return kind(
        **{
            name: arbitrary(field, rng, fill * 0.6)
            for name, field in field_types(kind).items()
            if kind.__pydantic_fields__[name].is_required() or rng.random() < fill
        }
    )


def unequal_pairs(kind, above=()):
    """For every field that a type can reach, two values that differ in that field alone."""
    origin, args = typing.get_origin(kind), typing.get_args(kind)
    if choices(kind):
        yield from [((), *choices(kind)[:2])] if len(choices(kind)) > 1 else []
    elif origin is typing.Annotated:
        yield from unequal_pairs(args[0], above)
    elif origin in UNIONS:
        first, second = (arbitrary(arg, random.Random(0), 0) for arg in args[:2])
        yield (), first, second
        for arg in args:
            yield from unequal_pairs(arg, above)
    elif origin is tuple and args[-1] is not ...:
        yield (), ("a", 0), ("a", 1)
    elif origin in (tuple, dict):
        wrap = (lambda x: (x,)) if origin is tuple else (lambda x: {"a": x})
        member = args[origin is dict]
        yield (), origin(), wrap(arbitrary(member, random.Random(0), 0))
        for path, a, b in unequal_pairs(member, above):
            yield path, wrap(a), wrap(b)
    elif above.count(kind) < 2:
        base = arbitrary(kind, random.Random(0), 0)
        for name, field in field_types(kind).items():
            for path, a, b in unequal_pairs(field, (*above, kind)):
                step = f"{kind.__name__}.{name}"
                yield (step, *path), replace(base, **{name: a}), replace(base, **{name: b})


def model_records(kind=Record):
    for subclass in kind.__subclasses__():
        if subclass.__module__.startswith("sddtools.model."):
            yield from [subclass] * bool(vars(subclass).get("__pydantic_fields__"))
            yield from model_records(subclass)


def test_a_change_in_any_field_is_one_difference():
    reached = set()
    for path, a, b in unequal_pairs(Dataset):
        assert a != b
        assert diff(a, b), path
        assert diff(b, a), path
        assert len(diff(a, b)) == 1, path
        reached.update(path)
    assert reached >= {
        f"{kind.__name__}.{field}"
        for kind in model_records()
        if kind.__module__ != "sddtools.model.diagnostics" and not kind.__name__.startswith("_")
        for field in field_types(kind)
    }


def mutated(value, kind, rng):
    """One small edit at a random depth, which may change nothing."""
    if isinstance(value, Record) and rng.random() < 0.97:
        filled = [name for name in field_types(type(value)) if getattr(value, name)]
        name = rng.choice(filled if filled and rng.random() < 0.8 else [*field_types(type(value))])
        new = mutated(getattr(value, name), field_types(type(value))[name], rng)
        return replace(value, **{name: new})
    args = typing.get_args(kind)
    if value and typing.get_origin(kind) is tuple and args[-1] is ...:
        members, index = list(value), rng.randrange(len(value))
        if rng.random() < 0.7:
            members[index] = mutated(members[index], args[0], rng)
        else:
            members[index : index + 1] = [members[index]] * rng.randrange(3)
            rng.shuffle(members)
        return tuple(members)
    if value and isinstance(value, dict) and rng.random() < 0.8:
        key = rng.choice(list(value))
        return value | {key: mutated(value[key], args[1], rng)}
    return arbitrary(kind, rng, 0.3)


@settings(max_examples=200)
@given(st.integers(0, 2**32))
def test_the_diff_is_empty_if_and_only_if_the_data_sets_are_equal(seed):
    a, twin = (arbitrary(Dataset, random.Random(seed), 0.8) for _ in range(2))
    assert diff(a, twin) == []
    rng = random.Random(seed)
    for _ in range(5):
        b = mutated(twin, Dataset, rng)
        assert (diff(a, b) == []) == (diff(b, a) == []) == (a == b)


@settings(max_examples=200)
@given(st.integers(0, 2**32))
def test_no_data_set_however_unsound_breaks_the_checks(seed):
    dataset = arbitrary(Dataset, random.Random(seed), 1.3)
    assert set(check(dataset, advice=False)) <= set(check(dataset))


def grid(characters=30, taxa=20):
    rng = random.Random(1)
    return Dataset(
        characters=tuple(
            Character(
                id=f"c{c}",
                label=f"part {c}",
                states=tuple(State(id=f"c{c}.{s}", label=f"{s} {c}") for s in ("red", "blue")),
                rules=(
                    Rule(
                        effect="inapplicable",
                        conditions=(Condition(character="c3", states=("c3.red",)),),
                    ),
                )
                * (c > 25),
            )
            for c in range(characters)
        ),
        taxa=tuple(
            Taxon(
                id=f"t{t}",
                label=f"Aus {t}",
                cells={
                    f"c{c}": Cell(values=(StateValue(state=f"c{c}.{rng.choice(['red', 'blue'])}"),))
                    for c in range(characters)
                },
            )
            for t in range(taxa)
        ),
    )


def put(members, index, **changes):
    return (*members[:index], replace(members[index], **changes), *members[index + 1 :])


def with_cell(dataset, cell, character="c1"):
    cells = dataset.taxa[2].cells | {character: cell}
    return replace(dataset, taxa=put(dataset.taxa, 2, cells=cells))


def messages(a, b):
    return [difference.message for difference in diff(a, b)]


def test_a_moved_character_is_one_difference():
    a = grid()
    b = replace(a, characters=(*a.characters[1:], a.characters[0]))
    assert messages(a, b) == ['Character "part 0": number 1 in the first, 30 in the second.']


def new_ids(dataset, change):
    return rename(
        dataset,
        [change(c.id) for c in dataset.characters],
        [[change(s.id) for s in c.states] for c in dataset.characters],
        [change(t.id) for t in dataset.taxa],
    )


def test_a_renamed_character_is_one_difference_though_its_ids_change_too():
    a = grid()
    b = new_ids(a, lambda key: key.replace("c3", "leaf"))
    b = replace(b, characters=put(b.characters, 3, label="leaf"))
    assert messages(a, b) == [
        'Character "part 3", label: "part 3" in the first, "leaf" in the second.'
    ]
    moved = replace(b, characters=(*b.characters[:3], *b.characters[4:], b.characters[3]))
    assert [d.kind for d in diff(a, moved)] == ["moved", "changed"]


def test_other_ids_throughout_do_not_bury_a_changed_cell():
    a = with_cell(grid(), Cell(values=(StateValue(state="c1.red"),)))
    b = with_cell(
        a,
        Cell(
            values=(StateValue(state="c1.red"), StateValue(state="c1.blue", link="and", note="dry"))
        ),
    )
    found = diff(a, new_ids(b, lambda key: f"x{key}"))
    assert [d.field for d in found] == ["characters.id", "taxa.cells", "taxa.id"]
    assert (found[1].taxon, found[1].character) == ("Aus 2", "part 1")
    assert (found[1].a, found[1].b) == ('"red 1"', '"red 1" and "blue 1" <dry>')


def test_a_deleted_character_or_taxon_is_one_difference():
    a = grid()
    taxa = [replace(t, cells={k: c for k, c in t.cells.items() if k != "c0"}) for t in a.taxa]
    b = replace(a, characters=a.characters[1:], taxa=tuple(taxa[1:]))
    assert messages(a, b) == [
        'Character "part 0": only in the first.',
        'Taxon "Aus 0": only in the first.',
    ]
    assert [d.kind for d in diff(b, a)] == ["added", "added"]


def test_measurements_are_shown_as_a_flora_prints_them():
    a = replace(grid(), characters=(Character(id="c1", label="leaf", type="real", unit="mm"),))
    two, three, five = map(Decimal, ("2", "3.0", "5"))
    found = diff(
        with_cell(a, Cell(values=(Measurement(min=two, low=three, high=five),))),
        with_cell(a, Cell(values=(Measurement(mean=three, sd=two, n=five),))),
    )
    assert [(d.a, d.b) for d in found] == [("(2-)3.0-5 mm", "mean 3.0 mm, sd 2 mm, n 5")]


@pytest.mark.parametrize(
    "cell",
    [
        lambda secret: Cell(values=(TextValue(text=secret), Status(code="withheld"))),
        lambda secret: Cell(
            values=(TextValue(text=secret),), others=(Cell(values=(Status(code="withheld"),)),)
        ),
        lambda secret: Cell(values=(TextValue(text=f"seen <note>{secret}</note>"),)),
        lambda secret: Cell(
            values=(StateValue(state="c1.red", note=f"dry <note>{secret}</note>"),)
        ),
        lambda secret: Cell(
            note=(Wording(text="dry"), Wording(text=f"sec <note>{secret}</note>", language="fr"))
        ),
        lambda secret: Cell(xml=(f"<x>{secret}</x>",)),
    ],
)
def test_private_text_in_a_cell_is_compared_but_never_shown(cell):
    found = diff(with_cell(grid(), cell("secret one")), with_cell(grid(), cell("secret two")))
    assert len(found) == 1
    assert "secret" not in repr(found)


def test_an_inner_comment_in_a_label_is_compared_but_never_shown():
    a, b = (
        Dataset(taxa=(Taxon(id="t", label=f"Aus <note>L. <note>secret {n}</note></note>"),))
        for n in (1, 2)
    )
    assert len(diff(a, b)) == 1
    assert "secret" not in repr(diff(a, b))
