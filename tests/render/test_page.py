"""The identification page: what is in the file, and using it in a browser."""

import gzip
import io
import json
import math
import os
import random
import re
import shutil
import subprocess
import sys
from base64 import b64decode
from urllib.parse import urlencode

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import sddtools
from benchmarks.floras import flora
from benchmarks.page import chromium
from benchmarks.specimens import as_specimens, with_specimens
from sddtools.cli.identify_report import probability
from sddtools.identify import Identifier, Observation, read_specimens
from sddtools.identify.settings import advice_weight
from sddtools.identify.wording import verdict
from sddtools.matrix import bits
from sddtools.model import Cell, Condition, Media, Rule, Status, replace
from tests.conftest import ROOT

SAMPLES = ROOT / "samples"
PLANTS = """
sddtools: 1
characters:
  leaves: {states: [present, absent]}
  margin: {states: [entire, toothed, lobed], type: ordered}
  length: {unit: mm}
taxa:
  Aus bus: {leaves: present, margin: entire, length: 10-20}
  Aus cus: {leaves: present, margin: toothed, length: 30-60}
  Aus dus: {leaves: absent}
"""


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a data set's page from disk. Any other request, or any error, fails the test."""
    context, faults = browser.new_context(offline=True), []
    context.set_default_timeout(20_000)
    context.on("request", lambda r: r.is_navigation_request() or faults.append(r.url))
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda message: faults.append(message.text))

    def open_page(dataset, address="", **options):
        path = tmp_path / f"{len(context.pages)}.html"
        path.write_text(sddtools.build_page(dataset, **options).html, encoding="utf-8")
        page = context.new_page()
        page.goto(f"{path.as_uri()}#{address}")
        page.locator("#loading").wait_for(state="hidden")
        return page

    yield open_page
    context.close()
    assert not faults


@pytest.fixture
def parse(tmp_path):
    def read(text):
        (tmp_path / "data.yaml").write_text(text, encoding="utf-8")
        return sddtools.read(tmp_path / "data.yaml")

    return read


@pytest.fixture
def plants(parse):
    dataset = parse(PLANTS)
    leaves, *others = dataset.characters
    condition = Condition(character=leaves.id, states=(leaves.states[1].id,))
    rules = (Rule(effect="inapplicable", conditions=(condition,)),)
    return replace(dataset, characters=(leaves, *(replace(c, rules=rules) for c in others)))


def card(page, name):
    page.locator("#characters[aria-busy=false]").wait_for(state="attached")
    found = page.locator(".character").filter(
        has=page.locator("summary .name > span").get_by_text(name, exact=True)
    )
    if found.get_attribute("open") is None:
        found.locator("summary").first.click()
    return found


def unpacked(html):
    """The file with every compressed block opened."""
    packs = re.findall(r'id="data-(?!picture)[\w-]+">([^<]*)<', html)
    return html.encode() + b"".join(gzip.decompress(b64decode(one)) for one in packs)


# Agreement with Identifier


def random_observation(identifier, index, taxon, chance):
    character = identifier.dataset.characters[index]
    if chance.random() < 0.06:
        return Observation(index, inapplicable=True)
    if character.numeric:
        estimates = identifier.curves(index).estimates
        own = estimates.get(taxon) or next(iter(estimates.values()), None)
        mean, sd = (own.mean, own.sd) if own else (5, 1)
        # Rounding spoils Identifier's own joint model from some millions of SDs.
        farthest = 1e4 if identifier.joint else 1e9
        value = mean + sd * chance.gauss(0, chance.choice([1, 1, 1, 4, 50, 1e3, farthest]))
        return Observation(index, value=value, error=chance.choice([0, 0, sd / 2, sd * 20]))
    states = list(bits(identifier.matrix.cell(taxon, index).states))[:1]
    if not states or chance.random() < 0.25:
        states += chance.choices(range(len(character.states)), k=chance.choice([1, 2]))
    return Observation(index, sum({1 << s for s in states}), chance.random() < 0.05)


