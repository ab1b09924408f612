"""The limits of docs/lossless.md under caps on memory and time; kills and full disks."""

import os
import shutil
import signal
import subprocess
import sys
import zipfile
from itertools import count

import pytest

import sddtools
from sddtools.files.folders import PREVIOUS
from sddtools.formats.delta import survey
from sddtools.io.saving import save_file, save_folder
from sddtools.tables import write_grid
from tests.process import SAMPLES, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
CAPS = {"AS": 600 << 20, "CPU": 10}
GIB = 1 << 30
SDD = '<Datasets xmlns="http://rs.tdwg.org/UBIF/2006/"><Dataset>{}</Dataset></Datasets>'
LIF3 = "<lif3_key>{}</lif3_key>"
DELTA = "*NUMBER OF CHARACTERS 1\n*CHARACTER LIST\n#1. a/ 1. x/ 2. y/\n*ITEM DESCRIPTIONS\n# T/ 1,1"
LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))
CLAVIS = '{"$schema": "clavis", "taxa": '


def refusal(path):
    out = path.parent / "out.yaml"
    result = run("convert", path, out, limits=CAPS)
    assert result.returncode in (1, 2) and not out.exists(), result.stderr
    assert len(result.stderr) < 3000
    return result.stderr.decode()


TEXTS = {
    "laughs.xml": (f"<!DOCTYPE a [{LAUGHS}]>" + SDD.format("&e9;"), "limit-exceeded"),
    "laughs.lif3": (f"<!DOCTYPE a [{LAUGHS}]>" + LIF3.format("&e9;"), "limit-exceeded"),
    "deep.xml": (SDD.format("<a>" * 300 + "</a>" * 300), "limit-exceeded"),
    "deep.lif3": (LIF3.format("<a>" * 300 + "</a>" * 300), "limit-exceeded"),
    "long.xml": (SDD.format("x" * 10_000_001), "limit-exceeded"),
    "outer.xml": ('<!DOCTYPE a [<!ENTITY e SYSTEM "x.txt">]>' + SDD.format("&e;"), "is external"),
    "outer.lif3": ('<!DOCTYPE a [<!ENTITY e SYSTEM "x.txt">]>' + LIF3.format("&e;"), "is external"),
    "deep.yaml": ("sddtools: 1\ntitle: " + "[" * 100_000 + "]" * 100_000, "64"),
    "aliases.yaml": ("sddtools: 1\n" + ALIASES, "2,000,000"),
    "deep.json": (CLAVIS + "[" * 100_000 + "]" * 100_000 + "}", "nested too deeply"),
    "tree.json": (
        CLAVIS
        + "".join(f'[{{"id": "taxon:t{n}", "children": ' for n in range(120))
        + "[]"
        + "}]" * 120
        + ', "characters": [], "statements": []}',
        "100",
    ),
    "tree.csv": (",A,B\n" + "g:" * 120 + "x,1,0\nf:y,0,1\n", "100"),
    "comments.txt": (DELTA + "<" * 100_000 + "x" + ">" * 100_000, "8"),
}


@pytest.mark.parametrize("name", TEXTS)
def test_nesting_and_expansion(name, tmp_path):
    text, said = TEXTS[name]
    (tmp_path / name).write_text(text)
    assert said in refusal(tmp_path / name).replace(str(tmp_path), "")


@pytest.mark.parametrize("name", ["big.xml", "big.csv", "maples/items", "maples/extras.yaml"])
def test_file_size(name, tmp_path):
    shutil.copytree(SAMPLES / "maples", tmp_path / "maples")
    with (tmp_path / name).open("ab") as file:
        file.truncate(GIB + 1)
    assert "1024 MiB" in refusal(tmp_path / name.partition("/")[0])


