"""Checking a document against a schema."""

import pytest

from sddtools.formats import sdd
from sddtools.model import (
    UsageError,
)
from tests.formats.sdd.documents import (
    CHARACTERS,
    SDD,
    document,
)


def faults(tmp_path, content, xsd=None):
    (tmp_path / "check.xml").write_text(content, "utf-8")
    return [(d.line, d.message) for d in sdd.check_schema(tmp_path / "check.xml", xsd)]


def test_schema_faults_have_a_line_and_a_cause(tmp_path):
    content = document(CHARACTERS.replace("{length}", "<Default/>").replace("Ordinal", "Odd"))
    (scale_line, scale), (head_line, head) = faults(tmp_path, content)
    assert (scale_line, head_line) == (4, 5)
    assert "'Odd'" in scale
    assert "Representation" in head
    assert SDD not in scale + head


def test_our_own_elements_are_checked(tmp_path):
    ((_, message),) = faults(tmp_path, document('<Remainder xmlns="urn:sddtools:1" version="1"/>'))
    assert "Entry" in message


def test_a_schema_that_lxml_cannot_load(tmp_path):
    xsd = tmp_path / "assert.xsd"
    xsd.write_text(
        '<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="a"><complexType>'
        '<attribute name="n" type="int"/><assert test="@n = 1"/></complexType></element></schema>'
    )
    assert faults(tmp_path, '<a n="1"/>', xsd) == []
    assert [line for line, _ in faults(tmp_path, '\n<a n="2"/>', xsd)] == [2]
    xsd.write_text("<nonsense/>")
    with pytest.raises(UsageError, match="cannot be used"):
        faults(tmp_path, "<a/>", xsd)
