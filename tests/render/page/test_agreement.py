"""The page reads, ranks and judges as Identifier does."""

import json
import math
import random
import re
from urllib.parse import urlencode

import numpy as np
import pytest
from playwright.sync_api import expect

import sddtools
from benchmarks.floras import flora
from benchmarks.specimens import as_specimens, with_specimens
from sddtools.identify import Identifier, Observation
from sddtools.identify.settings import advice_weight
from sddtools.identify.wording import verdict
from sddtools.matrix import bits
from sddtools.model import Cell, Status, replace
from tests.render.page.using import SAMPLES

pytestmark = pytest.mark.parametrize("width", ["desktop"])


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
        value = value if identifier.observer.is_signed(index) else abs(value)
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
            assert re.sub(r'(?<=") #\d+', "", got["verdict"]) == verdict(
                result, identifier.separator(seen)
            )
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
    read = """async (texts) => {
      const content = await unpack("content");
      return texts.map((typed) => {
        try { return readMeasurement(content, content.characters[2], typed); }
        catch (e) { if (e instanceof RangeError) return null; throw e; }
      });
    }"""
    numbers = ["7.5", "7,5", ".5", "7 1/2", "7½", "c. 7", "ca 7", "~7", "about 6-9", "6 – 9"]
    numbers += ["6 to 9", "(5-)6-9(-10)", "7.5±0.2", "7.5+/-1", "7; 7.5; 8", "7, 8", "c. 7±1"]
    units = ["", " mm", " MM", "cm", " in", " µm", " millimetres", " mm."]
    good = [number + unit for number in numbers for unit in units]
    good += ["6 mm - 9 mm", "6 mm - 1 cm", "0.75 cm ± 0.5 mm", "0.75 cm±0.5", "7; 8±1", "±7", "0"]
    good += ["7.5±10%", "0.75 cm ± 10 %", "7; 8±10%"]
    for typed, got in zip(good, page.evaluate(read, good), strict=True):
        seen = observer.observe(2, [typed])
        assert got, typed
        assert [got["value"], got["error"]] == pytest.approx([seen.value, seen.error]), typed
    bad = ["1,500", "9-6", "7 kg", "7 8", "6-", ">5", "1e99", "long", ";", "1/2", "2²", "-5 mm"]
    bad += ["-8 to -2", "7±-1", "7 1/0", "7 x 8"]
    for typed, got in zip(bad, page.evaluate(read, bad), strict=True):
        assert got is None, typed
        with pytest.raises(sddtools.UsageError):
            observer.observe(2, [typed])


def test_what_can_be_negative_may_be_typed_so(visit, parse):
    dataset = parse(
        "sddtools: 1\ncharacters: {frost: {unit: °C}, height: {unit: m}}\n"
        "taxa: {Aus: {frost: 1-5, height: -4 to 2}, Bus: {frost: 6-9, height: 20-50}}"
    )
    page = visit(dataset, "frost=-8+to+-2&height=-3")
    expect(page.locator("#answers b")).to_have_text(["-5 ± 3 °C", "-3 m"])
    seen = Identifier(dataset).observer.specimen({"frost": "-8 to -2", "height": -3})
    assert [one.value for one in seen] == [-5, -3]
