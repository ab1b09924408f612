"""Tables as taxonomists type them."""

import zipfile

import pytest
from openpyxl import Workbook
from openpyxl.comments import Comment

import sddtools
from sddtools.matrix import Matrix, bits
from sddtools.model import DataError
from sddtools.text.cells import CellWords
from tests.formats.test_table import columns
from tests.office import saved_by_libreoffice


@pytest.fixture
def load(tmp_path):
    def run(text):
        (tmp_path / "t.csv").write_text(text.replace(" | ", "\n"), encoding="utf-8")
        return sddtools.load(tmp_path / "t.csv")

    return run


@pytest.fixture
def read(load):
    def run(text):
        reading = load(text)
        assert not [d for d in reading.diagnostics if d.severity == "error"]
        return reading.datasets[0]

    return run


def column(*cells, heading="x"):
    return " | ".join(
        [f"taxon,{heading}", *(f'Aus {"bcdefg"[i]}us,"{c}"' for i, c in enumerate(cells))]
    )


def problems(reading):
    return [d for d in reading.diagnostics if d.severity != "info"]


def allowed(dataset):
    matrix, states = Matrix(dataset), dataset.characters[0].states
    return [
        [states[s].name for s in bits(matrix.cell(t, 0).states)] for t in range(len(dataset.taxa))
    ]


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["ovate to lanceolate"], '"ovate" to "lanceolate"'),
        (["linear to ovate", "lanceolate"], '"linear" to "lanceolate" to "ovate"'),
        (["close to the stem", "far"], '"close to the stem"'),
        (["adnate to stem", "free"], '"adnate to stem"'),
        (["2 to 3 lobed", "entire"], '"2 to 3 lobed"'),
        (["sparsely or densely hairy"], '"sparsely hairy" or "densely hairy"'),
        (["pale to dark green"], '"pale green" to "dark green"'),
        (["wet and dry forest", "wet forest"], '"wet forest" and "dry forest"'),
        (["red or pale pink"], '"red" or "pale pink"'),
        (["woolly or sparsely hairy"], '"woolly" or "sparsely hairy"'),
        (["shrub or small tree"], '"shrub" or "small tree"'),
        (["salt and pepper"], '"salt and pepper"'),
        (["purple, rarely pink or white"], '"purple" or rarely "pink" or rarely "white"'),
        (["rarely pink/white"], 'rarely "pink" or "white"'),
        (["usually red, white"], 'usually "red" or "white"'),
        (["pink, white at base"], '"pink" <, white at base>'),
        (["roadsides, on rocks"], '"roadsides" or "on rocks"'),
        (["green, becoming red"], '"green" or "red" <becoming>'),
        (["red <in sun, or dry> or white"], '"red" <in sun, or dry> or "white"'),
        (["red–brown", "red-brown", "red—brown"], '"red–brown"'),
        (["(01)", "0", "1"], '"0" or "1"'),
        (["{12}", "0", "2"], '"1" or "2"'),
        (["[80-90]", "57"], "80-90"),
        (["14, 28", "14"], "14 or 28"),
        (["14,28,42", "14"], "14 or 28 or 42"),
        (["3-5 <holotype>; 8"], "3-5 <holotype> or 8"),
    ],
)
def test_cells(read, cells, words):
    dataset = read(column(*cells))
    character = dataset.characters[0]
    assert CellWords(dataset).cell(dataset.taxa[0].cells[character.id], character) == words


def test_a_qualifier_is_described_as_typed(read):
    assert "Petals pink, white at base." in sddtools.describe(
        read(column("pink, white at base", "white", heading="petals"))
    )


def test_all_dashes_are_one_state(read):
    assert allowed(read(column("+", "-", "–", "−"))) == [["+"], ["-"], ["-"], ["-"]]


@pytest.mark.parametrize(
    ("cells", "said"),
    [(["basal or cauline rosettes", "x"], "basal rosettes"), (["aa to cc", "bb"], "aa to cc")],
)
def test_another_reading_is_named(load, cells, said):
    (warning,) = problems(load(column(*cells)))
    assert warning.severity == "warning" and said in warning.message


def test_months_and_seasons_come_round(read):
    months = allowed(read(column("Jun–Sep", "Nov-Feb", "(May-)June", "all year")))
    assert [[m[:3] for m in own] for own in months[:3]] == [
        ["Jun", "Jul", "Aug", "Sep"],
        ["Jan", "Feb", "Nov", "Dec"],
        ["May", "Jun"],
    ]
    assert len(months[3]) == 12
    assert allowed(read(column("late autumn to spring", "summer")))[0] == [
        "spring",
        "autumn",
        "winter",
    ]


