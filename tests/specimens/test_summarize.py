import csv
import json
from collections import Counter
from decimal import Decimal

import numpy as np
import pytest

import sddtools
from sddtools.matrix.specimens import stored_values
from sddtools.specimens import screening
from tests.conftest import ROOT

MILFOILS = ROOT / "samples/milfoils.csv"
REAL = "centaurea crabs finches_snodgrass flavia_leaves flea_beetles iris penguins"


@pytest.fixture
def summarize(tmp_path):
    def run(text, **options):
        (tmp_path / "in.csv").write_text(text.replace(" | ", "\n") + "\n", encoding="utf-8")
        return sddtools.summarize(tmp_path / "in.csv", **options)

    return run


def first(result, character=1, taxon=1):
    return result.dataset.taxon(taxon).cells[result.dataset.character(character).id].values[0]


def found(result, code):
    return [d for d in result.diagnostics if d.code == f"specimens-{code}"]


def test_milfoils():
    result = sddtools.summarize(MILFOILS)
    figures = [first(result, 1, taxon) for taxon in (1, 2, 3)]
    assert [f"{m.n} {m.mean} {m.sd}" for m in figures] == [
        "124 17.750 3.166",  # 3.16645
        "216 31.824 3.066",
        "322 26.736 4.180",
    ]
    assert result.dataset.characters[0].type == "integer"
    assert [d.code for d in sddtools.validate(result.dataset)] == ["taxa-inseparable"]


