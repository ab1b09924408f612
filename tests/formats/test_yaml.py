"""YAML as people write it: short forms, mistakes and overlays."""

import json
import re
from decimal import Decimal as D

import jsonschema
import pytest
import yaml

from docs.yaml_schema import FILE_NAME
from sddtools.formats import yaml as yaml_format
from sddtools.formats.base import ReadOptions, WriteOptions, schema_path
from sddtools.model import (
    Cell,
    Condition,
    DataError,
    Measurement,
    ModifierUse,
    Rule,
    StateValue,
    Status,
    TextValue,
    Wording,
    replace,
)
from sddtools.model.distributions import Normal
from tests.conftest import ROOT

EXAMPLES = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/yaml.md").read_text("utf-8"), re.DOTALL)
HEAD = """\
sddtools: 1
concepts: [{modifiers: [{label: rarely}, {label: very}]}]
characters:
  c: {states: [red, white, blue to grey, variable, no, null, 2001-02-03, 4, low]}
  x: {unit: mm}
  t: {type: text}
taxa:
  Aus bus:
"""
RED, WHITE = StateValue(state="c.red"), StateValue(state="c.white")


def read_path(path):
    return yaml_format.read(path, ReadOptions(open_base=read_path))


@pytest.fixture
def read(tmp_path):
    (tmp_path / "sedges.yaml").write_text(EXAMPLES[0], "utf-8")

    def read(text, name="data.yaml"):
        (tmp_path / name).write_text(text, "utf-8")
        return read_path(tmp_path / name)

    return read


def clean(reading):
    assert [str(d) for d in reading.diagnostics] == []
    return reading.datasets[0]


def written(*datasets):
    return yaml_format.write(datasets, WriteOptions()).content.decode()


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_examples_in_the_docs_load_and_pass_the_schema(example, read):
    reading = read(example)
    assert clean(reading).taxa
    assert read(written(*reading.datasets)).datasets == reading.datasets
    schema = json.loads(schema_path(FILE_NAME).read_text())
    jsonschema.Draft202012Validator(schema).validate(yaml.safe_load(example))


def test_states_moments_and_ranges_in_their_short_forms(read):
    text = """
        sddtools: 1
        characters: {fimbriae: {states: [no, yes]}, leaf_width: {unit: mm}, branches: {}}
        taxa:
          Aus bus: {fimbriae: no, leaf_width: {mean: 7.17, sd: 1.53, n: 19}}
          Aus cus: {branches: {range: 90-100(-200), n: 12}}
    """
    first, second = clean(read(text)).taxa
    assert first.cells["fimbriae"] == Cell(values=(StateValue(state="fimbriae.no"),))
    assert first.cells["leaf_width"].values == (Measurement(mean=D("7.17"), sd=D("1.53"), n=19),)
    assert second.cells["branches"].values == (Measurement(low=90, high=100, max=200, n=12),)


def test_defaults_and_rules(read):
    dataset = clean(read(EXAMPLES[0]))
    height, _, _, beak, length, _ = dataset.characters
    assert (height.label, height.type, beak.type) == ("culm height", "real", "unordered")
    assert length.rules == (
        Rule(effect="applicable", conditions=(Condition(character="beak", states=("beak.yes",)),)),
    )
    assert [taxon.id for taxon in dataset.taxa] == ["carex_prima", "carex_secunda"]


