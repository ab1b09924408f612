"""DELTA Editor files: the real ones beside their text, and small ones built here."""

import random
import re
import struct
import zipfile
from collections import Counter
from decimal import Decimal

import pytest

import sddtools
from sddtools.io.loading import find_sources
from sddtools.model import DataError, replace
from sddtools.model.text import Wording, plain
from tests.formats.test_reference_cells import SETS, as_rtf, disagreements, our_cells, real_set
from tests.trips import assert_same, assert_valid_sdd, loaded, read_back, write

NAME = -(2**31)
VARIABLE, UNKNOWN, DASH, OR, AND, TO = (bytes([tag]) for tag in range(6, 12))


def ints(*values):
    return struct.pack(f"<{len(values)}i", *values)


def counted(raw):
    return ints(len(raw)) + raw


def real(value, decimals=0):
    return struct.pack("<fB", value, decimals)


def number(value, decimals=0, tag=3):
    return bytes([tag]) + real(value, decimals)


def state(key):
    return b"\2" + ints(key)


def words(text):
    raw = text.encode("cp1252") if isinstance(text, str) else text
    return b"\14" + counted(raw) if len(raw) > 0xFFFF else struct.pack("<BH", 1, len(raw)) + raw


def slot(kind, key, fixed, data):
    head = struct.pack("<i11xi", kind, key).ljust(300 if kind == 100 else 44, b"\0")
    body = head + struct.pack("<h", len(head) + 2 + len(fixed)) + fixed + data
    return ints(100, len(body) + 3, len(body), 32) + body + b"old"


def character(key, kind, wordings, order=(), flags=0, implicit=(-1, -1), images=(), deleted=()):
    """Each wording is a feature, the states by id, and notes."""
    texts, index = b"", []
    for language, wording in enumerate(wordings):
        feature, *states, notes = raws = [text.encode("cp1252") for text in wording]
        index += [language, key * 10 + language]
        fixed = ints(key, language, len(feature), len(notes), len(states))
        texts += slot(103, index[-1], fixed, ints(*map(len, states)) + b"".join(raws))
    fixed = ints(kind, len(order + deleted), len(order)) + bytes([flags])
    fixed += ints(len(wordings), *implicit, 0, 0, len(images))
    return texts + slot(102, key, fixed, ints(*order, *deleted, *index, *images))


