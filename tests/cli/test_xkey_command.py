import json
import subprocess
import sys

import pytest

import sddtools
from sddtools.cli.lists import numbers_in
from sddtools.model import Taxon
from tests.conftest import ROOT
from tests.keys.test_xkey import CONIFERS, TABLE_5, outline, paths

SAVED = ROOT / "tests/fixtures/choices-version-1.yaml"
PINES = ("key", CONIFERS, "--within", "Pinus", "--leads", "many", "--criterion", "entropy")


def test_lists():
    labels = ["Poa annua", "Poa, unnamed", "Poa", "x-ray", "2"]
    taxa = [Taxon(id=f"t{n}", label=label) for n, label in enumerate(labels)]
    assert numbers_in(["1, 3-5,"], taxa, "taxon") == [1, 3, 4, 5]
    assert numbers_in(["poa, unnamed,Poa;x-ray", "t0,2"], taxa, "taxon") == [2, 3, 4, 1]
    for text, message in (("4-2", "backwards"), ("1-9", 'no taxon "9"'), (",", "names no")):
        with pytest.raises(sddtools.UsageError, match=message):
            numbers_in([text], taxa, "taxon")


def test_text_json_and_statistics(cli, tmp_path):
    result = cli("key", CONIFERS, "--statistics")
    assert "Pinus pinea" in result.stdout and "Mean length" in result.stdout
    assert "12 taxa keyed" in result.stderr and "0 set aside; 0 left together" in result.stderr
    printed = json.loads(cli("key", CONIFERS, "--json", "--statistics").stdout)
    assert printed.pop("statistics")["taxa"] == 12
    cli("key", CONIFERS, "-o", tmp_path / "key.json")
    assert json.loads((tmp_path / "key.json").read_text()) == printed
    assert printed == sddtools.build_key(sddtools.read(CONIFERS)).to_json()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--criterion", "best"], "entropy, gain-ratio"),
        (["--varywt", "2"], "from 0 to 1"),
        (["--rbase", "nan"], "from 1 to 5"),
        (["--priority", "bark"], "CHARACTER=NUMBER"),
        (["--include-taxa", "1"], "at least two"),
        (["--missing", "inapplicable"], "needs a --criterion"),
        (["--to", "docx"], "needs a name"),
        (["--layout", "round"], "bracketed"),
        (["--compare", "-o", "key.html"], ".png"),
        (["--choices", CONIFERS], "no file of choices"),
    ],
)
def test_bad_options(cli, arguments, message):
    assert message in cli("key", CONIFERS, *arguments, status=2).stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2", "version 2"),
        ("1\ncouplets:\n- character: bark\n- charcter: bark", "line 4"),
        ("1\ncouplets:\n- character: bark\n- character: crown", '"crown" needs a `name`'),
        ("1\ncouplets: [{name: a, character: bark, leads: [{next: a}]}]", "no later couplet"),
    ],
)
def test_bad_choices(cli, tmp_path, text, message):
    (tmp_path / "c.yaml").write_text(f"sddtools-choices: {text}\n")
    assert message in cli(*PINES, "--choices", tmp_path / "c.yaml", status=2).stderr


def replayed(path):
    dataset = sddtools.read(CONIFERS)
    return outline(sddtools.build_key(dataset, within="Pinus", choices=path, confirmatory=3))


def test_interactive_mode_adds_deletes_and_finishes(cli, tmp_path):
    typed = "1\ndelete start\n99\nuse bracts\nuse fascicle\nuse crown\ndelete 2\nundo\n"
    typed += "at 2\nuse pine nuts\npriority bark\nfinish best\nfinish gain-ratio\n"
    saved = tmp_path / "saved.yaml"
    result = cli(*PINES, "--mode", "interactive", "--save-choices", saved, "--json", input=typed)
    for said in ("no candidate 99", "does not part the taxa", "(open)", 'not "best"'):
        assert said in result.stderr
    assert replayed(saved) == TABLE_5
    again = cli("key", CONIFERS, "--within", "Pinus", "--choices", saved, "--json")
    assert again.stdout == result.stdout


