"""Prose as in a flora, and treatments."""

import io
import re

import docx
import pytest
from docx.enum.section import WD_ORIENT
from PIL import Image

import sddtools
from sddtools.render.documents import Document, Heading, Paragraph, Table, write_document
from sddtools.render.phrases import phrase
from sddtools.render.treatments.specimens import without_coordinates
from sddtools.text.labels import joined_fields, parted_fields
from tests.conftest import ROOT

GERANIUMS = """sddtools: 1
characters:
  stem_height: {unit: cm}
  stem_indumentum: {states: [glandular-hairy, villous]}
  sepal_apex: {states: [mucronate, obtuse]}
  petal_shape: {states: [obovate, obcordate]}
  petal_length: {unit: mm}
  petal_width: {unit: mm}
  petal_colour: {label: Petals <note>petal colour</note>, states: [pink, white]}
  ploidy: {label: 2n =, type: integer}
taxa:
  Geranium robertianum:
    stem_height: 10-50
    stem_indumentum: glandular-hairy
    sepal_apex: mucronate
    petal_shape: obovate
    petal_length: 10-14
    petal_width: 3.5-5.5
    petal_colour: [pink, white <rarely>]
    ploidy: [32, 64]
  Geranium purpureum:
    stem_height: 10-35
    sepal_apex: mucronate
    petal_width: 1.5-2.5
"""
SPECIMENS = """taxon,institutionCode,catalogNumber,country,locality,decimalLatitude,\
decimalLongitude,eventDate,recordedBy,recordNumber,petal length (mm)
Geranium molle,MA,612,Spain,"El Paular, 40.8881, -3.8875",40.8881,-3.8875,1998-05-12,Aedo,45,5.1
Geranium molle,P,77,France,Grenoble; habitat: wall,45.1234,5.7321,2001-06-02,Martin,88,6.4
Geranium molle,P,78,France,Vif,45.0567,5.6712,2001-06-03,Martin,89,7.3
"""


def flat(text):
    return " ".join(text.split())


@pytest.fixture
def geraniums(tmp_path):
    (tmp_path / "g.yaml").write_text(GERANIUMS)
    return tmp_path / "g.yaml"


def test_a_sentence_for_each_organ(geraniums):
    assert flat(sddtools.describe(geraniums, [1])).endswith(
        "Stems 10–50 cm tall, glandular-hairy. Sepal apex mucronate. "
        "Petals 10–14 × 3.5–5.5 mm, obovate, pink, rarely white. 2n = 32 or 64."
    )


def test_what_all_species_share_is_said_once(geraniums):
    text = flat(sddtools.describe(geraniums))
    assert text.count("mucronate") == 1 and "Geranium -------- Sepal apex mucronate." in text


@pytest.mark.parametrize(
    ("character", "value", "expected"),
    [
        (
            "{label: Overall colony growth form?, states: [attached, free]}",
            "attached",
            "Colony attached.",
        ),
        ("{label: Does it fly?, states: ['yes', 'no']}", "'no'", "Does it fly? no."),
        ("{label: colour of legs, states: [red, black]}", "red", "Legs red."),
        ("{label: spot density, states: [high, low]}", "high", "Spot density"),
        ("{label: number of stamens, type: integer}", "5", "Stamens 5."),
        ("{label: lemma vein number, type: integer}", "3-5", "Lemmas 3–5-veined."),
        ("{label: life span, states: [annual, perennial]}", "annual", "Annual."),
        ("{label: style_length, unit: mm}", "2-3", "Style 2–3 mm long."),
        ("{label: accession number, type: integer}", "400", "Accession number 400."),
        ("{label: shell height, unit: mm}", "2-3", "Shell 2–3 mm high."),
    ],
)
def test_labels(data, character, value, expected):
    assert expected in flat(sddtools.describe(data(f"{{x: {character}}}", a=f"{{x: {value}}}")))


def test_a_url_is_left_alone(shared):
    text = sddtools.describe(shared / "cases/wording/describe-url-as-wording/all")
    assert text.split()[-1] == "https://example.org/taxon?id=123"


def test_statistics_are_as_precise_as_the_measurements_and_in_a_table(tmp_path):
    (tmp_path / "s.csv").write_text(SPECIMENS)
    dataset = sddtools.summarize(tmp_path / "s.csv").dataset
    text = flat(sddtools.describe(dataset))
    assert "Petals (5.1–)5.4–7.1(–7.3) mm long. Character" in text and "6.3 ± 1.1 6.4 3" in text
    assert "mm long (mean 6.3 ± 1.1, median 6.4, n = 3)" in flat(
        sddtools.describe(dataset, statistics=True)
    )