# The writer gives these back as they stand.
WRITTEN = [
    ("c: red", Cell(values=(RED,))),
    ("c: [red, white]", Cell(values=(RED, WHITE))),
    ("c: red and white", Cell(values=(RED, StateValue(state="c.white", link="and")))),
    ("c: red to blue to grey", Cell(values=(RED, StateValue(state="c.blue_to_grey", link="to")))),
    ("c: red <in <i>Aus</i>>", Cell(values=(StateValue(state="c.red", note="in <i>Aus</i>"),))),
    ("c: <in Asia> red", Cell(values=(RED,), note="in Asia")),
    ("c: <not seen>", Cell(values=(), note="not seen")),
    ("c: {values: [red, white], note: in Asia}", Cell(values=(RED, WHITE), note="in Asia")),
    (
        "c: very rarely red",
        Cell(
            values=(
                StateValue(
                    state="c.red",
                    modifiers=(ModifierUse(modifier="very"), ModifierUse(modifier="rarely")),
                ),
            )
        ),
    ),
    (
        "c: {red: 0.90, low: 0.5}",
        Cell(
            values=(
                StateValue(state="c.red", frequency=D("0.90")),
                StateValue(state="c.low", frequency=D("0.5")),
            )
        ),
    ),
    ("c: {state: variable}", Cell(values=(StateValue(state="c.variable"),))),
    ("c: {status: variable}", Cell(values=(Status(code="variable"),))),
    ("c: [red, inapplicable]", Cell(values=(RED, Status(code="inapplicable")))),
    ("c: id=gone", Cell(values=(StateValue(state="gone"),))),
    ("c: []", Cell()),
    ("x: 1.50", Cell(values=(Measurement(centre=D("1.50")),))),
    (
        "x: {note: dry, low: 6, high: 3}",
        Cell(values=(Measurement(low=D(6), high=D(3), note="dry"),)),
    ),
    ("x: {range: 3-6, n: 12}", Cell(values=(Measurement(low=D(3), high=D(6), n=D(12)),))),
    ("x: unknown", Cell(values=(Status(code="unknown"),))),
    (
        "x: {distribution: {family: normal, mean: 1.0, sd: 2.0}}",
        Cell(values=(Measurement(distribution=Normal(mean=1.0, sd=2.0)),)),
    ),
    ("t: red or <b>white</b>", Cell(values=(TextValue(text="red or <b>white</b>"),))),
    ("t: {text: unknown}", Cell(values=(TextValue(text="unknown"),))),
    (
        "t: {text: {en: a, fr: b}}",
        Cell(
            values=(
                TextValue(
                    text=(Wording(text="a", language="en"), Wording(text="b", language="fr"))
                ),
            )
        ),
    ),
]
ALSO_READ = [
    ("c: Red or white", Cell(values=(RED, WHITE))),
    ("c: no", Cell(values=(StateValue(state="c.no"),))),
    ("c: null", Cell(values=(StateValue(state="c.null"),))),
    ("c: 2001-02-03", Cell(values=(StateValue(state="c.2001_02_03"),))),
    ("c: 4", Cell(values=(StateValue(state="c.4"),))),
    ("c: {red: 95%}", Cell(values=(StateValue(state="c.red", frequency=D("0.95")),))),
    ("c:", Cell()),
    ("x: 010", Cell(values=(Measurement(centre=D(10)),))),
    (
        "x: 3 to 6 or unknown",
        Cell(values=(Measurement(low=D(3), high=D(6)), Status(code="unknown"))),
    ),
]


@pytest.mark.parametrize(("line", "cell"), WRITTEN + ALSO_READ, ids=lambda x: str(x)[:30])
def test_cells(line, cell, read):
    dataset = clean(read(f"{HEAD}    {line}\n"))
    assert repr(dataset.taxa[0].cells[line[0]]) == repr(cell)
    with_cell = replace(dataset, taxa=(replace(dataset.taxa[0], cells={line[0]: cell}),))
    assert (f"    {line}\n" in written(with_cell)) == ((line, cell) in WRITTEN)


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("c: whte", "yaml-unknown-name", 'Did you mean "white"'),
        ("c: [red, whte]", "yaml-unknown-name", 'Did you mean "white"'),
        ("c: red or whte", "yaml-unknown-name", '"whte"'),
        ("c: 2", "yaml-unknown-name", 'no state "2"'),
        ("c: variable", "yaml-ambiguous", "{state: variable}"),
        ("c: {red, white}", "yaml-bad-value", "no frequency"),
        ("c: red <a> white", "yaml-bad-value", '"or"'),
        ("x: 1,250", "yaml-bad-range", "1250"),
        ("x: 6-3", "yaml-bad-range", "descend"),
        ("x: 6 to 3", "yaml-bad-range", "descend"),
        ("x: 3-5 g", "yaml-bad-range", "mass"),
        ("x: 3 x 5", "yaml-bad-range", "dimensions"),
        ("x: 3 or rarely 5 cm", "yaml-bad-range", "its unit"),
        ("x: {range: 3 cm, unit_prefix: micro}", "yaml-bad-value", "unit_prefix"),
        ("x: [3,5-4]", "yaml-ambiguous", "decimal comma"),
        ("x: {mean: 7,17}", "yaml-unknown-key", "point"),
        ("x: {meen: 7}", "yaml-unknown-key", 'Did you mean "mean"'),
        ("x: {mean: nan}", "yaml-bad-value", "a number"),
        ("x: {range: 3-6, low: 4}", "yaml-bad-value", "different"),
        ("x: {distribution: {family: normal, mean: 1}}", "yaml-bad-value", '"sd" is missing'),
        ("t: {text: {Habitat: wet}}", "yaml-bad-value", "language code"),
    ],
)
def test_a_bad_cell_is_named_and_left_out_whole(line, code, words, read):
    reading = read(f"{HEAD}    {line}\n  Aus cus:\n    c: red\n")
    found = reading.diagnostics[0]
    assert (found.code, found.line, found.taxon, found.character) == (code, 9, "Aus bus", line[0])
    assert words in found.message
    assert [taxon.cells for taxon in reading.datasets[0].taxa] == [{}, {"c": Cell(values=(RED,))}]


