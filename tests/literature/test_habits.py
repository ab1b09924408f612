"""The ways of printing figures that the authors of each group have."""

import random
import re

import pytest

from sddtools.literature.corpus import Corpus
from sddtools.literature.grammar.abbreviations import definitions

from .helpers import cells

READ = [
    (
        "Body length 2.2–3.0, 2.5 mm. Tentorium 105–150, 130 µm long. Clypeus with 2–5, 3 setae.",
        "body length: 2.2-3.0 mm, mean 2.5 mm; tentorium length: 105-150 µm, mean 130 µm; "
        "clypeus seta number: 2-5, mean 3",
    ),
    (
        "Leaves 3–5, 4 cm long.",
        "leaf number: 3-5; leaf length: 4 cm",
    ),
    (
        "Body brown. Carapace 3.7(3.6) long, 3.4(3.1) wide.",
        "carapace length: 3.7; carapace width: 3.4",
    ),
    (
        "Petioles 2–3 (4) mm long; sepals (3) 4 (6).",
        "petiole length: 2-3(-4) mm; sepal number: (3-)4(-6)",
    ),
    (
        "Seeds 7–12 mm long and wide.",
        "seed length: 7-12 mm; seed width: 7-12 mm",
    ),
    (
        "Body between 15 and 18 mm long, approximately 2 mm wide.",
        "body length: 15-18 mm; body width: about 2 mm",
    ),
    (
        "Conidia 7–10 (mean 8.3, n = 40) × 2–3 (mean 2.6, n = 40) µm.",
        "conidium length: 7-10 µm, mean 8.3 µm, n 40; conidium width: 2-3 µm, mean 2.6 µm, n 40",
    ),
    (
        "Body oval, 82–115 (94.3 ± 13.8, n=5) long.",
        "body length: 82-115, mean 94.3, sd 13.8, n 5",
    ),
    (
        "Hairs ca. 0. 4 mm long. Treelets3–8 m tall.",
        "hair length: about 0.4 mm; plant height: 3-8 m",
    ),
    (
        "Body length 6.4, width 1.8, height 1.3 mm.",
        "body length: 6.4 mm; body width: 1.8 mm; body height: 1.3 mm",
    ),
    (
        "Body black. Lengths (in mm): head 0.9, pronotum 2.0; widths: head 1.9, pronotum 2.7.",
        "head length: 0.9 mm; pronotum length: 2.0 mm; head width: 1.9 mm; pronotum width: 2.7 mm",
    ),
    (
        "Body black. Length of antennomeres: 1 – 0.3 mm, 2 – 1.4 mm, 3 – 1.8 mm.",
        "antennomere 1 length: 0.3 mm; antennomere 2 length: 1.4 mm; antennomere 3 length: 1.8 mm",
    ),
    (
        "Body black. Median length of pronotum 4.6 mm, maximum width 8.2 mm. Elytral length 9 mm.",
        "pronotum median length: 4.6 mm; pronotum width: 8.2 mm; elytron length: 9 mm",
    ),
    (
        "Body black. Basal width of tergite 2 1.4 mm. Height eye 1.1 mm. Wingspan, 17–18 mm.",
        "tergite 2 basal width: 1.4 mm; eye height: 1.1 mm; wingspan: 17-18 mm",
    ),
    (
        "Legs brown. Leg I: Fm 3.1, Pt 1.3, Ti 2.8, total 9.9. II: Fm 3.9, Pt 1.4, Ti 3.3.",
        "leg I femur size: 3.1; leg I patella size: 1.3; leg I tibia size: 2.8; leg I size: "
        "9.9; leg II femur size: 3.9; leg II patella size: 1.4; leg II tibia size: 3.3",
    ),
    (
        "Legs brown. Eye diameters: AME 0.16, PLE 0.23.",
        "anterior median eye diameter: 0.16; posterior lateral eye diameter: 0.23",
    ),
    (
        "Elytra black. Measurements: BL, 4.2–5.1; HW: 0.9; PL = 0.8; PL/PW 1.1.",
        "body length: 4.2-5.1; head width: 0.9; pronotum length: 0.8; pronotum ratio PL/PW: 1.1",
    ),
    (
        "Abdomen broad, AL 0.84, AW 1.03.",
        "abdomen length: 0.84; abdomen width: 1.03",
    ),
    (
        "Body red. Measurements (µm): dorsal shield L/W 684/469; chelicera L 168.",
        "dorsal shield length: 684 µm; dorsal shield width: 469 µm; chelicera length: 168 µm",
    ),
    (
        "Body white. Hinge plate with 5–7 anterior and 4–5 posterior teeth.",
        "hinge plate anterior tooth number: 5-7; hinge plate posterior tooth number: 4-5",
    ),
    (
        "Body white. Abdomen with 2 spines on segment V, 4–5 on segment IV.",
        "abdomen spine number on segment V: 2; abdomen spine number on segment IV: 4-5",
    ),
    (
        "Body white. Scutellum with 9–12 setae, 48–68 µm long.",
        "scutellum seta number: 9-12; scutellum seta length: 48-68 µm",
    ),
    (
        "Body white, with short spines (5–13 µm); eyes numerous (20–30).",
        "spine size: 5-13 µm; eye number: 20-30",
    ),
    (
        "Shell conical, with 4–4.5 whorls.",
        "shell whorl number: 4-4.5",
    ),
    (
        "Phyllaries 12, in 4–5 series. Lobes divided into two valves 4–6 mm long.",
        "phyllary number: 12; phyllary series number: 4-5; valve length: 4-6 mm",
    ),
    (
        "Pedicels with 2–3 subulate bracteoles 0.3 mm long.",
        "pedicel bracteole number: 2-3; bracteole length: 0.3 mm",
    ),
    (
        "Ray floret bracts 13 mm long, those of the disc florets 12 mm long.",
        "ray floret bract length: 13 mm; disc floret bract length: 12 mm",
    ),
    (
        "Male (holotype). Body length 1.8 mm. Female (paratype) total length 2.1 mm.",
        "male body length: 1.8 mm; female body length: 2.1 mm",
    ),
    (
        "Body length: male 3.7 mm, female 4.5 mm; wing length 3 mm (♂).",
        "male body length: 3.7 mm; female body length: 4.5 mm; male wing length: 3 mm",
    ),
    (
        "Major worker. Head length 1.1 mm. Minor worker. Head length 0.7 mm.",
        "major worker head length: 1.1 mm; minor worker head length: 0.7 mm",
    ),
    (
        "Body pale. Uropod 1 peduncle long; inner ramus with 2 setae. Uropod 2 peduncle "
        "short; inner ramus with 4 setae.",
        "uropod 1 inner ramus seta number: 2; uropod 2 inner ramus seta number: 4",
    ),
    (
        "Body pale. Terminalia: surstylus short, with a curved apex and a broad base that is "
        "bent inwards and then upwards, as in the others. Length: 12–13 mm.",
        "body length: 12-13 mm",
    ),
    (
        "Body pale. Head 2 mm long. Legs brown. Head 3 mm long.",
        "head length: 2 mm; head length (mention 2): 3 mm",
    ),
    (
        "Body pale, with two slits (0.6 mm long and 0.3 mm wide). Pronotum wider (0.57 mm) "
        "than long (0.47 mm).",
        "slit number: 2; slit length: 0.6 mm; slit width: 0.3 mm; pronotum width: 0.57 mm; "
        "pronotum length: 0.47 mm",
    ),
    (
        "Body pale. Carapace (length: 13.2; width: 12.5) and abdomen (length: 17.3; width: "
        "7.5) brown.",
        "carapace length: 13.2; carapace width: 12.5; abdomen length: 17.3; abdomen width: 7.5",
    ),
    (
        "Body pale. Length of males 10–12 mm, length of females 7–10 mm.",
        "male body length: 10-12 mm; female body length: 7-10 mm",
    ),
    (
        "Body complete, with 84 chaetigers, 52 mm long.",
        "chaetiger number: 84; body length: 52 mm",
    ),
    (
        "Lemmas 9 mm long; paleas exceeding lemmas by 1–2 mm.",
        "lemma length: 9 mm; palea length exceeding lemmas: 1-2 mm",
    ),
]


