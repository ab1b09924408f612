"""Saving replaces what it writes and nothing else, and never an input with less than it held."""

import random
import shutil

import pytest
from typer.testing import CliRunner

import sddtools
from sddtools.cli import app
from sddtools.model import replace
from tests.process import SAMPLES

NEW_SCORES = "taxon,petiole sap\nAcer novum,milky\n"
TWO = """sddtools: 1
# checked against sheet 123
datasets:
  - {title: Adults, characters: {wings: {type: integer}}, taxa: {Aus bus: {wings: 4-6}}}
  - {title: Larvae, characters: {legs: {type: integer}}}
"""


def maples(folder):
    return shutil.copytree(SAMPLES / "maples", folder)


def contents(folder):
    return {p: p.read_bytes() for p in folder.rglob("*") if p.is_file() and not p.is_symlink()}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "new.csv").write_text(NEW_SCORES)


def test_dated_subfolders_and_backups_stay(tmp_path, cli):
    folder = maples(tmp_path / "d")
    maples(folder / "2024-03-01")
    shutil.copy(folder / "items", folder / "items.bak")
    before = contents(folder)
    cli("merge", "d", "new.csv", "-o", "d", "--to", "delta", "--force")
    after = contents(folder)
    assert {p.name for p in before if after.get(p) != before[p]} == {"items", "specs", "chars"}
    assert after.keys() == before.keys() and len(sddtools.read(folder).taxa) == 7


def test_a_stale_file_is_named(tmp_path, cli):
    (maples(tmp_path / "d") / "cnotes").write_text("*CHARACTER NOTES\n#1. An old note\n")
    before = contents(tmp_path)
    said = cli("convert", SAMPLES / "maples", "d", "--to", "delta", "--force", status=2).output
    assert "cnotes would be read" in said and contents(tmp_path) == before


@pytest.mark.parametrize(
    "command",
    [
        "convert d/specs d --to delta --include-taxa 1",
        "describe d/specs -o d/items --to text",
        "convert over.yaml base.yaml --include-taxa 1",
        "convert over.yaml over.yaml",
        "convert c/01-raw c --to delta --include-taxa 1",
        "convert d/tonat d --to delta",
        "merge d base.yaml -o base.yaml --add taxa,characters",
    ],
)
def test_every_file_that_was_opened_is_an_input(command, tmp_path, cli):
    folder = maples(tmp_path / "d")
    (folder / "tonat").write_text("*INPUT FILE specs\n*INPUT FILE chars\n*INPUT FILE items\n")
    (folder / "cnotes").write_text("*CHARACTER NOTES\n#1. A note\n")
    maples(tmp_path / "c" / "01-raw")
    shutil.copy(SAMPLES / "bamboos.yaml", "base.yaml")
    (tmp_path / "over.yaml").write_text("sddtools: 1\nextends: base.yaml\n")
    before = contents(tmp_path)
    assert "is an input" in cli(*command.split(), "--force", status=2).output
    assert contents(tmp_path) == before


@pytest.mark.parametrize(("name", "to"), [("a.yaml", "yaml"), ("a.xml", "sdd"), ("a", "delta")])
def test_the_python_api_has_the_guard(name, to):
    sddtools.convert(SAMPLES / "maples", name, to)
    whole = sddtools.read(name)
    for _ in range(2):
        with pytest.raises(sddtools.UsageError, match="is an input"):
            sddtools.write(sddtools.subset(whole, taxa=[1]), name, to, force=True)
        sddtools.write(sddtools.estimate(whole), name, to, force=True)
    assert len(sddtools.read(name).taxa) == len(whole.taxa)


@pytest.mark.parametrize("command", ["estimate two.yaml", "merge two.yaml more.csv"])
def test_in_place_keeps_other_data_sets_and_comments(command, tmp_path, cli):
    (tmp_path / "two.yaml").write_text(TWO)
    (tmp_path / "two.yaml.bak").write_text("mine")
    (tmp_path / "more.csv").write_text("taxon,wings\nXylocopa nova,2\n")
    assert "two.yaml.bak_2" in cli(*command.split(), "-o", "two.yaml", "--force").output
    assert [d.name for d in sddtools.read_all("two.yaml")] == ["Adults", "Larvae"]
    assert (tmp_path / "two.yaml.bak_2").read_text() == TWO
    assert (tmp_path / "two.yaml.bak").read_text() == "mine"