def item(key, name, attributes, variant=False, images=(), old=False):
    table, blocks = b"", b""
    for character_id, chunks in {NAME: words(name), NAME + 1: state(9), **attributes}.items():
        table += ints(character_id, len(blocks))
        blocks += counted(chunks + b"\0")
    fixed = ints(len(table) // 8, len(table + blocks), len(images)) + bytes([variant])
    return slot(104, key, fixed[:4] if old else fixed, table + blocks + ints(*images))


def directive_file(key, name, directives, program=0):
    table, blocks = b"", b""
    for code, data in directives:
        table += ints(len(blocks), code)
        blocks += counted(ints(code) + data)
    return slot(
        105, key, struct.pack("<260s8xi2H", name, len(directives), 0, program), table + blocks
    )


def image(key, name, *overlays):
    return slot(
        106, key, struct.pack("<8x3h", len(name), len(overlays), 0), name + b"".join(overlays)
    )


def built(first=None, name="Aus \\i bus\\i0  <L.>", languages=()):
    """The ids of characters, states and items are all out of order."""
    first = first or {
        12: words("wide") + number(1, 0, 4) + number(2, 1) + TO + number(3.1, 2) + number(9, 0, 5),
        14: state(2) + words("mostly") + OR + state(0) + AND + state(3),
        11: words("café"),
        13: state(0),
    }
    wing = ("wing <shape>", "round", "deleted", "absent", "pointed", "See \\i Aus\\i0 .")
    boxes = struct.pack("<iI4h", 1, 4, 8, 40, 200, -1) + struct.pack(
        "<iI4h", 5, 1 << 25, 1, 2, 3, 4
    )
    key_states = ints(12) + real(2) + ints(2) + real(2.5, 1) + real(3.4e38)
    key_states += ints(12) + real(1) + ints(2) + real(-3.4e38) + real(2.5, 1)
    key_states += ints(14) + real(1) + ints(1) + struct.pack("<ix", 2)
    key_states += ints(14) + real(2) + ints(2) + struct.pack("<ixix", 3, 0)
    tokey = [
        (11, counted(b"SPECS")),
        (62, b""),
        (42, ints(2, 11, 999)),
        (NAME + 47, ints(1, 21)),
        (40, ints(1, 12) + real(7.5, 1)),
        (49, ints(4) + key_states),
        (900, b"?"),
    ]
    slots = [
        character(14, 1, [wing, *languages], (2, 0, 3), 2, images=(31,), deleted=(1,)),
        character(12, 4, [("length", "mm", "")], (0,)),
        character(13, 2, [("hairs", "many", "few", "")], (1, 0), 1, (1, 0)),
        character(11, 5, [("<remarks>", "")]),
        ints(-1, 4, 0, 0) + b"free",
        item(23, name, first, images=(32,)),
        item(22, "dwarf form", {12: number(-3) + TO + number(-1), 11: UNKNOWN}, variant=True),
        item(21, "Cus", {14: state(2), 12: DASH, 13: VARIABLE}, old=True),
        image(31, b"wing 1.gif", struct.pack("<4h", 3, 2, 2, 0) + boxes + b"hi" + ints(3)),
        image(32, b"aus.jpg", struct.pack("<4h", 7, 0, 5, 0) + b"Habit"),
        slot(101, 41, ints(14, 1, 0, 1), ints(2, 12)),
        directive_file(51, b"C:\\DELTA\\TOKEY", tokey),
        directive_file(52, b"intkey.ink", [], program=1),
        directive_file(53, b"specs", [(36, b"")]),
        slot(
            100, 1, bytes(4) + ints(4, 3, 0, 1, 3), ints(14, 12, 13, 11, 23, 22, 21, 41, 51, 52, 53)
        ),
    ]
    body = b"".join(slots)
    head = b'\6"DELTA-Datafile'.ljust(68, b"\0") + ints(72 + len(body))
    return head + body + ints(101, 0, 0, 0)


TWIN = r"""
*NUMBER OF CHARACTERS 4 *CHARACTER TYPES 2,RN 3,EOM 4,TE *NUMBERS OF STATES 1,3
*IMPLICIT VALUES 3,1:2 *DEPENDENT CHARACTERS 1,1:2 *MANDATORY CHARACTERS 1
*EXCLUDE CHARACTERS 4 *CHARACTER RELIABILITIES 2,7.5 *KEY STATES 1,1/2&3 2,~2.5/2.5~
*CHARACTER NOTES #1. See \i{}Aus\i0{}.
*CHARACTER IMAGES #1. wing 1.gif <@state 3 x=8 y=40 w=200 h=-1 x=1 y=2 w=3 h=4 e p m t=hi>
*TAXON IMAGES #Aus bus/ aus.jpg <@subject Habit>
*CHARACTER LIST
#1. wing <shape>/ 1. absent/ 2. round/ 3. pointed/
#2. length/ mm/ #3. hairs/ 1. few/ 2. many/ #4. <remarks>/
*ITEM DESCRIPTIONS
# Aus \i{}bus\i0{} <L.>/ 1,1<mostly>/2&3 2<wide>,(1-)2.0-3.10(-9) 3,2 4<café>
#+ dwarf form/ 2,-3--1 4,U
# Cus/ 1,1 2,- 3,V
"""


@pytest.fixture
def saved(tmp_path):
    def save(content, name="data.dlt"):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return save


def test_a_built_file_says_what_its_text_twin_does(saved):
    ours, twin = sddtools.read(saved(built())), sddtools.read(saved(TWIN.encode(), "twin"))
    assert ours.characters == twin.characters
    assert ours.taxa == twin.taxa
    assert ours.characters[1].reliability == Decimal("7.5")
    assert ("COMMENT", "EXCLUDE ITEMS 3") in [(d.name, d.data) for d in ours.directives]


def test_what_is_not_decoded_is_named(saved):
    assert [d.message for d in sddtools.load(saved(built())).diagnostics] == [
        "Not read. Intkey's directive files: intkey.ink.",
        "Not read. The directives: number 900 in tokey.",
    ]


@pytest.mark.parametrize(
    "text",
    ["a *END b", "*SHOW", "no #2/ 1,1", "< 5", "x> 1,2 3<y", "or/ not/", "+", "w " * 40000 + "z"],
    ids=lambda text: text[:10],
)
def test_delimiters_in_a_text_stay_text(saved, text):
    taxa = sddtools.read(saved(built({11: words(text)}, name=text))).taxa
    (cell,) = taxa[0].cells.values()
    assert (len(taxa), plain(cell.values[0].text), plain(taxa[0].label)) == (3, text, text)


def test_other_languages_become_wordings(saved, tmp_path):
    french = ("aile", "ronde", "", "absente", "", "")
    dataset = sddtools.read(saved(built(languages=[french])))
    wing = dataset.characters[0]
    assert wing.label == (
        Wording(text="wing <note>shape</note>"),
        Wording(text="aile", language="x-dlt2"),
    )
    assert [s.label[1].text for s in wing.states[:2]] == ["absente", "ronde"]
    assert wing.states[2].label == "pointed"
    assert read_back(write([dataset], "sdd", tmp_path / "out"))[0].characters == dataset.characters


def test_another_encoding_is_noticed_and_can_be_named(saved):
    path = saved(built(name="Ťuhýk".encode("cp1250")))
    assert "--encoding" in sddtools.load(path).diagnostics[-1].message
    assert sddtools.read(path, encoding="cp1250").taxa[0].label == "Ťuhýk"


def test_it_is_told_by_content_and_never_written(saved, tmp_path, cli):
    path = saved(built(), "backup")
    with zipfile.ZipFile(tmp_path / "sent.zip", "w") as archive:
        archive.writestr("flora/Flora.DLT", built())
        archive.writestr("flora/wing.gif", b"GIF89a")
    assert find_sources(tmp_path) == [path, tmp_path / "sent.zip"]
    assert sddtools.read(tmp_path / "sent.zip") == sddtools.read(path)
    assert "not written" in cli("convert", path, tmp_path / "new.dlt", status=2).output
    assert not (tmp_path / "new.dlt").exists()


@pytest.mark.parametrize(
    ("key", "chunks", "at", "cause"),
    [
        (14, state(1), 0, "no state with id 1"),
        (14, number(1), 0, "no meaning here"),
        (12, number(1) + number(2), 6, "nothing between them"),
        (12, number(float("nan")), 1, "not a number"),
        (11, b"\14" + ints(2**31 - 1), 5, "does not fit"),
    ],
)
def test_a_damaged_attribute_is_located_and_spoils_no_other(saved, key, chunks, at, cause):
    content = built({key: chunks, 13: state(0)})
    with pytest.raises(DataError) as caught:
        sddtools.read(saved(content))
    error = caught.value.diagnostics[0]
    assert cause in error.message
    assert error.cell == f"byte {content.index(counted(chunks + bytes(1))) + 4 + at}"
    assert list(sddtools.read(saved(content), keep_going=True).taxa[0].cells) == ["hairs"]


@pytest.fixture(params=["built", "grasses", "ponerini"])
def sound(request):
    if request.param == "built":
        return built()
    return (request.getfixturevalue("shared") / f"data/dlt/{request.param}.dlt").read_bytes()


def test_a_file_cut_anywhere_is_refused(saved, sound):
    for size in [0, 16, 72, len(sound) - 1, *random.Random(1).sample(range(len(sound)), 150)]:
        with pytest.raises(DataError) as caught:
            sddtools.load(saved(sound[:size]))
        (error,) = caught.value.diagnostics
        assert error.code == "dlt-damaged"
        assert int(error.cell.removeprefix("byte ")) <= size


def test_changed_bytes_give_a_reading_or_a_located_error(saved, sound):
    chance, outcomes = random.Random(2), Counter()
    for _ in range(600 if len(sound) < 9000 else 40):
        content = bytearray(sound)
        for at in chance.sample(range(16, len(sound)), chance.choice([1, 2, 8])):
            content[at] = chance.choice([0, 0x7F, 0xFF, content[at] ^ 1 << chance.randrange(8)])
        try:
            diagnostics = sddtools.load(saved(content)).diagnostics
        except DataError as error:
            diagnostics = error.diagnostics
        errors = [d for d in diagnostics if d.severity == "error"]
        assert all(re.fullmatch(r"byte \d+", d.cell or "") for d in errors), errors
        outcomes[bool(errors)] += 1
    assert len(outcomes) == 2


def real_file(shared, name):
    reading = loaded(shared / f"data/dlt/{name}.dlt")
    assert [d for d in reading.diagnostics if d.severity == "error"] == []
    return reading.datasets[0]


@pytest.mark.parametrize("name", SETS)
def test_every_cell_agrees(shared, name):
    dataset, (_, expected) = real_file(shared, name), real_set(shared, name)
    # The text copies of these two have no dependencies, nor has cflora's any implicit values.
    only_here = {"cflora": {"rules": (), "implicit": ""}, "vide": {"rules": ()}}.get(name, {})
    assert all(any(getattr(c, field) for c in dataset.characters) for field in only_here)
    dataset = replace(
        dataset, characters=tuple(replace(c, **only_here) for c in dataset.characters)
    )
    assert disagreements(our_cells(dataset, as_rtf), expected)[:5] == []


def test_grasses_has_the_notes_images_and_key_settings_of_its_text(shared):
    ours, (text, _) = real_file(shared, "grasses"), real_set(shared, "grasses")
    # The file of character headings is not among the text files.
    assert [replace(c, heading="") for c in ours.characters] == list(text.characters)
    assert [t.media for t in ours.taxa] == [t.media for t in text.taxa]
    for field in ("media", "detail", "key_states", "reliability", "excluded", "subheading"):
        assert any(getattr(c, field) for c in ours.characters)


@pytest.mark.parametrize("name", ["grasses", "ponerini", "cflora"])
def test_real_files_convert(shared, tmp_path, name):
    dataset = real_file(shared, name)
    assert_valid_sdd(write([dataset], "sdd", tmp_path), shared)
    assert_same([dataset], read_back(write([dataset], "delta", tmp_path)))