def test_a_diagnosis_compares(geraniums, cli):
    expected = "Differs from G. robertianum in petals 1.5–2.5 mm wide (vs 3.5–5.5)."
    assert sddtools.diagnose(geraniums, 2).comparison == expected
    everyone = flat(cli("diagnose", geraniums).stdout)
    assert expected in everyone and "Differs from G. purpureum" in everyone


@pytest.mark.parametrize(
    ("language", "words"),
    [("fr", "a ou b"), ("es", "a o b"), ("pt-BR", "a ou b"), ("de", "a oder b"), ("fi", "a or b")],
)
def test_joining_words_follow_the_language(data, language, words):
    dataset = data(
        "{x: {states: [a, b, c]}}", f"language: {language}\n", p="{x: [a, b]}", q="{x: c}"
    )
    assert words in sddtools.describe(dataset) and words in str(sddtools.build_key(dataset))


def test_the_vocabulary_of_delta_is_obeyed(tmp_path):
    (tmp_path / "all").write_text(
        "*NUMBER OF CHARACTERS 2\n*MAXIMUM NUMBER OF STATES 3\n*MAXIMUM NUMBER OF ITEMS 2\n"
        "*CHARACTER TYPES 2,RN\n*VOCABULARY\n#1. of\n#12. <up to> tot\n#18. ,\n"
        "*CHARACTER LIST\n#1. bloem/ 1. rood/ 2. wit/ 3. geel/\n#2. blad/ mm lang/\n"
        "*ITEM DESCRIPTIONS\n# Aus bus/ 1,1/2 2,1.5-2\n# Cus dus/ 1,3\n"
    )
    text = sddtools.describe(tmp_path / "all")
    assert "Bloem rood of wit" in text and "1,5–2 mm lang" in text
    assert "Bloem rood of wit" in str(sddtools.build_key(tmp_path / "all"))


def test_a_treatment_has_its_parts_in_order(cli, tmp_path):
    text = cli("treatment", ROOT / "samples/maples").stdout
    parts = ["Identification key", "Differences", "Acer campestre L.", "Diagnosis.", "Description."]
    assert [text.index(part) for part in parts] == sorted(text.index(part) for part in parts)
    for suffix in ("docx", "html", "tex", "md"):
        cli("treatment", ROOT / "samples/maples", "-o", tmp_path / f"t.{suffix}")
    cli("treatment", ROOT / "samples/maples", "-o", tmp_path / "t.md", status=2)


def test_specimens_by_country_and_coordinates_only_on_request(cli, tmp_path):
    (tmp_path / "s.csv").write_text(SPECIMENS)
    cli("summarize", tmp_path / "s.csv", "-o", tmp_path / "s.yaml")
    text = flat(cli("treatment", tmp_path / "s.yaml").stdout)
    assert text.endswith(
        "FRANCE. Grenoble, habitat: wall, 2 Jun 2001, Martin 88 (P 77); Vif, 3 Jun 2001, "
        "Martin 89 (P 78). SPAIN. El Paular, 12 May 1998, Aedo 45 (MA 612)."
    )
    assert "45.1234, 5.7321" in flat(cli("treatment", tmp_path / "s.yaml", "--coordinates").stdout)


@pytest.mark.parametrize(
    "position",
    [
        "59°51'N, 17°38'E",
        "59.8512, 17.6389",
        "59.85, -17.63",
        "lat 59.8 long 17.6",
        "59.85N 17.63E",
        "UTM 33V 647000 6638000",
        "TQ 184 769",
    ],
)
def test_coordinates_in_free_text(position):
    for text in (f"Kew, {position}, 20 m", f"Kew ({position}), 20 m"):
        assert without_coordinates(text) == "Kew, 20 m"
    assert (
        without_coordinates("Kew, 3 km N of Ham (K 000123456)")
        == "Kew, 3 km N of Ham (K 000123456)"
    )


@pytest.mark.parametrize(
    "text", ["Aedo 45 (holotype MA 612345)", "Ham, Aedo 45 (MA 6123)", "at 20°C", "doi:10.3897/x.1"]
)
def test_other_figures_are_no_coordinates(text):
    assert without_coordinates(text) == text


