"""Printed keys: read, and checked against their descriptions."""

import json

import pytest

import sddtools
from benchmarks import printed_keys
from sddtools.literature.corpus import Corpus
from sddtools.literature.proofing import check_keys
from tests.conftest import ROOT

LEADS = ["Stamens 5", "Petals red", "Petals white", "Stamens 10"]
NAMES = ["Rosa alba", "Rosa nana", "Rosa vera"]
KEYS = {
    "1a": "1a. {0} ..... 2\n1b. {3} ..... {6}\n2a. {1} ..... {4}\n2b. {2} ..... {5}",
    "primes": "1. {0}\t2\n1'. {3}\t{6}\n2(1). {1}\t{4}\n2′. {2}\t{5}",
    "dashes": "1 {0} 2\n– {3} {6}\n2 {1} {4} L.\n– {2} {5}",
    "cells": "1\n{0}\n2\n–\n{3}\n{6}\n2\n{1}\n{4}\n–\n{2}\n{5}",
    "wrapped": (
        "1. Stamens\n   5 ...... 2\n\n-  {3} ...... 3. {6}\n\n2. {1} ...... 1. {4}\n-  {2} "
        "...... 2. {5}"
    ),
    "indented": "1. {0}\n  2. {1} ... {4}\n  2. {2} ... {5}\n1. {3} ... {6}",
    "letters": "A. {0}\n B. {1} ... {4}\n BB. {2} ... {5}\nAA. {3} ... {6}",
    "no numbers": "Key\n\n{0}\n    {1} ... {4}\n    {2} ... {5}\n{3} ... {6}",
    "keybase": "1,{0},2\n1,{3},{6}\n2,{1},{4}\n2,{2},{5}",
}


@pytest.mark.parametrize("style", KEYS)
def test_numberings(tmp_path, cli, style):
    path = tmp_path / ("key.csv" if style == "keybase" else "key.txt")
    path.write_text(KEYS[style].format(*LEADS, *NAMES), encoding="utf-8")
    cli("key", path, "--stored", "-o", tmp_path / "out.csv", "--to", "keybase")
    assert (tmp_path / "out.csv").read_text().splitlines() == KEYS["keybase"].format(
        *LEADS, *NAMES
    ).splitlines()


def problems(tmp_path, old="", new=""):
    text = (ROOT / "samples/sedges.txt").read_text("utf-8")
    assert old in text
    (tmp_path / "a.txt").write_text(text.replace(old, new), "utf-8")
    return sddtools.validate(tmp_path / "a.txt")


@pytest.mark.parametrize(
    ("old", "new", "codes"),
    [
        ("", "", []),
        ("........ 3\n", "........ 7\n", ["key-dead-end", "key-unreachable"]),
        ("........ Carex ripensis", "........ 2", ["key-dead-end", "key-lacks-taxon"]),
        (
            "Beak 1–2 mm long; glumes brown",
            "Beak 0.3–2 mm long; glumes green or brown",
            ["key-leads-overlap"],
        ),
        ("1a. Utricles hairy", "1a. Utricles glabrous", ["key-contradicts-description"]),
        ("Leaves 1–2.5 mm wide; s", "Leaves 1–2.5 cm wide; s", ["key-contradicts-description"]),
    ],
)
def test_faults(tmp_path, old, new, codes):
    assert [
        one.code
        for one in problems(tmp_path, old, new)
        if one.code != "key-contradicts-description" or one.code in codes
    ] == codes


def test_a_contradiction_gives_both_phrases(tmp_path):
    (found,) = problems(tmp_path, "wide; stigmas 2", "wide; stigmas 4")
    assert (found.line, found.taxon) == (7, "Carex gracilenta")
    assert '"stigmas 4"' in found.message and '"stigmas 2"' in found.message


def test_a_stored_key_goes_to_sdd_and_back(tmp_path, cli):
    cli("extract", ROOT / "samples/sedges.txt", "-o", tmp_path / "a.xml")
    assert (
        sddtools.read(tmp_path / "a.xml") == sddtools.extract(ROOT / "samples/sedges.txt").dataset
    )
    assert (
        len(json.loads(cli("key", tmp_path / "a.xml", "--stored", "--json").stdout)["couplets"])
        == 3
    )


def test_every_published_key(shared, tmp_path):
    for article in sorted((shared / "data/literature").glob("*.xml")):
        tables = printed_keys.tables_of(article)
        keys = Corpus([article]).keys
        assert [len(key.leads) for key in keys] == list(map(len, tables)), article
        for key, rows in zip(keys, tables, strict=True):
            for lead, row in zip(key.leads, rows, strict=True):
                assert (lead.goto or lead.name.split(maxsplit=1)[-1]) in row[-1]
            ends = printed_keys.ends(key)
            assert all(end for _, end in ends)
            for gap in ("\t", " ", "\n"):
                (tmp_path / "key.txt").write_text("\n".join(map(gap.join, rows)), "utf-8")
                assert printed_keys.ends(Corpus([tmp_path / "key.txt"]).keys[0]) == ends, (
                    article,
                    gap,
                )


def test_nine_in_ten_planted_contradictions_are_found(shared):
    results = [
        one for path in printed_keys.ARTICLES for one in printed_keys.planted(Corpus([path]))
    ]
    assert sum(found for found, _ in results) >= 0.9 * len(results) > 0


def test_the_untouched_articles_give_few_reports(shared):
    assert len([one for path in printed_keys.ARTICLES for one in check_keys(Corpus([path]))]) <= 9


def test_a_species_with_no_description_has_what_its_leads_say(tmp_path):
    text = (ROOT / "samples/sedges.txt").read_text("utf-8").partition("Culms 60–130")[0]
    (tmp_path / "a.txt").write_text(f"{text}See Smith (1950).", "utf-8")
    result = sddtools.extract(tmp_path / "a.txt")
    own = [one["text"] for one in result.measurements if one["taxon"] == "Carex ripensis"]
    assert own == ["14–45 mm long", "3–9 mm wide", "3", "1–2 mm long"]
    assert [one.code for one in result.diagnostics] == ["literature-no-description"]