def address_of(dataset, seen):
    fields = []
    for one in seen:
        character = dataset.characters[one.character]
        values = [character.states[s].id for s in bits(one.states)] + ["-"] * one.inapplicable
        values += [] if one.value is None else [f"{one.value!r}±{one.error!r}"]
        fields += [(character.id, value) for value in values]
    return urlencode(fields)


EVALUATE = """async ([address, taxon]) => {
  const content = await unpack("content"), { model } = content;
  const ranking = rank(model, answersAt(content, address).answers);
  return {
    logs: ranking.logs.join(), best: ranking.order[0], evidence: ranking.evidence[ranking.order[0]],
    warnings: [ranking.equivocal, ranking.fitsNothing],
    doubtful: ranking.doubtful.map((index) => content.characters[index].name),
    typicality: ranking.typicality,
    verdict: make("p", {}, ...verdictParts(content, ranking, await unpack("values"))).textContent,
    off: [...ruledOut(model, ranking.answers)].join(),
    advice: JSON.stringify(advise(model, ranking).map((one) => [one.character + 1, one.bits])),
    why: explain(model, ranking, taxon).map((reason) => [reason.verdict, reason.decibels]),
  };
}"""


def summarised(shared, name):
    """With a gap and an inapplicable cell, which the joint model must bear."""
    dataset = sddtools.summarize(shared / "data/specimens" / name).dataset
    first, second, *_ = (c.id for c in dataset.characters if c.numeric)
    gaps = {
        first: Cell(values=(Status(code="unknown"),)),
        second: Cell(values=(Status(code="inapplicable"),)),
    }
    taxon = replace(dataset.taxa[0], cells=dataset.taxa[0].cells | gaps)
    return replace(dataset, taxa=(taxon, *dataset.taxa[1:]))


def with_ratio(dataset):
    first, second, *_ = (c.id for c in dataset.characters if c.numeric)
    ratio = sddtools.Character(id="shape", type="real", ratio=(first, second))
    cell = Cell(values=(sddtools.Measurement(low=2, high=4),))
    taxa = (replace(t, cells=t.cells | {"shape": cell}) for t in dataset.taxa[::2])
    return replace(
        dataset, characters=(*dataset.characters, ratio), taxa=(*taxa, *dataset.taxa[1::2])
    )


@pytest.mark.parametrize(
    "name",
    ["bamboos", "grasses", "cflora", "ponerini", "penguins.csv", "crabs.csv", "flora", "both.csv"],
)
def test_the_page_agrees_with_identify(name, visit, request):
    if name == "bamboos":
        dataset = sddtools.read(SAMPLES / "bamboos.yaml")
    elif name in ("flora", "both.csv"):
        request.getfixturevalue("shared")
        _, dataset, by_taxon = flora("escallonia")
        two = as_specimens(dataset.characters, [rows[:2] for rows in by_taxon])
        dataset = with_ratio(dataset) if name == "flora" else with_specimens(dataset, two)
    elif name.endswith(".csv"):
        dataset = summarised(request.getfixturevalue("shared"), name)
    else:
        dataset = sddtools.read(request.getfixturevalue("shared") / "data/delta" / name)
    identifier, page, chance = Identifier(dataset), visit(dataset, key=False), random.Random(7)
    assert bool(identifier.joint) == name.endswith(".csv")
    usable = [n for n, c in enumerate(dataset.characters) if c.numeric or c.states]
    warned = set()
    for _ in range(60):
        taxon = chance.randrange(len(dataset.taxa))
        known = [n for n in usable if identifier.matrix.cell(taxon, n).status == "known"]
        pool = known if known and chance.random() < 0.6 else usable
        chosen = chance.sample(pool, min(len(pool), chance.choice([1, 2, 3, 6, 15])))
        seen = [random_observation(identifier, n, taxon, chance) for n in chosen]
        result, logs = next(identifier.identify_each([("1", seen)]))
        got = page.evaluate(EVALUATE, [address_of(dataset, seen), taxon])

        # Far stricter than 0.002 in probability, and strict for the least likely taxa too.
        assert np.array(got["logs"].split(","), float) == pytest.approx(logs, abs=1e-6)
        assert got["evidence"] == pytest.approx(result.best.evidence_db, abs=1e-5)
        if got["best"] == result.best.number - 1:
            assert got["warnings"] == [result.equivocal, result.fits_nothing]
            assert tuple(got["doubtful"]) == result.doubtful
            assert got["typicality"] == pytest.approx(result.typicality, abs=1e-6)
            assert got["verdict"] == verdict(result, identifier.separator(seen))
            warned.add(tuple(got["warnings"]))
        else:
            assert logs[got["best"]] == pytest.approx(logs.max(), abs=1e-12)
        assert {int(n) for n in got["off"].split(",") if n} == identifier.ruled_out(seen)
        reasons = sorted((r.verdict, r.evidence_db) for r in identifier.explain(seen, taxon + 1))
        assert sorted(got["why"]) == [[said, pytest.approx(db, abs=1e-5)] for said, db in reasons]
        check_advice(json.loads(got["advice"]), identifier, seen)
    assert len(warned) >= 3