def test_label_fields_stay_apart():
    fields = [("locality", "Kew; soil: clay; wet"), ("country", "UK")]
    assert list(parted_fields(joined_fields(fields))) == ["locality", "country"]


def test_pictures_are_embedded(geraniums, tmp_path):
    Image.new("RGB", (40, 30), "red").save(tmp_path / "habit.png")
    dataset = sddtools.read(geraniums)
    media = (sddtools.model.Media(source="habit.png", label="Habit"),)
    taxa = (sddtools.model.replace(dataset.taxa[0], media=media), dataset.taxa[1])
    dataset = sddtools.model.replace(dataset, taxa=taxa)
    for name in ("t.docx", "t.html", "t.tex"):
        sddtools.write_treatment(dataset, tmp_path / name, folder=tmp_path)
    assert len(docx.Document(tmp_path / "t.docx").inline_shapes) == 1
    assert re.search(
        "data:image/(png|jpeg);base64.*Figure 1", flat((tmp_path / "t.html").read_text())
    )
    assert "{habit.png}" in (tmp_path / "t.tex").read_text()


def test_wide_tables_turn_the_page_and_break_no_word():
    row = [phrase("oblanceolate-spathulate or round")] * 9
    document = Document(phrase("T"), [Table([phrase("x")] * 9, [row])])
    file = docx.Document(io.BytesIO(write_document(document, "docx")))
    assert [s.orientation for s in file.sections] == [WD_ORIENT.PORTRAIT, WD_ORIENT.LANDSCAPE]
    assert len(file.tables) == 2 and sum(len(table.columns) for table in file.tables) == 10
    assert all(c.width.pt > 23 * 5 for table in file.tables for c in table.columns)
    assert b"landscape" in write_document(document, "latex")
    assert write_document(document, "text").count(b"oblanceolate-spathulate") == 9


@pytest.mark.parametrize(
    ("character", "value", "expected"),
    [
        ("{label: seta on eye margin presence, states: [weak, absent]}", "weak", "margin weak."),
        ("{label: extension presence, states: [absent]}", "absent", "Extension absent."),
        ("{label: No. of sepals, type: integer}", "5", "Sepals 5."),
        ("{label: number of carinae, type: integer}", "5", "Carinae 5."),
        ("{label: seeds per capsule, type: integer}", "5-9", "Seeds 5–9 per capsule."),
        ("{label: Chromosome number (2n), type: integer}", "20", "2n = 20."),
        (
            "{label: number of species in world, type: integer, unit: species}",
            "20",
            "Number of species in world: 20.",
        ),
        ("{label: palea length exceeding, unit: mm}", "1-2", "Paleas exceeding by 1–2 mm."),
        (
            "{label: palea length exceeding lemma, unit: mm}",
            "1-2",
            "Paleas exceeding lemma by 1–2 mm.",
        ),
        (
            "{label: leaf length excluding petiole, unit: mm}",
            "1-2",
            "Leaves 1–2 mm long excluding petiole.",
        ),
        ("{label: pedicel length in fruit, unit: mm}", "1-2", "Pedicels 1–2 mm long in fruit."),
        (
            "{label: rachis length extending beyond spikelet, unit: mm}",
            "1-2",
            "Rachis extending 1–2 mm beyond spikelet.",
        ),
        (
            "{label: margin, type: ordered, states: [entire, wavy, with teeth]}",
            "entire to with teeth",
            "Margin entire, wavy or with teeth.",
        ),
        (
            "{label: margin, type: ordered, states: [entire, wavy, toothed]}",
            "entire to toothed",
            "Margin entire to toothed.",
        ),
    ],
)
def test_what_an_editor_would_mark(data, character, value, expected):
    test_labels(data, character, value, expected)


def test_presence_comes_first_and_like_surfaces_together(data):
    surface = "{states: [hairy, glabrous]}"
    dataset = data(
        "{spur_length: {unit: cm}, spurs: {states: [present, absent]},"
        f" leaf_upper_surface: {surface}, leaf_lower_surface: {surface}}}",
        a="{spur_length: 5, spurs: present, leaf_upper_surface: hairy, leaf_lower_surface: hairy}",
        b="{leaf_upper_surface: glabrous, leaf_lower_surface: hairy}",
    )
    text = flat(sddtools.describe(dataset))
    assert "Spurs present, 5 cm long. Leaves hairy on both surfaces." in text
    assert "Leaf upper surface glabrous; lower surface hairy." in text


