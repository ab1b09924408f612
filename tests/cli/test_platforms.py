"""The habits of Windows, macOS and shells."""

import json
import os
import shutil
import sys
import unicodedata

import pytest

import sddtools
from sddtools.cli import COMMANDS
from sddtools.formats import registry
from tests.process import SAMPLES, run

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes and devices")
JOBS = {
    "info": "DATA",
    "convert": "DATA OUT.XML --to sdd",
    "validate": "DATA",
    "diff": "DATA DATA",
    "extract": "TEXT -o OUT.XLSX",
    "merge": "DATA TABLE -o OUT.YAML",
    "estimate": "DATA --table OUT.CSV",
    "identify": "DATA --specimens TABLE -o OUT.CSV",
    "key": "DATA -o OUT.MD",
    "rules": "DATA -o OUT.CLP",
    "summarize": "TABLE -o OUT.YML",
    "crossvalidate": "MEASURED",
    "plot": "DATA 10 -o OUT.SVG",
    "describe": "DATA -o OUT.TXT",
    "diagnose": "DATA 1 2 -o OUT.CSV",
    "treatment": "DATA -o OUT.HTML",
    "page": "DATA -o OUT.HTML",
}
ACCENTED = """sddtools: 1
characters: {width: {unit: mm}}
taxa: {Aus bébé: {width: 1-2}, Aus 𠀀: {width: 5-6}}
"""


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / unicodedata.normalize("NFD", "Données d'été (copy 2)")
    (folder / "MAPLES").mkdir(parents=True)
    for file in (SAMPLES / "maples").iterdir():
        lines = b"\r\n".join(file.read_bytes().splitlines())
        (folder / "MAPLES" / file.name.upper()).write_bytes(lines)
        (folder / "MAPLES" / f"._{file.name.upper()}").write_bytes(b"\0\5\26\7")
    (folder / "MAPLES" / ".DS_Store").write_bytes(b"\0\0\0\1Bud1")
    (folder / "NEW.CSV").write_bytes(b"taxon,petiole sap\r\nAcer campestre,milky\r\n")
    (folder / "A.TXT").write_bytes((SAMPLES / "sedges.txt").read_bytes().replace(b"\n", b"\r\n"))
    return folder


def arguments(name, folder):
    places = {"DATA": folder / "MAPLES", "TABLE": folder / "NEW.CSV", "TEXT": folder / "A.TXT"}
    words = JOBS[name].split()
    if "MEASURED" in words:
        places["MEASURED"] = folder / "MEASURED.YML"
        measured = sddtools.summarize(SAMPLES / "maple-specimens.csv").dataset
        sddtools.write(measured, places["MEASURED"])
    return [folder / w if w.startswith("OUT") else places.get(w, w) for w in words]


@pytest.mark.parametrize("name", [command.__name__ for command in COMMANDS])
def test_every_command_takes_such_files(name, folder, cli):
    cli(name, *arguments(name, folder))
    assert ("OUT" in JOBS[name]) == any(file.stat().st_size for file in folder.glob("OUT.*"))


def test_such_files_mean_the_same(folder, cli):
    typed = unicodedata.normalize("NFC", str(folder / "MAPLES"))
    assert not sddtools.diff(SAMPLES / "maples", typed)
    cli("convert", SAMPLES / "conifers.yaml", folder / "MAPLES", "--to", "delta", "--force")
    assert not sddtools.diff(SAMPLES / "conifers.yaml", folder / "MAPLES")


@pytest.mark.parametrize("name", [c.__name__ for c in COMMANDS if "OUT" in JOBS[c.__name__]])
def test_no_command_writes_over_its_input(name, folder, cli):
    own = {"merge": "NEW.CSV", "identify": "NEW.CSV", "summarize": "NEW.CSV", "extract": "A.TXT"}
    victim = folder / own.get(name, "MAPLES/ITEMS")
    before = victim.read_bytes()
    link = folder / next(word for word in JOBS[name].split() if word.startswith("OUT"))
    link.symlink_to(victim)
    assert "is an input" in cli(name, *arguments(name, folder), "--force", status=2).output
    assert victim.read_bytes() == before


def test_rewriting_in_place_is_for_whole_data(tmp_path, cli):
    data = shutil.copy(SAMPLES / "bamboos.yaml", tmp_path)
    cli("convert", data, data, "--force", "--to", "nexus", status=2)
    cli("convert", data, data, "--force", "--include-taxa", "1", status=2)
    cli("convert", data, data, "--force")
    assert not sddtools.diff(SAMPLES / "bamboos.yaml", data)
    cli("estimate", data, "-o", data, "--force")


@pytest.mark.parametrize(
    ("env", "encoding", "name"),
    [
        ({"PYTHONIOENCODING": "cp1252"}, "cp1252", "Aus bébé"),
        ({"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, "ascii", "Aus bebe"),
    ],
)
def test_a_console_that_is_not_utf8(env, encoding, name, folder):
    data = folder / "a.yaml"
    data.write_text(ACCENTED + "typo: 1", encoding="utf-8")
    found = json.loads(run("validate", data, "--json", env=env).stdout.decode("ascii"))
    assert found["diagnostics"][0]["file"] == str(data)
    data.write_text(ACCENTED, encoding="utf-8")
    assert name in run("key", data, env=env).stdout.decode(encoding)
    ranking = json.loads(run("identify", data, "1=5", "--json", env=env).stdout.decode(encoding))
    assert "Aus 𠀀" in str(ranking)


@posix
@pytest.mark.parametrize("words", [["info"], ["key", "--json"], ["describe"]])
def test_a_closed_pipe(words):
    reading, writing = os.pipe()
    os.close(reading)
    result = run(*words, SAMPLES / "maples", stdout=writing)
    os.close(writing)
    assert b"pipe" not in result.stderr.lower()


@posix
def test_standard_output_and_pipes_are_not_replaced(tmp_path):
    log, pipe = tmp_path / "log", tmp_path / "pipe"
    log.write_bytes(b"earlier\n")
    with log.open("ab") as stream:
        run("convert", SAMPLES / "maples", "/dev/stdout", "--to", "nexus", stdout=stream)
    assert log.read_bytes().startswith(b"earlier\n#NEXUS")
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as stream:
        sddtools.convert(SAMPLES / "bamboos.yaml", pipe, "yaml", force=True)
        assert b"sddtools: 1" in stream.read() and pipe.is_fifo()
    with pytest.raises(sddtools.UsageError, match="pipe"):
        sddtools.read(pipe)


@posix
def test_an_unwritable_place_is_named(tmp_path, cli):
    (tmp_path / "file").touch()
    (tmp_path / "locked").mkdir(0o500)
    for place in ["file"] + ["locked"] * (os.getuid() != 0):
        for format in ("sdd", "delta"):
            out = tmp_path / place / "out"
            said = cli("convert", SAMPLES / "maples", out, "--to", format, status=2).output
            assert f"error: {out}: " in said


def test_a_folder_that_only_finder_has_touched_is_empty(tmp_path):
    (tmp_path / ".DS_Store").touch()
    assert sddtools.convert(SAMPLES / "maples", tmp_path, "delta").written


def test_help_and_errors_list_the_formats(cli):
    said = cli("convert", "--help").output
    assert all(format.name in said for format in registry.FORMATS)
    said = cli("convert", SAMPLES / "maples", "out.what", status=2).output
    assert "lucid-csv" in said and "dlt" not in said
