"""DELTA's grammar and directives, on made-up files. Real files are in the round-trip tests."""

from decimal import Decimal

import pytest

import sddtools
from sddtools.formats.delta.text_in import comment_to_markup, label_to_markup
from sddtools.model import KeyState, Span
from sddtools.model.text import plain

SPECS = """*NUMBER OF CHARACTERS 5 *MAXIMUM NUMBER OF STATES 3 *MAXIMUM NUMBER OF ITEMS 9
*CHARACTER TYPES 2,OM 3,RN 4,IN 5,TE
*NUMBERS OF STATES 1-2,3
"""
CHARS = """*CHARACTER LIST
#1. colour/ 1. red/ 2. green/ 3. blue/
#2. size/ 1. small/ 2. medium/ 3. large/
#3. length/ mm/
#4. legs/
#5. <remarks>/
"""


def folder(path, items="# A/ 1,1", specs="", chars=CHARS, **others):
    files = {"specs": SPECS + specs, "chars": chars, "items": f"*ITEM DESCRIPTIONS\n{items}\n"}
    path = path / "data"
    path.mkdir(exist_ok=True)
    for name, text in (files | others).items():
        if text is not None:
            (path / name).write_text(text, encoding="utf-8")
    return path


def matrix_of(path, *args, **files):
    return sddtools.Matrix(sddtools.read(folder(path, *args, **files)))


def found(path):
    return [(d.code, d.line) for d in sddtools.validate(path) if d.code.startswith("delta")]


def rewritten(path, dataset=None):
    dataset = dataset or sddtools.read(path)
    out = path.parent / "out"
    sddtools.write(dataset, out, "delta", force=True)
    assert sddtools.read(out) == dataset
    return {file.name: file.read_bytes().decode("cp1252") for file in out.iterdir()}


@pytest.mark.parametrize(
    ("attribute", "states"),
    [("1,1/3", 0b101), ("1,1&2", 0b011), ("1,1-3", 0b101), ("2,1-3", 0b111), ("1,V", 0b111)],
)
def test_states(tmp_path, attribute, states):
    cell = matrix_of(tmp_path, f"# A/ {attribute}").cell(0, int(attribute[0]) - 1)
    assert cell.states == states


@pytest.mark.parametrize(
    ("written", "figures"),
    [
        ("2.0", (None, None, "2.0", None, None)),
        ("-3--1", (None, "-3", None, "-1", None)),
        ("4(-7)", (None, None, "4", None, "7")),
        ("(-5-)-2", ("-5", None, "-2", None, None)),
        ("(2-)3-4-6(-9)", ("2", "3", "4", "6", "9")),
        ("-0.5-1.50", (None, "-0.5", None, "1.50", None)),
    ],
)
def test_numbers_keep_their_signs_and_digits(tmp_path, written, figures):
    (span,) = matrix_of(tmp_path, f"# A/ 3,{written}").cell(0, 2).spans
    assert str(span) == str(Span(*(x and Decimal(x) for x in figures)))
    assert f"3,{written}" in rewritten(tmp_path / "data")["items"]


def test_the_whole_grammar_is_written_back_as_it_was(tmp_path):
    attributes = "1<mostly>,1&2<so <private>>/3/U/-<dry> 2<lone> 3,1&2/5-7<old> 4,- 5<a/ b, c>"
    files = rewritten(folder(tmp_path, f"# A <L.>/ {attributes}"))
    assert attributes in " ".join(files["items"].split())
    assert sorted(files) == ["chars", "items", "specs"]


def test_variants_implicit_values_and_dependencies(tmp_path):
    items = "# A/ 1,2 3,5 4,6\n#+ A (north)/ 3,U\n# B/ 1,1\n# C/ 2"
    specs = "*IMPLICIT VALUES 2,1:3 *DEPENDENT CHARACTERS 1,1:2 2,3:4"
    matrix = matrix_of(tmp_path, items, specs)

    def summary(taxon, character):
        cell = matrix.cell(taxon, character)
        return cell.status, cell.source, cell.states

    assert summary(0, 1) == ("known", "implicit", 0b001)
    assert summary(1, 0) == ("known", "inherited", 0b010)
    assert summary(1, 2) == ("unknown", "written", 0)
    assert summary(2, 1) == summary(2, 3) == ("inapplicable", "dependency", 0)
    assert summary(3, 1) == ("known", "implicit", 0b100)
    assert "extras.yaml" not in rewritten(tmp_path / "data")


def test_applicable_states_are_merged_before_the_complement(tmp_path):
    items = "# A/ 1,1\n# B/ 1,2\n# C/ 1,3"
    matrix = matrix_of(tmp_path, items, "*APPLICABLE CHARACTERS 1,1:3 1,2:3")
    assert [matrix.cell(t, 2).status for t in range(3)] == ["unknown", "unknown", "inapplicable"]


def test_each_controlling_state_is_listed_once(tmp_path):
    specs = rewritten(folder(tmp_path, specs="*DEP CHA 1,1/2:3 1,2/3:4"))["specs"]
    assert "*DEPENDENT CHARACTERS 1,1:3 1,2:3-4 1,3:4" in specs


