"""The joining words of keys and descriptions, in the language of the data."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any


@cache
def _translations() -> dict[str, Any]:
    import tomllib

    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def language_code(tag: str) -> str:
    """Without its region: "pt" for "pt-BR" or "pt_BR"."""
    return tag.lower().replace("_", "-").partition("-")[0]


class Vocabulary:
    """Call it with the English. `own` has the user's words, which come before any translation."""

    def __init__(self, language: str = "", own: Mapping[str, str] | None = None) -> None:
        code = language_code(language)
        self.is_english = code in ("", "en", "eng")
        self._words: dict[str, str] = {}
        if not self.is_english and code in (codes := _translations()["languages"]):
            rows = _translations()["words"].items()
            self._words = {english: row[codes.index(code)] for english, row in rows}
        self._words |= own or {}

    def __call__(self, english: str) -> str:
        return self._words.get(english, english)

    def spaced(self, english: str) -> str:
        return f" {self(english)} "


ENGLISH = Vocabulary()
