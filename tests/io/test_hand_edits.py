"""An edit to our SDD or DELTA is what comes back; the remainder follows or is reported."""

import copy
import re
from decimal import Decimal as D

import pytest
from lxml import etree

import sddtools
from sddtools.model import (
    Cell,
    Character,
    Dataset,
    Estimate,
    Measurement,
    State,
    StateValue,
    Taxon,
    TextValue,
    Wording,
    replace,
)
from sddtools.model.distributions import Normal
from tests.trips import assert_same, write


def french(english, word):
    return (Wording(text=english), Wording(text=word, language="fr"))


def length(low, high):
    """With an estimate, which neither format can hold natively."""
    mean = (low + high) / 2
    estimate = Estimate(mean=mean, sd=1.0, method="wan", distribution=Normal(mean=mean, sd=1.0))
    return Cell(values=(Measurement(low=D(low), high=D(high), credibility=0.9),), estimate=estimate)


def taxon(key, name, colour, low, high, **more):
    cells = {"colour": Cell(values=colour), "length": length(low, high), **more}
    return Taxon(id=key, label=name, cells=cells, abundance=D(low), attributes={"uri": f"x:{key}"})


RED, BLUE, GREEN = (StateValue(state=state) for state in ("red", "blue", "green"))
MOSTLY_RED = (replace(RED, frequency=D("0.9")), replace(BLUE, frequency=D("0.1")))
HAIRY = Cell(values=(StateValue(state="present"),))
BASE = Dataset(
    label="Four beetles",
    language="en",
    characters=(
        Character(
            id="colour",
            label=french("colour", "couleur"),
            states=(
                State(id="red", label=french("red", "rouge")),
                State(id="blue", label="blue <note>or violet <note>ask Kew</note></note>"),
                State(id="green", label=french("green", "vert")),
            ),
        ),
        Character(id="length", label=french("length", "longueur"), type="real", unit="mm"),
        Character(
            id="hairs",
            label=french("hairs", "poils"),
            states=(State(id="present", label="present"), State(id="absent", label="absent")),
            implicit="absent",
        ),
        Character(id="remarks", label=french("remarks", "remarques"), type="text"),
    ),
    taxa=(
        taxon("a", "Aus", MOSTLY_RED, 1, 5),
        taxon(
            "b", "Bus", (GREEN,), 2, 6, hairs=HAIRY, remarks=Cell(values=(TextValue(text="rare"),))
        ),
        taxon("c1", "Cus", (RED,), 3, 7),
        taxon("c2", "Cus", (BLUE,), 4, 8),
    ),
)


class DeltaEditor:
    """Edits the text files as someone would in an editor, renumbering as they go."""

    def __init__(self, path):
        self.path = path

    def _edit(self, file, change):
        before = (self.path / file).read_text("cp1252")
        (self.path / file).write_text(change(before), "cp1252")

    def _sub(self, file, pattern, new):
        self._edit(file, lambda text: re.sub(pattern, new, text))

    def _sections(self, file, change):
        def edited(text):
            head, *sections = re.split("(?m)^#", text)
            return "\n#".join([head, *change(sections)])

        self._edit(file, edited)

    def _in_item(self, number, pattern, new):
        self._sections(
            "items",
            lambda items: [
                re.sub(pattern, new, x) if i == number else x for i, x in enumerate(items)
            ],
        )

    def set_colour(self, taxon, number, state):
        self._in_item(taxon, r"(?<!\S)1,(?:[^\s<]|<[^>]*>)+", f"1,{number}")

    def set_upper_length(self, taxon, old, new):
        self._in_item(taxon, rf"(?<=\s2,\d-){old}", str(new))

    def make_hairy(self, taxon):
        self._in_item(taxon, r"\Z", " 3,1\n")

    def rename_taxon(self, taxon, old, new):
        self._in_item(taxon, old, new)

    def rename_character(self, old, new):
        self._sub("chars", old, new)

    def order_taxa(self, order):
        self._sections("items", lambda items: [items[i] for i in order])
        self._sub("specs", "(?<=NUMBER OF ITEMS )4", str(len(order)))
        abundances = " ".join(f"{new},{old + 1}" for new, old in enumerate(order, 1))
        for file in self.path.iterdir():
            self._sub(file.name, r"(?<=\*ITEM ABUNDANCES )[^*]*", abundances + "\n\n")

    def order_characters(self, order):
        """None stands for a new character."""
        new = {str(old + 1): str(n) for n, old in enumerate(order, 1) if old is not None}
        self._sections(
            "chars",
            lambda listed: [
                f"{n}. eyes/ 1. large/ 2. small/" if old is None else f"{n}{listed[old][1:]}"
                for n, old in enumerate(order, 1)
            ],
        )
        for file in ("specs", "items"):
            entry = r"(?<!\S)(\d)((?:,|<)(?:[^\s<>]|[^<>\s]*>|<[^>]*>)*)"
            self._sub(file, entry, lambda m: new[m[1]] + m[2] if m[1] in new else "")
        self._sub("specs", "(?<=NUMBER OF CHARACTERS )4", str(len(order)))
        self._sub("specs", "(?<=NUMBER OF STATES )3", "3" if 0 in order else "2")

    def swap_first_colours(self):
        self._sub("chars", r"1\. (red/)(\s+)2\. (blue[^/]*/)", r"1. \3\g<2>2. \1")
        swapped = {"1": "2", "2": "1"}
        self._sub("items", r"(?:(?<=\s1,)|(?<=/))[12]", lambda m: swapped[m[0]])