def check_advice(got, identifier, seen):
    """The same gains and order, to the single precision that Identifier sums them in."""
    expected = {one.number: one.bits for one in identifier.advise(seen, None)}
    for number in expected.keys() ^ dict(got).keys():
        assert (expected | dict(got))[number] < 1.2e-4
    shared = [(number, gain) for number, gain in got if number in expected]
    assert all(math.isclose(gain, expected[number], abs_tol=2e-5) for number, gain in shared)
    characters = identifier.dataset.characters
    worth = [expected[number] * advice_weight(characters[number - 1]) for number, _ in shared]
    assert (np.diff(worth) < 2e-4).all()


def test_typed_measurements_are_read_as_identify_reads_them(visit, plants):
    page, observer = visit(plants), Identifier(plants).observer
    read = """async (typed) => {
      const { model, characters } = await unpack("content");
      try { return readMeasurement(model, characters[2], typed); } catch (e) { return e.message; }
    }"""
    good = ["7.5", "7,5", ".5", "-3", "6-9", "6 – 9", "-8 to -2", "7.5±0.2", "0.75 cm", "2 in"]
    for typed in [*good, "7; 7.5; 8", "7, 8 cm", "1-2cm", "7.5 ± 0.2 cm", "7.5+/-1", "900 µm"]:
        got, seen = page.evaluate(read, typed), observer.observe(2, [typed])
        assert [got["value"], got["error"]] == pytest.approx([seen.value, seen.error]), typed
    for typed in ["1,500", "9-6", "7 kg", "7 8", "6-", ">5", "1e99", "long", ";", "1/2", "½", "2²"]:
        assert isinstance(page.evaluate(read, typed), str), typed


# Clicking and typing


def test_a_tie_is_said_and_no_taxon_is_good_for_a_stranger(visit, plants):
    tie = 'Aus bus and Aus cus are tied. Look at "length": 10-20 mm in Aus bus; 30-60 mm in'
    page = visit(plants, urlencode({"leaves": plants.characters[0].states[0].id}))
    expect(page.locator("#verdict")).to_contain_text(tie)
    page = visit(plants, "length=900")
    expect(page.locator("#verdict")).to_contain_text("fits no taxon")
    words = page.locator(".taxon .evidence span").all_text_contents()
    assert words == ["least unlike", "against", "against"]


def test_the_bamboo_types_are_identified_by_typing(visit):
    dataset = sddtools.read(SAMPLES / "bamboos.yaml")
    identifier, page = Identifier(dataset), visit(dataset)
    table = read_specimens(SAMPLES / "bamboo-types.csv", identifier.observer)
    for (_, seen), truth in zip(table.specimens, table.truth, strict=True):
        for one in seen:
            name = dataset.characters[one.character].name
            card(page, name).get_by_placeholder("value").press_sequentially(f"{one.value:g}")
        result = identifier.identify(seen)
        expect(page.locator("#verdict")).to_have_text(verdict(result))
        row = page.locator(".taxon", has_text=identifier.names[truth])
        own = next(c for c in result.candidates if c.number == truth + 1)
        expect(row.locator(".chance")).to_have_text(probability(own))
        expect(page.locator("#characters figure polyline")).to_have_count(4 * len(seen))
        page.get_by_role("button", name="Restart").click()
        expect(page.locator("#characters figure")).to_have_count(0)


