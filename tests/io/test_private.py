"""A private fact is found only where docs/lossless.md allows it."""

import base64
import gzip
import random
import re
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

import pytest

import sddtools
from sddtools.formats.registry import WRITTEN
from tests.trips import assert_same, read_back

DATA = """sddtools: 1
title: "Orchids<LABEL>"
areas: [{id: site, label: "Ridge<PLACE>"}]
vouchers: [{id: v1, label: K9, detail: "Leg. Smith<PLACE>"}]
characters:
  colour:
    label: [{text: "colour<LABEL>"}, {text: "couleur<LABEL>", language: fr}]
    detail: "Of the lip<NOTE>"
    heading: "Flowers<LABEL>"
    media: ["<PATH>a.jpg"]
    states:
      - red
      - {label: "white<LABEL>", media: [{source: "<PATH>b.jpg", label: "<PATH>b.jpg"}]}
      - blue
  "length<LABEL>": {id: len, unit: "mm<LABEL>"}
  habitat: {type: text}
taxa:
  "Aus bus<LABEL>":
    about:
      media: ["<PATH>c.jpg"]
      samples:
        - label: "types<LABEL>"
          xml:
            - '<GeographicArea ref="site"/>'
            - '<Coordinates latitude="1" longitude="2" literal="x<PLACE>"/>'
          specimens: [{label: K1, detail: "x<PLACE>", cells: {colour: red, len: <FIGURE>}}]
    colour: {values: [{state: red, note: "usually<NOTE>"}], note: "when fresh<NOTE>"}
    len: [<FIGURE>, withheld]
    habitat: [{text: "bog<VALUE>"}, {status: withheld, note: "why<VALUE>"}]
  Aus cus: {colour: colour.white, len: 3-5, habitat: "forest<NOTE>"}
  Aus dus: {colour: blue, len: 10-15, habitat: bog}
keys:
  - id: k
    label: "Key<LABEL>"
    detail: "Old<NOTE>"
    leads:
      - {id: a, statement: "Red<LABEL>", taxa: [aus_bus], media: ["<PATH>d.jpg"]}
      - {id: b, taxa: [aus_cus], media: ["<PATH>e.jpg"]}
directives: [{name: IMAGE DIRECTORY, data: "<PATH>", file: toint}]
"""
MARKERS = {
    "LABEL": [" <note>outer <note>ZQinner</note></note>", " <note><note>ZQinner</note></note>"],
    "NOTE": [" <note>ZQinner</note>", " <note>ZQinner <note>ZQinner</note></note>"],
    "PATH": ["/home/ZQpath/", "C:\\\\My ZQpath\\\\", "file:///ZQpath/", "~/ZQpath/"],
    "PLACE": [" ZQplace"],
    "VALUE": [" ZQvalue"],
    "FIGURE": ["7531975"],
}
OTHER_WRITERS = [
    *(f"key DATA -o OUT.{end}" for end in ("xml", "json", "html", "docx", "csv", "dot")),
    *(f"key DATA --stored 1 -o OUT.{end}" for end in ("xml", "json", "txt")),
    *(f"describe DATA -o OUT.{end}" for end in ("txt", "tex", "docx")),
    *("key DATA --save-choices OUT.yaml", "rules DATA -o OUT.clp", "rules DATA -o OUT.json"),
    *("page DATA -o OUT.html", "plot DATA 2 -o OUT.svg", "diagnose DATA 1 2 -o OUT.csv"),
    "estimate DATA --table OUT.csv",
]


def planted(folder, seed):
    """Seed 0 plants a marker in every place, and the others in some."""
    chance = random.Random(seed)

    def plant(slot):
        is_empty = seed and slot[1] != "FIGURE" and chance.random() < 0.3
        return "" if is_empty else chance.choice(MARKERS[slot[1]])

    path = folder / "source.yaml"
    path.write_text(re.sub(f"<({'|'.join(MARKERS)})>", plant, DATA), encoding="utf-8")
    return path


def markers(text):
    return set(re.findall("zq(?:inner|path|place|value)|7531975", text.lower()))


def markers_in(path):
    content = path.read_bytes()
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    for packed in re.findall(rb"[A-Za-z0-9+/]{60,}=*", content):
        for unpack in (gzip.decompress, zlib.decompress, lambda b: zlib.decompress(b, -15)):
            with suppress(ValueError, OSError, zlib.error):
                content += unpack(base64.b64decode(packed))
    return markers(content.decode("latin-1"))


@pytest.mark.parametrize("seed", range(8))
def test_every_format(seed, tmp_path):
    whole = sddtools.read(planted(tmp_path, seed))
    for format in WRITTEN:
        for public in (False, True):
            out = tmp_path / f"{format.name}-{public}" / "out"
            result = sddtools.write(
                whole, out, format.name, public=public, creator="A", licence="https://a.org/l"
            )
            assert not markers(str(result.diagnostics))
            for path in filter(Path.is_file, out.parent.rglob("*")):
                if path.name == "out.private.yaml":
                    assert format.name in ("delta", "sdd") and not public
                elif format.name == "delta" and path.name != "extras.yaml" and not public:
                    assert markers_in(path) <= {"zqinner", "zqpath"}, path
                elif public or format.name not in ("yaml", "xlsx"):
                    assert not markers_in(path), path
            if format.name in ("delta", "sdd", "yaml", "xlsx") and not public:
                assert_same((whole,), read_back(out))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("command", OTHER_WRITERS)
def test_every_other_writer(command, seed, tmp_path, cli):
    source = planted(tmp_path, seed)
    words = [w.replace("OUT", str(tmp_path / "out")) for w in command.split()]
    said = cli(*(source if word == "DATA" else word for word in words)).output
    (out,) = set(tmp_path.iterdir()) - {source}
    assert not markers_in(out) and not markers(said)


def test_convert_says_what_is_private_and_where(tmp_path, cli):
    source, out = planted(tmp_path, 0), tmp_path / "o.xml"
    assert re.search(
        r"(\d+) private facts .*: \1 in .*o.xml.private.yaml", cli("convert", source, out).output
    )
    assert "left out" in cli("convert", source, out, "--public", "--force").output
    assert set(tmp_path.iterdir()) == {source, out}
    assert sddtools.read(out).taxa[0].cells["len"].values == (
        sddtools.model.Status(code="withheld"),
    )
    assert "is an input" in cli("convert", source, source, "--public", "--force", status=2).output


def test_a_foreign_file_of_that_name_is_spared(tmp_path, cli):
    (tmp_path / "o.xml.private.yaml").write_text("mine")
    cli("convert", planted(tmp_path, 0), tmp_path / "o.xml", "--force", status=2)
    assert (tmp_path / "o.xml.private.yaml").read_text() == "mine"


@pytest.mark.parametrize("format", ["sdd", "delta"])
def test_several_data_sets_keep_their_own(format, tmp_path):
    whole = [sddtools.read(planted(tmp_path, seed)) for seed in (1, 2)]
    sddtools.write(whole, tmp_path / "out", format)
    assert_same(whole, read_back(tmp_path / "out"))