def test_unapplied_information_is_not_written_over(tmp_path, cli):
    whole = sddtools.read(SAMPLES / "maples")
    noted = replace(whole.taxa[0], detail="the only copy")
    sddtools.write(replace(whole, taxa=(noted, *whole.taxa[1:])), "d", "delta")
    items = tmp_path / "d" / "items"
    items.write_text(items.read_text().replace("campestre", "x").replace("10,20-32", "10,2"))
    cli("convert", "d", "d", "--to", "delta", "--force", status=2)
    assert "the only copy" in (tmp_path / "d" / "extras.yaml").read_text()


COMMANDS = {
    "convert DATA OUT --to delta": "",
    "convert DATA OUT --to delta --include-taxa 1": "",
    "convert two.yaml OUT --to delta": "",
    "merge DATA new.csv -o OUT --to delta": "",
    "estimate DATA -o OUT --to delta": "",
    "summarize specimens.csv -o OUT --to delta": "",
    "convert DATA OUT --to sdd --public": ".xml",
    "describe DATA -o OUT --to text": ".txt",
    "key DATA -o OUT --to markdown": ".md",
    "key DATA --save-choices OUT": ".yaml",
    "rules DATA -o OUT": ".clp",
    "diagnose DATA 1 2 -o OUT": ".csv",
    "estimate DATA --table OUT": ".csv",
    "identify DATA --specimens new.csv -o OUT": ".csv",
    "plot DATA 10 -o OUT": ".svg",
    "page DATA --no-key -o OUT": ".html",
}
OURS = {"specs", "chars", "items", "extras.yaml"}


@pytest.mark.parametrize("seed", range(5 * len(COMMANDS)))
def test_every_byte_that_was_not_the_output_stays(seed, tmp_path):
    chance = random.Random(seed)
    command, suffix = list(COMMANDS.items())[seed % len(COMMANDS)]
    source, other, far = (maples(tmp_path / name) for name in ("source", "other", "far"))
    (tmp_path / "two.yaml").write_text(TWO)
    (tmp_path / "specimens.csv").write_text("taxon,length\nAus,1\nAus,2\nBus,3\nBus,5\n")
    for folder in (source, other):
        for name in ("items.bak", "chars.fr", "old-specs"):
            if chance.random() < 0.4:
                shutil.copy(folder / next(own for own in OURS if own in name), folder / name)
        for name in ("notes.txt", "leaf.png", ".hidden", "extras.yml"):
            (folder / name).write_bytes(chance.randbytes(20))
        for name in chance.sample(["2024-03-01", "01-raw", "1-adults", "7-link", "img"], 3):
            if chance.random() < 0.5:
                maples(folder / name)
            else:
                (folder / name).symlink_to(far)
    data = chance.choice([source, source / "specs"])
    out = chance.choice([source, other])
    if suffix:
        out /= f"out{suffix}"
        if chance.random() < 0.5:
            out.symlink_to(source / "items")
    before = contents(tmp_path)
    words = [{"DATA": str(data), "OUT": str(out)}.get(word, word) for word in command.split()]
    result = CliRunner().invoke(app, [*words, "--force"], catch_exceptions=False)
    after = contents(tmp_path)
    changed = {path for path in before if after.get(path) != before[path]}
    is_whole = command.startswith(("merge", "estimate")) or command.endswith("OUT --to delta")
    may_replace = result.exit_code == 0 and (out != source or is_whole or "DATA" not in command)
    assert changed <= ({out / name for name in OURS} if may_replace else set()), result.output
    assert result.exit_code == 0 or after == before
    assert result.exit_code == 0 or out != other or "two.yaml" in command, result.output


def test_a_subset_says_nothing_of_other_taxa(tmp_path, cli):
    folder = maples(tmp_path / "d")
    (folder / "timages").write_text("*TAXON IMAGES\n# Acer ineditum/ secret.jpg\n")
    (folder / "tonat").write_text(
        "*ITEM HEADINGS\n#Acer negundo/ Secret\n*INDEX HEADINGS\n#3. Secret\n#6. Red maples\n"
        "*TAXON LINKS\n#\\i{}Acer negundo\\i0{} <L.>/ secret.htm\n#Acer rubrum/ rubrum.htm\n"
    )
    cli("convert", "d", "part", "--to", "delta", "--include-taxa", "Acer rubrum")
    text = b"".join(contents(tmp_path / "part").values()).decode()
    assert "secret" not in text.lower() and "#1. Red maples" in text and "rubrum.htm" in text
