"""The page's own words, in the data's language. Each language is a file in languages/."""

import tomllib
from importlib.resources import files

from ...identify.wording import SENTENCES
from ...text.vocabulary import language_code

_FOLDER = files(__package__) / "languages"
_SAME_AS = {"no": "nb", "nn": "nb"}


def languages() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in _FOLDER.iterdir())


def nearest_language(tag: str) -> str | None:
    """Of those that the page speaks: "pt" for "pt-BR"."""
    code = language_code(tag)
    code = _SAME_AS.get(code, code)
    return code if code in languages() else None


def words_in(language: str) -> dict[str, str]:
    """The English verdicts are those of `identify`."""
    own = tomllib.loads((_FOLDER / f"{language}.toml").read_text(encoding="utf-8"))
    return SENTENCES | own if language == "en" else own
