import json
import random
from decimal import Decimal
from itertools import permutations, product

import clips
import pytest

import sddtools
from sddtools import Matrix
from sddtools.keys.problem import problem_of
from sddtools.keys.rules.building import certainty_factor
from sddtools.keys.rules.conditions import Fitting
from sddtools.keys.rules.export import tally, to_json
from sddtools.keys.rules.reinforcer import reinforce
from sddtools.keys.types import Statement
from sddtools.matrix import bits
from sddtools.matrix.intervals import intervals
from tests.keys.test_pooling import holds

CHARACTERS = {
    "colour": {"states": ["red", "white", "blue"]},
    "beak": {"states": ["yes", "no"]},
    "length": {"unit": "mm", "only_if": {"beak": "yes"}},
}
TAXA = {
    "Aus": {"colour": "red", "beak": "yes", "length": "1-2"},
    "Bus": {"colour": "red", "beak": "yes", "length": "6-8"},
    "Cus": {"colour": "white", "beak": "no"},
    "Dus": {"colour": "white", "beak": "no"},
    "Eus": {"colour": "blue", "beak": "yes", "length": "1-8"},
}


def save(folder, characters=CHARACTERS, taxa=TAXA):
    path = folder / "data.yaml"
    path.write_text(json.dumps({"sddtools": 1, "characters": characters, "taxa": taxa}))
    return path


def engine_of(base, folder):
    sddtools.write_rules(base, folder / "base.clp", force=True)
    engine = clips.Environment()
    engine.load(str(folder / "base.clp"))
    return engine


def consult(engine, observations):
    engine.reset()
    for character, value in observations:
        value = clips.Symbol("inapplicable") if value is None else value
        assert engine.call("observe", character, value) == "TRUE"
    return [(fact["label"], fact["certainty"]) for fact in engine.call("ranking")]


def test_certainty_factors(tmp_path):
    assert certainty_factor(0.2, 0.6) == pytest.approx(0.5)
    assert certainty_factor(0.2, 0.05) == pytest.approx(-0.75)
    taxa = TAXA | {"Cus": TAXA["Cus"] | {"about": {"abundance": 6}}}
    base = sddtools.build_rules(sddtools.read(save(tmp_path, taxa=taxa)))
    found = {(c.taxon, round(c.certainty, 9)) for rule in base.rules for c in rule.conclusions}
    # Cus counts twice: p(x) is 2/6 and p(x|a) is 2/3; for Dus, 1/6 and 1/3.
    assert found == {(0, 1), (1, 1), (2, 0.5), (3, 0.2), (4, 1)}


def test_a_variant_is_concluded_as_its_main_item(tmp_path):
    taxa = TAXA | {"Eus, tall form": {"about": {"variant_of": "eus"}, "length": "7-9"}}
    base = sddtools.build_rules(sddtools.read(save(tmp_path, taxa=taxa)))
    assert {(c.taxon, c.certainty) for r in base.rules for c in r.conclusions if c.taxon > 3} == {
        (4, 1)
    }


def random_data(rng, folder):
    """With each taxon's every possible specimen, worked out apart from the code under test."""
    characters = {
        "a": {"states": ["s0", "s1", "s2"]},
        "b": {"type": "ordered", "states": ["s0", "s1", "s2"]},
        "c": {"states": ["s0", "s1"]},
        "d": {"only_if": {"c": "s0"}, "type": rng.choice(["real", "integer"])},
    }
    step = 1 if characters["d"]["type"] == "integer" else 0.25
    numbers = [n * step for n in range(int(-1 / step), int(9 / step))]
    taxa, specimens = {}, []
    for taxon in range(rng.randint(4, 7)):
        cells, choices = {}, []
        for name, count in (("a", 3), ("b", 3), ("c", 2)):
            states = sorted(rng.sample(range(count), rng.choice([1, 1, 1, 2])))
            if name != "c" and taxon > 1 and rng.random() < 0.15:
                states = range(count)
            else:
                cells[name] = [f"s{state}" for state in states]
            choices.append(states)
        low, own = rng.randrange(7), numbers
        if 0 in choices[2] and rng.random() < 0.85:
            cells["d"], own = f"{low}-{low + 1}", [x for x in numbers if low <= x <= low + 1]
        taxa[f"t{taxon}"] = cells
        specimens.append([(*s, x) for s in product(*choices) for x in ([None] if s[2] else own)])
    taxa["t0"]["a"], taxa["t1"]["a"] = "s0", "s1"
    for taxon in (0, 1):
        specimens[taxon] = list({(taxon, *rest): 0 for _, *rest in specimens[taxon]})
    return sddtools.read(save(folder, characters, taxa)), specimens, numbers


def fires(conditions, specimen):
    return all(holds(said, specimen) for said in conditions)


def fitting_taxa(conditions, specimens):
    """A description is read one character at a time."""
    return [
        taxon
        for taxon, own in enumerate(specimens)
        if all(any(holds(said, specimen) for specimen in own) for said in conditions)
    ]


