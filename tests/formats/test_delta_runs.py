"""The directives of a run. What is expected is what the Fortran CONFOR and KEY gave."""

import pytest

import sddtools
from sddtools.matrix import Matrix
from sddtools.model import UsageError
from tests.trips import assert_same, read_back, write

SPECS = """*NUMBER OF CHARACTERS 5 *MAXIMUM NUMBER OF STATES 4 *MAXIMUM NUMBER OF ITEMS 6
*CHARACTER TYPES 2,OM 3,IN 4,RN *NUMBERS OF STATES 1,3 2,4
"""
CHARS = """*CHARACTER LIST
#1. petals/ 1. red/ 2. white/ 3. blue/
#2. leaves/ 1. linear/ 2. lanceolate/ 3. ovate/ 4. round/
#3. stamens/
#4. fruit/ mm long/
#5. hairs/ 1. present/ 2. absent/
"""
THREE = "# Aus/ 1,1 2,1 3,2 4,2-3.5 5,1 # Bus/ 1,2 2,3 3,5 4,20-30 5,1 # Cus/ 1,3 2,4 3,9 4,50 5,2"
SIX = """# Aus/ 1,3 2,1 5,1 # Bus/ 1,3 2,3 5,2 # Cus/ 1,2 2,4 5,2
# Dus/ 1,1 2,2 5,1 # Eus/ 1,1 2,2 5,2 # Fus/ 1,1 2,4 5,2"""
INTO = {"tokey": "KEY FORMAT", "toint": "INTKEY FORMAT", "tonex": "NEXUS FORMAT"}
INTO["tonat"] = "NATURAL LANGUAGE"


@pytest.fixture
def folder(tmp_path):
    def make(items=THREE, specs="", **runs):
        path = tmp_path / "data"
        path.mkdir(exist_ok=True)
        files = {"specs": SPECS + specs, "chars": CHARS, "items": f"*ITEM DESCRIPTIONS\n{items}"}
        for name, text in runs.items():
            if into := INTO.get(name[:5]):
                text = f"*INPUT FILE specs\n*TRANSLATE INTO {into}\n{text}\n"
                text += "*INPUT FILE chars\n*INPUT FILE items"
            files[name] = text
        for name, text in files.items():
            (path / name).write_text(f"{text}\n")
        return path

    return make


def paths(source, **options):
    """For each taxon's name, the numbers of the characters on each way to it."""
    key, found = sddtools.prepare_key(source, leads="many", certain=True, **options).build()[0], {}

    def walk(number, asked):
        for lead in key.couplets[number - 1].leads:
            here = [*asked, *(s.character + 1 for s in (lead.statement, *lead.confirmatory))]
            for taxon in lead.taxa:
                found.setdefault(key.dataset.taxa[taxon].name, []).append(here)
            if lead.goto:
                walk(lead.goto, here)

    walk(1, [])
    return found


def nexus_rows(source, tmp_path):
    sddtools.convert(source, tmp_path / "out.nex", force=True)
    lines = (tmp_path / "out.nex").read_text().partition("MATRIX")[2].partition(";")[0]
    return [line.split()[-1] for line in lines.strip().splitlines()]


@pytest.mark.parametrize("via", ["", "yaml", "sdd", "delta"])
def test_the_facts_of_another_run_reach_no_key(folder, tmp_path, via):
    source = folder(tokey="", toint="*CHARACTER RELIABILITIES 1-4,0 *PERCENT ERROR 4,900")
    source = write(sddtools.read_all(source), via, tmp_path / via) if via else source
    job = sddtools.prepare_key(source)
    assert job.build()[0].together == ()
    assert {(c.reliability, c.percent_error) for c in job.problem.matrix.characters} == {
        (None,) * 2
    }
    assert "*CHARACTER RELIABILITIES in toint belongs to another run" in job.unobeyed[0]


@pytest.mark.parametrize("given", ["", "key"])
def test_the_file_for_key_is_obeyed(folder, given):
    key = "*EXCLUDE CHARACTERS 1 3 4 *EXCLUDE ITEMS 2 *PRESET CHARACTERS 5,1:1\n"
    source = folder(tokey="", key=f"{key}*NUMBER OF CONFIRMATORY CHARACTERS 2") / given
    assert paths(source) == {"Aus": [[5, 2]], "Cus": [[5, 2]]}
    assert paths(source, confirmatory=0) == {"Aus": [[5]], "Cus": [[5]]}


def test_of_several_files_for_key_one_must_be_named(folder):
    source = folder(key5="*PRESET CHARACTERS 5,1:1", key6="*PRESET CHARACTERS 2,1:1")
    assert "key5, key6" in sddtools.prepare_key(source).unobeyed[0]
    assert [paths(source / name)["Cus"] for name in ("key5", "key6")] == [[[5]], [[2]]]