@pytest.mark.parametrize(("text", "expected"), READ, ids=[text for text, _ in READ])
def test_what_is_read(extract, text, expected):
    result = extract(f"Description. {text}")
    assert (cells(result.dataset), result.unread) == (expected, [])


def test_whole_numbers_are_sizes_where_an_author_gives_many_with_no_unit(extract):
    read = cells(
        extract("Body red. Femur 12 (11–13), tibia 10 (9–11), genu 8 (7–9); eyes red.").dataset
    )
    assert read == "femur size: 11-12-13; tibia size: 9-10-11; genu size: 7-8-9"
    assert cells(extract("Body 2 mm long, red. Femur 12 (11–13).").dataset) == "body length: 2 mm"


@pytest.mark.parametrize(
    ("doubtful", "reason"),
    [
        ("Ommatidia 8+8", "formula"),
        ("Rays 36(4), 37(5) or 38(1)", "record"),
        ("AL 0.9", 'what "AL" stands for'),
        ("Antennomeres 3° to 11° cylindrical", "ordinal"),
        ("Segments 6 to 8 long", "number the part"),
        ("Legs with 20, 20 and 22 setae", "list"),
        ("Spines 0.4–08 mm long", "decimal point"),
        ("Found on a peak (1996 m)", "altitude"),
    ],
)
def test_what_is_left_out_has_its_reason(extract, doubtful, reason):
    result = extract(f"Body 2 mm long, black; legs brown. {doubtful}.")
    assert cells(result.dataset) == "body length: 2 mm"
    assert reason in result.unread[-1]["reason"]


