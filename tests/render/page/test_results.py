"""The ranking, names and credits, and what can be taken away from the page."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import sddtools
from sddtools.model import Hierarchy, HierarchyNode, Scope, TaxonName, Wording, replace
from sddtools.render.page import words
from tests.render.page.using import card, is_phone, results, settled


def first_states(path, count):
    characters = [c for c in sddtools.read(path).characters if c.states][:count]
    return urlencode({c.id: c.states[0].id for c in characters})


def test_many_answers_leave_the_ranking_in_view(visit, shared):
    odonata = shared / "data/clavis/odonata.json"
    for count in (1, 12):  # a long verdict, then long answers
        page = visit(odonata, first_states(odonata, count))
        expect(page.locator("#answers li")).to_have_count(count)
        settled(page)
        expect(results(page).locator(".taxon").first).to_be_in_viewport(ratio=1)


def test_the_keyboard_reaches_the_results_at_once(visit, plants):
    page = visit(plants)
    settled(page)
    page.keyboard.press("/")
    page.keyboard.type("TOOTH")
    expect(page.locator(".character")).to_have_count(1)
    for key in ("Tab", *["Enter"] * is_phone(page), "Tab", "Tab", "Space"):
        page.keyboard.press(key)
        expect(page.get_by_label("toothed", exact=True)).to_be_attached()
    expect(page.locator("#leader")).to_contain_text("Aus cus")
    expect(page.get_by_label("toothed", exact=True)).to_be_focused()
    page.keyboard.press("r")
    expect(page.locator("#results")).to_be_focused()
    if not is_phone(page):
        page.locator("#search").fill("")
        card(page, "length").get_by_placeholder("error").focus()
        for key in ("Tab", "Tab", "Enter"):
            page.keyboard.press(key)
        expect(page.locator("#results")).to_be_focused()


def test_a_printed_list_says_what_it_leaves_out(visit, shared):
    page = visit(shared / "data/sdd/xper3/corals.sdd.xml")
    note = results(page).locator("#taxa-note")
    expect(note).to_have_text(re.compile(r"20 of 53 taxa\..* 0\.623"))
    page.locator("#find-taxon").fill("Porites")
    page.emulate_media(media="print")
    expect(note).to_be_visible()
    expect(note).to_contain_text("Only names that match “Porites”")
    expect(page.locator("#results .credit")).to_contain_text("Michel Pichon")


def test_a_species_vernacular_name_serves_its_sexes(visit, shared):
    page = visit(shared / "data/clavis/odonata.json")
    results(page).locator("#find-taxon").fill("båndprakt")
    names = [f"Calopteryx splendens {sex} båndpraktvannymfe" for sex in "♂♀"]
    expect(page.locator(".taxon .name")).to_have_text(names)


def test_synonyms_are_found_in_facts_and_hierarchies(visit, plants):
    bus, cus, dus = plants.taxa
    genus = TaxonName(id="g", label=(Wording(text="Aus"), Wording(text="worts", language="en")))
    names = (genus, TaxonName(id="a", label="Aus cus"), TaxonName(id="b", label="Xus vetus"))
    nodes = (
        HierarchyNode(id="top", name="g"),
        HierarchyNode(parent="top", name="a", synonyms=("b",)),
    )
    facts = {"Synonyms": "Yus olim L.", "common name": "bog wort", "type": "Cave 4"}
    taxa = (replace(bus, facts=facts), replace(cus, scope=Scope(names=("a",))), dus)
    page = visit(replace(plants, taxa=taxa, names=names, hierarchies=(Hierarchy(nodes=nodes),)))
    for query, found in [("wort", "Aus bus"), ("olim", "= Yus olim"), ("vetus", "Aus cus")]:
        results(page).locator("#find-taxon").fill(query)
        expect(page.locator(".taxon")).to_have_count(1)
        expect(page.locator(".taxon")).to_contain_text(found)
    page.locator(".taxon summary").click()
    expect(page.locator(".taxon")).to_contain_text("Synonyms: Xus vetus")


def test_authors_copyright_and_licence_are_given(visit, shared):
    page = visit(shared / "data/sdd/frida/Val-Rosandra-FRIDA-Key.sdd11.xml", "*view=about")
    credits = ["P.L. Nimis, S. Martellos", "(c) P.L. Nimis & S. Martellos", re.compile("NC-BY-SA")]
    expect(page.locator("#credits dd")).to_have_text(credits)
    expect(page.locator("#credits")).to_be_visible()


def test_taxa_are_set_side_by_side(visit, plants):
    page = visit(plants, urlencode({"leaves": plants.characters[0].states[0].id}))
    results(page).get_by_role("button", name="Compare").click()
    expect(page.locator(".comparison thead span")).to_have_text(["Aus bus", "Aus cus"])
    differences = ["margin", "entire", "toothed", "length", "10–20 mm", "30–60 mm"]
    expect(page.locator(".outright > *")).to_have_text(differences)
    page.get_by_role("button", name="Close").click()
    page.locator(".taxon summary", has_text="Aus dus").click()
    page.get_by_label("Include in the comparison").check()
    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".comparison thead span")).to_have_count(3)
    expect(page.locator(".outright").first).to_contain_text("Your specimen: present")


def test_a_result_is_copied_with_its_answers(visit, plants, tmp_path):
    page = visit(plants, "length=15")
    results(page).get_by_role("button", name="Copy").click()
    expect(page.locator("#dialog [role=status]")).to_contain_text("on the clipboard")
    text = page.locator("textarea").input_value()
    assert "- length: 15 mm\n\nThe evidence for Aus bus is" in text
    assert re.search(r"- Aus bus: 0\.9\d\d \(\+", text)
    assert "\n0.html#length=15" in text
    assert tmp_path.name not in text
    page.get_by_role("button", name="Close").click()
    page.locator("#find-taxon").click()
    page.keyboard.press("Control+v")
    expect(page.locator("#find-taxon")).to_have_value(re.compile("length: 15 mm"))


def test_the_dark_theme_is_kept(visit, plants):
    page = visit(plants)
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    page.get_by_role("button", name="Dark theme").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 23, 30)")


def test_the_page_speaks_the_language_of_the_data(visit, plants):
    page = visit(replace(plants, language="fr-CA"), "length=15")
    expect(page.get_by_role("tab").first).to_have_text("Identifier")
    expect(page.locator("#verdict")).to_contain_text("Le soutien pour Aus bus est")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    page = visit(replace(plants, language="fi"))
    expect(page.get_by_role("tab").first).to_have_text("Identify")


@pytest.mark.parametrize("width", ["phone"])
@pytest.mark.parametrize("language", words.languages())
def test_every_language_fits_a_narrow_phone(language, visit, plants):
    page = visit(plants, "length=15", language=language)
    page.set_viewport_size({"width": 320, "height": 600})
    fits = "[document.body, asking, results, key].every((e) => e.scrollWidth <= 320)"
    for place in ("#list", "#flip", ".taxon summary", "#tab-key", ".current.choice"):
        assert page.evaluate(fits), place
        page.locator(place).first.click()
    assert page.evaluate(fits)


@pytest.mark.parametrize("width", ["phone"])
def test_a_phone_asks_one_question_at_a_time(visit, shared):
    page = visit(shared / "data/sdd/xper3/corals.sdd.xml")
    question, asked = page.locator(".character .name > span"), []
    for step in ("Next", "Skip", "Next"):
        expect(question).to_have_count(1)
        asked.append(question.inner_text())
        assert page.locator("#asking").evaluate("(e) => e.scrollHeight < 2 * e.clientHeight")
        expect(page.locator(".character .notes:visible")).to_have_count(0)
        if step == "Next":
            page.get_by_role("checkbox").first.check()
        page.get_by_role("button", name=step).click()
        expect(question).not_to_have_text(asked[-1])
    assert len(set(asked)) == 3
    page.locator("#bar-undo").click()
    expect(question).to_have_text(asked[-1])
    page.locator(".state .info").first.click()
    expect(page.locator("#dialog").get_by_role("link").first).to_be_visible()