def test_a_diagnosis_is_one_sentence_with_no_brackets_in_like_brackets(data):
    dataset = data(
        "{petal_length: {unit: mm}}",
        a="{petal_length: 1-2}",
        b="{petal_length: (3-)4-5}",
        c="{petal_length: 7-8}",
        d="{petal_length: 1-3}",
    )
    assert sddtools.diagnose(dataset, "a").comparison == (
        "Differs from b in petals 1–2 mm long [vs (3–)4–5]; and from c in petals 1–2 mm long "
        "(vs 7–8). The data do not separate it from d."
    )


def test_names_in_free_text_are_italic_and_the_table_is_explained(geraniums, tmp_path):
    dataset = sddtools.read(geraniums)
    notes = "Near G. purpureum and Geranium lucidum; see A. Gray on Geranium in Spain."
    taxa = (sddtools.model.replace(dataset.taxa[0], detail=notes), dataset.taxa[1])
    dataset = sddtools.model.replace(dataset, label="Geranium of Spain", taxa=taxa)
    sddtools.write_treatment(dataset, tmp_path / "t.md")
    text = (tmp_path / "t.md").read_text()
    assert text.startswith("# *Geranium* of Spain")
    assert "Near *G. purpureum* and *Geranium lucidum*; see A. Gray on *Geranium* in Spain" in text


def test_a_table_says_what_its_marks_mean_and_whom_it_leaves_out(cli, tmp_path):
    (tmp_path / "d.csv").write_text("taxon,x,y,z\na,red,big,\nb,blue,,\nc,red,small,\nd,,,dry\n")
    text = flat(cli("treatment", tmp_path / "d.csv").stdout)
    assert "? = unknown. Too little known to compare: d." in text


def test_a_month_without_its_day(cli, tmp_path):
    (tmp_path / "s.csv").write_text(SPECIMENS.replace("1998-05-12", "1998-05"))
    cli("summarize", tmp_path / "s.csv", "-o", tmp_path / "s.yaml")
    assert "El Paular, May 1998, Aedo" in flat(cli("treatment", tmp_path / "s.yaml").stdout)


def test_a_diagnosis_says_usually_where_the_extremes_overlap(data):
    dataset = data("{bill_length: {unit: mm}}", a="{bill_length: 3-4(-6)}", b="{bill_length: 5-8}")
    expected = "Differs from b in bill usually 3–4 mm long (vs 5–8)."
    diagnosis = sddtools.diagnose(dataset, "a")
    assert diagnosis.comparison == expected
    assert diagnosis.text == "The data do not always separate it from b."


def test_taxa_that_differ_alike_are_compared_at_once(data):
    dataset = data(
        "{bill: {states: [red, black]}}", a="{bill: red}", b="{bill: black}", c="{bill: black}"
    )
    assert (
        sddtools.diagnose(dataset, "a").comparison == "Differs from b and c in bill red (vs black)."
    )


def test_short_labels_run_on_in_other_languages(data):
    dataset = data(
        "{p: {label: Pétales, states: [roses, blancs]}, h: {label: Tige, unit: cm}}",
        "language: fr",
        a="{p: roses, h: 10-20}",
    )
    assert "Pétales roses. Tige 10–20 cm." in sddtools.describe(dataset)
    either = "{f: {label: Feuille simple ou composée, states: [simple, composée]}}"
    dataset = data(either, "language: fr", a="{f: simple}")
    assert "Feuille simple ou composée: simple." in sddtools.describe(dataset)


def test_a_heading_and_a_legend_turn_with_their_table():
    row = [phrase("oblanceolate-spathulate")] * 5
    legend, after = Paragraph(phrase("Legend"), is_legend=True), Paragraph(phrase("After"))
    document = Document((), [Heading(phrase("Wide")), Table(row, [row]), legend, after])
    tex = write_document(document, "latex").decode()
    order = [
        r"\begin{landscape}",
        "Wide",
        r"\begin{longtable}",
        "Legend",
        r"\end{landscape}",
        "After",
    ]
    assert sorted(order, key=tex.index) == order
    file = docx.Document(io.BytesIO(write_document(document, "docx")))
    turned = [
        block.text for block in file.sections[0].iter_inner_content() if hasattr(block, "text")
    ]
    assert file.sections[0].orientation == WD_ORIENT.LANDSCAPE
    assert list(filter(None, turned)) == ["Wide", "Legend"]