@pytest.mark.parametrize("member", ["data.xml", "xl/workbook.xml"])
@pytest.mark.parametrize("excess", ["size", "members"])
def test_zips_and_workbooks(member, excess, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr(member, "x")
        if excess == "size":
            archive.getinfo(member).file_size = GIB + 1
        for number in range(20_000 * (excess == "members")):
            archive.writestr(str(number), "")
    assert "1024 MiB or 20000 files" in refusal(tmp_path / "a.zip")


def test_a_zip_that_understates_its_size(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.xml", " " * 1_000_000)
        archive.getinfo("a.xml").file_size = 10
    assert "zip-unreadable" in refusal(tmp_path / "a.zip")


@pytest.mark.parametrize("cell", ["XFD1048576", "ZZ99999"])
def test_a_stray_cell_beyond_the_declared_size(cell, tmp_path):
    (tmp_path / "a.xlsx").write_bytes(write_grid([["taxon", "n"], ["A", 1]], ".xlsx"))
    row = f'<row r="{cell.lstrip("XFDZ")}"><c r="{cell}"><v>1</v></c></row></sheetData>'
    with zipfile.ZipFile(tmp_path / "a.xlsx") as a, zipfile.ZipFile(tmp_path / "b.xlsx", "w") as b:
        for name in a.namelist():
            xml = (
                a.read(name).decode().replace("<sheetViews", '<dimension ref="A1:B2"/><sheetViews')
            )
            b.writestr(name, xml.replace("</sheetData>", row))
    assert "stray" in refusal(tmp_path / "b.xlsx")


def test_input_files(tmp_path):
    for number in range(40):
        (tmp_path / f"f{number}").write_text(f"*INPUT FILE f{number + 1}\n" * 2)
    (tmp_path / "f40").write_text(DELTA)
    assert "over 32 deep" in refusal(tmp_path / "f0")
    assert sddtools.read(tmp_path / "f9").taxa


def test_overlays(tmp_path):
    for number in range(17):
        (tmp_path / f"{number}.yaml").write_text(f"sddtools: 1\nextends: {number + 1}.yaml\n")
    shutil.copy(SAMPLES / "bamboos.yaml", tmp_path / "17.yaml")
    assert "more than 16" in refusal(tmp_path / "0.yaml")
    assert sddtools.read(tmp_path / "1.yaml").taxa


def test_too_little_memory(tmp_path):
    with (tmp_path / "big.yaml").open("wb") as file:
        file.write(b"sddtools: 1\n")
        file.truncate(GIB - 1)
    assert "not enough memory" in refusal(tmp_path / "big.yaml")


def test_ctrl_c(tmp_path):
    program = (
        "import os, signal; from sddtools.cli import main; "
        "signal.signal(signal.SIGINT, signal.default_int_handler); "
        "os.fsync = lambda _: signal.raise_signal(signal.SIGINT); main()"
    )
    command = [sys.executable, "-c", program, "convert", SAMPLES / "maples", tmp_path / "a.xml"]
    result = subprocess.run(command, capture_output=True, timeout=60, check=False)
    assert result.returncode == 130 and b"Traceback" not in result.stderr
    assert not contents(tmp_path)


def contents(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize(("name", "format"), [("out.xml", "sdd"), ("out", "delta")])
def test_a_full_disk(name, format, tmp_path):
    sddtools.convert(SAMPLES / "maples", tmp_path / name, format)
    before = contents(tmp_path)
    arguments = (SAMPLES / "conifers.yaml", tmp_path / name, "--to", format, "--force")
    result = run("convert", *arguments, limits={"FSIZE": 600})
    assert result.returncode == 2 and f"{tmp_path / name}: File too large" in result.stderr.decode()
    assert contents(tmp_path) == before


def stopped_at(step, save, how):
    """Whether a child that saves was stopped, just before its nth call that touches the disk."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] != 0
    steps = count()

    def hook(event, _):
        if event.startswith(("open", "os.")) and next(steps) == step:
            if how == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            raise KeyboardInterrupt

    try:
        sys.addaudithook(hook)
        save()
        os._exit(0)
    finally:
        os._exit(1)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("how", ["kill", "interrupt"])
def test_a_folder_is_old_or_new_whenever_saving_stops(how, tmp_path):
    versions, data = [], []
    for source in ("maples", "conifers.yaml"):
        sddtools.convert(SAMPLES / source, tmp_path / source, "delta")
        versions.append(contents(tmp_path / source))
        data.append(sddtools.read(tmp_path / source))
    out, warned = tmp_path / "out", 0

    names = {*versions[0], *versions[1]}

    def save():
        save_folder(out, versions[1], survey(out, versions[1]), rewriting=True)

    for step in count():
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(tmp_path / "maples", out)
        (out / "leaf.png").write_bytes(b"mine")
        if not stopped_at(step, save, how):
            break
        there = {file.name: file.read_bytes() for file in out.iterdir() if file.name in names}
        assert any(there.items() <= version.items() for version in versions)
        assert there in versions or (how == "kill" and contents(out / PREVIOUS) == versions[0])
        reading = sddtools.load(out)
        assert reading.datasets[0] in data
        warned += any(d.code == "save-interrupted" for d in reading.diagnostics)
        save()
        assert contents(out) == versions[1] | {"leaf.png": b"mine"}
    assert step > 15 and (warned or how != "kill")


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_file_is_old_or_new_after_a_kill(tmp_path):
    out, seen = tmp_path / "out.xml", set()
    for step in count():
        save_file(out, b"old", force=True)
        if not stopped_at(step, lambda: save_file(out, b"new", force=True), "kill"):
            break
        seen.add(out.read_bytes())
    assert seen == {b"old", b"new"}
