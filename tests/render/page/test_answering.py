"""Answering characters in a browser, at desktop and phone width."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import sddtools
from sddtools.cli.identify_report import probability
from sddtools.identify import Identifier, Observation, read_specimens
from sddtools.identify.wording import verdict
from sddtools.matrix import bits
from sddtools.model import replace
from tests.render.page.using import SAMPLES, browse, card, results


def test_a_tie_is_said_and_no_taxon_is_good_for_a_stranger(visit, plants):
    tie = 'Aus bus and Aus cus are tied. Look at "length": 10-20 mm in Aus bus; 30-60 mm in'
    page = visit(plants, urlencode({"leaves": plants.characters[0].states[0].id}))
    expect(page.locator("#verdict")).to_contain_text(tie)
    page = visit(plants, "length=900")
    expect(page.locator("#verdict")).to_contain_text("fits no taxon")
    words = page.locator(".taxon .evidence span").all_text_contents()
    assert words == ["least unlike", "against", "against"]


@pytest.mark.parametrize("width", ["desktop"])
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


@pytest.mark.parametrize("width", ["desktop"])
def test_a_grass_is_identified_by_answering_the_best_questions(visit, shared):
    dataset = sddtools.read(shared / "data/delta/grasses")
    identifier, page = Identifier(dataset), visit(shared / "data/delta/grasses")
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
        page.locator("#search").fill("")
        if (best := identifier.advise(seen)[0]).bits > 0.02:
            first = page.locator(".character:not(.answered) .name > span").first
            expect(first).to_have_text(best.character)
    expect(page.locator("#verdict")).to_have_text("The evidence for Oryza is strong.")
    page.locator(".taxon summary").first.click()
    expect(page.locator(".why .fits")).to_have_count(len(seen))
    expect(page.locator(".account")).to_contain_text("Culms")


@pytest.mark.parametrize("width", ["desktop"])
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
    card(page, "length").get_by_label("Error of length").fill("2")
    expect(page.locator("#answers b")).to_have_text(["entire", "15 ± 2 mm"])
    turned = [replace(c, states=c.states[::-1]) for c in plants.characters[::-1]]
    address = page.evaluate("location.hash.slice(1)") + "&gone=1"
    again = visit(replace(plants, characters=tuple(turned)), address)
    expect(again.locator("#answers b")).to_have_text(["entire", "15 ± 2 mm"])
    expect(again.get_by_role("alert")).to_contain_text('"gone"')
    expect(card(again, "margin").get_by_label("entire")).to_be_checked()


def test_the_verdicts_on_grasses(visit, shared):
    grasses = shared / "data/delta/grasses"
    page = visit(grasses, "upper_glume_or_the_single_glume_of=0")
    verdict = results(page).locator("#verdict")
    expect(verdict).to_contain_text(re.compile("Oryza and Zea are tied.*6 in Oryza; 0 in Zea"))
    expect(page.locator("#leader")).to_contain_text("Oryza, Zea")
    verdict.get_by_role("link").click()
    expect(page.get_by_label(re.compile("^stamens")).last).to_be_in_viewport()

    nodes = "culm_nodes_whether_hairy_or_glabrous"
    page = visit(grasses, f"{nodes}={nodes}.hairy&female_fertile_lemmas_number_of_nerves=5")
    expect(page.locator("#answers li")).to_have_count(2)
    expect(page.locator("#verdict")).to_contain_text("The evidence is equivocal")
    expect(page.locator(".taxon", has_text="Panicum")).not_to_contain_text("conflict")


def test_nothing_is_suggested_for_genets_that_nothing_separates(visit, shared):
    answers = "c36=s91&c27=s64&c6=s14&c23=s53&c21=s49"
    page = visit(shared / "data/sdd/xper2/genetta.sdd.xml", answers)
    expect(page.locator("#verdict")).to_contain_text("are tied. No character that is left")
    expect(page.locator("#characters-note")).to_be_visible()
    expect(page.locator(".character")).to_have_count(0)
    browse(page)
    page.locator("#idle-characters").click()
    expect(page.locator(".character").first).to_be_visible()


def test_an_error_is_in_the_unit_beside_its_box(visit):
    page = visit(SAMPLES / "bamboos.yaml")
    width, answer = card(page, "leaf width"), page.locator("#answers b")
    for value, error, read in [
        ("0.75 cm", "0.5", "7.5 ± 0.5 mm"),
        ("7.5", "0.1 cm", "7.5 ± 1 mm"),
        ("7 1/2", "10%", "7.5 ± 0.75 mm"),
        ("6 mm - 9 MM", "", "7.5 ± 1.5 mm"),
        ("c. 7", "", "7 ± 0.7 mm"),
        ("0.75 cm", "0.5", "7.5 ± 0.5 mm"),
    ]:
        width.get_by_placeholder("value").fill(value)
        width.get_by_label("Error of").fill(error)
        expect(answer).to_have_text(read)
    page.reload()
    expect(answer).to_have_text("7.5 ± 0.5 mm")
    expect(card(page, "leaf width").get_by_label("Error of")).to_have_value("0.5")
    width.get_by_placeholder("value").fill("-5 mm")
    expect(width.locator(".problem")).to_have_text("Not counted. This cannot be negative.")
    expect(answer).to_have_count(0)


def test_a_search_looks_in_other_groups(visit, shared):
    page = visit(shared / "data/delta/grasses")
    browse(page)
    page.locator("#group").select_option(index=1)
    page.locator("#search").fill("hilum")
    expect(page.locator("#characters-note")).to_contain_text("in other groups")
    expect(page.locator(".character").first).to_contain_text("hilum")
    page.locator("#search").fill("antlers")
    expect(page.locator("#characters-note")).to_contain_text("No character")


def test_restart_leaves_nothing_of_the_last_specimen(visit, plants):
    page = visit(plants)
    card(page, "length").get_by_placeholder("value").fill("15 kg")
    browse(page)
    page.locator("#search").fill("length")
    results(page).locator("#find-taxon").fill("dus")
    page.get_by_role("button", name="Restart").click()
    expect(page.locator("#search")).to_have_value("")
    expect(page.locator(".taxon")).to_have_count(3)
    expect(card(page, "length").get_by_placeholder("value")).to_have_value("")
    expect(page.locator("#characters .problem")).to_be_empty()


def test_characters_with_one_label_are_told_apart(visit, shared):
    page = visit(shared / "data/clavis/odonata.json")
    browse(page)
    page.locator("#search").fill("Brystets sidetegninger #")
    expect(page.locator(".character")).to_have_count(4)
    names = page.locator(".character .name > span").all_text_contents()
    assert len(set(names)) == 4
    expect(page.locator(".character .hint").last).to_contain_text(" / ")
    card(page, names[2]).get_by_role("checkbox").first.check()
    expect(page.locator("#answers")).to_contain_text(names[2])


def test_back_takes_an_answer_away_and_closes_a_dialog(visit, plants):
    page = visit(plants)
    card(page, "margin").get_by_label("entire").check()
    card(page, "length").get_by_placeholder("value").press_sequentially("15")
    page.evaluate("history.back()")
    expect(page.locator("#answers b")).to_have_text(["entire"])
    results(page).locator("#compare").click()
    expect(page.locator("#dialog")).to_be_visible()
    page.evaluate("history.back()")
    expect(page.locator("#dialog")).to_be_hidden()
    expect(page.locator("#answers b")).to_have_text(["entire"])