def test_a_grass_is_identified_by_answering_the_best_questions(visit, shared):
    dataset = sddtools.read(shared / "data/delta/grasses")
    identifier, page = Identifier(dataset), visit(dataset)
    rice, seen = identifier.names.index("Oryza"), []
    while identifier.identify(seen).best.evidence_db < 20:
        index = next(
            one.number - 1
            for one in identifier.advise(seen, None)
            if identifier.matrix.cell(rice, one.number - 1).states
        )
        state = next(bits(identifier.matrix.cell(rice, index).states))
        card(page, dataset.characters[index].name).get_by_role("checkbox").nth(state).check()
        seen.append(Observation(index, 1 << state))
        best = identifier.advise(seen)[0].character
        expect(page.locator(".character:not(.answered) .name > span").first).to_have_text(best)
    expect(page.locator("#verdict")).to_have_text("The evidence for Oryza is strong.")
    page.locator(".taxon summary").first.click()
    expect(page.locator(".why .fits")).to_have_count(len(seen))
    expect(page.locator(".account")).to_contain_text("Culms")


def test_inapplicable_characters_go_and_undo_brings_them_back(visit, plants):
    page = visit(plants)
    card(page, "leaves").get_by_label("absent").check()
    expect(page.locator(".character")).to_have_count(1)
    card(page, "leaves").get_by_label("present").check()  # either, so the rest may apply
    expect(page.locator(".character")).to_have_count(3)
    page.keyboard.press("Control+z")
    expect(page.locator("#answers b")).to_have_text("absent")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".character")).to_have_count(3)
    expect(page.locator("#characters :checked[type=checkbox]")).to_have_count(0)


def test_an_unreadable_measurement_is_not_counted(visit, plants):
    page = visit(plants)
    card(page, "length").get_by_placeholder("value").press_sequentially("15 kg")
    expect(page.locator("#characters .problem")).to_contain_text("Not counted")
    expect(page.locator("#answers li")).to_have_count(0)
    card(page, "length").get_by_placeholder("value").fill("9 m")
    expect(page.locator("#verdict")).to_contain_text("fits no taxon")


def test_the_address_restores_answers_in_a_reordered_data_set(visit, plants):
    page = visit(plants)
    card(page, "margin").get_by_label("entire").check()
    card(page, "length").get_by_placeholder("value").fill("1.5 cm")
    card(page, "length").get_by_label("Error of length").fill("0.2")
    expect(page.locator("#answers b")).to_have_text(["entire", "15 ± 2 mm"])
    turned = [replace(c, states=c.states[::-1]) for c in plants.characters[::-1]]
    address = page.evaluate("location.hash.slice(1)") + "&gone=1"
    again = visit(replace(plants, characters=tuple(turned)), address)
    expect(again.locator("#answers b")).to_have_text(["entire", "15 ± 2 mm"])
    expect(card(again, "margin").get_by_label("entire")).to_be_checked()
    expect(again.get_by_role("alert")).to_contain_text('"gone"')


