"""Files that a release wrote must open, whole, in every later one. Never regenerate these."""

import re
import shutil
from decimal import Decimal

import pytest

import sddtools
from tests.conftest import ROOT

VERSION_1 = ROOT / "tests" / "stored" / "v1"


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
