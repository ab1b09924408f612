"""Which of a data set's directive files make up the run for a job."""

from collections.abc import Iterable, Sequence

from ...model import Directive
from ..runs import DATA_FILES, Job
from .phrases import FOR_KEY_PROGRAM, INPUTS, TO_KEY

SHAPING = ("LINK CHARACTERS", "NEW PARAGRAPHS AT CHARACTERS")
_TRANSLATIONS = {
    "descriptions": ("TRANSLATE INTO NATURAL LANGUAGE", "tonat"),
    "key": (TO_KEY, "tokey"),
    "nexus": ("TRANSLATE INTO NEXUS FORMAT", "tonex"),
}


def heads_of(directives: Sequence[Directive], job: Job) -> list[str]:
    """The files that one would give to CONFOR, and for a key to KEY as well."""
    if job not in _TRANSLATIONS:
        return []
    translation, usual = _TRANSLATIONS[job]
    files = [d.file for d in directives if d.name == translation]
    if job == "descriptions":
        files = files or [d.file for d in directives if d.name in SHAPING]
    if job != "key":
        # Beside tonat there may be tonatr, tonath and tonatsr, for RTF, HTML and short forms.
        return sorted(files, key=lambda file: (not file.lower().startswith(usual), len(file)))[:1]
    # The reader takes the same file.
    heads = _named((d.file for d in directives), usual) or sorted(files)[:1]
    for_key = key_program_files(directives)
    return heads + (_named(for_key, "key") or for_key * (len(for_key) == 1))


def _named(files: Iterable[str], name: str) -> list[str]:
    return [file for file in files if file.lower() in (name, f"{name}.txt")][:1]


def key_program_files(directives: Sequence[Directive]) -> list[str]:
    for_confor = {d.file for d in directives if d.name.startswith("TRANSLATE INTO")}
    inputs = {d.data for d in directives if d.name in INPUTS}
    files = {d.file for d in directives if d.name in FOR_KEY_PROGRAM or _named([d.file], "key")}
    return sorted(files - for_confor - inputs - set(DATA_FILES))


def with_inputs(directives: Sequence[Directive], heads: Iterable[str]) -> set[str]:
    files, waiting = set(), list(heads)
    while waiting:
        if (file := waiting.pop()) not in files:
            files.add(file)
            waiting += (d.data for d in directives if d.file == file and d.name in INPUTS)
    return files


def files_of_runs(directives: Sequence[Directive]) -> set[str]:
    """Those that belong to any run. What a loose file says is taken to be about the data."""
    heads = [d.file for d in directives if d.name.startswith(("TRANSLATE INTO", "PRINT "))]
    return with_inputs(directives, ["tokey", *heads, *key_program_files(directives)])