def test_a_second_length_of_one_part_is_of_something_else(extract):
    result = extract("Corolla 3 cm long, with lobes not reflexed, 19 mm long.")
    assert cells(result.dataset) == "corolla length: 3 cm"
    assert [one["text"] for one in result.unread] == ["19 mm long"]


def test_times_and_temperatures_are_no_figures(extract):
    result = extract("Colonies 4 cm diam., green after 3 weeks at 24 °C.")
    assert (cells(result.dataset), result.unread) == ("colony diameter: 4 cm", [])


@pytest.mark.parametrize(
    "methods",
    [
        "We measured thus: TL – tibia length; AL – length of antenna.",
        "We measured tibia length (TL), antenna length (AL), and others.",
        "TL\ttibia length\nAL\tantenna length",
    ],
)
def test_a_source_says_what_its_abbreviations_are(extract, methods):
    result = extract("Body black, legs brown. TL 7.1 mm, AL 2.2 mm.", methods=methods)
    assert cells(result.dataset) == "tibia length: 7.1 mm; antenna length: 2.2 mm"


def test_an_abbreviation_with_two_senses_is_not_guessed(extract):
    assert definitions("AL, antenna length; AL, abdomen length.") == {}
    frog = extract("Body green, legs long. SVL 19.1 mm, TL 7.1 mm.")
    assert cells(frog.dataset) == "body snout-vent length: 19.1 mm"
    assert [one["text"] for one in frog.unread] == ["TL 7.1 mm"]


def test_a_glossary_may_have_abbreviations(extract, tmp_path):
    (tmp_path / "g.yaml").write_text("abbreviations: {WL: mesosoma length}")
    result = extract("Body black, legs brown. WL 1.2 mm.", glossary=tmp_path / "g.yaml")
    assert cells(result.dataset) == "mesosoma length: 1.2 mm"


def test_a_count_with_a_fraction_is_a_real_character(extract):
    assert extract("Shell white, with 4.5 whorls.").dataset.characters[-1].type == "real"


def test_a_bracket_with_a_sample_size_is_read(extract):
    result = extract("Body pale. Head round (HW = 0.47 mm; n = 4). Legs .5–.8 mm long.")
    assert cells(result.dataset) == "head width: 0.47 mm; leg length: 0.5-0.8 mm"


def test_every_size_in_the_articles_is_read_or_listed(shared):
    for path in sorted((shared / "data/literature").glob("*.xml")):
        for description in Corpus([path]).descriptions:
            read = [range(one.start, one.end) for one in description.statements if one.figures]
            read += (range(one.start, one.start + 60) for one in description.unread)
            for size in re.finditer(r"\d ?[cmµμ]m\b", description.text):
                around = description.text[size.start() - 60 : size.end()]
                assert any(size.start() in span for span in read), (path.name, around)


def test_no_order_of_words_and_figures_makes_it_fail(extract):
    words = " ".join(text for text, _ in READ).replace(",", " ,").split()
    for seed in range(40):
        jumble = random.Random(seed).choices(words, k=300)
        assert extract(f"Description. Seeds 2 mm long. {' '.join(jumble)}").measurements


def test_the_height_of_an_animal_is_not_its_length(extract):
    dataset = extract("Body 2 mm long, legs black.", "Body 1 mm high, legs black.").dataset
    assert [cells(dataset, row) for row in (0, 1)] == ["body length: 2 mm", "body height: 1 mm"]
