import io
import zipfile
from datetime import date
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sddtools.model import DataError, UsageError
from sddtools.tables import date_problem, read_grid, split_measure, write_grid

CLEAN = [["taxon", "length", "colour"], ["Aus bus", "3", "red"], ["Aus cus", "4", "pâle"]]


def grid_of(folder, content, name="t.csv", **options):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_grid(path, **options)


def workbook(merge=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cells in merge:
            sheet.merge_cells(cells)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "taxon;length;colour\r\nAus bus;3;red\r\nAus cus;4;pâle\r\n".encode("cp1252"),
        "taxon\tlength\tcolour\nAus bus\t3\tred\nAus cus\t4\tpâle".encode("utf-16"),
        "sep=|\rtaxon|length|colour\rAus bus|3|red\rAus cus|4|pâle",
        "Table 1, revised\nBy:,Me\n\ntaxon,length,colour\nAus bus,3,red\nAus cus,4,pâle",
        ',taxon, length ,,colour,\n,,,,,\n,Aus\xa0 bus, "3",,red,\n,Aus cus,4,,pâle,\n',
        "taxon,length,colour\nAus bus,3,red\ntaxon,length,colour\nAus cus,4,pâle",
        "taxon,length,colour\nAus bus,3,red\nAus cus,4,pâle\nTotal,7,\n\nSource: ours",
        '"","taxon","length","colour"\n"1","Aus bus",3,"red"\n"2","Aus cus",4,"pâle"',
        workbook(S=[["A title"], [], CLEAN[0], ["Aus bus", 3, "red"], ["Aus cus", 4.0, "pâle"]]),
    ],
    ids=range(9),
)
def test_however_it_is_saved(tmp_path, content):
    grid = grid_of(tmp_path, content)
    assert [grid.header, *grid.rows] == CLEAN


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("taxon,a\nx,1\ny,2,5\nz,3", "t.csv:3: error: This row has 3 cells"),
        ('taxon,a,b\nx,"1,2\ny,2,5\nz,3,4', "t.csv:2: error: A quotation mark"),
        ("taxon,a,A\nx,1,2", "Columns B and C are both"),
        ("taxon,,b\nx,1,2", "Column B .* no heading"),
        ("taxon,a\n", "no rows"),
        ("", "empty"),
        (workbook(S=[["taxon", "a"], ["x", "=1+1"]]), "B2: error: This formula"),
        (workbook(S=CLEAN)[:-40], "cannot be unpacked"),
    ],
    ids=range(8),
)
def test_refusals_name_the_cause(tmp_path, content, message):
    with pytest.raises(DataError, match=message):
        grid_of(tmp_path, content)


def test_other_numbers_settle_a_comma(tmp_path):
    assert grid_of(tmp_path, "t;a\nx;1,250\ny;2,5").number(0, 1) == Decimal("1.25")
    assert grid_of(tmp_path, 't,a\nx,"1,250"\ny,2.5').number(0, 1) == 1250
    assert grid_of(tmp_path, "t,a\nx,1.250").number(0, 1) == Decimal("1.25")
    mixed = workbook(S=[["t", "a"], ["x", 1.125], ["y", "2,5"]])
    assert grid_of(tmp_path, mixed).number(0, 1) == Decimal("1.125")
    with pytest.raises(DataError, match=r"t\.csv:2: .* may be 1250 or 1\.250"):
        grid_of(tmp_path, "t;a\nx;1,250\ny;2").number(0, 1)


def test_dates(tmp_path):
    grid = grid_of(tmp_path, workbook(S=[[], ["t", "a"], ["x", date(2024, 6, 3)]]))
    with pytest.raises(DataError, match=r"S!B3: .*date.*3-6"):
        grid.number(0, 1)
    assert all(map(date_problem, ["3-Jun", "Jun-03", "06/03/2024", "03. Jun", "3.6.2024"]))
    assert not any(map(date_problem, ["3-6", "3-6-12", "3.6", "1/2", "3-6 mm"]))


def test_sheets(tmp_path):
    book = workbook(One=CLEAN, Two=CLEAN[:2])
    with pytest.raises(UsageError, match="1: One; 2: Two"):
        grid_of(tmp_path, book)
    assert grid_of(tmp_path, book, sheet="two").rows == CLEAN[1:2]
    (note,) = grid_of(tmp_path, workbook(About=[["Read me"]], Data=CLEAN)).diagnostics
    assert '"About"' in note.message


def test_merged_cells_and_two_header_rows(tmp_path):
    rows = [["taxon", "leaf", None], [None, "min", "max"], ["x", 1, 2], [None, 3, 4]]
    grid = grid_of(tmp_path, workbook(merge=["A1:A2", "B1:C1", "A3:A4"], S=rows))
    assert grid.header == ["taxon", "leaf min", "leaf max"]
    assert grid.rows == [["x", "1", "2"], ["x", "3", "4"]]
    assert grid_of(tmp_path, "taxon,a,b\nx,low,high").rows == [["x", "low", "high"]]


def test_a_stray_far_cell_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = "x"
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(DataError, match="stray"):
        read_grid(tmp_path / "far.xlsx")


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("leaf_length_min_mm", ("leaf_length_mm", "min")),
        ("Max. leaf length (mm)", ("leaf length (mm)", "max")),
        ("leaf length (mm, SD)", ("leaf length (mm)", "sd")),
        ("leafLengthMean", ("leafLength", "mean")),
        ("upper lip", ("upper lip", "")),
        ("lamina", ("lamina", "")),
    ],
)
def test_measures(heading, expected):
    assert split_measure(heading) == expected


def test_text_stays_text():
    rows = [["a", "b", "c", "d"], ["=1+1", "3-6", "@x", Decimal("-2.5")]]
    assert write_grid(rows, ".csv").splitlines()[1] == b"'=1+1,'3-6,'@x,-2.5"
    saved = io.BytesIO(write_grid(rows, ".xlsx"))
    cells = [(cell.value, cell.data_type) for cell in openpyxl.load_workbook(saved).active[2]]
    assert cells == [("=1+1", "s"), ("3-6", "s"), ("@x", "s"), (-2.5, "n")]
    with zipfile.ZipFile(saved) as archive:
        assert {member.date_time[0] for member in archive.infolist()} == {1980}
        assert archive.read("docProps/core.xml").count(b"1980-01-01") == 2


@given(st.text("'=+-@/\",;0136a", min_size=1, max_size=6), st.sampled_from([".csv", ".xlsx"]))
def test_guards_are_undone(tmp_path_factory, text, suffix):
    rows = [["taxon", "a", "b"], ["x", text, "1"]]
    assert grid_of(tmp_path_factory.getbasetemp(), write_grid(rows, suffix)).rows == rows[1:]
