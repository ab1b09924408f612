"""What is private in a data set, and the data set without it. See docs/lossless.md."""

import re
from collections import Counter
from itertools import chain, repeat
from operator import is_
from typing import Any, TypeVar

from .matrix.distinct import picking
from .model import (
    Cell,
    Dataset,
    Directive,
    Entity,
    Media,
    Record,
    Sample,
    Specimen,
    Status,
    Taxon,
    TextValue,
    Wording,
    replace,
)
from .model.stored import to_json, to_plain
from .model.text import has_private_notes, resolve_notes, slug

E = TypeVar("E", bound=Entity)

WITHHELD_VALUES = "withheld values"
INNER_COMMENTS = "inner comments"
LOCALITIES = "localities of specimens"
PATHS = "absolute paths of pictures"

_WITHHELD = Cell(values=(Status(code="withheld"),))
_ROOT = r"(?:(?i:file):(?=/*[^/]+[\\/])|[A-Za-z]:[\\/]|~\w*[\\/]|\\|/(?![/\s]))"
_FOLDER = re.compile(rf"(?s)\A\s*{_ROOT}(?:.*[\\/])?")
_FOLDER_IN_TEXT = re.compile(rf"""(?<![^\s"'(=]){_ROOT}(?:[^\n"<>:]*[\\/])?""")
_DELTA_FOLDER = re.compile(rf"""(?<![^\s";])(?!\\[^\\]){_ROOT}(?:[^\n"<>:{{]*[\\/])?""")
"""One backslash opens an RTF mark there."""
_DELTA_INNER_COMMENT = re.compile(r"(<[^<>]*)<[^<>]*>")
_PLACE = r"[\w:{}/.]*(?i:geo|coordinat|locali|location|latitud|longitud|gps|place)"
_ABOUT_A_PLACE = re.compile(rf"<{_PLACE}|\s{_PLACE}\w*=")
_UNINTERPRETED = {"id", "xml", "use_xml", "file_xml", "attributes", "use_attributes", "facts"}


def without_private(dataset: Dataset, said: Dataset | None = None) -> tuple[Dataset, Counter[str]]:
    """The data set with no private fact, and how many of each kind it had.

    `said` is what a format has already written of it, with the same ids. That much stays.
    """
    censor = _Censor(dataset)
    return censor.value(censor.without_places(dataset), said), censor.found


def file_name(source: str) -> str:
    """Where a picture is, less the folders of an absolute path."""
    return _FOLDER.sub("", source)


def _is_doubtful(cell: Cell) -> bool:
    """A quick way past nearly every cell."""
    for value in cell.values:
        if value.note and (type(value.note) is not str or "<note>" in value.note):
            return True
        if type(value) is TextValue and (type(value.text) is not str or "<note>" in value.text):
            return True
        if type(value) is Status and value.code == "withheld":
            return True
    return type(cell.note) is not str or "<note>" in cell.note or bool(cell.others or cell.media)