@pytest.mark.parametrize(
    "cells", [["4,5", "4", "5,6"], ["14,28", "14", "28,42"], ["0,1", "1,2", "2"]]
)
def test_a_comma_among_counts(load, read, cells):
    (error,) = problems(load(column(*cells)))
    assert (
        cells[0].replace(",", " or ") in error.message
        and cells[0].replace(",", ".") in error.message
    )
    for tag in ("integer", "states"):
        assert columns(read(column(*cells, heading=f"x [{tag}]")))["x"][0] == cells[0].replace(
            ",", "|"
        )
    assert columns(read(column(*cells, heading="x [numeric]")))["x"][0] == cells[0].replace(
        ",", "."
    )


def test_decimal_commas_are_still_read(read):
    assert columns(read(column("4,5", "3,2", "4")))["x"] == ["4.5", "3.2", "4"]
    assert columns(read(column("4,5", "4", heading="x (mm)")))["x mm"] == ["4.5", "4"]


def test_a_point_among_hundreds(load):
    (error,) = problems(load(column("1.200", "800", heading="altitude (m)")))
    assert error.severity == "error" and "1200" in error.message


@pytest.mark.parametrize(
    ("heading", "name", "unit"),
    [
        ("wood density (g/cm3)", "wood density", "g/cm3"),
        ("N (mg g-1)", "N", "mg g-1"),
        ("wood density_g cm3", "wood density_g cm3", ""),
        ("SLA_mm2_mg", "SLA_mm2_mg", ""),
        ("leaf Mg", "leaf Mg", ""),
        ("water.leaf.dm", "water.leaf.dm", ""),
        ("N", "N", ""),
    ],
)
def test_units_stay_whole(read, heading, name, unit):
    dataset = read(f"taxon,x,{heading} | Aus bus,1,0.55 | Aus cus,2,0.61")
    assert (dataset.characters[1].name, dataset.characters[1].unit) == (name, unit)
    assert list(columns(dataset).values()) == [["1", "2"], ["0.55", "0.61"]]


def test_errors_of_limits_are_no_range(read):
    dataset = read("taxon,flow min,s.e. flow min,flow max,s.e. flow max | Aus bus,2,0.1,60,9")
    assert list(columns(dataset)) == ["flow", "s.e. flow min", "s.e. flow max"]


@pytest.mark.parametrize(
    "text",
    [
        "no,site,Genus species,h | 1,hill,Acer rubrum,2 | 2,hill,Betula nana var. exilis,3",
        "site,name_original,h | hill,Acer rubrum,2 | fen,Betula nana var. exilis,3",
        "genus,species,h | Acer,rubrum,2 | Betula,nana var. exilis,3",
        "h,genus,species,variety | 2,Acer,rubrum, | 3,Betula,nana,exilis",
        "h,Taxa,Species | 2,Rosids,Acer rubrum | 3,Rosids,Betula nana var. exilis",
        "name_original,value,trait | Acer rubrum,2,h | Betula nana var. exilis,3,h",
    ],
)
def test_names_in_any_column(read, text):
    dataset = read(text)
    assert [taxon.name for taxon in dataset.taxa] == ["Acer rubrum", "Betula nana var. exilis"]
    assert columns(dataset)["h"] == ["2", "3"] and "no" not in columns(dataset)


def test_a_row_number_is_no_name(load):
    with pytest.raises(DataError, match='Head it "taxon"'):
        load("no,a,b | 1,x,4 | 2,y,5")


def test_facts_about_names_are_no_characters(read, tmp_path):
    dataset = read("Species,Author,Type locality,Synonyms,Type | Aus bus,L.,Sweden,Bus bus,tree")
    assert list(columns(dataset)) == ["Type"]
    assert dataset.taxa[0].label == "Aus bus <note>L.</note>"
    assert dataset.taxa[0].facts == {"Type locality": "Sweden", "Synonyms": "Bus bus"}
    for name in ("a.yaml", "a.xml", "a.xlsx"):
        sddtools.write(dataset, tmp_path / name)
        assert sddtools.read(tmp_path / name) == dataset


def test_long_tables(read, load, tmp_path):
    dataset = read(
        "taxon,trait,value,unit,statistic | Aus bus,leaf,3,cm,min | Aus bus,leaf,5,cm,max"
        " | Aus cus,leaf,20,mm,min | Aus cus,leaf,40,mm,max"
        " | Aus bus,colour,red,, | Aus bus,colour,blue,,"
    )
    assert [v.span()[1:4:2] for t in dataset.taxa for v in t.cells["leaf"].values] == [
        (3, 5),
        (2, 4),
    ]
    assert columns(dataset)["colour"] == ["red|blue", ""]
    error = problems(load("taxon,trait,value | Aus bus,leaf,3 | Aus bus,seed,7 | Aus cus,leaf,3-"))
    assert [d.line for d in error] == [4]
    with pytest.raises(DataError, match="summarize"):
        load("id,taxon,trait,value | a,Aus bus,leaf,3 | a,Aus bus,seed,1 | b,Aus bus,leaf,4")
    specimens = sddtools.summarize(tmp_path / "t.csv").dataset.taxa[0].samples[0].specimens
    assert [(one.name, list(one.cells)) for one in specimens] == [
        ("a", ["leaf", "seed"]),
        ("b", ["leaf"]),
    ]


