"""Files that a release wrote must open, whole, in every later one. Never regenerate these."""

import re
import shutil
from decimal import Decimal

import pytest

import sddtools
from tests.conftest import ROOT

VERSION_1 = ROOT / "tests" / "stored" / "v1"
VERSION_2 = ROOT / "tests" / "stored" / "v2"


@pytest.mark.parametrize("name", ["data.yaml", "data.xml", "delta"])
def test_version_1(name):
    reading = sddtools.load(VERSION_1 / name)
    assert reading.diagnostics == []
    (dataset,) = reading.datasets
    assert dataset == sddtools.read(VERSION_1 / "data.yaml")
    main, variant, other = dataset.taxa
    assert (main.abundance, variant.variant_of) == (8, main.id)
    assert main.cells["w"].values[0].sd == Decimal("1.53")
    assert variant.cells["w"].estimate.method == "flora"
    assert other.cells["shape"].values[1].frequency == Decimal("0.05")
    assert other.cells["w"].has("withheld")
    assert dataset.characters[0].label[1].text == "largeur"


@pytest.mark.parametrize("name", ["data.xml", "delta/extras.yaml", "data.yaml"])
def test_a_later_version_is_refused(name, tmp_path):
    shutil.copytree(VERSION_1, tmp_path, dirs_exist_ok=True)
    text = (tmp_path / name).read_text(encoding="utf-8")
    later = re.sub(r'(version[:=] ?"?|sddtools: )1\b(?!\.)', r"\g<1>99", text)
    (tmp_path / name).write_text(later, encoding="utf-8")
    with pytest.raises(sddtools.DataError, match="version"):
        sddtools.read(tmp_path / name.partition("/")[0])


@pytest.mark.parametrize("name", ["data.xml", "delta"])
def test_version_2_with_its_private_file(name, tmp_path):
    reading = sddtools.load(VERSION_2 / name)
    assert reading.diagnostics == []
    assert reading.datasets == sddtools.read_all(VERSION_2 / "data.yaml")
    assert reading.datasets[0].taxa[0].cells["len"].values[0].centre == 7531975
    shutil.copytree(VERSION_2, tmp_path, dirs_exist_ok=True)
    private = tmp_path / f"{name}.private.yaml"
    private.write_bytes(private.read_bytes().replace(b"-private: 1", b"-private: 99"))
    with pytest.raises(sddtools.DataError, match="version 99"):
        sddtools.read(tmp_path / name)
