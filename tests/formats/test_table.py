from decimal import Decimal

import pytest

import sddtools
from sddtools.formats.dropped import RESOLVED, count_dropped
from sddtools.matrix import Matrix, bits
from sddtools.model import Cell, DataError, Estimate, Measurement, Status, TextValue, replace
from sddtools.model.distributions import Normal
from sddtools.model.text import plain
from sddtools.ranges.notation import format_range
from tests.tables.test_grid import workbook


@pytest.fixture
def read(tmp_path):
    def run(text, **options):
        path = tmp_path / "t.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return sddtools.read(path, **options)

    return run


def columns(dataset):
    """Each character's cells, in short."""

    def short(character, value):
        if isinstance(value, Measurement):
            return format_range(value)
        if isinstance(value, Status | TextValue):
            return value.code if isinstance(value, Status) else value.text
        name = next(state.name for state in character.states if state.id == value.state)
        return f"{name}:{value.frequency}" if value.frequency else name

    return {
        f"{c.name} {c.unit}".strip(): [
            "|".join(short(c, v) for v in taxon.cells.get(c.id, Cell()).values)
            for taxon in dataset.taxa
        ]
        for c in dataset.characters
    }


@pytest.mark.parametrize(
    "text",
    [
        "taxon,leaf (mm),colour\nAus bus,2.5-4,red/white\nAus cus,5-8,red",
        "TAXON;leaf [mm];colour\nAus bus;2,5–4;red or white\nAus cus;5 - 8 mm;RED ",
        ",Aus bus,Aus cus\nleaf (mm),2.5-4,5-8\ncolour,red/white,red",
        ",Aus bus,Aus cus,Notes\nleaf (mm),2.5-4,5-8,\ncolour,red/white,red,fresh",
        "Species,Aus bus,Aus cus\nleaf (mm),2.5-4,5-8\ncolour,red/white,red",
        "character,unit,Aus bus,Aus cus\nleaf,mm,2.5-4,5-8\ncolour,,red/white,red",
        'leaf,taxon,colour\n2.5-4 mm,Aus bus,"red, white"\n5-8 mm,Aus cus,red',
        "taxon,leaf,colour\n,mm,\nAus bus,2.5-4,red/white\nAus cus,5-8,red",
        '"";"leaf (mm)";"colour"\n"Aus bus";"[2.5;4]";"{red}&{white}"\n"Aus cus";"[5;8]";"{red}"',
    ],
)
def test_shapes(read, text):
    dataset = read(text)
    assert [taxon.name for taxon in dataset.taxa] == ["Aus bus", "Aus cus"]
    assert columns(dataset) == {"leaf mm": ["2.5-4", "5-8"], "colour": ["red|white", "red"]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("taxon,a_min_mm,a_max_cm\nx,5,1.2\ny,,3", {"a mm": ["min 5, max 12", "up to 30"]}),
        ("taxon,a,,b,\n,mean,SD,mean,SD\nx,5,1,7,2", {"a": ["5 ± 1"], "b": ["7 ± 2"]}),
        ("taxon,a,sd,n,b,sd,n\nx,5,1,9,7,2,8", {"a": ["5 ± 1 (n = 9)"], "b": ["7 ± 2 (n = 8)"]}),
        ("taxon,a (mean ± SE)\nx,5 ± 1", {"a": ["mean 5, SE 1"]}),
        ("taxon,width,max width\nx,5,7", {"width": ["5"], "max width": ["7"]}),
        ("taxon,upper lip,lower lip\nx,5,7", {"upper lip": ["5"], "lower lip": ["7"]}),
        ("taxon,a (mm)\nx,1-2 cm\ny,NA\nz,inapplicable", {"a mm": ["10-20", "", "inapplicable"]}),
        ("taxon,a L x W (mm)\nx,3-4 x 2", {"a length mm": ["3-4"], "a width mm": ["2"]}),
        ("taxon,a\nx,2-4 or 8-10", {"a": ["2-4|8-10"]}),
        ("taxon,a\nx,red (80%)/white: 0.2", {"a": ["red:0.80|white:0.2"]}),
        ("taxon,a\nx,red (rarely white)\ny,red?", {"a": ["red|white", "red|unknown"]}),
        ("taxon,a\nx,+\ny,-\nz,?", {"a": ["+", "-", ""]}),
        ("taxon,a\nx,3-lobed\ny,entire", {"a": ["3-lobed", "entire"]}),
        ("taxon,a [states]\nx,3\ny,many", {"a": ["3", "many"]}),
        ("taxon,notes\nx,red/white", {"notes": ["red/white"]}),
    ],
)
def test_cells(read, text, expected):
    assert columns(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("taxon,a\nx,3-4\ny,thre\nz,5", 't.csv:3: error: y, a: "thre"'),
        ("taxon,a\nx,3\ny,few\nz,many", "both figures"),
        ("taxon,a\nx,3-Jun\ny,4-Aug", '"3-Jun" is a date'),
        ("taxon,a\nx,45446\ny,14-18", "number of a date"),
        ("taxon,a\nx,-999\ny,14", "missing value"),
        ("taxon,a\nx,3 mm\ny,4 cm\nz,5", '"5" has no unit'),
        ("taxon,a\nx,3 x 2\ny,4 x 1\nz,5", "1 of the 2 dimensions"),
        ("taxon,a min,a max\nx,1-2,4", "single number"),
        ("taxon,a\nAus bus,1\naus  BUS,2", "sddtools summarize"),
        ("taxon,a\nx,1\n,2", "no taxon name"),
        (",p,q\nr,1,2\ns,3,4", 'could be "r" .* or "p"'),
        ("character,p,q\nr,1,2\nR,3,4", "twice"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(DataError, match=message):
        read(text)


def test_a_sheet_is_read_whatever_the_others_hold(read):
    book = workbook(Raw=[["taxon", "a"], ["x", 1], ["x", 2]], Means=[["taxon", "a"], ["x", 1.5]])
    assert columns(read(book, dataset="Means")) == {"a": ["1.5"]}
    with pytest.raises(DataError, match="Raw!A3"):
        read(book)


def test_tyrrells_tables(shared):
    bamboos = sddtools.read(shared / "data/tyrrell/appendix3.csv")
    assert columns(bamboos)["leaf_width"][0] == "7.17 ± 1.53 (n = 19)"
    first = columns(sddtools.read(shared / "data/tyrrell/table1.csv"))
    assert (first["calyx_length cm"][4], first["multistate_states"][4]) == ("1.2-4.4", "2|3|4")
    with pytest.raises(DataError, match="frequency table"):
        sddtools.read(shared / "data/tyrrell/appendix2.csv")


def scores(dataset, outermost):
    matrix = Matrix(dataset)

    def score(character, cell):
        names = {character.states[s].name.split(" #")[0].casefold() for s in bits(cell.states)}
        figures = sorted({x for span in cell.spans for x in span if x is not None})
        if outermost and any(m.open_low or m.open_high for m in cell.measurements):
            return "unknown", set(), []
        if cell.status == "known" and not (names or figures or cell.variable):
            texts = (v.text for v in cell.cell.all_values() if isinstance(v, TextValue))
            if character.type not in ("text", "sequence") or not any(map(plain, texts)):
                return "unknown", set(), []
        return cell.status, names, figures[:1] + figures[-1:] if outermost else figures

    return [
        [score(character, matrix.cell(t, c)) for c, character in enumerate(dataset.characters)]
        for t in range(len(dataset.taxa))
    ]


@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx", "xper-csv"])
@pytest.mark.parametrize("source", ["delta/grasses", "delta/ponerini", "sdd/xper3/corals.sdd.xml"])
def test_what_is_written_reads_back(shared, tmp_path, source, format):
    dataset = sddtools.read(shared / "data" / source)
    sddtools.write(dataset, tmp_path / "out.csv", format)
    xper = format == "xper-csv"
    assert scores(sddtools.read(tmp_path / "out.csv"), xper) == scores(dataset, xper)


def test_estimates_are_labelled_and_secrets_stay(read, tmp_path):
    dataset = read("taxon,a (mm)\nx,2-4\ny,777")
    estimate = Estimate(
        mean=3.1,
        sd=0.55,
        method="wan",
        distribution=Normal(mean=3.1, sd=0.55),
        n=15,
        n_assumed=True,
    )
    x, y = dataset.taxa
    noted = replace(x.cells["a"], estimate=estimate, note="secret")
    hidden = Cell(values=(*y.cells["a"].values, Status(code="withheld")), estimate=estimate)
    taxa = replace(x, cells=x.cells | {"a": noted}), replace(y, cells=y.cells | {"a": hidden})
    dataset = replace(dataset, taxa=taxa)
    result = sddtools.write(dataset, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines() == [
        "taxon,a (mm),a (mm) [estimated mean],a (mm) [estimated SD],a (mm) [estimated by]",
        "x,2–4,3.1,0.55,wan; n = 15 (assumed)",
        "y,,,,",
    ]
    assert result.dropped["withheld values"] == result.dropped["comments on cells and values"] == 1
    assert columns(sddtools.read(tmp_path / "out.csv")) == {"a mm": ["2-4", ""]}


def test_losses_count_shared_cells_each_time(read):
    dataset = read("taxon,a\nx,red (50%)\ny,red (50%)")
    dataset = replace(dataset, characters=(replace(dataset.characters[0], reliability=Decimal(7)),))
    assert count_dropped(dataset, RESOLVED) == {"state frequencies": 2, "reliabilities": 1}
    assert not count_dropped(dataset, RESOLVED | {"frequency", "reliability"})