class _Censor:
    """Whatever has nothing private comes back as the same object."""

    def __init__(self, dataset: Dataset) -> None:
        self.found: Counter[str] = Counter()
        rows = [taxon.cells for taxon in dataset.taxa]
        rows += (x.cells for taxon in dataset.taxa for s in taxon.samples for x in s.specimens)
        self._doubtful = picking(rows, _is_doubtful)

    def value(self, value: Any, said: Any = None, in_comment: bool = False) -> Any:
        if isinstance(value, str):
            if not has_private_notes(value, in_comment) or value == said:
                return value
            self.found[INNER_COMMENTS] += 1
            return resolve_notes(value, "drop" if in_comment else "tags")
        if isinstance(value, Media):
            return self._fields(self._media(value, said), said)
        if not isinstance(value, Record | tuple | dict) or value == said:
            return value
        if isinstance(value, tuple):
            return self._members(value, said, in_comment)
        if isinstance(value, dict):
            return self._row(value, said or {})
        if isinstance(value, Directive):
            return self._directive(value)
        if isinstance(value, Cell) and value.has("withheld"):
            self.found[WITHHELD_VALUES] += value != _WITHHELD
            return _WITHHELD
        public = self._fields(value, said, in_comment or isinstance(value, Cell))
        if isinstance(public, TextValue) and public is not value and not public.text:
            return Status(code="unknown")
        return public

    def _fields(self, record: Record, said: Any, in_comment: bool = False) -> Any:
        """A cell's text and a detail are comments already, so that any note in them is inner."""
        theirs = said.__dict__ if type(said) is type(record) else {}
        changes = {}
        for name, old in record.__dict__.items():
            if old and name not in _UNINTERPRETED and (type(old) is not str or "<note>" in old):
                new = self.value(old, theirs.get(name), in_comment or name == "detail")
                if new is not old:
                    changes[name] = new
        return replace(record, **changes) if changes else record

    def _members(self, members: tuple[Any, ...], said: Any, in_comment: bool) -> tuple[Any, ...]:
        if isinstance(said, str) and len(members) > 1:
            said = (Wording(text=said),)
        is_aligned = isinstance(said, tuple) and len(said) <= len(members)
        pairs = zip(members, chain(said if is_aligned else (), repeat(None)), strict=False)
        public = tuple(self.value(member, theirs, in_comment) for member, theirs in pairs)
        return members if all(map(is_, public, members)) else public

    def _row(self, cells: dict[str, Cell], said: dict[str, Cell]) -> dict[str, Cell]:
        changes = {
            key: new
            for key in self._doubtful(cells)
            if (new := self.value(cells[key], said.get(key))) is not cells[key]
        }
        return cells | changes if changes else cells

    def _media(self, media: Media, said: Any) -> Media:
        """Programs often make a picture's id and label from the place it came from."""
        name = file_name(media.source)
        if name == media.source and not _FOLDER.match(media.name):
            return media
        own_id = media.id.replace(slug(media.source, "file"), slug(name, "file"))
        changes = {"id": own_id, "source": name}
        for field in ("label", "detail", "attributes", "xml", "use_attributes", "use_xml"):
            changes[field] = _without_folders(to_plain(getattr(media, field)))
        if isinstance(said, Media) and said.source == media.source:
            del changes["source"]
        self.found[PATHS] += 1
        return replace(media, **changes)

    def _directive(self, directive: Directive) -> Directive:
        """Its data are DELTA's text, and not markup."""
        data, inner = directive.data, 1
        if "IMAGE" in directive.name:
            whole = directive.name == "IMAGE DIRECTORY" and _DELTA_FOLDER.search(data)
            data, paths = ("images", 1) if whole else _DELTA_FOLDER.subn("", data)
            self.found[PATHS] += paths
        while inner and "MARKS" not in directive.name:
            data, inner = _DELTA_INNER_COMMENT.subn(r"\1", data)
            self.found[INNER_COMMENTS] += inner
        return directive if data == directive.data else replace(directive, data=data)

    def without_places(self, dataset: Dataset) -> Dataset:
        """Nor with the specimens' values behind a withheld cell."""
        if not (dataset.vouchers or any(taxon.samples for taxon in dataset.taxa)):
            return dataset
        by_id = {taxon.id: taxon for taxon in dataset.taxa}
        public = replace(
            dataset,
            vouchers=tuple(map(self._unplaced, dataset.vouchers)),
            taxa=tuple(self._taxon(t, by_id.get(t.variant_of, t)) for t in dataset.taxa),
        )
        if dataset.areas and self.found[LOCALITIES]:
            sites = cited_ids(dataset) - cited_ids(public)
            public = replace(public, areas=tuple(a for a in dataset.areas if a.id not in sites))
        return public

    def _taxon(self, taxon: Taxon, main: Taxon) -> Taxon:
        if not taxon.samples:
            return taxon
        own = {key: cell for key, cell in taxon.cells.items() if cell.values or cell.others}
        withheld = {key for key, cell in (main.cells | own).items() if cell.has("withheld")}

        def specimen(one: Specimen) -> Specimen:
            if hidden := withheld.intersection(one.cells):
                self.found[WITHHELD_VALUES] += len(hidden)
                one = replace(one, cells={k: c for k, c in one.cells.items() if k not in hidden})
            return self._unplaced(one)

        samples = (replace(s, specimens=tuple(map(specimen, s.specimens))) for s in taxon.samples)
        return replace(taxon, samples=tuple(map(self._unplaced, samples)))

    def _unplaced(self, record: E) -> E:
        """A specimen's detail is its label data, in which a locality cannot be picked out."""
        public = {
            "detail": record.detail if isinstance(record, Sample) else "",
            "xml": tuple(text for text in record.xml if not _ABOUT_A_PLACE.search(text)),
            "attributes": {k: v for k, v in record.attributes.items() if not re.match(_PLACE, k)},
        }
        if all(getattr(record, field) == value for field, value in public.items()):
            return record
        self.found[LOCALITIES] += 1
        return replace(record, **public)


def _without_folders(plain: Any) -> Any:
    if isinstance(plain, dict):
        return {key: _without_folders(inner) for key, inner in plain.items()}
    if isinstance(plain, list):
        return list(map(_without_folders, plain))
    return _FOLDER_IN_TEXT.sub("", plain)


def cited_ids(value: object) -> set[str]:
    """Ids that uninterpreted XML refers to."""
    return set(re.findall(r"""\bref=\\?["']([^"'\\]+)""", to_json(to_plain(value))))
