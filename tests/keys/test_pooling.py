import random

import pytest

import sddtools
from sddtools import Matrix, UsageError
from sddtools.keys.pooling import pool
from sddtools.matrix.intervals import intervals

CHARACTERS = """\
sddtools: 1
characters:
  colour: {states: [red, white, blue], implicit: red}
  beak: {states: [yes, no]}
  length: {unit: mm, only_if: {beak: yes}}
taxa:
"""
HIERARCHY = """\
names:
  - {id: sedges, label: Sedges, rank: fam}
  - {id: carex, label: Carex, rank: gen}
  - {id: kobresia, label: Kobresia, rank: gen}
hierarchies:
  - nodes:
      - {id: sedges, name: sedges}
      - {id: carex, name: carex, parent: sedges}
      - {id: kobresia, name: kobresia, parent: sedges}
"""
SEDGES = {
    "Carex alba": "colour: white, beak: yes, length: 1-2",
    "Carex rubra": "beak: no",
    "Kobresia nana": "colour: blue, beak: yes, length: 5-6",
    "Kobresia vaga": "colour: unknown, beak: yes, length: 8-9",
    "Poa annua": "colour: blue, beak: no",
}


@pytest.fixture
def data(tmp_path):
    def read(taxa, extra=""):
        if not isinstance(taxa, dict):
            taxa = dict.fromkeys(taxa, "beak: no")
        rows = "".join(f'  "{name}": {{{cells}}}\n' for name, cells in taxa.items())
        (tmp_path / "data.yaml").write_text(CHARACTERS + rows + extra, encoding="utf-8")
        return sddtools.read(tmp_path / "data.yaml")

    return read


def names(dataset, **choice):
    pooled, numbers = pool(dataset, **choice)
    assert pooled.taxa[: len(dataset.taxa)] == dataset.taxa
    return [pooled.taxa[number - 1].name for number in numbers]


def test_no_choice_changes_nothing(data):
    dataset = data(SEDGES)
    assert pool(dataset) == (dataset, None)


def test_a_genus_allows_whatever_its_species_do(data):
    pooled, numbers = pool(data(SEDGES), rank="genus")
    assert numbers == [6, 7, 8]
    cell = Matrix(pooled).cell
    assert cell(5, 0).states == 0b011  # red is implicit
    assert cell(5, 2).or_inapplicable
    assert cell(6, 0).status == "unknown"
    assert intervals(cell(6, 2), pooled.characters[2]) == ((5, 6), (8, 9))
    assert cell(7, 2).status == "inapplicable"


def test_its_own_description_speaks_for_an_unscored_species(data):
    pooled, numbers = pool(data(SEDGES | {"Kobresia": "colour: white"}), "Kobresia", "species")
    assert numbers == [3, 4]
    pooled, numbers = pool(pooled, rank="genera")
    row = next(n - 1 for n in numbers if pooled.taxa[n - 1].name == "Kobresia")
    assert Matrix(pooled).cell(row, 0).states == 0b110
    assert Matrix(pooled).cell(row, 1).states == 0b01


def test_a_withheld_value_is_not_pooled(data):
    pooled, _ = pool(data(SEDGES | {"Poa alta": "colour: [white, withheld]"}), rank="genus")
    assert Matrix(pooled).cell(len(pooled.taxa) - 1, 0).status == "unknown"


def test_a_hierarchy_in_yaml(data):
    dataset = data(SEDGES, HIERARCHY)
    assert names(dataset, within="sedges", rank="genus") == ["Carex", "Kobresia"]
    assert names(dataset, within="Sedges") == list(SEDGES)[:4]
    assert names(dataset, rank="family") == ["Sedges", "Poa"]  # Poa has none, and is kept


