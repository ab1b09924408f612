"""What is read from a description, and into which column."""

import pytest
from openpyxl import load_workbook

import sddtools
from benchmarks import extraction
from sddtools.matrix import Matrix
from sddtools.model import DataError
from sddtools.ranges.notation import RangeError, format_range, read_range

from .helpers import cells

MEASURED = {
    "Leaves 7–25 × 2–4 cm.": "leaf length: 7-25 cm; leaf width: 2-4 cm",
    "Leaves to 13 by 2.5 cm.": "leaf length: up to 13 cm; leaf width: up to 2.5 cm",
    "Leaves ovate, apex acute, 3–5 cm long.": "leaf length: 3-5 cm",
    "Calyx 4 mm long, the tube 1 mm long; corolla white, the tube 6 mm long.": (
        "calyx length: 4 mm; calyx tube length: 1 mm; corolla tube length: 6 mm"
    ),
    "Fruit smooth, with a short, curved beak 1–2 mm long.": "beak length: 1-2 mm",
    "Fruit hairy at the base, 5 mm long.": "fruit length: 5 mm",
    "Leaves with copious, conspicuous, 3–4 mm long scales.": "scale length: 3-4 mm",
    "Stems with 2–3 mm long hairs.": "stem hair length: 2-3 mm",
    "Lip with 3 teeth, these 1 mm long.": "lip tooth number: 3; lip tooth length: 1 mm",
    "Basal leaves 9 cm long, the upper ones 2 cm long.": (
        "basal leaf length: 9 cm; upper leaf length: 2 cm"
    ),
    "Calyx 8 mm long in flower, to 14 mm in fruit.": (
        "calyx length in flower: 8 mm; calyx length in fruit: up to 14 mm"
    ),
    "Stems erect. Sepals 5; stamens ten; glumes 3–5-veined.": (
        "sepal number: 5; stamen number: 10; glume vein number: 3-5"
    ),
    "Zorbles 3–4 µm thick (Fig. 12), quibs 2 mm wide.": (
        "zorble thickness: 3-4 µm; quib width: 2 mm"
    ),
    "Male: Head: Length 0.4 mm (0.3 mm). Female: Head: Length 0.5 mm.": (
        "male head length: 0.4 mm; female head length: 0.5 mm"
    ),
    "Antenna: Segment I length 0.3 mm, II 0.9 mm.": (
        "antenna segment I length: 0.3 mm; antenna segment II length: 0.9 mm"
    ),
    "urn:lsid:ipni.org:names:7721-1. Herbs 2 m tall.": "plant height: 2 m",
    "Peduncle short (2–3 mm).": "peduncle length: 2-3 mm",
    "Internodes on the flowering branch 3 cm long.": "internode length: 3 cm",
    "Femur 1.6 mm long/ tibia 1.2 mm long.": "femur length: 1.6 mm; tibia length: 1.2 mm",
    "Measurements (µm). Mesosoma = 492; gaster = 455.": (
        "mesosoma size: 492 µm; gaster size: 455 µm"
    ),
    "Lip with 2–3 large teeth.": "lip large tooth number: 2-3",
    "Tibia 0.9 long, brown, with 30 long setae.": "tibia length: 0.9; tibia long seta number: 30",
    "Chaetae smooth. SIZE. Length 20 mm.": "body length: 20 mm",
    "Colonies on PDA 90 mm diam.": "colony diameter: 90 mm",
    "Hyphae 3.6 +/- 0.6 µm wide.": "hypha width: mean 3.6 µm, sd 0.6 µm",
    "Female. Legs brown. Male genitalia. Valva 2 mm long.": "male valva length: 2 mm",
    "Hind femur 3.5 times as long as wide.": "hind femur, times as long as wide: 3.5",
    "Hojas ovadas, de 5-12 cm de largo y 2,5-6 cm de ancho.": (
        "hoja length: 5-12 cm; hoja width: 2.5-6 cm"
    ),
    "Feuilles elliptiques, longues de 8-15 cm, larges de 3 cm.": (
        "feuille length: 8-15 cm; feuille width: 3 cm"
    ),
    "Folhas de 4-6 cm de comprimento.": "folha length: 4-6 cm",
    "Kronblätter gelb, bis 12 mm lang.": "kronblätter length: up to 12 mm",
    "Folia lanceolata, 4–8 cm longa, 1–2 cm lata.": "folia length: 4-8 cm; folia width: 1-2 cm",
    "Seeds 2 mm long. 2n = 14, 28. Distribution: hills, 300–900 m.": (
        "seed length: 2 mm; 2n chromosome number: 14 or 28"
    ),
}
STATED = {
    "Leaves ovate to elliptic, glabrous.": "leaf shape: ovate to elliptic; leaf indument: glabrous",
    "Petals usually blue, rarely pink or white.": (
        "petal colour: usually blue or rarely pink or rarely white"
    ),
    "Leaves narrowly elliptical, acute.": (
        "leaf shape: elliptic <narrowly elliptical>; leaf apex shape: acute"
    ),
    "Legs reddish brown, not shiny.": "leg colour: brown <reddish brown>; leg lustre: not shiny",
    "Stems covered with long, white hairs.": "stem indument: hairy; stem hair colour: white",
    "Sternum, labium and legs black.": (
        "sternum colour: black; labium colour: black; leg colour: black"
    ),
    "Head black and legs yellow; wings absent.": (
        "head colour: black; leg colour: yellow; wing presence: absent"
    ),
    "Stems erect, forming dense tufts.": "stem orientation: erect; stem tuft density: dense",
    "Fruit ovoid, tapering into a beak.": "fruit shape: ovoid",
    "Stems glabrous below, hairy above.": "stem indument: glabrous <below> and hairy <above>",
    "Branches appressed to the axis or ascending.": (
        "branch orientation: appressed <to the axis> or ascending"
    ),
    "Margins smooth, rarely with curved teeth.": (
        "margin surface: smooth; margin tooth presence: rarely present or unknown; "
        "margin tooth curvature: curved"
    ),
    "Head truncated, lacking spines; sparse, erect setae on the legs.": (
        "head apex shape: truncate <truncated>; head spine presence: absent"
    ),
    "Stamens with filaments 2 mm long, glabrous.": "",
    "Spines not developed into prominent knobs.": "",
    "Stems sometimes hairy.": "stem indument: sometimes hairy or unknown",
}


