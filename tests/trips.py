"""Writing data sets out and reading them back, for every test that does."""

from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from lxml import etree

import sddtools
from tests.independent.sdd_facts import SDD

NAMES = {"delta": "delta", "sdd": "data.xml", "yaml": "data.yaml", "xlsx": "data.xlsx"}


def write(datasets, format, folder):
    folder.mkdir(exist_ok=True)
    sddtools.write(datasets, folder / NAMES[format], format)
    return folder / NAMES[format]


loaded = lru_cache(maxsize=4)(sddtools.load)


@cache
def converted(source, format):
    """The bytes of a real data set in a one-file format, made once. SDD lacks private facts."""
    with TemporaryDirectory() as folder:
        return write(loaded(source).datasets, format, Path(folder)).read_bytes()


def assert_same(expected, found):
    assert len(found) == len(expected)
    for a, b in zip(expected, found, strict=True):
        differences = [difference.message for difference in sddtools.diff(a, b)]
        assert not differences, differences[:10]
        equal = a == b  # kept out of the assertion, which would print both
        assert equal


def read_back(path):
    """Our own output needs no repair, and all of its remainder applies."""
    reading = sddtools.load(path)
    complaints = [
        str(d)
        for d in reading.diagnostics
        if d.severity == "error" or d.code.startswith("remainder-")
    ]
    assert not complaints, complaints[:10]
    return reading.datasets


@cache
def _tdwg_schema(shared):
    return etree.XMLSchema(file=str(shared / "data/sdd-xsd/SDD.xsd"))


def is_valid_sdd(root, shared):
    return _tdwg_schema(shared).validate(root)


def assert_valid_sdd(path, shared):
    schema = _tdwg_schema(shared)
    assert schema.validate(etree.parse(path)), [str(e) for e in schema.error_log][:5]


def strip_extensions(path):
    """Leave what a program that knows only SDD would see."""
    tree = etree.parse(path)
    for element in tree.xpath("//*[namespace-uri() != $sdd]", sdd=SDD):
        element.getparent().remove(element)
    tree.write(path, encoding="utf-8")