def test_a_second_table(read):
    first = "taxon,colour,hairs | Aus bus,red,dense | Aus cus,white,none |  | "
    dataset = read(first + "More | taxon,hairs,colour | Bus dus,sparse,blue")
    assert columns(dataset) == {
        "colour": ["red", "white", "blue"],
        "hairs": ["dense", "none", "sparse"],
    }
    dataset = read(first + "Species,fruit | Aus cus,dry | Aus bus,juicy")
    assert columns(dataset)["fruit"] == ["juicy", "dry"]


@pytest.mark.parametrize(
    "header", ["taxon,Leaf,,Petal, | ,a,b,a,b", ",Leaf,,Petal, | taxon,a,b,a,b"]
)
def test_two_rows_of_headings(read, header):
    assert list(columns(read(f"{header} | Aus bus,w,x,y,z"))) == [
        "Leaf a",
        "Leaf b",
        "Petal a",
        "Petal b",
    ]


def test_xper_keeps_its_two_unknowns_and_reads_back(read, tmp_path):
    text = ';"binomial";"h" | "red maple";"{Acer rubrum}";"[?;?]"'
    text += ' | "x";"?";"[;]" | "y";"not described";"[1;2]"'
    sddtools.write(read(text), tmp_path / "x.csv", "xper-csv")
    assert (tmp_path / "x.csv").read_text().splitlines()[1:] == text.split(" | ")[1:]
    assert [taxon.name for taxon in sddtools.read(tmp_path / "x.csv").taxa] == [
        "red maple",
        "x",
        "y",
    ]


@pytest.fixture
def decorated(tmp_path):
    book = Workbook()
    sheet = book.active
    for row in (
        ["taxon", "Leaf", None, "cover", "site"],
        [None, "length (mm)", "shape"],
        ["Aus bus", 4, "ovate", 0.25, "cave"],
        ["Aus inedit", 5, "oval", 0.5, "hill"],
        ["Aus cus", 6, "linear", 0.75, "bog"],
    ):
        sheet.append(row)
    for merged in ("A1:A2", "B1:C1", "D1:D2"):
        sheet.merge_cells(merged)
    sheet["B3"].number_format = '0.0 "cm"'
    for line in (3, 4, 5):
        sheet[f"D{line}"].number_format = "0%"
    sheet["C3"].comment = Comment("Ann:\nholotype only", "Ann")
    sheet.row_dimensions[4].hidden = sheet.column_dimensions["E"].hidden = True
    book.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_what_a_sheet_shows(decorated, tmp_path, suffix):
    path = decorated if suffix == "xlsx" else saved_by_libreoffice([decorated], tmp_path, "ods")[0]
    reading = sddtools.load(path)
    assert columns(reading.datasets[0]) == {
        "Leaf length mm": ["40", "6"],
        "Leaf shape": ["ovate", "linear"],
        "cover %": ["25", "75"],
    }
    assert reading.datasets[0].taxa[0].cells["leaf_shape"].note.endswith("holotype only")
    assert [d.message[:11] for d in problems(reading)] == ["Hidden rows", "Hidden colu"]


def test_filtered_rows_are_read(tmp_path):
    book = Workbook()
    for row in (["taxon", "x"], ["Aus bus", "red"], ["Aus cus", "blue"]):
        book.active.append(row)
    book.active.auto_filter.ref = "A1:B3"
    book.active.auto_filter.add_filter_column(1, ["red"])
    book.active.row_dimensions[3].hidden = True
    book.save(tmp_path / "a.xlsx")
    assert len(sddtools.read(tmp_path / "a.xlsx").taxa) == 2


def test_an_ods_of_repeated_cells_is_refused(tmp_path):
    space = "urn:oasis:names:tc:opendocument:xmlns"
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr(
            "content.xml",
            f'<t:table xmlns:t="{space}:table:1.0"><t:table-row t:number-rows-repeated="1000000">'
            '<t:table-cell t:number-columns-repeated="16000"><p>x</p></t:table-cell>'
            "</t:table-row></t:table>",
        )
    with pytest.raises(DataError, match="limit-exceeded"):
        sddtools.read(tmp_path / "a.ods")