@pytest.mark.parametrize("text", MEASURED)
def test_measurements(extract, text):
    assert cells(extract(text).dataset) == MEASURED[text]


@pytest.mark.parametrize("text", STATED)
def test_states(extract, text):
    assert cells(extract(text).dataset, numeric=False) == STATED[text]


@pytest.mark.parametrize(
    "doubtful",
    [
        "Petals 9–3 mm long",
        "Head convex, 11.5",
        "Leg formula 4123",
        "Segments 0.7, 0.4, 0.3",
        "Lateral lobe 2 fimbriate",
        "Tarsus 0.72/ 0.40",
        "Tubercles on segments 3, 6, 8",
        "Gaster = 455",
        "Widest segment (9) 11.1 mm",
        "At 15 mm diameter, the whorls are round",
        "Spores blue in 5% KOH",
        "Horns not shorter than 3 mm",
        "Paratype MB.C.3619 with 59 mm conch",
    ],
)
def test_what_is_in_doubt_is_listed_and_left_out(extract, doubtful):
    result = extract(f"Seeds 2 mm long, black. {doubtful}.")
    assert cells(result.dataset) == "seed length: 2 mm"
    assert result.unread and result.unread[0]["text"] in doubtful


def test_one_character_is_one_column_in_one_unit(extract):
    dataset = extract(
        "Leaves opposite; blades 2–3 cm long. Seeds 2 mm long.",
        "Laminae 15–25 mm in length. Petals 4 mm wide. Seeds 3 mm.",
        "Leaf blades 4 × 1 cm.",
    ).dataset
    numeric = [c.name for c in dataset.characters if c.numeric]
    assert numeric == ["leaf blade length", "leaf blade width", "petal width", "seed length"]
    assert (
        cells(dataset, 1) == "leaf blade length: 1.5-2.5 cm; petal width: 4 mm; seed length: 3 mm"
    )


def test_a_noun_that_serves_twice_keeps_its_context_everywhere(extract):
    dataset = extract(
        "Ovary 1 mm long, stylode 2 mm long. Fruit 9 mm long, stylode 4 mm long.",
        "Fruit 7 mm long, stylode 3 mm long.",
    ).dataset
    assert cells(dataset, 1) == "fruit length: 7 mm; fruit stylode length: 3 mm"


def test_a_genus_speaks_for_its_silent_species(tmp_path):
    (tmp_path / "a.txt").write_text(
        "Rosa L.\nPetals 5, red or white. The seeds are 2 mm long.\n\n"
        "Rosa alba L.\nPetals white, 9 mm long.\n\nRosa nana Mill.\nPetals 4, 3 mm long."
    )
    result = sddtools.extract(tmp_path / "a.txt")
    assert result.to_json()["taxa"] == ["Rosa alba", "Rosa nana"]
    assert [cells(result.dataset, row) for row in (1, 2)] == [
        "petal number: 5; petal length: 9 mm",
        "petal number: 4; petal length: 3 mm",
    ]
    assert result.dataset.taxa[1].cells["petal_number"].source == '"Petals 5" (Rosa; a.txt, line 2)'


def test_a_glossary_of_ones_own(extract, tmp_path):
    (tmp_path / "g.yaml").write_text("states: {smell: 'minty/mint-scented, foetid'}")
    assert (
        cells(
            extract("Leaves 2 cm long, mint-scented.", glossary=tmp_path / "g.yaml").dataset,
            numeric=False,
        )
        == "leaf smell: minty"
    )
    (tmp_path / "g.yaml").write_text("states: [minty]")
    with pytest.raises(DataError, match="literature-glossary"):
        extract("Leaves 2 cm long.", glossary=tmp_path / "g.yaml")


