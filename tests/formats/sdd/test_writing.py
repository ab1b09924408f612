"""Writing SDD for data that came from elsewhere."""

from decimal import Decimal as D

import pytest
from lxml import etree

import sddtools
from sddtools.matrix import Matrix
from sddtools.model import (
    Cell,
    Character,
    Condition,
    Dataset,
    Estimate,
    KeyState,
    Lead,
    Measurement,
    Media,
    Rule,
    Scope,
    State,
    StateValue,
    Status,
    StoredKey,
    Taxon,
    TextValue,
    Wording,
    replace,
)
from sddtools.model.distributions import Normal
from tests.formats.sdd.documents import (
    codes,
    native,
)

SIZE = Character(
    id="size",
    label="size",
    type="ordered",
    states=tuple(State(id=f"s{n}", label=f"size {n}") for n in range(1, 5)),
    heading="Whole plant",
    reliability=D(7),
    media=(Media(source="size.png"),),
)
LENGTH = Character(
    id="length",
    label="length",
    type="real",
    subheading="Leaves",
    key_states=(KeyState(high=D(2)), KeyState(low=D(2))),
    rules=(Rule(effect="inapplicable", conditions=(Condition(character="size", states=("s1",)),)),),
)
RANGE = Cell(values=(Measurement(low=D(1), high=D("5.0")),))
PLANTS = Dataset(
    characters=(SIZE, LENGTH),
    taxa=(
        Taxon(
            id="aus",
            label="<i>Aus</i> <note>L.</note>",
            cells={
                "size": Cell(values=(StateValue(state="s2"), StateValue(state="s4", link="to"))),
                "length": RANGE,
            },
        ),
        Taxon(
            id="bus",
            label="Bus",
            cells={"size": Cell(values=(StateValue(state="s1", frequency=D("0.25")),))},
        ),
    ),
    keys=(StoredKey(label="Key", leads=(Lead(id="l", statement="small", taxa=("bus",)),)),),
)


def with_cells(**cells):
    return replace(PLANTS, taxa=(replace(PLANTS.taxa[0], cells=cells), PLANTS.taxa[1]))


def test_what_is_generated_folds_back_without_a_remainder(written):
    content = written(PLANTS)
    assert "urn:sddtools" not in content
    for seen in ('<State ref="s3"/>', "Rating4of5", "<Detail>L.<", "Leaves", 'upper="0.25"', "5.0"):
        assert seen in content


def test_edits_to_what_is_generated_come_back(read, written):
    content = written(PLANTS).replace("Leaves", "Fronds").replace(">L.<", ">Sm.<")
    content = content.replace("<Label>Bus", "<Label>Cus", 1).replace("Rating4of5", "Rating1of5")
    (edited,) = read(content.replace("<Label>size.png", "<Label>Sizes")).datasets
    assert edited.characters[1].subheading == "Fronds"
    assert edited.characters[0].reliability == 1
    assert edited.characters[0].media == (Media(label="Sizes", source="size.png"),)
    assert edited.taxa[0].label == "<i>Aus</i> <note>Sm.</note>"
    assert [name.label for name in edited.names] == ["Cus"]
    assert edited.taxa[1].scope == Scope(names=(edited.names[0].id,))


def test_a_cell_added_by_hand_leaves_the_reliability_alone(read, written):
    exact = replace(PLANTS, characters=(replace(SIZE, reliability=D(8)), LENGTH))
    added = '<CodedDescription id="new"><Representation><Label>Dus</Label></Representation>'
    added += '<SummaryData><Categorical ref="size"/></SummaryData></CodedDescription>'
    reading = read(written(exact).replace("</CodedDescriptions>", f"{added}</CodedDescriptions>"))
    assert reading.diagnostics == []
    assert replace(reading.datasets[0], taxa=reading.datasets[0].taxa[:2]) == exact


@pytest.mark.parametrize(
    "links", [("and", "to"), ("to", "and"), ("to", "to"), ("or", "to"), ("with", "or")]
)
def test_other_programs_see_every_state_of_a_mixture(written, links):
    values = (
        StateValue(state="s3"),
        StateValue(state="s1", link=links[0]),
        StateValue(state="s4", link=links[1]),
    )
    dataset = with_cells(size=Cell(values=values))
    row = etree.fromstring(written(dataset).encode()).find(".//{*}SummaryData")
    seen = {int(state.get("ref")[1]) - 1 for state in row.iter("{*}State")}
    assert sum(1 << state for state in seen) == Matrix(dataset).cell(0, 0).states


def test_an_estimate_is_native_only_on_request(written):
    estimate = Estimate(mean=3.25, sd=1.0, method="wan", distribution=Normal(mean=3.25, sd=1.0))
    dataset = with_cells(length=replace(RANGE, estimate=estimate))
    assert "3.25" not in native(written(dataset))
    assert 'type="Mean" value="3.25"' in native(written(dataset, native_moments=True))


def test_awkward_data_still_make_valid_sdd(written):
    text = Character(id="1 %41\x01", label="", type="text", xml=("<broken", "<States/>"))
    label = (Wording(text="a\x02\uffff", language="not a language", role="Odd"),)
    cells = {
        text.id: Cell(values=(TextValue(text="x" * 70000), Status(code="unknown"))),
        "nowhere": RANGE,
    }
    media = (Media(source="c:\\a b[1]%.png", type="Photo"), Media(id="size"))
    taxon = Taxon(id="size", label=label, cells=cells, media=media, scope=Scope(names=("gone",)))
    empty = Character(id="ǅ", label="stateless", attributes={"a b": "c", "uri": "%"})
    written(Dataset(language="?", characters=(SIZE, text, empty), taxa=(taxon,)))


@pytest.mark.parametrize(
    ("old", "new"), [('version="2"', 'version="9"'), ('version="2"', ""), ('">"', '">{')]
)
def test_a_damaged_remainder_is_an_error(read, written, old, new):
    content = written(replace(PLANTS, characters=(SIZE, replace(LENGTH, error=D(1)))))
    assert old in content
    assert codes(read(content.replace(old, new))) == ["remainder-damaged"]


def test_pictures_whose_long_addresses_differ_at_the_end_stay_two(tmp_path):
    stem = "https://example.org/" + "a" * 80
    pictures = tuple(sddtools.Media(source=f"{stem}/{n}.jpg") for n in (1, 2))
    sddtools.write(sddtools.Dataset(label="Two", media=pictures), tmp_path / "two.xml")
    assert (tmp_path / "two.xml").read_text().count(f'<Source href="{stem}') == 2
