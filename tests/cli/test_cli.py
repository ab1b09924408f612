import json
import subprocess
import sys
import zipfile

import pytest

import sddtools
from docs import generate
from tests.conftest import ROOT

MAPLES = ROOT / "samples" / "maples"


def broken_copy(tmp_path, old="6,1 7,2 8,1 9,3 10,20", new="6,9 7,2 8,1 9,3 10,20"):
    copy = tmp_path / "broken"
    copy.mkdir()
    for file in MAPLES.iterdir():
        (copy / file.name).write_text(file.read_text().replace(old, new))
    return copy


def test_info(cli):
    counts = json.loads(cli("info", MAPLES, "--json").stdout)
    assert (counts["taxa"], counts["characters"]) == (6, 11)
    assert counts["cells"] == {
        "written": 55,
        "implicit": 5,
        "inherited": 0,
        "inapplicable": 6,
        "unknown": 0,
    }
    assert "100.0% of applicable cells" in cli("info", MAPLES).stdout


def test_convert_then_diff(cli, tmp_path):
    out = tmp_path / "new folder" / "érables.xml"
    result = cli("convert", MAPLES, out)
    assert result.stdout == ""
    assert "other programs will not see" in result.stderr
    assert cli("diff", MAPLES, out).stdout == ""
    changed = broken_copy(tmp_path, "10,15-25", "10,15-26")
    assert "Acer rubrum" in cli("diff", changed, out, status=1).stdout


def test_nothing_is_replaced_without_force(cli, tmp_path):
    out = tmp_path / "a.yaml"
    out.write_text("mine")
    assert "--force" in cli("convert", MAPLES, out, status=2).stderr
    assert out.read_text() == "mine"
    cli("convert", MAPLES, out, "--force")
    assert [path.name for path in tmp_path.iterdir()] == ["a.yaml"]


def test_force_replaces_the_data_set_in_a_folder_and_nothing_else(cli, tmp_path):
    (tmp_path / "chars").write_text("*CHARACTER LIST #1. old/")
    (tmp_path / "leaf.jpg").write_bytes(b"picture")
    (tmp_path / "extras.yaml").write_text("sddtools: 1\nextends: .\n")
    cli("convert", MAPLES, tmp_path, "--to", "delta", "--force")
    names = sorted(path.name for path in tmp_path.iterdir())
    assert names == ["chars", "extras.yaml", "items", "leaf.jpg", "specs"]
    assert sddtools.read(tmp_path) == sddtools.read(MAPLES)


def test_a_failed_write_leaves_the_old_output(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    sddtools.convert(MAPLES, tmp_path / "old", "delta")
    before = {path: path.read_bytes() for path in (tmp_path / "old").iterdir()}
    monkeypatch.setattr("os.fsync", full_disk)
    for name in ("old", "new"):
        with pytest.raises(OSError, match="No space"):
            sddtools.write(sddtools.Dataset(), tmp_path / name, "delta", force=True)
    assert {path: path.read_bytes() for path in tmp_path.glob("*/*")} == before
    assert [path.name for path in tmp_path.iterdir()] == ["old"]


def test_unreadable_input_stops_convert(cli, tmp_path):
    broken, out = broken_copy(tmp_path), tmp_path / "a.yaml"
    assert "items:4: error: Acer campestre" in cli("convert", broken, out, status=1).stderr
    assert not out.exists()
    cli("convert", broken, out, "--keep-going", status=1)
    assert "6,9" in out.read_text()


def test_inconsistent_input_is_carried_over_but_fails_validation(cli, tmp_path):
    broken = broken_copy(tmp_path, "10,15-25", "10,25-15")
    assert "warning" in cli("convert", broken, tmp_path / "a.yaml").stderr
    report = json.loads(cli("validate", broken, "--json", status=1).stdout)
    (error,) = (d for d in report["diagnostics"] if d["severity"] == "error")
    assert (error["file"], error["line"]) == (str(broken / "items"), 23)


def test_strict_writes_nothing_that_others_would_miss(cli, tmp_path):
    cli("convert", MAPLES, tmp_path / "a.xml", "--strict", status=1)
    assert not (tmp_path / "a.xml").exists()
    cli("convert", MAPLES, tmp_path / "a.yaml", "--strict")


@pytest.mark.parametrize(
    "arguments",
    [
        ("info", "nowhere"),
        ("info", ROOT / "run"),
        ("info", MAPLES, "--dataset", "2"),
        ("info", MAPLES, "--encoding", "no-such"),
        ("convert", MAPLES, "name.with.no.format"),
        ("validate", MAPLES, "--xsd", ROOT / "run"),
    ],
)
def test_commands_that_cannot_run(cli, arguments):
    assert cli(*arguments, status=2).stderr.startswith("error: ")


def test_zips(cli, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for file in broken_copy(tmp_path).iterdir():
            archive.write(file, f"inner/{file.name}")
    assert "a.zip/inner/items:4" in cli("validate", tmp_path / "a.zip", status=1).stdout
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.writestr("../items", "*COMMENT")
    assert "leads outside" in cli("info", tmp_path / "b.zip", status=1).stderr
    (tmp_path / "c.zip").write_bytes((tmp_path / "a.zip").read_bytes()[:200])
    assert "zip-unreadable" in cli("info", tmp_path / "c.zip", status=1).stderr


def test_an_overlay_cannot_extend_itself(tmp_path):
    (tmp_path / "a.yaml").write_text("sddtools: 1\nextends: a.yaml\n")
    assert [d.code for d in sddtools.validate(tmp_path / "a.yaml")] == ["overlay-base"]


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "sddtools", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "scipy", "lxml", "pydantic", "msgspec"}


def test_the_page_of_codes_is_fresh_and_complete():
    names = [code.name for codes in generate.codes_by_area().values() for code in codes]
    defined = sum(p.read_text("utf-8").count(" = Code(") for p in ROOT.glob("sddtools/**/*.py"))
    assert len(names) == len(set(names)) == defined


def test_the_archive_converter_goes_on_past_a_bad_data_set(tmp_path):
    archive = tmp_path / "archive"
    sddtools.convert(MAPLES, archive / "trees" / "maples", "delta")
    sddtools.convert(MAPLES, archive / "maples.yaml")
    (archive / "bad.xml").write_text("<Datasets>")
    (archive / "letter.txt").write_text("Dear colleague")
    script = ROOT / "converters" / "archive_to_sdd.py"
    result = subprocess.run([sys.executable, script, archive, tmp_path / "out"], check=False)
    assert result.returncode == 1
    report = (tmp_path / "out" / "report.md").read_text(encoding="utf-8")
    assert "2 of 3 data sets converted" in report
    assert "## bad.xml\n\nNot converted" in report
    assert sddtools.diff(MAPLES, tmp_path / "out" / "trees" / "maples.sdd") == []
