"""Any data set that the model can hold, however inconsistent, comes back exactly."""

import json
import random
from decimal import Decimal

import jsonschema
import pytest
import yaml

from docs.yaml_schema import FILE_NAME
from sddtools.formats import delta
from sddtools.formats import yaml as yaml_format
from sddtools.formats.base import ReadOptions, WriteOptions, schema_path
from sddtools.formats.yaml.syntax import fields_of, form_of
from sddtools.model import Cell, Character, Concept, Dataset, Modifier, State, Taxon, replace
from sddtools.model.stored import field_types

# Few, and chosen to collide with each other and with the format's own words.
IDS = ["a", "b", "c", "a.red", "about", "", "id=a", "1", "red", "c12"]
WORDS = [*IDS, "Red", "red or white", "white", "or", "rarely", "rarely red", "unknown", "variable"]
WORDS += ["no", "null", "~", "010", "1.50", "3-4", "<5 mm", "a > b", "<i>red</i>", "note", "values"]
WORDS += ["red <note>dark</note>", " red ", "x: y, #z", "a\nb\n", "红色", "en", "fr", "w" * 1100]
WORDS += ["low", "state", "others", "<<", "2001-02-03", "default", "to white"]
NUMBERS = ["0", "1", "1.0", "1.50", "-3", "-0.0", "1E+3", "1E-9", "12345678901234567890.1234567890"]
NUMBERS += ["1.500", "4", "5", "Infinity", "-Infinity"]


def invent(kind, rng, density, name=""):
    """A random value of a type of the model, so that new fields are covered as they come."""
    form, parts = form_of(kind)
    if form in ("union", "text"):
        return invent(rng.choice([parts[0], *parts]), rng, density, name)
    if form == "record":
        usual = ("id", "label", "values", "states", "conditions", "low", "high")
        chosen = [
            f
            for f in fields_of(kind).values()
            if f.required or rng.random() < (0.8 if f.name in usual else density)
        ]
        return kind(**{f.name: invent(f.type, rng, density * 0.8, f.name) for f in chosen})
    if form == "list":
        count = rng.choice([0, 1, 1, 2, 3])
        return tuple(invent(parts[0], rng, density, name) for _ in range(count))
    if form == "pair":
        return tuple(invent(item, rng, density) for item in parts)
    if form == "mapping":
        return {key: invent(parts[1], rng, density) for key in rng.sample(IDS, 2)}
    if form == "choice":
        return rng.choice(sorted(parts))
    refers = name in ("id", "state", "states", "character", "modifier", "variant_of", "implicit")
    choices = {
        str: IDS if refers else WORDS,
        Decimal: [Decimal(digits) for digits in NUMBERS],
        float: [0.1, -2.0, 1e-30, 1e22, float("inf")],
        int: [0, 10, -1],
        bool: [True, False],
        type(None): [None],
    }
    return rng.choice(choices[kind])


def crowded_matrix(rng):
    """Many cells whose states and modifiers exist, under names that invite a misreading."""

    def terms(cls):
        return tuple(cls(id=identity, label=rng.choice(WORDS)) for identity in IDS[:-1])

    types = ["unordered", "ordered", "real", "text"]
    characters = [Character(id=t, label=t, type=t, states=terms(State)) for t in types]
    taxa = [
        Taxon(id=f"t{i}", label=f"t{i}", cells={t: invent(Cell, rng, 0.12) for t in types})
        for i in range(25)
    ]
    concept = Concept(modifiers=terms(Modifier))
    return Dataset(characters=tuple(characters), taxa=tuple(taxa), concepts=(concept,))


def generated(seed):
    rng = random.Random(seed)
    if seed % 2:
        return (crowded_matrix(rng),)
    fields = field_types(Dataset)
    return tuple(
        replace(
            invent(Dataset, rng, 0.2),
            **{key: invent(fields[key], rng, 0.4) + invent(fields[key], rng, 0.4) for key in keys},
        )
        for keys in [("characters", "taxa")] * rng.choice([0, 1, 1, 1, 2])
    )


def in_full(datasets):
    return repr([dataset.model_dump() for dataset in datasets]).split(", ")


@pytest.fixture(scope="module")
def validator():
    return jsonschema.Draft202012Validator(json.loads(schema_path(FILE_NAME).read_text()))


@pytest.mark.parametrize("batch", range(4))
def test_generated_data_come_back_with_their_digits(batch, tmp_path):
    path = tmp_path / "data.yaml"
    for seed in range(batch * 60, batch * 60 + 60):
        datasets = generated(seed)
        path.write_bytes(yaml_format.write(datasets, WriteOptions()).content)
        reading = yaml_format.read(path, ReadOptions(open_base=None))
        assert [str(d) for d in reading.diagnostics] == [], seed
        assert in_full(reading.datasets) == in_full(datasets), seed


def test_what_we_write_passes_the_schema_as_another_parser_reads_it(validator):
    for seed in [1, 3, *range(0, 60, 2)]:
        text = yaml_format.write(generated(seed), WriteOptions()).content
        validator.validate(yaml.load(text, yaml.CSafeLoader))


@pytest.mark.parametrize("name", ["grasses", "ponerini"])
def test_real_data_pass_the_schema_in_short_forms(name, shared, validator):
    reading = delta.read(shared / "data/delta" / name, ReadOptions(open_base=None))
    text = yaml_format.write(reading.datasets, WriteOptions()).content
    validator.validate(yaml.load(text, yaml.CSafeLoader))
    assert b"link:" not in text
    assert b"id=" not in text


def test_the_schema_is_sound(validator):
    validator.check_schema(validator.schema)


@pytest.mark.parametrize(
    "text",
    [
        "title: no version",
        "sddtools: 2",
        "{sddtools: 1, titel: x}",
        "{sddtools: 1, characters: [a]}",
        "{sddtools: 1, characters: {a: {type: reel}}}",
        "{sddtools: 1, characters: {a: {error: big}}}",
        "{sddtools: 1, characters: {a: {new_states: [x]}}}",
        "{sddtools: 1, characters: {a: {label: {not a language: x}}}}",
        "{sddtools: 1, taxa: {T: {a: {range: 3-4, meen: 3}}}}",
        "{sddtools: 1, taxa: {T: {a: {status: lost}}}}",
        "{sddtools: 1, taxa: {T: {a: {distribution: {family: normal, mean: 1}}}}}",
        "{sddtools: 1, taxa: {T: {about: {colour: red}}}}",
        "{sddtools: 1, new_taxa: {T: {}}}",
        "{sddtools: 1, extends: x, characters: {a: {id: b}}}",
        "{sddtools: 1, extends: x, remainder: {}}",
    ],
)
def test_the_schema_refuses(text, validator):
    assert not validator.is_valid(yaml.safe_load(text))


def test_the_schema_allows_the_extras_of_delta(validator):
    weighed = Character(
        id="w", label="weight", type="real", media=[{"source": "a.ogg", "type": "Sound"}]
    )
    files = delta.write([Dataset(characters=(weighed,))], WriteOptions()).content
    extras = yaml.safe_load(files["extras.yaml"])
    assert extras["remainder"]["dataset"]["parts"]["characters"][0]["name"] == "weight"
    validator.validate(extras)