def test_tokey_counts_before_any_other_run_for_keys(folder):
    source = folder(tokey2="*EXCLUDE ITEMS 1")
    run = "*INPUT FILE specs *TRANSLATE INTO KEY FORMAT *KEY OUTPUT FILE kchars\n"
    (source / "tokey").write_text(
        f"{run}*INPUT FILE chars *KEY OUTPUT FILE kitems *INPUT FILE items"
    )
    assert (len(paths(source)), len(paths(source / "tokey2"))) == (3, 2)


def test_a_mask_for_key_replaces_that_of_confor(folder):
    source = folder(
        SIX, tokey="*EXCLUDE CHARACTERS 1 *EXCLUDE ITEMS 1", key="*EXCLUDE CHARACTERS 2"
    )
    found = paths(source)
    assert "Aus" not in found
    assert {number for ways in found.values() for way in ways for number in way} == {1, 5}


def test_presets_count_only_unfinished_groups(folder):
    found = paths(folder(SIX, key="*PRESET CHARACTERS 1,1:1 5,2:1 2,2:2 2,3:1"))
    expected = {"Aus": [1, 2], "Bus": [1, 2], "Cus": [1], "Dus": [1, 5]}
    expected |= {"Eus": [1, 5, 2], "Fus": [1, 5, 2]}
    assert found == {name: [way] for name, way in expected.items()}


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("*PRESET CHARACTERS 1,1:1 5,2:3", "5,2:3 is not obeyed: there is no such group"),
        ("*PRESET CHARACTERS 2,1:1 5,2:2", "5,2:2 is not obeyed: it is left out, or does not part"),
        ("*PRESET CHARACTERS 1,1:1 5,2:1 *NUMBER OF CONFIRMATORY CHARACTERS 1", "take up columns"),
        ("*RBASE 2", r"\*RBASE is not obeyed"),
        ("*STOP AFTER COLUMN 1", r"\*STOP AFTER COLUMN in key is not obeyed"),
    ],
)
def test_what_is_not_obeyed_is_named(folder, cli, key, words):
    source = folder(SIX, key=key)
    with pytest.warns(UserWarning, match=words):
        sddtools.build_key(source)
    assert "not obeyed" in cli("key", source).output


def test_weights_are_those_of_the_run_unless_given(folder):
    source = folder(key="*RBASE 2 *VARYWT .5")
    job = sddtools.prepare_key(source, criterion="dallwitz", rbase=3)
    assert (job.settings.rbase, job.settings.varywt, job.unobeyed) == (3, 0.5, ())


def test_characters_treated_as_variable(folder):
    key = "*TREAT CHARACTERS AS VARIABLE #3. 1\n*PRESET CHARACTERS 1,1:1"
    assert len(paths(folder(SIX, key=key))["Cus"]) == 3


def test_unknown_treated_as_inapplicable(folder):
    items = "# Aus/ 1,1 2,1 # Bus/ 1,2 2,2 # Cus/ 1,3 2,3 # Dus/ 2,4"
    key = "*CHARACTER RELIABILITIES 1,10 2,1 *VARYWT 1\n"
    assert paths(folder(items, key=key), criterion="dallwitz")["Aus"] == [[1, 2]]
    assert paths(folder(items, key=f"{key}*TREAT UNKNOWN AS INAPPLICABLE"))["Aus"] == [[2]]


def test_scaling(folder, tmp_path):
    source = folder(specs="*SCALE CHARACTERS 3-4,10", tonat="", tonex="*KEY STATES 4,~100/100~")
    assert "Stamens 2. Fruit 20–35 mm long" in sddtools.describe(source, ["Aus"])
    cuts = sddtools.build_key(source, characters=[4]).to_json()["couplets"][0]["leads"]
    assert any(35 < (lead["high"] or 0) < 500 for lead in cuts)
    assert [row[2] for row in nexus_rows(source, tmp_path)] == ["0", "1", "1"]
    assert [d.code for d in sddtools.load(source).diagnostics] == ["directive-scales-data"]


def test_scaling_in_one_run_stays_there(folder):
    source = folder(tonat="*SCALE CHARACTERS 4,0.1")
    assert "Fruit 5 mm" in sddtools.describe(source, ["Cus"])
    assert sddtools.prepare_key(source).problem.matrix.cell(2, 3).spans[0].centre == 50
    with pytest.raises(UsageError, match="above 0"):
        sddtools.describe(folder(tonat="*SCALE CHARACTERS 4,0"))


def test_descriptions_name_what_they_do_not_obey(folder, cli):
    source = folder(tonat="*CHARACTER FOR TAXON NAMES 1")
    assert "*CHARACTER FOR TAXON NAMES in tonat is not obeyed" in cli("describe", source).output