def test_names_give_species_and_genera(data):
    dataset = data(
        [
            "<i>Poa alpina</i> <note>L.</note> var. <i>vivipara</i>",
            "Poa alpina L. subsp. minor (Gaudin) Hook. f.",
            "Poa × jemtlandica",
            "Poa sp. 1",
            "Poa sp. 2",
            "Canis lupus arctos Pocock, 1935",
            "C. lupus lupus",
        ]
    )
    assert names(dataset, rank="genus") == ["Poa", "Canis"]
    assert sorted(names(dataset, rank="species")) == [
        "Canis lupus",
        "Poa alpina",
        "Poa sp. 1",
        "Poa sp. 2",
        "Poa × jemtlandica",
    ]
    assert pool(dataset, within="Poa alpina")[1] == [1, 2]


def test_variants_go_with_their_main_item_and_excluded_taxa_nowhere(data):
    extra = {
        "alpine form": "about: {variant_of: poa_annua}, colour: white",
        "Poa dubia": "about: {excluded: true}, colour: red",
    }
    pooled, numbers = pool(data(SEDGES | extra), rank="genus")
    assert len(numbers) == 3
    assert Matrix(pooled).cell(numbers[-1] - 1, 0).states == 0b110


@pytest.mark.parametrize(
    ("taxa", "choice", "message"),
    [
        (SEDGES, {"rank": "family"}, "do not say which family"),
        (SEDGES, {"rank": "genius"}, "is not a rank"),
        (SEDGES, {"within": "Carrex"}, 'Did you mean "Carex"'),
        (SEDGES | {"Poaceae": ""}, {"within": "Poaceae"}, "do not say that any taxon is in"),
        (["Red maple", "Red oak", "White pine"], {"rank": "genus"}, "do not say which genus"),
    ],
)
def test_what_the_data_cannot_tell_is_refused(data, taxa, choice, message):
    with pytest.raises(UsageError, match=message):
        pool(data(taxa), **choice)


@pytest.mark.parametrize("seed", range(25))
def test_a_key_to_genera_takes_each_species_to_its_genus(data, seed):
    rng, taxa, specimens = random.Random(seed), {}, []
    for genus in ("Aa", "Bea", "Cea"):
        for epithet in rng.sample(["alba", "nana", "vaga"], rng.randint(1, 2)):
            colour, beak, low = rng.randrange(3), rng.randrange(2), rng.randrange(9)
            cells = [f"colour: {rng.choice([['red', 'white', 'blue'][colour]] * 5 + ['unknown'])}"]
            cells += [f"beak: {['yes', 'no'][beak]}"] * (rng.random() < 0.8)
            cells += [f"length: {low}-{low + 1}"] * (beak == 0)
            taxa[f"{genus} {epithet}"] = ", ".join(cells)
            specimens += [(genus, (colour, beak, None if beak else low + x)) for x in (0, 1)]
    pooled, numbers = pool(data(taxa), rank="genus")
    key = sddtools.build_key(pooled, taxa=numbers, keep_all=True, certain=True)
    for genus, values in specimens:
        goto, reached = 1 if key.couplets else None, key.taxa
        while goto:
            (lead,) = (x for x in key.couplets[goto - 1].leads if holds(x.statement, values))
            goto, reached = lead.goto, lead.taxa
        assert genus in [pooled.taxa[row].name for row in reached]


def holds(said, specimen):
    """A specimen has a state's position, a number, or None, for each character."""
    value = specimen[said.character]
    if value is None:
        return said.inapplicable
    if said.low is None and said.high is None:
        return said.any_number or value in said.states
    is_over = said.low is None or (value > said.low if said.above_low else value >= said.low)
    return is_over and (said.high is None or value <= said.high)


def test_real_classifications(shared):
    flora = sddtools.load(shared / "data/delta/cflora").datasets[0]
    grasses = names(flora, within="Poaceae", rank="genus")  # by its character "family"
    assert {"Poa", "Festuca"} <= set(grasses)
    assert not {"Carex", "Poaceae"} & set(grasses)
    trees = sddtools.load(shared / "data/sdd/xper3/NV5.xperience.sdd.xml").datasets[0]
    assert {"Uvaria", "Xylopia"} <= set(names(trees, within="Annonaceae", rank="genus"))
    with pytest.raises(UsageError, match="do not say which genus"):
        pool(sddtools.load(shared / "data/delta/vide").datasets[0], rank="genus")
