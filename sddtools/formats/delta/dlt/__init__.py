"""The DELTA Editor's binary file. docs/delta.md says what is read and lost.

The Editor stores DELTA's own constructs as tokens. They are spelt out as DELTA text and given to
the text reader, so that a data set means the same in either form.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from ....files.reading import check_size
from ....model import Character, DataError, Dataset, Diagnostic, Place, UsageError, replace
from ....model.text import Text, Wording, main
from ...base import Output, Reading, ReadOptions, WriteOptions
from ..files import gather_files
from ..reader import read_native
from ..scan import SourceFile
from ..text_in import label_to_markup
from . import codes, text
from .contents import Contents, Line, StoredCharacter, Words, byte_place
from .data_files import data_files
from .directive_files import add_directive_files
from .slots import Damage, Kind, SlotFile

__all__ = ["read", "write_dlt"]


class _SpeltFile(SourceFile):
    """Its places are bytes of the .dlt file."""

    def __init__(self, name: str, lines: list[Line], contents: Contents) -> None:
        self._lines, self._contents = lines, contents
        super().__init__(Path(name), "\n".join(words for _, words in lines))

    @cached_property
    def _origins(self) -> list[int]:
        return [offset for offset, words in self._lines for _ in range(words.count("\n") + 1)]

    def place(self, offset: int) -> Place:
        return self._contents.place(self._origins[(super().place(offset).line or 1) - 1])


def read(path: Path, options: ReadOptions) -> Reading:
    check_size(path)
    try:
        contents = Contents(SlotFile(path.read_bytes(), options.encoding or "cp1252"), path)
    except Damage as damage:
        message = f"The DELTA Editor file is damaged: {damage}."
        raise DataError([codes.DAMAGED(message, byte_place(path, damage.offset))]) from None
    files = data_files(contents)
    add_directive_files(contents, files)
    spelt = {name: _SpeltFile(name, lines, contents) for name, lines in files.items() if lines}
    dataset, diagnostics, locate = read_native(gather_files(spelt), path)
    stored = contents.characters.values()
    if any(len(character.wordings) > 1 for character in stored):
        others = dict.fromkeys(key for c in stored for key in list(c.wordings)[1:])
        # The file does not name its languages, so they get private-use tags.
        tags = {key: f"x-dlt{number}" for number, key in enumerate(others, 2)}
        pairs = zip(dataset.characters, stored, strict=False)
        dataset = replace(dataset, characters=tuple(_translated(*p, tags) for p in pairs))
    diagnostics = [*contents.diagnostics, *diagnostics, *_not_read(contents)]
    return Reading((dataset,), diagnostics, (locate,))


def _translated(
    character: Character, stored: StoredCharacter, tags: dict[tuple[int, int], str]
) -> Character:
    def versions(own: Text, pick: Callable[[Words], str]) -> Text:
        others = [
            Wording(text=label_to_markup(text.prose(pick(words)))[0], language=tags[key])
            for key, words in list(stored.wordings.items())[1:]
            if pick(words).strip()
        ]
        return (Wording(text=main(own)), *others) if others else own

    def state_label(own: Text, index: int) -> Text:
        return versions(own, lambda words: "".join(words.states[index : index + 1]))

    states = (replace(s, label=state_label(s.label, i)) for i, s in enumerate(character.states))
    return replace(
        character,
        label=versions(character.label, lambda words: words.feature),
        detail=versions(character.detail, lambda words: words.notes),
        unit=state_label(character.unit, 0) if character.numeric else character.unit,
        states=tuple(states),
    )


def _not_read(contents: Contents) -> list[Diagnostic]:
    file, place = contents.file, Place(str(contents.path))
    messages = [f"{kind}: {', '.join(names)}" for kind, names in contents.not_read.items()]
    if file.ids(Kind.IMAGE_SETTINGS):
        messages.append("The image settings: search path, overlay fonts and defaults")
    found = [codes.NOT_READ(f"Not read. {message}.", place) for message in messages]
    if file.undecodable:
        message = (
            f"Bytes that are not {file.encoding} were read as \ufffd in {len(file.undecodable)} "
            "texts, of which this is one. If the file has another encoding, give --encoding."
        )
        found.append(codes.NOT_READ(message, contents.place(file.undecodable[0])))
    return found


def write_dlt(datasets: Sequence[Dataset], options: WriteOptions) -> Output:
    raise UsageError(
        "DELTA Editor files (.dlt) are read but not written. "
        "Use --to delta, and import that folder's files in the Editor."
    )
