import pytest

from sddtools.formats import sdd
from sddtools.formats.base import ReadOptions, WriteOptions


@pytest.fixture
def read(tmp_path):
    def reading(content):
        path = tmp_path / "in.xml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return sdd.read(path, ReadOptions(None))

    return reading


@pytest.fixture
def written(read, tmp_path):
    """The SDD for some data sets, checked to be valid and to read back as them."""

    def content(*datasets, **options):
        output = sdd.write(datasets, WriteOptions(**options))
        private = tmp_path / "in.xml.private.yaml"
        if output.private_file:
            private.write_bytes(output.private_file)
        back = read(output.content)
        private.unlink(missing_ok=True)
        assert back.datasets == datasets
        assert back.diagnostics == []
        assert sdd.check_schema(tmp_path / "in.xml", None) == []
        return output.content.decode()

    return content
