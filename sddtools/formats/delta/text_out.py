"""Markup to DELTA text that CONFOR reads, in Windows-1252."""

import re
from functools import lru_cache

from ...files.reading import guess_encoding
from ...model.text import STYLES, TAG, is_block, tag_name, unescape
from .text_in import COMMONEST, MARK_OF_TAG

_WESTERN = bytes([*range(0x20, 0x7F), *range(0x80, 0x100)]).decode("cp1252", "ignore")
_SPELT = {"\t": "\\tab{}", "\n": " ", "\r": " "} | {symbol: f"\\{symbol}" for symbol in "\\{}"}
_ORDINARY = set(_WESTERN) - {*_SPELT, "<", ">", "|", "\xa0"}
_AS_IT_IS = re.escape("".join(sorted(_ORDINARY)))
_TO_SPELL_IN_COMMENT = re.compile(rf"[^{_AS_IT_IS}](?<!\w\|)")
_TO_SPELL_IN_LABEL = re.compile(rf"[^{_AS_IT_IS}](?<!\w\|)(?<![^\s<>]<)(?!(?<=>)[^\s<>])")
_OUT_OF_THE_ORDINARY = re.compile(f"[^<>{re.escape(''.join(sorted(_ORDINARY - set('*#&'))))}]")
_COMMONEST_TAGS = [(marks, markup) for marks, markup in COMMONEST if markup.startswith("<")]
_MAY_NEED_SPELLING = re.compile(r"[^ -%'-;=?-\[\]-z]").search
_OPENS_SOMETHING = re.compile(r"([*#])(?<!\S.)")
_NOT_WESTERN = re.compile(f"[^\\t\\n{re.escape(_WESTERN)}]")


def _spell(found: re.Match[str]) -> str:
    if spelt := _SPELT.get(found[0]):
        return spelt
    encoded = found[0].encode("utf-16-be", "surrogatepass")
    units = (int.from_bytes(encoded[i : i + 2], signed=True) for i in range(0, len(encoded), 2))
    return "".join(f"\\u{unit}?" for unit in units)


def as_bytes(text: str) -> bytes:
    return text.replace("\n", "\r\n").encode("cp1252")


def unmistakable(text: str) -> str:
    """A file whose Windows-1252 bytes would pass for another encoding goes in ASCII."""
    if text.isascii() or guess_encoding(as_bytes(text), western=True) == "cp1252":
        return text
    return re.sub(r"[^\x00-\x7f]", _spell, text)


def westernise(text: str) -> str:
    """Spell out what Windows-1252 cannot hold, and nothing else."""
    return _NOT_WESTERN.sub(_spell, text)


@lru_cache(maxsize=4096)
def _marks_of_tag(tag: str) -> str:
    name, closes = tag_name(tag)
    if name == "note":
        return ">" if closes else "<"
    if name == "keepcase":
        return "|"
    if name == "rtf":
        return "".join(f"\\{word}{{}}" for word in re.findall(r"[a-zA-Z]+(?:-?\d+)?", tag[5:]))
    if name in STYLES:
        style = STYLES[name]
        mark = MARK_OF_TAG[f"</{style.replace('sup', 'sub')}>" if closes else f"<{style}>"]
        return f"\\{mark}{{}}"
    if name == "br":
        return "\\line{}"
    return "\\par{}" if is_block(name) and not closes else ""


def _write(markup: str, to_spell: re.Pattern[str]) -> str:
    parts = TAG.split(markup) if "<" in markup else [markup]
    parts[::2] = [
        to_spell.sub(_spell, unescape(part)) if part and _MAY_NEED_SPELLING(part) else part
        for part in parts[::2]
    ]
    parts[1::2] = map(_marks_of_tag, parts[1::2])
    if "note>" in markup:
        _pair_brackets(parts, spaced=to_spell is _TO_SPELL_IN_LABEL)
    return shield_marks("".join(parts))


def shield_marks(text: str) -> str:
    """Keep a * or # after white space from opening a directive or an item."""
    return _OPENS_SOMETHING.sub(r"{}\1", text) if "*" in text or "#" in text else text


def _pair_brackets(parts: list[str], spaced: bool) -> None:
    depth = 0
    for index in range(1, len(parts), 2):
        if parts[index] == "<":
            depth += 1
            before = "".join(parts[max(0, index - 2) : index])
            if spaced and before[-1:] not in ("", " ", "<", ">"):
                parts[index] = " <"
        elif parts[index] == ">":
            depth -= 1
            after = "".join(parts[index + 1 : index + 3])
            if depth < 0:
                parts[index], depth = "", 0
            elif spaced and after[:1] not in ("", " ", "<", ">"):
                parts[index] = "> "
    parts[-1] += ">" * depth


def markup_to_comment(markup: str) -> str:
    """The inside of an attribute's comment."""
    if not _OUT_OF_THE_ORDINARY.search(markup):
        simple = markup
        for marks, tags in _COMMONEST_TAGS:
            if "<" not in simple:
                break
            simple = simple.replace(tags, marks)
        if "<" not in simple and ">" not in simple:
            return simple
    return _write(markup, _TO_SPELL_IN_COMMENT)


@lru_cache(maxsize=8192)
def markup_to_label(markup: str) -> str:
    """A text that a slash will end."""
    return _write(markup, _TO_SPELL_IN_LABEL).strip(" ").replace("/ ", "/{} ")


def markup_to_prose(markup: str) -> str:
    """A note or heading, which runs to the next # or *."""
    return _write(markup, _TO_SPELL_IN_LABEL).strip(" ")