def test_a_phone_and_a_keyboard_are_enough(visit, plants):
    page = visit(plants)
    page.set_viewport_size({"width": 320, "height": 600})
    page.keyboard.press("/")
    page.keyboard.type("TOOTH")
    expect(page.locator(".character")).to_have_count(1)
    for key in ("Tab", "Tab", "Tab", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#leader")).to_contain_text("Aus cus")
    expect(page.get_by_label("toothed", exact=True)).to_be_focused()
    page.get_by_role("button", name="Taxa").click()
    expect(page.locator(".taxon").first).to_be_in_viewport()
    assert page.evaluate("[document.body, results].every((e) => e.scrollWidth <= 320)")


@pytest.mark.parametrize("layout", ["bracketed", "indented"])
def test_the_printed_key_is_followed_by_clicking(layout, visit):
    page = visit(sddtools.read(SAMPLES / "conifers.yaml"), layout=layout)
    page.get_by_role("tab", name="Printed key").click()
    page.locator(".current:not(:has(button)) .text").first.click()
    expect(page.locator("#trail")).to_have_text(re.compile("Your path: 1[a-z]$"))
    expect(page.locator(".current .no").first).to_contain_text("2a")
    page.get_by_role("button", name="Back").click()
    expect(page.locator(".current .no").first).to_contain_text("1a")
    name = page.locator(".end button").first
    name.click()
    expect(page.locator("#dialog-title")).to_have_text(name.inner_text())
    expect(page.locator("dialog .account")).to_contain_text("Leaves")
    assert page.evaluate("location.hash") == ""


def test_a_stored_key_alone_makes_a_page(visit, shared):
    page = visit(sddtools.read(shared / "data/sdd/frida/Val-Rosandra-FRIDA-Key.sdd11.xml"))
    expect(page.get_by_role("tab")).to_have_text(["Printed key", "About"])
    page.locator(".current .end a").first.click()
    expect(page.locator("#trail")).to_contain_text("Your path")


# What is in the file


def test_markup_in_the_data_shows_as_text(visit, parse):
    odd = "</script><script>document.title='ran'</script><svg onload=go()>$script{taxon}&lt;!--"
    shown = odd.replace("&lt;", "<")
    dataset = parse(PLANTS)

    def marked(entity):
        link = Media(source="javascript:go()")
        return replace(entity, label=f"{entity.name} {odd}", detail=odd, media=(link,))

    characters = [
        replace(marked(c), states=tuple(map(marked, c.states))) for c in dataset.characters
    ]
    characters[2] = replace(characters[2], unit=odd)
    taxa = tuple(map(marked, dataset.taxa))
    dataset = replace(dataset, label=odd, detail=odd, characters=tuple(characters), taxa=taxa)
    page = visit(dataset, "length=15&margin=margin.entire")
    page.locator(".taxon summary").first.click()
    places = ("h1", "#verdict", "#answers", ".state", ".notes", ".why", ".account", ".legend")
    for place in places:
        expect(page.locator(place).first).to_contain_text(shown)
    page.get_by_role("tab", name="Printed key").click()
    expect(page.locator("#couplets")).to_contain_text(shown)
    assert page.title() == shown
    assert page.locator("main script, [onload], a:not([href^='#c'])").count() == 0


def test_nothing_private_is_in_the_file(tmp_path):
    files = {
        "specs": "*NUMBER OF CHARACTERS 3\n*MAXIMUM NUMBER OF STATES 2\n"
        "*MAXIMUM NUMBER OF ITEMS 3\n*CHARACTER TYPES 2,RN 3,TE\n",
        "chars": "*CHARACTER LIST\n#1. petals <colour <SECRET>>/ 1. red <<SECRET>>/ 2. blue/\n"
        "#2. <<SECRET>> height/ cm <<SECRET>>/\n#3. <locality>/\n"
        "*CHARACTER NOTES\n#1. Look closely at dawn <SECRET>.\n"
        "*TAXON IMAGES\n# Aus bus/ C:\\SECRET\\bus.jpg\n",
        "items": "*ITEM DESCRIPTIONS\n# Aus bus <L. <SECRET>>/ 1,1<vivid <SECRET>> 2,3-4<<SECRET>> "
        "3<hills <SECRET>>\n# Aus cus/ 1,2 2,8-9\n# Aus dus/ 1,1<SECRET> 2,7654.25 3<SECRET>\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    dataset = sddtools.read(tmp_path)
    *others, rare = dataset.taxa

    def page_with(cells):
        taxa = (*others, replace(rare, cells=cells))
        return sddtools.build_page(replace(dataset, taxa=taxa), folder=tmp_path).html

    withheld = Status(code="withheld")
    html = page_with({k: replace(c, values=(*c.values, withheld)) for k, c in rare.cells.items()})
    assert all(words in unpacked(html) for words in (b"vivid", b"hills", b"at dawn"))
    assert b"secret" not in unpacked(html).lower()
    assert str(tmp_path).encode() not in unpacked(html)
    # The values leave no trace in any table either.
    assert html == page_with(dict.fromkeys(rare.cells, Cell(values=(withheld,))))
    assert b"SECRET" in unpacked(page_with(rare.cells))


def test_only_real_pictures_from_inside_the_folder_are_embedded(visit, plants, tmp_path):
    folder = tmp_path / "set"
    (folder / "Images").mkdir(parents=True)
    metadata = Image.Exif()
    metadata[0x010E] = "SECRET"
    Image.effect_noise((2400, 600), 40).save(folder / "Images/Leaf.JPG", exif=metadata)
    Image.new("RGB", (5, 5)).save(tmp_path / "outside.png")
    (folder / "link.png").symlink_to(tmp_path / "outside.png")
    (folder / "text.png").write_text("SECRET")
    bad = ["../outside.png", str(tmp_path / "outside.png"), "link.png", "text.png", "lost.png"]
    sources = ["leaf.jpg", "images\\leaf.jpg", "https://example.org/a.png", *bad, "lost.png"]
    media = tuple(Media(source=s, label=str(tmp_path)) for s in sources)
    leaves, *others = plants.characters
    dataset = replace(plants, characters=(replace(leaves, media=media), *others))

    made = sddtools.build_page(dataset, folder=folder)
    [embedded] = map(b64decode, re.findall(r"data:image/\w+;base64,([^<]*)", made.html))
    assert Image.open(io.BytesIO(embedded)).size == (1200, 300)
    assert b"SECRET" not in embedded
    assert str(tmp_path).encode() not in unpacked(made.html)
    said = " ".join(d.message for d in made.diagnostics)
    assert [said.count(name) for name in ("outside.png", *bad[2:])] == [2, 1, 1, 1]

    shown = card(visit(dataset, folder=folder), "leaves")
    expect(shown.locator("img").first).to_have_js_property("naturalWidth", 1200)
    expect(shown.get_by_role("link")).to_have_attribute("href", "https://example.org/a.png")


def test_the_command_writes_the_same_bytes_each_time(tmp_path):
    for seed in "12":
        command = ["-m", "sddtools", "page", SAMPLES / "maples", "-o", tmp_path / f"{seed}.html"]
        subprocess.run([sys.executable, *command], env=os.environ | {"PYTHONHASHSEED": seed})
    assert (tmp_path / "1.html").read_bytes() == (tmp_path / "2.html").read_bytes()


def test_the_command_says_what_it_cannot_do(cli, parse, tmp_path):
    data, out = tmp_path / "data.yaml", tmp_path / "key.html"
    parse(PLANTS.split("  Aus cus")[0])
    assert "at least two taxa" in cli("page", data, "-o", out, status=2).output
    parse("sddtools: 1\ncharacters: {x: {unit: mm}}\ntaxa: {Aus: {x: 1-5}, Bus: {x: 1-5}}")
    assert "must end in .html" in cli("page", data, "-o", out.with_suffix(".pdf"), status=2).output
    assert "no printed key" in cli("page", data, "-o", out).output
    assert "--force" in cli("page", data, "-o", out, status=2).output
    assert "no printed key" not in cli("page", data, "-o", out, "--force", "--no-key").output


def test_a_picture_left_out_is_named_however_long_its_path(plants, tmp_path):
    leaves, *others = plants.characters
    media = (Media(source="photographs/" * 20 + "lost.png"),)
    dataset = replace(plants, characters=(replace(leaves, media=media), *others))
    made = sddtools.build_page(dataset, folder=tmp_path)
    assert any('photographs/lost.png"' in d.message for d in made.diagnostics)
