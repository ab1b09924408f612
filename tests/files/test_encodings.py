import pytest

import sddtools
from tests.trips import assert_same, read_back, write


def guesses(reading):
    return [d for d in reading.diagnostics if d.code == "encoding-guessed"]


def table(path, name, colour, encoding):
    path.write_bytes(f"taxon,colour\n{name},{colour}\nAus bus,white\n".encode(encoding))
    return path


@pytest.mark.parametrize(
    ("encoding", "called", "name", "colour"),
    [
        ("cp1250", "Windows-1250", "Javor mléč", "žlutozelená"),
        ("cp1251", "Windows-1251", "Берёза", "белый"),
        ("mac_roman", "Mac Roman", "Chêne pédonculé", "brunâtre"),
        ("gb18030", "GB18030", "银杏", "黄色"),
        ("cp1252", "Windows-1252", "Aus mülleri", "grün"),
    ],
)
def test_a_guess_is_shown(tmp_path, cli, encoding, called, name, colour):
    path = table(tmp_path / "in.csv", name, colour, encoding)
    assert sddtools.read(path).taxa[0].name == name
    said = cli("describe", path).stderr
    assert said.count(f'read as {called}, which gives "') == 1
    assert any(f'"{word}"' in said for word in name.split())
    assert guesses(sddtools.load(path, encoding=encoding)) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("is_named", [False, True])
def test_unicode_is_no_guess(tmp_path, encoding, is_named):
    path = table(tmp_path / "in.csv", "Aus mülleri", "grün", encoding)
    reading = sddtools.load(path, encoding=encoding if is_named else None)
    assert (reading.datasets[0].taxa[0].name, guesses(reading)) == ("Aus mülleri", [])


@pytest.mark.parametrize("encoding", ["ascii", "base64"])
def test_a_wrong_encoding_is_refused(tmp_path, encoding):
    with pytest.raises(sddtools.DataError, match="not text in"):
        sddtools.read(table(tmp_path / "in.csv", "é", "é", "cp1252"), encoding=encoding)


def test_our_delta_is_never_taken_for_another_encoding(tmp_path):
    name = "Берёза повислая".encode("cp1251").decode("cp1252")
    data = sddtools.read_all(table(tmp_path / "in.csv", name, name, "utf-8"))
    folder = write(data, "delta", tmp_path)
    assert_same(data, read_back(folder))


def test_delta_beside_our_extras_is_western(tmp_path):
    """The first release wrote such bytes as they stood."""
    source = tmp_path / "in.csv"
    source.write_text("taxon,length (mm)\nAus,3 ± 1 (n=9)\n", encoding="utf-8")
    folder = write(sddtools.read_all(source), "delta", tmp_path)
    assert (folder / "extras.yaml").exists()
    name = "Берёза повислая".encode("cp1251")
    (folder / "cnotes").write_bytes(b"*CHARACTER NOTES #1. " + name)
    assert sddtools.read(folder).characters[0].detail == name.decode("cp1252")
