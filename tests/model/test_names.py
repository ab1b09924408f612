import pytest

import sddtools
from sddtools.model import Finder, Taxon, UsageError
from sddtools.model.names import parse_name, scientific_names

GERANIUMS = [
    "Geranium ×oxonianum Yeo",
    "Geranium molle L.",
    "Geranium pratense L.",
    "Galium pratense",
]


@pytest.mark.parametrize(
    "label",
    [
        "Quercus robur",
        "Homo sapiens",
        "G. molle",
        "Acer negundo L.",
        "Mentha × piperita",
        "Panthera leo",
    ],
)
def test_names(label):
    assert parse_name(label).is_latin


@pytest.mark.parametrize(
    "label",
    [
        "Leaf lamina",
        "Petal apex",
        "Grass snake",
        "Stigma colour",
        "Corolla radius",
        "Bean mosaic virus",
    ],
)
def test_other_labels(label):
    assert scientific_names([label]) == [None]


def test_company_settles_a_doubtful_name():
    assert scientific_names(["Acer campestre"]) == [None]
    assert all(scientific_names(["Acer campestre", "Acer rubrum", "Acer platanoides"]))


@pytest.mark.parametrize(
    ("words", "position"),
    [
        ("Geranium molle", 1),
        ("geranium_molle", 1),
        ("G. molle", 1),
        ("G.molle", 1),
        ("Geranium molle L", 1),
        ("Geranium oxonianum", 0),
        ("Geranium x oxonianum", 0),
        ("Geranium × oxonianum Yeo", 0),
        ("G. ×oxonianum", 0),
        ("Galium pratense L.", 3),
        ("Geranium lucidum", None),
    ],
)
def test_a_taxon_is_found_as_people_write_it(words, position):
    assert Finder([Taxon(label=name) for name in GERANIUMS], "taxon").get(words) == position


def test_an_abbreviation_must_be_unique():
    with pytest.raises(UsageError, match="more than one taxon"):
        Finder([Taxon(label=name) for name in GERANIUMS], "taxon")("G. pratense")


def test_every_command_finds_them_alike(cli, tmp_path):
    data, new, out = (tmp_path / name for name in ("in.csv", "new.csv", "out.yaml"))
    rows = (f"{name},{n}" for n, name in enumerate(GERANIUMS, 2))
    data.write_text("\n".join(["taxon,petals", *rows]), encoding="utf-8")
    new.write_text("taxon,seeds\nGeranium oxonianum,rough\nG. molle,smooth\n")
    cli("merge", data, new, "-o", out)
    assert len(sddtools.read(out).taxa) == 4
    assert "smooth" in cli("describe", out, "Geranium molle").stdout
    assert "Why Geranium molle L." in cli("identify", out, "petals=3", "--why", "G. molle").stdout
    assert "molle" in cli("diagnose", out, "G. molle").stdout
    assert "2 taxa keyed" in cli("key", out, "--include-taxa", "G. molle,G. oxonianum").stderr
