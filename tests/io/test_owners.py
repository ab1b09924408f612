"""However a file is edited elsewhere, no hidden fact reaches another owner or another unit."""

import random
import re
import shutil
from decimal import Decimal

import pytest
from lxml import etree

import sddtools
from sddtools.model import (
    Cell,
    Character,
    Dataset,
    Measurement,
    Sample,
    Specimen,
    Status,
    Taxon,
    replace,
)
from sddtools.model.distributions import Normal
from tests.conftest import ROOT


def measured(figure, **more):
    return Cell(values=(Measurement(centre=Decimal(figure), **more),))


def generated(chance):
    """Few distinct scores, so that there are twins. Each hidden fact names its owner."""
    characters = [Character(id=f"c{n}", label=f"part{n}", type="real", unit="mm") for n in range(4)]
    rows = [[chance.randrange(1, 40) * 10 for _ in range(3)] for _ in range(3)]
    taxa = []
    for n in range(5):
        row = chance.choice(rows)
        cells = {c.id: measured(x) for c, x in zip(characters, [*row, row[0]], strict=True)}
        hidden = {c.id: measured(1000 * (n + 1) + i) for i, c in enumerate(characters)}
        samples = (Sample(specimens=(Specimen(detail=f"t{n}", cells=hidden),)),)
        has_facts = chance.random() < 0.7
        taxon = Taxon(id=f"t{n}", label=f"Aus{n}", cells=cells)
        taxa.append(replace(taxon, detail=f"t{n}", samples=samples) if has_facts else taxon)
    marked = (
        replace(c, attributes={"of": c.id}) if chance.random() < 0.7 else c for c in characters
    )
    return Dataset(characters=tuple(marked), taxa=tuple(taxa))


def edited(data, chance, step):
    """Ids say who is who; a duplicate is somebody new."""
    field = chance.choice(["taxa", "characters"])
    members = list(getattr(data, field))
    a, b = chance.sample(range(len(members)), 2)
    one, other, cells = members[a], members[b], {}
    edit = chance.choice(["delete", "duplicate", "rename", "reuse", "swap", "reorder", "unit"])
    if edit == "duplicate":
        members.insert(b, replace(one, id=f"new{step}", label=f"copy{step}"))
        cells = {t.id: {f"new{step}": t.cells[one.id]} for t in data.taxa if one.id in t.cells}
    elif edit == "rename":
        members[a] = replace(one, label=f"renamed{step}")
    elif edit in ("swap", "reuse"):
        members[a] = replace(one, label=other.label)
        members[b] = replace(other, label=one.label if edit == "swap" else f"moved{step}")
    elif edit == "reorder":
        chance.shuffle(members)
    elif edit == "unit" and field == "characters" and one.unit == "mm":
        members[a] = replace(one, unit="cm")
        cells = {t.id: {one.id: measured(t.cells[one.id].values[0].centre / 10)} for t in data.taxa}
    elif edit == "delete" and len(members) > 2:
        del members[a]
    data = replace(data, **{field: tuple(members)})
    return replace(
        data, taxa=tuple(replace(t, cells=t.cells | cells.get(t.id, {})) for t in data.taxa)
    )


def saved_over(data, folder):
    """As a DELTA editor would: the DELTA files are new, and the rest is left alone."""
    sddtools.write(data, folder.with_name("edited"), "delta", public=True)
    for name in ("specs", "chars", "items"):
        shutil.copy(folder.with_name("edited") / name, folder)
    return sddtools.load(folder)


def millimetres(cell, character):
    return cell.values[0].centre * (10 if character.unit == "cm" else 1)


def is_indistinguishable(field, owner, holder, before, after):
    """The file is also what an innocent edit gives, with `holder` as the owner."""
    old = next(e for e in getattr(before, field) if e.id == owner)
    across = "characters" if field == "taxa" else "taxa"
    now = {e.label: e for e in getattr(after, across)}
    pairs = [(e, now[e.label]) for e in getattr(before, across) if e.label in now]

    def score(entity, other):
        taxon, character = (entity, other) if field == "taxa" else (other, entity)
        return millimetres(taxon.cells[character.id], character)

    is_shuffled = any(was.id != is_now.id for was, is_now in pairs)
    is_alike = all(score(old, was) == score(holder, is_now) for was, is_now in pairs)
    earlier = {e.label for e in getattr(before, field)}
    alone = all(
        e.id == owner or any(score(e, w) != score(old, w) for w, _ in pairs)
        for e in getattr(before, field)
    )
    if holder.label == old.label:
        return is_alike or is_shuffled
    return is_alike and holder.label not in earlier and alone


@pytest.mark.parametrize("seed", range(250))
def test_random_edits(seed, tmp_path):
    chance = random.Random(seed)
    before = after = generated(chance)
    sddtools.write(before, tmp_path / "d", "delta")
    for step in range(chance.randint(1, 3)):
        after = edited(after, chance, step)
    reading = saved_over(after, tmp_path / "d")
    (found,) = reading.datasets

    def check(field, owner, holder):
        assert owner == holder.id or is_indistinguishable(field, owner, holder, before, after)

    for truth, character in zip(after.characters, found.characters, strict=True):
        if character.attributes:
            check("characters", character.attributes["of"], truth)
    for truth, taxon in zip(after.taxa, found.taxa, strict=True):
        for specimen in (one for sample in taxon.samples for one in sample.specimens):
            check("taxa", taxon.detail, truth)
            assert specimen.detail in ("", taxon.detail)
            for column, character in zip(after.characters, found.characters, strict=True):
                if character.id in specimen.cells:
                    row, place = divmod(millimetres(specimen.cells[character.id], character), 1000)
                    assert f"t{row - 1:.0f}" == taxon.detail
                    check("characters", f"c{place:.0f}", column)
    lost = {t.detail for t in before.taxa} - {t.detail for t in found.taxa} - {""}
    assert not lost or any(d.code == "remainder-unmatched" for d in reading.diagnostics)


