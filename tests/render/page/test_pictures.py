"""Finding, sizing and showing pictures."""

import io
import re
from base64 import b64decode
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from unicodedata import normalize

import pytest
from PIL import Image
from playwright.sync_api import expect

import sddtools
from sddtools.model import Media, replace
from sddtools.render.page import pictures
from tests.render.page.using import PLANTS, card, picture, plants_with, unpacked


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


def test_a_picture_left_out_is_named_however_long_its_path(plants, tmp_path):
    leaves, *others = plants.characters
    media = (Media(source="photographs/" * 20 + "lost.png"),)
    dataset = replace(plants, characters=(replace(leaves, media=media), *others))
    made = sddtools.build_page(dataset, folder=tmp_path)
    assert any('photographs/lost.png"' in d.message for d in made.diagnostics)


def test_pictures_are_the_choices_and_enlarge(visit, plants, tmp_path):
    media = [picture(tmp_path / "a.png", (1200, 200)), picture(tmp_path / "b.png", (90, 120))]
    page = visit(plants_with(plants, media), folder=tmp_path)
    states = card(page, "leaves").locator(".state:has(img)")
    assert len({state.bounding_box()["y"] for state in states.all()}) == 1
    states.first.locator("img").click()
    expect(page.locator("#answers b")).to_have_text("present")
    for state in states.all():
        state.locator(".info").click()
        thumbnail = page.locator("#dialog img")
        thumbnail.click()
        small, large = thumbnail.bounding_box(), page.locator("#zoom img").bounding_box()
        assert large["width"] > 1.3 * small["width"]
        assert large["height"] > 1.3 * small["height"]
        page.locator("#zoom-close").click()
        page.locator("#dialog-close").click()


@pytest.fixture
def site(tmp_path):
    """Serves the test's folder, and lists the paths that were asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, args=(0.02,)).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_online_pictures_load_only_when_asked_for(visit, plants, site, tmp_path):
    address, asked = site
    visit.allowed += (address,)
    media = [Media(source=f"{address}/{picture(tmp_path / f'{n}.png').source}") for n in "ab"]
    page = visit(plants_with(plants, media))
    page.context.set_offline(False)
    leaves = card(page, "leaves")
    expect(leaves.locator("img:not([src])")).to_have_count(2)
    assert not asked
    leaves.get_by_role("button", name="Load online pictures").click()
    for image in leaves.locator("img").all():
        expect(image).to_have_js_property("naturalWidth", 600)
    assert sorted(asked) == ["/a.png", "/b.png"]
    policy = page.locator("[http-equiv=Content-Security-Policy]").get_attribute("content")
    assert f"img-src data: {address};" in policy


def test_a_delta_subject_is_the_caption(visit, plants, tmp_path):
    overlays = (
        "<note>@text x=1</note> <note>@subject Habit of <i>Aus</i> <note>SECRET</note></note>"
    )
    media = replace(picture(tmp_path / "a.png"), overlays=overlays)
    dataset = replace(plants, media=(media,))
    page = visit(dataset, "*view=about", folder=tmp_path)
    expect(page.locator("#notes figcaption")).to_have_text("Habit of Aus")


@pytest.mark.parametrize(("on_disk", "in_data"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_accents_match_in_either_form(on_disk, in_data, plants, tmp_path):
    picture(tmp_path / normalize(on_disk, "Été/Fleur é.png"))
    media = (Media(source=normalize(in_data, "été/fleur é.png")),)
    made = sddtools.build_page(replace(plants, media=media), folder=tmp_path)
    assert not made.diagnostics
    assert "data:image/" in made.html


def test_an_overlay_elsewhere_finds_the_pictures_of_its_base(cli, tmp_path):
    picture(tmp_path / "base/images/a.png")
    (tmp_path / "base/data.yaml").write_text(PLANTS + "media: [{source: a.png}]")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/more.yaml").write_text("sddtools: 1\nextends: ../base/data.yaml")
    said = cli("page", tmp_path / "mine/more.yaml", "-o", tmp_path / "key.html").output
    assert "Left out" not in said
    assert "data:image/" in (tmp_path / "key.html").read_text(encoding="utf-8")


def test_pictures_shrink_to_fit_and_those_of_states_last(plants, tmp_path, monkeypatch):
    states = [picture(tmp_path / f"state{n}.bmp", (1200, 300)) for n in range(2)]
    own = [picture(tmp_path / f"taxon{n}.bmp", (1200, 600)) for n in range(3)]
    taxa = tuple(replace(t, media=(m,)) for t, m in zip(plants.taxa, own, strict=True))
    dataset = replace(plants_with(plants, states), taxa=taxa)

    def sizes_within(limit):
        monkeypatch.setattr(pictures, "MOST_BYTES", limit)
        made = sddtools.build_page(dataset, folder=tmp_path)
        addresses = re.findall(r"data:image/\w+;base64,([^<]*)", made.html)
        assert sum(map(len, addresses)) <= limit
        sizes = [Image.open(io.BytesIO(b64decode(one))).size for one in addresses]
        return sizes, [one.code for one in made.diagnostics]

    assert sizes_within(800_000) == ([(1200, 300)] * 2 + [(400, 200)] * 3, ["pictures-reduced"])
    sizes, codes = sizes_within(14_000)
    assert [width for width, _ in sizes[:2]] == [250, 250]
    assert len(sizes) < 5
    assert "picture-left-out" in codes