def test_one_run_reports_every_error(read):
    reading = read(
        "sddtools: 1\ntitel: x\ncharacters:\n  a: {type: reel}\n  b: {only_if: {z: y}}\n"
        "taxa:\n  T:\n    a: big\n    a: 2\n    2: 1\n  U:\n    a: big\n    b: 1\n    B: 2\n"
        "  V: 3\n"
    )
    assert [(d.line, d.code.removeprefix("yaml-")) for d in reading.diagnostics] == [
        (2, "unknown-key"),
        (4, "bad-value"),
        (5, "unknown-name"),
        (8, "bad-range"),
        (9, "repeated-key"),
        (10, "unknown-name"),
        (12, "bad-range"),
        (14, "repeated-key"),
        (15, "bad-value"),
    ]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "yaml-version"),
        ("title: x", "yaml-version"),
        ("sddtools: 2", "yaml-version"),
        ("sddtools: 1\nextends: absent.yaml", "yaml-base-unreadable"),
        ("sddtools: 1\nextends: sedges.yaml\ndataset: 2", "yaml-unknown-name"),
    ],
)
def test_refusals(text, code, read):
    with pytest.raises(DataError) as raised:
        read(text)
    assert [d.code for d in raised.value.diagnostics] == [code]


def test_equal_cells_are_shared_unless_their_digits_differ(read):
    taxa = clean(read(f"{HEAD}    x: [2, 3]\n  B: {{x: [2, 3]}}\n  C: {{x: [2.0, 3]}}\n")).taxa
    assert taxa[0].cells["x"] is taxa[1].cells["x"] is not taxa[2].cells["x"]


def test_an_overlay_adds_and_keeps(read):
    reading = read(EXAMPLES[-1])
    dataset = clean(reading)
    assert dataset.characters[0].reliability == 8
    assert dataset.characters[0].unit == "cm"
    assert [s.label for s in dataset.characters[2].states][1::3] == ["straw-coloured", "purple"]
    assert dataset.taxa[0].cells["culm_height"].values == (
        Measurement(min=10, low=15, high=40, max=55, mean=D("27.5"), sd=D("8.1"), n=40),
    )
    assert dataset.taxa[2].cells == {
        "glume_colour": Cell(values=(StateValue(state="glume_colour.purple"),))
    }
    places = [(0, 0), (0, 1), (1, None), (1, 6), (2, 0), (None, 6), (None, 1)]
    assert [str(reading.locators[0](*at)).rpartition("/")[2] for at in places] == [
        "data.yaml:12",
        "sedges.yaml:13",
        "sedges.yaml:17",
        "sedges.yaml:17",
        "data.yaml:15",
        "data.yaml:9",
        "sedges.yaml:5",
    ]


