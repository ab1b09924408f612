"""The printed keys: the author's own and the built one."""

import re

import pytest
from playwright.sync_api import expect

import sddtools
from sddtools.model import StoredKey, replace
from sddtools.model.keys import Lead
from tests.render.page.using import SAMPLES, is_phone, picture

FRIDA = "data/sdd/frida/Val-Rosandra-FRIDA-Key.sdd11.xml"


def follow(page, lead):
    label = lead.locator(".no b").inner_text()
    lead.locator(".text").click()
    expect(page.locator("#trail")).to_have_text(re.compile(f" {label}$"))


@pytest.mark.parametrize("layout", ["bracketed", "indented"])
def test_the_printed_key_is_followed_by_clicking(layout, visit):
    page = visit(SAMPLES / "conifers.yaml", layout=layout)
    page.get_by_role("tab", name="Printed key").click()
    follow(page, page.locator(".current:not(:has(button))").first)
    first = page.locator(".current .no").first
    expect(first).to_contain_text("2a")
    page.reload()
    expect(first).to_contain_text("2a")
    page.evaluate("history.back()")
    expect(first).to_contain_text("1a")
    page.evaluate("history.forward()")
    expect(first).to_contain_text("2a")
    page.get_by_role("button", name="Back").click()
    expect(first).to_contain_text("1a")
    while not page.locator(".current .end button").count():
        follow(page, page.locator(".current.choice").first)
    name = page.locator(".current .end button").first
    name.click()
    expect(page.locator("#dialog-title")).to_have_text(name.inner_text())
    expect(page.locator("dialog .account")).to_contain_text("Leaves")


def test_the_authors_key_comes_before_the_built_one(visit, shared):
    page = visit(shared / "data/sdd/eti/ETI_rept_amph_key.sdd11.xml", "*view=key")
    keys = [re.compile("^The author's key: Dichotomous"), "Key built from the descriptions"]
    expect(page.locator("#which-key option")).to_have_text(keys)
    expect(page.locator(".current").first).to_contain_text("Does the animal have scales?")
    page.locator("#which-key").select_option(index=1)
    expect(page.locator(".current").first).not_to_contain_text("have scales?")
    page.reload()
    expect(page.locator("#which-key")).to_have_value("1")


def test_a_long_path_leaves_the_lead_in_view(visit, shared):
    page = visit(shared / FRIDA)
    expect(page.get_by_role("tab")).to_have_text(["Printed key", "About"])
    longest = """() => {
      const from = (couplet) => keyView.rows.filter((row) => row.couplet === couplet && row.lead)
        .map((row) => [row.label, ...(row.lead.goto === null ? [] : from(row.lead.goto))])
        .reduce((a, b) => (b.length > a.length ? b : a));
      return from(0);
    }"""
    *path, last = page.evaluate(longest)
    assert len(path) > 22
    page.evaluate("(path) => (location.hash = `*path=${path}`)", ".".join(path))
    lead = page.locator(".current", has=page.get_by_text(last, exact=True))
    expect(lead).to_be_in_viewport(ratio=1)
    bar = page.locator("#key > .tools").bounding_box()
    assert bar["height"] < 70
    assert lead.bounding_box()["y"] >= bar["y"] + bar["height"]
    if is_phone(page):
        assert page.locator(".lead:visible").count() == page.locator(".current").count()
    page.locator("#trail").click()
    expect(page.locator(".steps li")).to_have_count(len(path))
    page.locator(".steps button").nth(1).click()
    expect(page.locator("#trail")).to_have_text(f"Your path: {path[0]}")


def test_a_stored_key_keeps_its_pictures_and_descriptions(visit, shared):
    page = visit(shared / FRIDA)
    expect(page.locator(".lead .pictures a")).to_have_count(1790)
    count = """async () => {
      const content = await unpack("content"), { rows } = await unpack("key-0");
      const ends = new Set(rows.flatMap((row) => row.lead?.names.map(([, taxon]) => taxon) ?? []));
      const accounts = await Promise.all(content.taxa.map((_, taxon) => accountOf(content, taxon)));
      return [
        accounts.filter((one) => one.querySelector(".pictures a")).length,
        accounts.filter((one, taxon) => ends.has(taxon) && one.querySelector(".account")).length,
      ];
    }"""
    pictured, described = page.evaluate(count)
    assert pictured == 1148
    assert described >= 400  # a name that is listed twice shares its description
    page.get_by_role("button", name="Find a taxon").click()
    page.locator("#dialog input").fill("erba-storna montanina")
    page.locator(".steps button").first.click()
    expect(page.locator("#dialog-title")).to_contain_text("Thlaspi praecox")
    expect(page.locator("#dialog a")).to_have_attribute("href", re.compile("VR000851.jpg"))


@pytest.mark.parametrize("layout", ["bracketed", "indented"])
def test_leads_find_their_taxa_and_pictures_whatever_the_labels(layout, visit, plants, tmp_path):
    twins = [replace(taxon, label="Aus sp.") for taxon in plants.taxa]
    leads = (
        Lead(id="leafy", statement="Leafy"),
        Lead(statement="Bare", taxa=(twins[2].id,)),
        Lead(parent="leafy", statement="Entire", taxa=(twins[0].id,)),
        Lead(
            parent="leafy",
            statement="Toothed",
            taxa=(twins[1].id,),
            media=(picture(tmp_path / "t.png"),),
        ),
    )
    dataset = replace(plants, taxa=tuple(twins), keys=(StoredKey(label="Mine", leads=leads),))
    page = visit(dataset, "*view=key", layout=layout, folder=tmp_path)
    follow(page, page.locator(".lead", has_text="Leafy"))
    page.locator(".lead", has_text="Toothed").locator("img").click()
    expect(page.locator("#dialog .account")).to_contain_text("30–60 mm")


def test_a_likely_lead_names_its_rare_taxa_too(visit, tmp_path):
    (tmp_path / "a.yaml").write_text(
        "sddtools: 1\ncharacters: {petal_length: {unit: mm}}\n"
        "taxa: {Aus bus: {petal_length: (3-)4.5-8.5}, Aus cus: {petal_length: 2-4}}\n"
    )
    dataset = sddtools.read(tmp_path / "a.yaml")
    page = visit(dataset, key=sddtools.build_key(dataset))
    page.get_by_role("tab", name="Printed key").click()
    expect(page.locator(".current", has_text="2–4")).to_contain_text("rarely Aus bus")