def test_facts_from_other_files(tmp_path):
    tokey = """*INPUT FILE specs *TRANSLATE INTO KEY FORMAT
    *CHARACTER WEIGHTS 1-2,4 *ITEM ABUNDANCES 1,7.5 *INCLUDE CHARACTERS 1-3
    *KEY STATES 1,1&3/2 2,1-2/3 3,~2/2-5/5~ *USE NORMAL VALUES 3 *PERCENT ERROR 3,10"""
    path = folder(
        tmp_path,
        tokey=tokey,
        notes="*CHARACTER NOTES #1:3. Fresh \\i{}only\\i0{}.",
        pictures="*TAXON IMAGES # a/ my leaf.gif <@subject Leaf> b.jpg",
        layout="*ITEM SUBHEADINGS ! #3. !No. #1 *first!\n*EXCLUDE CHARACTERS 1",
    )
    dataset = sddtools.read(path)
    colour, _, length, legs, _ = dataset.characters
    assert (colour.reliability, colour.excluded, legs.excluded) == (7, False, True)
    assert colour.detail == length.detail == "Fresh <i>only</i>."
    assert colour.key_states[0] == KeyState(states=("colour.red", "colour.blue"))
    assert length.key_states == (KeyState(high=2), KeyState(low=2, high=5), KeyState(low=5))
    assert (length.subheading, length.percent_error) == ("No. #1 *first", 10)
    assert dataset.taxa[0].abundance == Decimal("7.5")
    assert [image.source for image in dataset.taxa[0].media] == ["my leaf.gif", "b.jpg"]
    files = rewritten(path)
    assert "*ITEM SUBHEADINGS" in files["layout"]
    assert "extras.yaml" not in files


def test_phrases_match_loosely(tmp_path):
    specs = "* MAN CHARACTERSS 1\n*COMMENT. V* is text\n*implicit values 2,2\n*IMPLICIT VALUES"
    dataset = sddtools.read(folder(tmp_path, specs=specs))
    assert dataset.characters[0].mandatory
    assert dataset.characters[1].implicit == "size.medium"


def test_kept_directives_follow_their_characters(tmp_path):
    from sddtools.model import replace

    layout = "*LINK CHARACTERS 1-2:4\n*PRINT WIDTH 78\n*PRESET CHARACTERS 1,1:1"
    path = folder(tmp_path, specs="*HOUSE RULE on", layout=layout)
    assert found(path) == [("delta-unknown-directive", 4)]
    files = rewritten(path)
    assert "*HOUSE RULE on" in files["specs"]
    assert "*PRESET CHARACTERS 1,1:1" in files["layout"]

    dataset = sddtools.read(path)
    layout = rewritten(path, replace(dataset, characters=dataset.characters[::-1]))["layout"]
    assert "*LINK CHARACTERS 5:4:2" in layout
    assert "*PRINT WIDTH 78" in layout
    assert "PRESET" not in layout


@pytest.mark.parametrize(
    ("written", "markup"),
    [
        (r"\i Poa\i0  sp.", "<i>Poa</i> sp."),
        (r"{\i Poa} {a}", "<i>Poa</i> {a}"),
        (r"C\sub{}4\nosupersub{} m\super{}2\nosupersub{}", "C<sub>4</sub> m<sup>2</sup>"),
        (r"\'e9\u1078?\u-10179?\u-8704?\endash{}\\i\{", "éж😀–\\i{"),
        (r"\par{}\li0\fi0{}a", "<p><rtf li0 fi0>a"),
        (r"\u60?i\u62? &amp; |mRNA a|b", "&lt;i> &amp;amp; <keepcase>mRNA a|b"),
        ("a <b <c>>", "a <note>b <note>c</note></note>"),
    ],
)
def test_rtf(written, markup):
    assert comment_to_markup(written) == markup


def test_brackets_in_labels_need_space_beside_them():
    assert label_to_markup("few (<3) <rare>") == ("few (<3) <note>rare</note>", "")
    assert label_to_markup("> 3 mm") == ("> 3 mm", "irregular")
    assert label_to_markup("leaf <shape")[1] == "unclosed"