def test_statistics_keep_notes_and_reach_an_inherited_range(read):
    read(f"{HEAD}    x: <Asia> 3-6 <dry> \n  B: {{about: {{variant_of: Aus bus}}}}\n", "base.yaml")
    overlay = "sddtools: 1\nextends: base.yaml\ntaxa: {1: {x: {n: 9}}, B: {x: {sd: 1}}}"
    assert [taxon.cells["x"] for taxon in clean(read(overlay)).taxa] == [
        Cell(values=(Measurement(low=3, high=6, note="dry", n=9),), note="Asia"),
        Cell(values=(Measurement(low=3, high=6, note="dry", sd=1),), note="Asia"),
    ]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("taxa: {Carex prma: {beak: no}}", 'Did you mean "Carex prima"'),
        ("characters: {culm_hieght: {unit: m}}", 'Did you mean "culm height"'),
        ("new_taxa: {Carex secunda: {beak: no}}", "there already"),
        ("new_characters: {beak: {}}", "there already"),
        ("new_characters: {spikes_per_culm: {}}", "there already"),
        ("characters: {beak: {states: [a, b]}}", "new_states"),
        ("characters: {beak: {id: b}}", "cannot change an id"),
        ("taxa: {2: {culm_height: {mean: 9}}}", "2 ranges"),
        ("taxa: {1: {culm_height: {mean: 9, unit_prefix: milli}}}", "unit prefix"),
        ("taxa: {1: {}, Carex prima: {}}", "same taxon"),
    ],
)
def test_a_mistaken_overlay_changes_nothing(body, words, read):
    reading = read(f"sddtools: 1\nextends: sedges.yaml\n{body}\n")
    (found,) = reading.diagnostics
    assert (found.line, found.severity) == (3, "error")
    assert words in found.message
    assert reading.datasets == read(EXAMPLES[0]).datasets


def test_an_overlay_picks_among_several_data_sets(read):
    read(EXAMPLES[2], "both.yaml")
    assert clean(read("sddtools: 1\nextends: both.yaml\ndataset: larvae")).label == "Larvae"
    with pytest.raises(DataError, match="2 data sets"):
        read("sddtools: 1\nextends: both.yaml")


def test_the_extras_of_delta_give_the_folder_as_it_reads(tmp_path):
    (tmp_path / "extras.yaml").write_text("sddtools: 1\nextends: .\nremainder: {a: 1}\n")
    options = ReadOptions(open_base=lambda path: ("reading of", path))
    assert yaml_format.read(tmp_path / "extras.yaml", options) == ("reading of", tmp_path)


def values_of(reading, character="x"):
    return [v for taxon in clean(reading).taxa for v in taxon.cells[character].values]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1.2-3 cm", [Measurement(low=D(12), high=D(30))]),
        ("to 5 m", [Measurement(high=D(5000), open_low=True)]),
        ("<3", [Measurement(high=D(3), open_low=True)]),
        ("3 or to 5", [Measurement(centre=D(3)), Measurement(high=D(5), open_low=True)]),
        ("23.4 ± 1.7", [Measurement(mean=D("23.4"), sd=D("1.7"))]),
        ("2 or 8 cm", [Measurement(centre=D(20)), Measurement(centre=D(80))]),
        ("30+ <dry>", [Measurement(low=D(30), open_high=True, note="dry")]),
        ("2 cm in fruit <dry>", [Measurement(centre=D(20), note="in fruit; dry")]),
        ("{low: -.inf, max: .inf}", [Measurement(low=D("-Inf"), max=D("Inf"))]),
    ],
)
def test_free_notation_is_read_and_survives_writing(read, text, expected):
    reading = read(f"{HEAD}    x: {text}\n")
    assert values_of(reading) == expected
    assert values_of(read(written(*reading.datasets))) == expected


@pytest.mark.parametrize(
    ("text", "other", "expected"),
    [
        ("1,200", "2,5", "1.2"),
        ("1,200", "2.5", "1200"),
        ("1.200", "2,5", "1200"),
        ("1.200", "2 <not 2,5>", "1.2"),
        ("1.200 mm", "2.5", "1.2"),
        ("1.200 mm", "2", None),
        ("3,5", "2.5", None),
    ],
)
def test_other_cells_settle_the_decimal_mark(read, text, other, expected):
    reading = read(f"{HEAD}    x: {text}\n    t: 1,5 and 2.5\n  Aus cus:\n    x: {other}\n")
    if expected:
        assert values_of(reading)[0].centre == D(expected)
    else:
        assert [d.code for d in reading.diagnostics] == ["yaml-bad-range"]


def test_a_comma_between_counts_is_no_decimal_mark(read):
    reading = read("sddtools: 1\ncharacters: {n: {type: integer}}\ntaxa:\n  T:\n    n: 3,5\n")
    assert "two counts" in reading.diagnostics[0].message
