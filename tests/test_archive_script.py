import shutil
import subprocess
import sys

import sddtools
from tests.conftest import ROOT

INCONSISTENT = """
sddtools: 1
characters:
  wings: {states: [present, absent]}
  colour: {states: [red, blue], inapplicable_if: {wings: absent}}
taxa:
  Aus bus: {wings: absent, colour: red}
"""


def run(*arguments):
    command = [sys.executable, ROOT / "converters/archive_to_sdd.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_each_data_set_gets_its_verdict(tmp_path):
    archive, out = shutil.copytree(ROOT / "samples/archive", tmp_path / "in"), tmp_path / "out"
    (archive / "flies.yaml").write_text(INCONSISTENT)
    (archive / "cut.xml").write_bytes((archive / "newts.xml").read_bytes()[:700])
    result = run(archive, out)
    assert result.returncode == 1 and "3 of 6" in result.stderr
    report = (out / "report.md").read_text(encoding="utf-8")
    for words in ("cut.xml: not converted", "flies.yaml: has errors", "exact reliabilities"):
        assert words in report
    assert report.endswith("not taken for data\n\n    notes.txt\n")
    assert not sddtools.diff(archive / "gulls.csv", out / "gulls.csv.sdd")


def test_a_folder_with_no_data_is_no_success(tmp_path):
    result = run(tmp_path, tmp_path / "out")
    assert result.returncode == 2 and "no data set" in result.stderr