def test_the_search_can_finish_and_quitting_keeps_the_choices(cli, tmp_path):
    arguments = (*PINES, "--mode", "interactive", "--json")
    key = json.loads(cli(*arguments, input="use fascicle\nfinish search\n").stdout)
    assert {path[0][0] for path in paths(key)} == {2}
    result = cli(*arguments, "--save-choices", tmp_path / "c.yaml", input="use fascicle\nquit\n")
    assert not result.stdout and "leaves per fascicle" in (tmp_path / "c.yaml").read_text()


def test_semi_automatic_mode_asks_only_at_ties(cli):
    arguments = ("key", CONIFERS, "--criterion", "entropy", "--mode", "semi-automatic", "--json")
    result = cli(*arguments, "--within", "Abies", input="use bracts\n")
    assert result.stderr.count("At start") == 1
    assert json.loads(result.stdout)["couplets"][0]["leads"][0]["character"] == 15
    assert "Candidates" not in cli(*arguments, "--include-taxa", "1,3").stderr


def test_choices_outlive_changes_to_the_data(cli, tmp_path):
    text = CONIFERS.read_text()
    reordered = text.replace("[absent, present]", "[present, absent]")
    reordered = reordered.replace("characters:\n", "characters:\n  new: {states: [a, b]}\n")
    reordered = reordered.replace("pine_nuts: {", "nuts: {label: pine nuts, ")
    reordered = reordered.replace("pine_nuts", "nuts")
    (tmp_path / "data.yaml").write_text(reordered)
    options = {"within": "Pinus", "choices": SAVED, "confirmatory": 3}
    key = sddtools.build_key(sddtools.read(tmp_path / "data.yaml"), **options)
    assert [c.leads[0].statement.character + 1 for c in key.couplets] == [3, 8, 18, 17, 13]

    (tmp_path / "data.yaml").write_text(text.replace("pine_nuts", "kernels"))
    result = cli("key", tmp_path / "data.yaml", "--within", "Pinus", "--choices", SAVED)
    assert 'n2 of "pine nuts" no longer applies' in result.stderr
    assert 'no longer reached: n3 ("apophysis"), n4 ("bark")' in result.stderr
    assert "8 taxa keyed" in result.stderr
    with pytest.warns(UserWarning, match="no longer"):
        sddtools.build_key(sddtools.read(tmp_path / "data.yaml"), **options)


def test_comparison(cli, tmp_path):
    result = cli(*PINES, "--compare", "--choices", SAVED, "--json", "-o", tmp_path / "c.svg")
    trials = {trial["name"]: trial["statistics"] for trial in json.loads(result.stdout)}
    assert list(trials) == ["search", "entropy", "gain-ratio", "gini", "dallwitz", "your choices"]
    # Table 5 has ten names, at a total depth of 28.
    assert trials["your choices"]["terminal_nodes"] == 10
    assert trials["your choices"]["mean_length"] == pytest.approx(2.8)
    assert "gain-ratio" in (tmp_path / "c.svg").read_text()
    assert "Mean length" in cli(*PINES, "--compare").stdout


def test_characters_with_too_many_states_are_named(cli, tmp_path):
    hosts = ", ".join(f"h{n}" for n in range(50))
    (tmp_path / "d.yaml").write_text(
        f"sddtools: 1\ncharacters: {{host: {{states: [{hosts}]}}, hue: {{states: [red, blue]}}}}\n"
        "taxa: {A: {host: h1, hue: red}, B: {host: h2, hue: red}, C: {host: h2, hue: blue}}\n"
    )
    told = cli("key", tmp_path / "d.yaml").stderr
    assert "1. host" in told and "2 left together" in told
    assert (
        "0 left together" in cli("key", tmp_path / "d.yaml", "--include-characters", "1-2").stderr
    )


def test_a_stored_key_is_printed_when_there_is_no_matrix(cli, shared):
    path = min((shared / "data/sdd/frida").glob("*.xml"), key=lambda path: path.stat().st_size)
    assert cli("key", path).stdout == cli("key", path, "--stored", "1").stdout != ""
    assert "as it stands" in cli("key", path, "--leads", "many", status=2).stderr


def test_the_default_path_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "sddtools", "key", CONIFERS]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "keys.xkey" in imports and "numpy" not in imports and "matplotlib" not in imports