def test_corrections_survive_further_runs(extract, tmp_path):
    out, text = tmp_path / "out.xlsx", "Seeds 2 mm long. Petals {} mm long. Sepals 3 mm long."
    extract(text.format(5), text.format(6)).save(out)
    book = load_workbook(out)
    assert '"Seeds 2 mm long"' in book["Matrix"]["B2"].comment.text
    book["Matrix"]["B2"], book["Characters"]["A3"] = "2.5", "corolla length"
    book["Matrix"].delete_cols(4)
    book["Characters"].delete_rows(4)
    book.save(out)
    for petals in (7, 8):
        extract(text.format(petals), text.format(6)).save(out, force=True)
        assert cells(sddtools.read(out)) == f"seed length: 2.5 mm; corolla length: {petals} mm"


def test_the_json_is_as_designed(extract, cli, tmp_path):
    import json

    extract("Leaves ovate to elliptic; blades 7–25 × 2–4 cm.")
    result = json.loads(cli("extract", tmp_path / "a.txt", "--json").stdout)
    first = result["measurements"][0]
    assert [first[key] for key in ("taxon", "character", "structure", "property", "text")] == [
        *("Aus bella", "leaf_blade_length", "blades", "length", "7–25 × 2–4 cm")
    ]
    assert [first["range"][key] for key in ("extreme_low", "low", "high", "unit")] == [
        None,
        7,
        25,
        "cm",
    ]
    assert result["states"][0]["states"] == ["ovate", "elliptic"] and result["unread"] == []


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("to 13 × 2.5 cm", ["up to 13", "up to 2.5"]),
        ("2.5-3.0 mm (2.8 mm)", ["2.5-3.0"]),
        ("to 2-6 mm", ["<2-6"]),
        ("hasta de 3 cm", ["up to 3"]),
        ("1/2-4/5", ["0.5-0.8"]),
        ("occasionally to 0.6 mm", ["up to 0.6"]),
        ("b' = 5.1 (4.4-5.9)", ["4.4-5.1-5.9"]),
        ("126.9±5.8 122-145", ["122-145 (mean 126.9, SD 5.8)"]),
        ("0.29–0.32 (6) 0.31 ± 0.01", ["0.29-0.32 (mean 0.31, SD 0.01, n = 6)"]),
    ],
)
def test_ranges_as_printed(text, read):
    assert [format_range(one.measurement) for one in read_range(text)] == read


def test_alternatives_of_two_dimensions_are_refused():
    with pytest.raises(RangeError, match="different dimensions"):
        read_range("3 cm long or 2 mm wide")


def test_journals_cells_agree_with_their_statistics(shared):
    import csv

    with (shared / "expected/published-moments.tsv").open(encoding="utf-8") as file:
        rows = [
            r
            for r in csv.DictReader(file, delimiter="\t")
            if "±" in r["printed"] and "|" not in r["printed"] and r["flag"] == "ok"
        ]
    right = 0
    for row in rows:
        try:
            one = read_range(row["printed"], decimal=".")[0].measurement
        except RangeError:
            continue
        assert [float(x) for x in (one.low, one.high, one.mean, one.sd)] == [
            float(row[k]) for k in ("min", "max", "mean", "sd")
        ]
        right += 1
    assert right >= 0.99 * len(rows) > 0


def test_the_labelled_descriptions(shared, tmp_path):
    import ast

    genera = extraction.WORKED_WITH + extraction.KEPT_ASIDE
    scores = ast.literal_eval(
        extraction.judged(extraction.of_genera(genera), tmp_path).splitlines()[-1][4:]
    )
    assert scores["found"] >= 0.95 and scores["wrong"] <= 0.02 and scores["columns"] >= 0.9


@pytest.mark.parametrize("name", ["grasses", "cflora"])
def test_our_own_descriptions_come_back(shared, tmp_path, name):
    assert extraction.share_read_back(shared / "data/delta" / name, tmp_path) >= 0.95


@pytest.mark.parametrize("name", ["spartina", "lepidium", "poa"])
def test_an_article_gives_a_key_and_a_page(shared, tmp_path, cli, name):
    article = shared / f"data/literature/{name}.xml"
    assert extraction.share_keyed_singly(article) >= 0.8
    cli("page", article, "-o", tmp_path / "page.html")
    assert len(Matrix(sddtools.read(article)).taxa) >= 7


@pytest.mark.parametrize(
    "before",
    [
        "Type: Peru, 3000 m, Smith 12 (holotype K).\n\n",
        "Diagnosis. Seeds 9 mm long.\n\n",
        "A. nana Mill., Dict. 1768.\n\nA. vera L., Sp. Pl. 1753.\n\n",
        "Common name: hill rose. Sv. Fl. 236. 1792. ",
    ],
)
def test_a_description_with_no_label_follows_its_citations(extract, before):
    result = extract(f"Seeds 1 mm long.\n\nRosa alba L.\n{before}Seeds 2 mm long, black.")
    assert cells(result.dataset, 1) == "seed length: 2 mm"


def test_a_family_is_no_part_of_the_species_before_it(extract):
    dataset = extract("Seeds 1 mm long.\n\nROSACEAE\n\nSeeds 2–9 mm long.").dataset
    assert cells(dataset) == "seed length: 1 mm"
    assert [taxon.excluded for taxon in dataset.taxa] == [False, True]