@pytest.mark.parametrize("name", REAL.split())
def test_agrees_with_numpy(shared, name):
    path = shared / f"data/specimens/{name}.csv"
    dataset = sddtools.summarize(path).dataset
    with path.open(encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    assert len(dataset.characters) == len(header) - 1 - ("island" in header)
    matrix = sddtools.Matrix(dataset)
    for t, taxon in enumerate(dataset.taxa):
        own = [row[1:] for row in rows if row[0] == taxon.name]
        assert len(own) == len(taxon.samples[0].specimens)
        for c, character in enumerate(dataset.characters):
            texts = [row[c] for row in own if row[c]]
            values = taxon.cells[character.id].values if texts else ()
            if character.categorical:
                names = {state.id: state.name for state in character.states}
                shares = {text: n / len(texts) for text, n in Counter(texts).items()}
                ours = {names[value.state]: float(value.frequency) for value in values}
                assert ours == pytest.approx(shares, abs=1e-4)
            elif len(texts) > 1:
                x, m = np.array(texts, float), values[0]
                assert stored_values(matrix, t, c) == list(x)
                ours = [m.n, m.mean, m.sd, m.min, m.median, m.max, *(s.value for s in m.statistics)]
                theirs = [len(x), x.mean(), x.std(ddof=1), *np.percentile(x, [0, 50, 100, 10, 90])]
                assert list(map(float, ours)) == pytest.approx(theirs, abs=5.1e-4)
    assert not [d for d in sddtools.validate(dataset) if d.severity == "error"]


@pytest.mark.parametrize(("name", "to"), [("a.xml", None), ("a.yaml", None), ("a", "delta")])
def test_specimens_survive(summarize, tmp_path, name, to):
    dataset = summarize(
        "ID,Species,site,leaf (mm),teeth,colour | a<1,Aus bus,Bog,1.50,3,red | a2,Aus bus,,2.5,4,"
        "red/white | a3,Aus cus,Fen,NA,9,white | a4,Aus cus,Fen,7,,"
    ).dataset
    sddtools.write(dataset, tmp_path / name, to)
    back = sddtools.read(tmp_path / name)
    assert sddtools.diff(dataset, back) == []
    assert [t.samples for t in back.taxa] == [t.samples for t in dataset.taxa]
    assert [t.cells for t in back.taxa] == [t.cells for t in dataset.taxa]
    assert back.taxa[0].cells["leaf"].sample == back.taxa[0].samples[0].id
    assert [v.frequency for v in back.taxa[0].cells["colour"].values] == [0.75, 0.25]
    assert sddtools.validate(tmp_path / name) == []


def test_labels_are_not_characters(summarize):
    result = summarize(
        "Specimen No.,Coll. date,Year,population,ID (mm),plant height,no. of flowers,TAXON | "
        "1,2020-01-02,2020,7,1.5,20,3,Aus | 2,2020-01-03,2020,7,1.6,30,4,Aus"
    )
    assert [c.name for c in result.dataset.characters] == ["ID", "plant height", "no. of flowers"]
    specimen = result.dataset.taxa[0].samples[0].specimens[1]
    assert specimen.name == "2" and "population: 7" in specimen.detail


def test_one_epithet_in_two_genera(summarize):
    result = summarize("genus,species,x | Salix,alba,1 | Abies,alba,2 | Abies,Abies alba,3")
    assert [taxon.name for taxon in result.dataset.taxa] == ["Salix alba", "Abies alba"]


def test_spellings(summarize):
    result = summarize(
        "taxon,hair | Carex nigra,Dense | carex  nigra,dense | Carex nigra,dense | "
        "Carex nigar,dense | C. nigra,dense | Carex sp. A,dense | Carex sp. B,dense"
    )
    assert len(result.dataset.taxa) == 5
    assert [state.name for state in result.dataset.characters[0].states] == ["dense"]
    assert [d.line for d in found(result, "similar-names")] == [5, 6]


def test_units(summarize):
    result = summarize("taxon,a (mm),b | A,12,3 cm | A,1.4 cm,50 mm | A,16 mm,4 cm")
    assert [c.unit for c in result.dataset.characters] == ["mm", "cm"]
    assert (first(result, 1).mean, first(result, 2).mean) == (14, 4)


@pytest.mark.parametrize(
    "cell", ["1.2.3", "3-5", "big", "12 g", ">4", "4-Mar", "1e999", "5?", "1O", "2 x 3"]
)
@pytest.mark.parametrize("heading", ["length", "length (mm)"])
def test_bad_cell(summarize, heading, cell):
    text = f"taxon,{heading} | A,1.5 | A,{cell} | A,2.5"
    with pytest.raises(sddtools.DataError) as raised:
        summarize(text)
    assert [d.line for d in raised.value.diagnostics if d.severity == "error"] == [3]
    assert first(summarize(text, keep_going=True)).mean == 2


def test_counts_or_character(summarize):
    tally = "taxon,teeth,count | A,10,1 | A,11,2 | A,12,5"
    assert (first(summarize(tally)).n, first(summarize(tally)).mean) == (8, Decimal("11.5"))
    assert first(summarize(tally, characters=["count"])).n == 3
    assert first(summarize("taxon,teeth,n | A,10,1 | A,10,2 | A,12,5")).n == 3
    assert first(summarize("id,taxon,teeth,n | a,A,10,1 | b,A,11,2 | c,A,12,5")).n == 3
    assert first(summarize("taxon,count | A,4 | A,6")).mean == 5
    unclear = "taxon,length,count | A,1.2,1 | A,1.9,2 | A,3.3,5"
    with pytest.raises(sddtools.DataError, match="counts-unclear"):
        summarize(unclear)
    assert first(summarize(unclear, count_column="count")).n == 8


@pytest.mark.parametrize(
    "text",
    [
        "id,a,b | 1,0,4 | 2,5,1 | 3,2,2",
        "tarsus,head,tibia | 191,53,150 | 192,50,147 | 193,52,144",
        "group,a,b | Aus,1,2 | Bus,3,4",
        "taxon,x | A,1 | ,2 | A,3",
    ],
)
def test_no_taxon_is_guessed(summarize, text):
    with pytest.raises(sddtools.DataError, match="no-taxon"):
        summarize(text)


def test_other_layouts(summarize):
    across = "taxon,9,10,11 | A,1,2,1 | B,0,0,3"
    assert first(summarize(across, frequencies=True)).mean == 10
    with pytest.raises(sddtools.DataError, match="bad-table"):
        summarize(across)
    assert first(summarize("taxon,trait,value | A,length,30 | A,width,2 | A,length,40")).mean == 35


def test_typing_habits(summarize):
    result = summarize(
        "id,taxon,a,b （cm）,c | ,,mm,, | Max,A,1,2,red. | Moritz,A,3,4,ｒｅｄ | Mean,,2,3,"
    )
    assert [c.unit for c in result.dataset.characters] == ["mm", "cm", ""]
    assert (first(result).n, first(result, 3).frequency) == (2, 1)


def test_totals_are_left_out(summarize):
    result = summarize("teeth,A,B,Total | 1,1,0,1 | 2,2,1,3 | 3,,4,4 | Total,3,5,8")
    assert [first(result, 1, t).n for t in (1, 2)] == [3, 5] and len(result.dataset.taxa) == 2


@pytest.mark.parametrize("slip", [51, 0.51])
def test_outlier_is_named_and_kept(summarize, slip):
    values = [5.1, 4.9, 4.7, slip, 5.0, 5.4, 4.6, 5.3]
    result = summarize("taxon,x | " + " | ".join(f"A,{x}" for x in values))
    assert [d.line for d in found(result, "outlier")] == [5]
    assert first(result).n == 8


@pytest.mark.parametrize("n", [6, 30, 300])
def test_normal_samples_seldom_raise_an_alarm(n):
    samples = np.random.default_rng(1).normal(20, 2, (200, n)).round()
    assert sum(screening.outliers(x, 1).any() for x in samples) <= 6
    assert sum(screening.poor_fit(x, 1) is not None for x in samples) <= 6


def test_poor_fit():
    random = np.random.default_rng(2)
    assert screening.poor_fit(random.lognormal(0, 0.7, 200), 0).is_log_normal
    two_kinds = random.normal([10, 20], 1, (100, 2)).ravel()
    assert not screening.poor_fit(two_kinds, 0).is_log_normal


def test_command(cli, tmp_path):
    assert "17.750" in cli("summarize", MILFOILS).stdout
    assert "(9-)14-22(-27)" in cli("summarize", MILFOILS, "--ranges").stdout
    assert json.loads(cli("summarize", MILFOILS, "--json").stdout)["summaries"][0]["sd"] == 3.166
    cli("summarize", MILFOILS, "-o", tmp_path / "m.xml")
    assert sddtools.info(sddtools.read(tmp_path / "m.xml")).specimens == 662
    cli("summarize", MILFOILS, "-o", tmp_path / "m.xml", status=2)
    assert '"segments"' in cli("summarize", MILFOILS, "--ignore", "segmnts", status=2).stderr


@pytest.mark.parametrize(
    ("headings", "first_taxon", "second_taxon"),
    [
        ("location", "Secret Cave", "Town Park"),
        ("verbatimLocality,dwc:decimalLatitude", "zqx,1.5", "wvy,2.5"),
        ("Fundort", "zqx", "wvy"),
        ("site id", "zqx", "wvy"),
        ("where", "Zqxville", "Wvyton"),
        ("origin", "5 km N of zqx", "near wvy"),
        ("pos", "12.3456 S 45.6789 E", "14.1 S 44.2 E"),
        ("pos", "12°20′S 45°40′E", "14°06′S 44°12′E"),
        ("ref", "SU 1234 5678", "TQ 8765 4321"),
        ("Breite,Länge", "48.1374,11.5755", "52.5201,13.4049"),
        ("a,b", "-12.34,45.67", "-14.11,44.21"),
        ("a,b", "431250,5432100", "431890,5439870"),
        ("lat (°),elevation (m)", "12.5,1234", "14.5,987"),
        ("when", "2021-03-04", "2022-05-06"),
    ],
)
def test_places_and_dates_stay_with_the_specimen(summarize, headings, first_taxon, second_taxon):
    rows = [f"K{n},Aus rarus,{first_taxon},{n}" for n in (3, 4)]
    rows += [f"K{n},Aus cus,{second_taxon},{n}" for n in (5, 6)]
    result = summarize(" | ".join([f"voucher,taxon,{headings},leaf (mm)", *rows]))
    assert [character.name for character in result.dataset.characters] == ["leaf"]
    specimen = result.dataset.taxa[0].samples[0].specimens[0]
    assert specimen.name == "K3" and first_taxon.split(",")[0] in specimen.detail


def test_a_doubtful_column_can_be_made_a_character(summarize):
    text = "taxon,host,leaf (mm) | Aus,Quercus,3 | Bus,Fagus,4"
    (doubt,) = found(summarize(text), "column-role")
    assert '--character "host"' in doubt.message
    assert len(summarize(text, characters=["host"]).dataset.characters) == 2


def test_capitals_and_fine_figures_alone_are_no_places(summarize):
    text = "taxon,leaf,flower colour,roundness,solidity,sex | Aus,Ovate,Mauve,0.8121,0.9342,Male | "
    result = summarize(text + "Bus,Linear,Lilac,0.4417,0.9811,Female")
    assert len(result.dataset.characters) == 5


@pytest.mark.parametrize("cell", ["red; white", "red, white", "red or white", "red|white"])
def test_a_cell_means_what_it_does_in_a_table_of_taxa(summarize, tmp_path, cell):
    text = f'taxon,petals | Aus,"{cell}" | Bus,red'
    states = [state.name for state in summarize(text).dataset.characters[0].states]
    assert states == [s.name for s in sddtools.read(tmp_path / "in.csv").characters[0].states]
    assert states == ["red", "white"]