def test_one_run_reports_every_broken_attribute_with_its_line(tmp_path):
    items = "# A/\n1,4 2,1\n3,1-2-3-4\n9,1 4,2\n# B/ 5<never closed\n# C/ 1,1 2,1> 4,3\n1,2\n3,2,5"
    path = folder(tmp_path, items)
    assert found(path) == [
        ("delta-no-such-state", 3),
        ("delta-attribute", 4),
        ("delta-attribute", 5),
        ("delta-bracket", 6),
        ("delta-bracket", 7),
        ("delta-repeated-attribute", 8),
        ("delta-attribute", 9),
    ]
    with pytest.raises(sddtools.DataError):
        sddtools.read(path)
    matrix = sddtools.Matrix(sddtools.read(path, keep_going=True))
    assert [taxon.name for taxon in matrix.taxa] == ["A", "B", "C"]
    assert [matrix.cell(t, 3).status for t in range(3)] == ["known", "unknown", "known"]
    assert "1-2-3-4" in matrix.taxa[0].cells["length"].note


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"items": "# A 1,1 2,2"}, "delta-item"),
        ({"items": "# A\n1,1 5<this/ that>"}, "delta-item"),
        ({"items": "#+ A/ 1,1"}, "delta-item"),
        ({"items": "# A/ 1, 2"}, "delta-attribute"),
        ({"items": "# A/ 1,1 /2"}, "delta-attribute"),
        ({"items": "# A/ 3,1e3"}, "delta-attribute"),
        ({"items": "# A/ 1,1&2-3"}, "delta-nonstandard"),
        ({"items": "# A/ 2,3-1"}, "delta-nonstandard"),
        ({"items": "# A/ 5<a \\ipoa>"}, "delta-unknown-rtf"),
        ({"items": "# A/ 1,1 1,2", "specs": "*ACCEPT DUP VAL"}, "delta-replaced-attribute"),
        ({"specs": "*IMPLICIT VALUES 3,1"}, "delta-directive"),
        ({"specs": "*MANDATORY CHARACTERS 1-999999999"}, "delta-directive"),
        ({"specs": "*STATE CODES A B"}, "delta-unsupported"),
        ({"specs": "*INPUT FILE nowhere"}, "delta-input-file"),
        ({"specs": "*INPUT FILE specs"}, "delta-input-file"),
        ({"specs": "*TAXON IMAGES # Z/ z.gif"}, "delta-no-such-item"),
        ({"chars": CHARS.replace("red/", "red")}, "delta-character-list"),
        ({"chars": CHARS.replace("#4", "#7")}, "delta-character-list"),
        ({"chars": CHARS.replace("<remarks>", "<remarks")}, "delta-bracket"),
        ({"chars": None}, "delta-incomplete"),
        ({"chars": "1.01 *CHARACTER LIST\n1.02 #1. a/"}, "delta-unsupported"),
        ({"items.bak": "*ITEM DESCRIPTIONS # Old/"}, "delta-file-skipped"),
    ],
)
def test_faults(tmp_path, files, code):
    assert {found_code for found_code, _ in found(folder(tmp_path, **files))} == {code}


def test_a_hash_inside_a_comment_is_read_but_not_written(tmp_path):
    path = folder(tmp_path, "# A/ 5<see #3 and\n#4/ too> 4,2\n# B/ 4,3")
    taxa = sddtools.read(path).taxa
    assert [taxon.name for taxon in taxa] == ["A", "B"]
    assert taxa[0].cells["remarks"].values[0].text == "see #3 and #4/ too"
    assert " #" not in rewritten(path)["items"]


def test_inputs_stay_inside_the_data_set(tmp_path):
    (tmp_path / "outside").write_text("*COMMENT secret")
    assert found(folder(tmp_path, specs="*INPUT FILE ..\\outside")) == [("delta-input-file", 4)]


def test_every_way_of_giving_the_data_reads_alike(tmp_path):
    path = folder(tmp_path, "# A/ 1,1 3,2.5\n# B/ 4,2")
    expected = sddtools.read(path)
    whole = tmp_path / "all in one.txt"
    whole.write_text("".join((path / name).read_text() for name in ("specs", "chars", "items")))
    dos = tmp_path / "dos"
    (dos / "DATA").mkdir(parents=True)
    for name in ("specs", "chars", "items"):
        text = (path / name).read_text().replace("\n", "\r\n") + "\x1a"
        (dos / "DATA" / name.upper()).write_bytes(text.encode("utf-16"))
    (dos / "run").write_text(
        "".join(f"*INPUT FILE data\\{n}\n" for n in ("specs", "chars", "items"))
    )
    for source in (whole, path / "items", dos / "run", dos / "DATA"):
        dataset = sddtools.read(source)
        assert (dataset.characters, dataset.taxa) == (expected.characters, expected.taxa)


def test_types_are_inferred_without_specifications(tmp_path):
    path = folder(tmp_path, "# A/ 1,1 3,2 4,6<or 7.5> 5<text>")
    (path / "specs").unlink()
    assert found(path) == [("delta-types-inferred", None)]
    types = [character.type for character in sddtools.read(path).characters]
    assert types == ["unordered", "unordered", "real", "integer", "text"]


def test_lines_suit_confor_and_long_words_stay_whole(tmp_path):
    from sddtools.model import replace

    words = "叶片卵形至披针形" * 20 + " https://example.org/" + "x/" * 200
    states = "".join(f" {n}. s{n}/" for n in range(1, 201))
    chars = f"*CHARACTER LIST #1. host/{states} #2. notes/"
    path = folder(tmp_path, f"# A/ 1,{'/'.join(map(str, range(1, 201)))} 2<{words}>", chars=chars)
    (path / "specs").unlink()
    dataset = sddtools.read(path)
    files = rewritten(path, replace(dataset, label=words.strip("/")))
    assert "extras.yaml" not in files
    assert max(len(line) for text in files.values() for line in text.splitlines()) <= 117
    assert plain(dataset.taxa[0].cells["notes"].values[0].text) == words