@pytest.mark.parametrize("seed", range(40))
def test_rule_bases_against_brute_force_and_clips(tmp_path, seed):
    rng = random.Random(seed)
    dataset, specimens, _ = random_data(rng, tmp_path)
    criterion = rng.choice(["entropy", "gain-ratio", "gini", "dallwitz", "search"])
    base = sddtools.build_rules(dataset, criterion=criterion, leads=rng.choice(["two", "many"]))
    assert len(base.taxa) == len(specimens)
    assert len(set(base.roots)) == len(base.roots)
    for rule in base.rules:
        assert [c.taxon for c in rule.conclusions] == fitting_taxa(rule.conditions, specimens)
    engine = engine_of(base, tmp_path)
    for taxon, own in enumerate(specimens):
        for specimen in own:
            fired = [rule for rule in base.rules if fires(rule.conditions, specimen)]
            assert fired
            assert all(taxon in [c.taxon for c in rule.conclusions] for rule in fired)
        doubt = {}
        for one in (c for rule in fired for c in rule.conclusions):
            doubt[f"t{one.taxon}"] = doubt.get(f"t{one.taxon}", 1) * (1 - one.certainty)
        seen = [(name, f"s{state}") for name, state in zip("abc", specimen, strict=False)]
        seen += [("d", specimen[3])] * (specimen[3] is not None)  # CLIPS infers inapplicable
        ranked = consult(engine, seen)
        assert dict(ranked) == pytest.approx({name: 1 - left for name, left in doubt.items()})
        assert dict(ranked)[f"t{taxon}"] == pytest.approx(ranked[0][1])


def random_conditions(rng):
    said = [
        Statement(character, tuple(sorted(rng.sample(range(count), rng.randint(1, count - 1)))))
        for character, count in enumerate((3, 3, 2))
    ]
    limit, lacking = Decimal(rng.randrange(7)), rng.random() < 0.3
    said.append(
        rng.choice(
            [
                Statement(3, high=limit, inapplicable=lacking),
                Statement(3, low=limit, high=limit + 2, inapplicable=lacking),
                Statement(3, low=limit, above_low=True, inapplicable=lacking),
                Statement(3, inapplicable=True),
            ]
        )
    )
    return tuple(one for one in said if rng.random() < 0.7)


@pytest.mark.parametrize("seed", range(20))
def test_the_reinforcer_against_brute_force(tmp_path, seed):
    rng = random.Random(seed)
    dataset, specimens, numbers = random_data(rng, tmp_path)
    drafts = [(random_conditions(rng), rng.randrange(1, 16)) for _ in range(120)]
    kept, findings = reinforce(drafts, Fitting(problem_of(dataset)))
    assert {f.kind for f in findings} >= {"conflicting", "unnecessary", "redundant"}
    space = list(product(range(3), range(3), range(2), [None, *numbers, 6.5, 9]))
    reach = {c: {s for s in space if fires(c, s)} for c, _ in drafts + kept}
    for conditions, taxa in kept:
        assert [*bits(taxa)] == fitting_taxa(conditions, specimens)
        for said in conditions:
            rest = [other for other in conditions if other != said]
            assert fitting_taxa(rest, specimens) != [*bits(taxa)]
    for (a, taxa_a), (b, taxa_b) in permutations(kept, 2):
        assert taxa_a != taxa_b or not reach[a] <= reach[b]
    for conditions, _ in drafts:
        if allowed := fitting_taxa(conditions, specimens):
            assert any([*bits(t)] == allowed and reach[conditions] <= reach[c] for c, t in kept)


def test_clips_names_every_grass_from_its_own_description(shared, tmp_path):
    dataset = sddtools.load(shared / "data/delta/grasses").datasets[0]
    base = sddtools.build_rules(dataset)
    assert len(set(base.roots)) == 5
    assert tally(base)["unnecessary"]
    assert not {s.character + 1 for r in base.rules for s in r.conditions} & set(range(78, 87))
    engine, matrix, rng = engine_of(base, tmp_path), Matrix(dataset), random.Random(0)
    for (row, taxon), _ in product(enumerate(dataset.taxa), range(5)):
        seen = []
        for index in base.characters:
            cell, character = matrix.cell(row, index), dataset.characters[index]
            if cell.status == "inapplicable":
                seen.append((character.id, None))
            elif cell.states:
                seen.append((character.id, character.states[rng.choice([*bits(cell.states)])].id))
            elif cell.spans:
                ends = [x for pair in intervals(cell, character, usual=True) for x in pair]
                seen += [(character.id, x) for x in [rng.choice(ends)] if abs(x) < float("inf")]
        assert consult(engine, seen) == [(taxon.name, 1.0)]