LENGTH = Character(id="len", label="len", type="real", unit="mm")
WITHHELD = Cell(values=(Measurement(centre=Decimal(50)), Status(code="withheld")))
TYPES = (Sample(specimens=(Specimen(label="K1", cells={"len": measured(30)}),)),)
STATED = measured(20, sd=Decimal(5), distribution=Normal(mean=20, sd=5))
RARE = Taxon(id="a", label="Aus rarus", cells={"len": STATED}, samples=TYPES)
THREE = Dataset(
    characters=(LENGTH,),
    taxa=(
        RARE,
        Taxon(id="aus_communis", label="Aus communis", cells={"len": measured(20)}),
        Taxon(id="c", label="Aus albus", cells={"len": WITHHELD}),
    ),
)


def after_editing(folder, *changes):
    sddtools.write(THREE, folder / "d", "delta")
    for path in (folder / "d" / name for name in ("chars", "items")):
        text = path.read_text()
        for old, new in changes:
            text = re.sub(old, new, text)
        path.write_text(text)
    reading = sddtools.load(folder / "d")
    return reading.datasets[0].taxa, {d.code for d in reading.diagnostics}


@pytest.mark.parametrize(
    "changes",
    [[("# Aus rarus/[^#]*", "")], [("rarus", "novus"), ("albus", "rarus")]],
    ids=["deleted twin", "reused name"],
)
def test_a_type_specimen_goes_to_no_other_taxon(changes, tmp_path):
    taxa, codes = after_editing(tmp_path, *changes)
    assert not any(taxon.samples for taxon in taxa) and "remainder-unmatched" in codes


def test_hidden_figures_follow_their_unit(tmp_path):
    (rare, _, white), codes = after_editing(tmp_path, ("mm", "cm"), (",20", ",2"))
    assert not codes
    assert rare.cells["len"] == measured(2, sd=Decimal("0.5"), distribution=Normal(mean=2, sd=0.5))
    assert rare.samples[0].specimens[0].cells["len"].values[0].centre == 3
    assert white.cells["len"].values[0].centre == 5


def test_a_unit_that_changes_alone_is_reported(tmp_path):
    (rare, *_), codes = after_editing(tmp_path, ("mm", "cm"))
    assert "remainder-unit" in codes and not rare.samples[0].specimens[0].cells


def test_a_deleted_twin_in_sdd_and_reordered_specimens(tmp_path):
    pair = tuple(Specimen(detail=f"site {x}", cells={"len": measured(x)}) for x in (1, 2))
    twin = replace(THREE.taxa[1], samples=(Sample(specimens=pair),))
    sddtools.write(replace(THREE, taxa=(RARE, twin)), tmp_path / "a.xml")
    tree = etree.parse(tmp_path / "a.xml")
    tree.find(".//{*}CodedDescriptions").remove(tree.find(".//{*}CodedDescription"))
    tree.find(".//{*}SamplingEvent").append(tree.find(".//{*}SamplingUnit"))
    tree.write(tmp_path / "a.xml")
    (left,) = sddtools.read(tmp_path / "a.xml").taxa
    assert left == replace(twin, samples=(Sample(specimens=pair[::-1]),))


def test_version_1_recorded_no_twins_so_follows_no_new_name(tmp_path):
    folder = shutil.copytree(ROOT / "tests/stored/v1/delta", tmp_path / "d")
    last = sddtools.read(folder).taxa[-1]
    items = (folder / "items").read_bytes()
    (folder / "items").write_bytes(
        items[: items.rindex(b"#")] + b"# Novus" + items[items.index(b"/", items.rindex(b"#")) :]
    )
    reading = sddtools.load(folder)
    assert last.cells["w"].has("withheld") and not reading.datasets[0].taxa[-1].cells["w"].has(
        "withheld"
    )
    assert "remainder-unmatched" in {d.code for d in reading.diagnostics}


def test_an_old_prefix_does_not_join_a_new_unit(tmp_path):
    prefixed = replace(LENGTH, unit="m", unit_prefix="milli")
    sddtools.write(replace(THREE, characters=(prefixed,)), tmp_path / "d", "delta")
    for path in (tmp_path / "d" / name for name in ("chars", "items")):
        path.write_text(path.read_text().replace("mm", "cm").replace(",20", ",2"))
    reading = sddtools.load(tmp_path / "d")
    assert reading.datasets[0].characters[0].full_unit == "cm"
    assert "remainder-unit" in {d.code for d in reading.diagnostics}


def test_version_1_recorded_no_unit(tmp_path):
    folder = shutil.copytree(ROOT / "tests/stored/v1/delta", tmp_path / "d")
    (folder / "chars").write_bytes((folder / "chars").read_bytes().replace(b"mm", b"cm"))
    figures = re.sub(rb"(?<=\s1,)[(0-9]\S*", b"1-2", (folder / "items").read_bytes())
    (folder / "items").write_bytes(figures)
    reading = sddtools.load(folder)
    assert "remainder-unit" in {d.code for d in reading.diagnostics}
    assert "1.53" not in str(reading.datasets[0].taxa[0].cells)
