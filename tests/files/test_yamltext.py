import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from sddtools.files.yamltext import dump, load, parse
from sddtools.model import DataError

PIECES = [*" \n\t\r-?:,[]{}#&*!|>'\"%@`\\~=.a1é\x85\u2028\ufeff\xa0", "<<", "no", "null", "---"]
PIECES += ["1e3", "0x1F", "2001-02-03", "...", "x" * 300, "😀"]
STRINGS = st.lists(st.sampled_from(PIECES), max_size=6).map("".join) | st.text()
VALUES = st.recursive(
    STRINGS | st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(STRINGS, inner, max_size=4),
    max_leaves=15,
)


@given(VALUES)
def test_what_is_dumped_is_read_back_by_us_and_by_pyyaml(value):
    text = dump(value)
    assert repr(load(text, "f")) == repr(value)
    assert repr(yaml.safe_load(text)) == repr(value)


def test_every_short_string_of_awkward_pieces_survives_in_every_position():
    strings = [a + b + c for a in PIECES for b in ["", *PIECES] for c in ("", "a", "\n")]
    value = [{s: [s], "block": s, "long": ["x" * 100, s, {s: s}]} for s in strings]
    assert load(dump(value), "f") == value


def test_lone_surrogates_survive():
    value = {"a\ud800%0041": ["\udfff\n"]}
    assert load(dump(value), "f") == value


def test_merge_keys_and_lines():
    tree, problems = parse("a: &x {p: 1, q: <<}\nb:\n  <<: *x\n  p: 010\n", "f")
    assert (tree["b"], tree["b"].lines, problems) == ({"p": "010", "q": "<<"}, [4, 1], [])


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40))
CHAIN = "a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}]\n" for i in range(99))


@pytest.mark.parametrize(
    ("text", "code", "line", "words"),
    [
        ("a: 1\nb: 2\na: 3\n", "yaml-repeated-key", 3, "line 1"),
        ("a: [1\nb: 2\n", "yaml-syntax", 2, "from line 1"),
        ("a:\n\tb: 2\n", "yaml-syntax", 2, "tab"),
        ("a:\xa01\nb: 2\n", "yaml-syntax", 2, "no-break space"),
        ("é: é\nb: \x01\n", "yaml-syntax", 2, "U+0001"),
        ("a: 1\n---\nb: 2\n", "yaml-syntax", 2, "second document"),
        ("a: !rare red\n", "yaml-syntax", 1, "!rare"),
        ("a: 1\n[b]: 2\n", "yaml-syntax", 2, "key must be text"),
        ("a: &x [*x]\n", "yaml-syntax", 1, "*x"),
        ("[" * 100_000, "limit-exceeded", 1, "Nesting"),
        (BOMB, "limit-exceeded", 19, "Aliases"),
        (CHAIN, "limit-exceeded", 64, "Nesting"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_name_the_line_and_the_cause(text, code, line, words):
    with pytest.raises(DataError) as raised:
        load(text, "f.yaml")
    (found,) = raised.value.diagnostics
    assert (found.code, found.file, found.line) == (code, "f.yaml", line)
    assert words in found.message