@pytest.mark.parametrize("given", ["", "tonex"])
def test_tonex_has_its_own_masks_and_key_states(folder, tmp_path, given):
    tonex = "*EXCLUDE CHARACTERS 1 5 *EXCLUDE ITEMS 3 *KEY STATES 2,1/2-4 3,~3/4~"
    source = folder(tonex=tonex, tokey="*EXCLUDE CHARACTERS 2 *KEY STATES 3,~8/9~ 4,~9/10~")
    assert nexus_rows(source / given, tmp_path) == ["00", "11"]
    assert "'#3 stamens' / 'up to 3' 'at least 4'" in (tmp_path / "out.nex").read_text()


def test_how_measurements_are_coded(folder, tmp_path):
    items = "# Aus/ 4,(1-)5-6(-9) # Bus/ 4,3-8 # Cus/ 4,3.5 # Dus/ 4,- # Eus/ 4,1/9"
    tonex = "*INCLUDE CHARACTERS 4 *KEY STATES 4,~3/4-7/8~"
    assert nexus_rows(folder(items, tonex=tonex), tmp_path) == ["1", "(012)", "?", "-", "(02)"]
    source = folder(items, tonex=f"{tonex} *USE MEAN VALUES")
    assert nexus_rows(source, tmp_path) == ["1", "1", "?", "-", "1"]


def test_without_tonex_only_measurements_take_key_states(folder, tmp_path, cli):
    source = folder(tokey="*EXCLUDE CHARACTERS 1 *KEY STATES 2,1/2-4 3,~3/4~")
    assert nexus_rows(source, tmp_path) == ["0000", "1210", "2311"]
    assert "3 taxa, 4 characters" in cli("convert", source, tmp_path / "b.nex").output


def test_a_variant_with_only_a_comment_inherits_nothing(folder, tmp_path):
    source = folder("# Aus/ 1,3 2,1 #+ Aus var. bus/ 1<not seen> 2,2")
    assert "Petals not seen. Leaves" in sddtools.describe(source, [2])
    assert nexus_rows(source, tmp_path) == ["20?", "?1?"]
    assert "Petals not seen. Leaves" in sddtools.describe(sddtools.subset(source, taxa=[2]))


def test_sdd_of_the_first_release_with_such_a_variant(folder):
    from sddtools.matrix.derived import fold_derived
    from sddtools.model import replace

    data = sddtools.read(folder("# Aus/ 1,3 #+ Aus var. bus/ 1<not seen>"))
    main, variant = data.taxa
    filled = replace(variant.cells["petals"], values=main.cells["petals"].values, derived="values")
    stored = replace(data, taxa=(main, replace(variant, cells={"petals": filled})))
    assert fold_derived(stored) == data


def test_implicit_u_and_v(folder, tmp_path):
    specs = "*IMPLICIT VALUES 1,U:1 2,2:V 5,V *DEPENDENT CHARACTERS 2,4:5"
    data = sddtools.read(folder("# A/ 1 2<odd> # B/ 2,4 # C/ 5,1 #+ D/", specs))
    matrix = Matrix(data)
    states = [[matrix.cell(t, c).states for c in (0, 1, 4)] for t in range(4)]
    assert states == [[1, 15, 3], [0, 8, 0], [0, 2, 1], [0, 2, 1]]
    written = write([data], "delta", tmp_path)
    assert "1,U:1" in (written / "specs").read_text()
    assert_same([data], read_back(written))


def test_a_second_space_after_a_style_is_a_space(folder):
    data = sddtools.read(folder(r"# \i Aus\i0  \i bus\i0 / 1<\b very\b0  rare>"))
    assert data.taxa[0].name == "Aus bus"
    assert data.taxa[0].cells["petals"].note == "<b>very</b> rare"


@pytest.mark.parametrize("form", ["{role}_{set}", "{set}.{role}", "{set}{role}.txt", "{set}.{n}"])
def test_two_data_sets_in_one_folder(tmp_path, form):
    for name in ("bees", "wasps"):
        files = {"specs": SPECS, "chars": CHARS.replace("petals", f"wing of {name}")}
        files["items"] = f"*ITEM DESCRIPTIONS # {name}/ 1,1"
        files |= {"cnotes": "*CHARACTER NOTES #1. of wasps"} if name == "wasps" else {}
        for n, (role, text) in enumerate(files.items()):
            (tmp_path / form.format(role=role, set=name, n=n)).write_text(text)
    bees, wasps = sddtools.read_all(tmp_path)
    said = [(d.taxa[0].name, d.characters[0].name, d.characters[0].detail) for d in (bees, wasps)]
    assert said == [("bees", "wing of bees", ""), ("wasps", "wing of wasps", "of wasps")]
    for n, role in enumerate(("specs", "chars", "items")):
        reading = sddtools.load(tmp_path / form.format(role=role, set="bees", n=n))
        assert (reading.datasets, reading.diagnostics) == ((bees,), [])