def test_hostile_labels_stay_text(tmp_path, capfd):
    attack = '")) (assert (injected)) (printout t "%n\\'
    labels = [attack, "?x $?y ; é 草 %s", "end\\", "bell\x07 nul\x00"]
    characters = {attack: {"label": attack + "<note>a<note>SECRET</note></note>", "states": labels}}
    taxa = {f"T{n} {label}": {attack: {"state": label}} for n, label in enumerate(labels)}
    taxa["Hidden <note><note>SECRET</note></note>"] = {attack: [{"state": attack}, "withheld"]}
    dataset = sddtools.read(save(tmp_path, characters, taxa))
    base = sddtools.build_rules(dataset)
    assert [one.taxon for one in base.set_aside] == [4]
    engine = engine_of(base, tmp_path)
    for n, label in enumerate(labels[:3]):
        assert consult(engine, [(attack, label)]) == [(f"T{n} {label}", 1.0)]
        engine.call("report")
        assert f" 1.000  T{n} {label}\n" in capfd.readouterr().out
    assert "injected" not in {fact.template.name for fact in engine.facts()}
    assert "SECRET" not in (tmp_path / "base.clp").read_text("utf-8") + json.dumps(to_json(base))


def test_clips_refuses_what_it_does_not_know(tmp_path):
    engine = engine_of(sddtools.build_rules(sddtools.read(save(tmp_path))), tmp_path)
    engine.reset()
    for wrong in (("color", "red"), ("colour", "pink"), ("colour", 1), ("length", "long")):
        assert engine.call("observe", *wrong) == "FALSE"


def overrides(folder, *entries):
    path = folder / "expert.yaml"
    path.write_text("sddtools-overrides: 1\nrules:\n" + "".join(f"  - {e}\n" for e in entries))
    return path


def test_every_exported_rule_can_be_overridden(tmp_path):
    dataset = sddtools.read(save(tmp_path))
    entries = [
        json.dumps({"taxon": one["taxon"], "if": rule["if"], "certainty": -0.5})
        for rule in to_json(sddtools.build_rules(dataset))["rules"]
        for one in rule["then"]
    ]
    base = sddtools.build_rules(dataset, overrides=overrides(tmp_path, *entries))
    assert {c.certainty for rule in base.rules for c in rule.conclusions} == {-0.5}
    assert not base.unused_overrides
    assert consult(engine_of(base, tmp_path), [("colour", "blue")]) == [("Eus", -0.5)]


def test_overrides_survive_renumbering_and_report_the_rest(tmp_path, cli):
    expert = overrides(
        tmp_path,
        "{taxon: Eus, if: {colour: blue}, certainty: 0.7}",
        "{taxon: Zus, if: {colour: blue}, certainty: 0.7}",
        "{taxon: Aus, if: {colour: blue}, certainty: 0.7}",
        "{taxon: Eus, if: {colour: 1}, certainty: 0.7}",
        "{taxon: Eus, if: {beak: yes}, certainty: 0.7}",
    )
    characters = {k: CHARACTERS[k] for k in ("length", "beak")}
    characters["colour"] = {"states": ["blue", "white", "red"]}
    for data in ((CHARACTERS, TAXA), (characters, dict(reversed(TAXA.items())))):
        out = tmp_path / "base.json"
        told = cli(
            "rules", save(tmp_path, *data), "-o", out, "--overrides", expert, "--force"
        ).stderr
        saved = json.loads(out.read_text())
        assert saved["sddtools-rules"] == 1
        changed = [c for rule in saved["rules"] for c in rule["then"] if "computed" in c]
        assert changed == [{"taxon": "Eus", "certainty": 0.7, "computed": 1}]
        for reason in (
            ":4: The rule base has no",
            ":5: The data now",
            'no state "1"',
            ":7: No rule",
        ):
            assert reason in told


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        (["{taxon: Eus, if: {colour: blue}, certainty: 70}"], ":3: a certainty is from -1 to 1"),
        (["{taxon: Eus, if: {colour: blue}, certainty: '0,7'}"], "decimal point"),
        (["{taxon: Eus, when: {colour: blue}, certainty: 1}"], '"when" is not one of'),
        (["{taxon: Eus, certainty: 1}"], "needs a"),
        ([f"{{taxon: Eus, if: {{colour: blue}}, certainty: {x}}}" for x in (0, 1)], "two certain"),
    ],
)
def test_bad_overrides_stop_the_run(tmp_path, cli, entries, message):
    out, expert = tmp_path / "base.clp", overrides(tmp_path, *entries)
    assert (
        message in cli("rules", save(tmp_path), "-o", out, "--overrides", expert, status=2).stderr
    )
    assert not out.exists()


def test_the_command(tmp_path, cli):
    data, out = save(tmp_path), tmp_path / "base.json"
    assert "unnecessary: IF" in cli("rules", data, "-o", out, "--roots", "2,colour", "--all").stdout
    assert json.loads(out.read_text())["roots"] == ["beak", "colour"]
    assert "exists" in cli("rules", data, "-o", out, status=2).stderr
    assert ".clp" in cli("rules", data, "-o", tmp_path / "base.txt", status=2).stderr
    twins = cli("rules", data, "-o", tmp_path / "x.clp", "--include-taxa", "3-4", status=2)
    assert "No character tells" in twins.stderr