class SddEditor:
    def __init__(self, path):
        self.path = path
        self.tree = etree.parse(path)

    def _find(self, path):
        return self.tree.find(".//" + re.sub(r"(^|/)(?=[A-Z])", r"\1{*}", path))

    def _cell(self, taxon, character):
        return self._find("CodedDescriptions")[taxon].find(
            f"{{*}}SummaryData/*[@ref='{character}']"
        )

    def set_colour(self, taxon, number, state):
        first, *rest = self._cell(taxon, "colour").findall("{*}State")
        for other in rest:
            other.getparent().remove(other)
        first.clear()
        first.set("ref", state)

    def set_upper_length(self, taxon, old, new):
        self._cell(taxon, "length").find(f"{{*}}Measure[@value='{old}']").set("value", str(new))

    def make_hairy(self, taxon):
        self._cell(taxon, "hairs").find("{*}State").set("ref", "present")

    def rename_taxon(self, taxon, old, new):
        self.rename_character(old, new)

    def rename_character(self, old, new):
        for label in self.tree.iterfind(".//{*}Label"):
            label.text = new if label.text == old else label.text

    def order_taxa(self, order):
        taxa = self._find("CodedDescriptions")
        taxa[:] = [taxa[i] for i in order]

    def order_characters(self, order):
        characters = self._find("Characters")
        for gone in (c for i, c in enumerate(characters) if i not in order):
            for use in self.tree.findall(f".//*[@ref='{gone.get('id')}']"):
                use = use.getparent() if use.tag.endswith("}Character") else use
                use.getparent().remove(use)
        eyes = etree.fromstring(
            f'<CategoricalCharacter xmlns="{etree.QName(characters).namespace}" id="eyes">'
            "<Representation><Label>eyes</Label></Representation><States>"
            + "".join(
                f'<StateDefinition id="eyes.{size}"><Representation><Label>{size}</Label>'
                "</Representation></StateDefinition>"
                for size in ("large", "small")
            )
            + "</States></CategoricalCharacter>"
        )
        characters[:] = [eyes if i is None else copy.deepcopy(characters[i]) for i in order]

    def swap_first_colours(self):
        states = self._find("States")
        states.insert(0, states[1])


@pytest.fixture(params=["delta", "sdd"])
def editor(request, tmp_path):
    path = write(BASE, request.param, tmp_path)
    return DeltaEditor(path) if request.param == "delta" else SddEditor(path)


def assert_reads_as(editor, expected, reported=()):
    """`reported` are the names that the remainder's warnings must mention, and no others."""
    if isinstance(editor, SddEditor):
        editor.tree.write(editor.path, encoding="utf-8")
    reading = sddtools.load(editor.path)
    assert_same((expected,), reading.datasets)
    messages = [d.message for d in reading.diagnostics]
    assert all(any(name in message for message in messages) for name in reported), messages
    assert all(any(name in message for name in reported) for message in messages), messages


def put(members, index, **changes):
    return (*members[:index], replace(members[index], **changes), *members[index + 1 :])


def scored(index, base=BASE, **cells):
    return replace(base, taxa=put(base.taxa, index, cells=base.taxa[index].cells | cells))


def in_order(field, order):
    return replace(BASE, **{field: tuple(getattr(BASE, field)[i] for i in order)})


def only_delta(editor, *names):
    """SDD says the thing natively, so nothing is left over."""
    return names if isinstance(editor, DeltaEditor) else ()


def test_no_edit(editor):
    assert_reads_as(editor, BASE)


def test_a_state(editor):
    editor.set_colour(1, 1, "red")
    assert_reads_as(editor, scored(1, colour=Cell(values=(RED,))))


def test_a_state_takes_on_no_old_frequency(editor):
    editor.set_colour(0, 3, "green")
    assert_reads_as(editor, scored(0, colour=Cell(values=(GREEN,))), only_delta(editor, "Aus"))


def test_a_measurement_takes_on_no_old_estimate(editor):
    editor.set_upper_length(1, 6, 60)
    expected = scored(1, length=Cell(values=(Measurement(low=D(2), high=D(60)),)))
    assert_reads_as(editor, expected, ["Bus"])


def test_an_implicit_cell(editor):
    editor.make_hairy(0)
    assert_reads_as(editor, scored(0, hairs=HAIRY))


@pytest.mark.parametrize("order", [(1, 0, 2, 3), (3, 2, 1, 0), (1, 2, 3, 0)])
def test_the_position_of_a_character(editor, order):
    editor.order_characters(order)
    assert_reads_as(editor, in_order("characters", order))


def test_the_position_of_a_state(editor):
    editor.swap_first_colours()
    red, blue, green = BASE.characters[0].states
    characters = put(BASE.characters, 0, states=(blue, red, green))
    assert_reads_as(editor, replace(BASE, characters=characters))


@pytest.mark.parametrize("order", [(1, 0, 2, 3), (0, 1, 3, 2), (3, 2, 1, 0)])
def test_the_position_of_a_taxon_even_among_namesakes(editor, order):
    editor.order_taxa(order)
    assert_reads_as(editor, in_order("taxa", order))


def test_the_name_of_a_taxon(editor):
    editor.rename_taxon(1, "Bus", "Dus")
    assert_reads_as(editor, replace(BASE, taxa=put(BASE.taxa, 1, label="Dus")))


def test_a_deleted_namesake_leaves_nothing_to_the_other(editor):
    editor.order_taxa((0, 1, 3))
    assert_reads_as(editor, in_order("taxa", (0, 1, 3)), ["Cus"])


def test_a_measurement_of_a_namesake(editor):
    editor.set_upper_length(2, 7, 8)
    expected = scored(2, length=Cell(values=(Measurement(low=D(3), high=D(8)),)))
    assert_reads_as(editor, expected, ["Cus"])


@pytest.mark.parametrize("gone", [0, 1, 3])
def test_a_deleted_character(editor, gone):
    order = [i for i in range(4) if i != gone]
    editor.order_characters(order)
    key = BASE.characters[gone].id
    taxa = (replace(t, cells={k: c for k, c in t.cells.items() if k != key}) for t in BASE.taxa)
    expected = replace(in_order("characters", order), taxa=tuple(taxa))
    assert_reads_as(editor, expected, only_delta(editor, key) if key == "remarks" else [key])


def test_an_inserted_character(editor):
    editor.order_characters((None, 0, 1, 2, 3))
    states = tuple(State(id=f"eyes.{size}", label=size) for size in ("large", "small"))
    eyes = Character(id="eyes", label="eyes", states=states)
    assert_reads_as(editor, replace(BASE, characters=(eyes, *BASE.characters)))
