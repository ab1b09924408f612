"""The standard and continuous matrices of a NeXML file: a data set for each set of taxa."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from ...files.reading import check_size
from ...files.xmltext import SAFE, parsing
from ...model import Code, DataError, Dataset, Diagnostic, Measurement, Place, Status, UsageError
from ..base import Output, Reading, ReadOptions, WriteOptions
from . import codes
from .building import GAP, Group, Row, Score, States, reading_of
from .scores import number

Element = etree._Element
_TYPE = "{http://www.w3.org/2001/XMLSchema-instance}type"
_SETS = ("{*}polymorphic_state_set", "{*}uncertain_state_set")
_SIGNS: dict[str, Score] = {"?": None, "-": Status(code="inapplicable")}


class _Column(NamedTuple):
    label: str
    states: list[str] | None
    by_id: dict[str, Score]
    by_symbol: dict[str, Score]


def read(path: Path, options: ReadOptions) -> Reading:
    check_size(path)
    with path.open("rb") as stream, parsing(stream, str(path), options.encoding):
        root = etree.parse(stream, etree.XMLParser(encoding=options.encoding, **SAFE)).getroot()
    return _Reader(str(path)).read(root)


def write_nexml(datasets: Sequence[Dataset], options: WriteOptions) -> Output:
    raise UsageError("NeXML is read but not written. Use --to nexus.")


def _get(element: Element, name: str) -> str:
    return " ".join(element.get(name, "").split())


def _sign(state: Element) -> str:
    """Some programs define the signs for a gap and for missing data as states."""
    symbol, label = _get(state, "symbol"), _get(state, "label")
    return symbol if symbol in _SIGNS else label if label in _SIGNS and not symbol else ""


def _joined(scores: list[Score], uncertain: bool) -> Score:
    if not scores or None in scores:
        return None
    own = (s.positions if isinstance(s, States) else (GAP,) for s in scores)
    positions = tuple(dict.fromkeys(position for some in own for position in some))
    uncertain |= any(isinstance(score, States) and score.uncertain for score in scores)
    return States(positions, uncertain)


class _Reader:
    def __init__(self, file: str) -> None:
        self._file = file
        self._diagnostics: list[Diagnostic] = []

    def _report(self, message: str, element: Element, code: Code = codes.NEXML) -> None:
        self._diagnostics.append(code(message, Place(self._file, element.sourceline)))

    def read(self, root: Element) -> Reading:
        groups: dict[str, tuple[Group, dict[str, Row]]] = {}
        for otus in root.iterchildren("{*}otus"):
            group, rows = Group(_get(otus, "label")), dict[str, Row]()
            for otu in otus.iterchildren("{*}otu"):
                key = _get(otu, "id")
                group.rows.append(Row(_get(otu, "label") or key, Place(self._file, otu.sourceline)))
                if rows.setdefault(key, group.rows[-1]) is not group.rows[-1]:
                    self._report(f'Two taxa have the id "{key}".', otu)
            groups[_get(otus, "id")] = group, rows
        for block in root.iterchildren("{*}characters"):
            kind = block.get(_TYPE, "StandardCells").rpartition(":")[2]
            if not kind.startswith(("Standard", "Continuous", "Restriction")):
                self._report(f"The {kind} matrix is not read.", block, codes.NOT_READ)
            elif (taxa := groups.get(_get(block, "otus"))) is None:
                self._report(f'No set of taxa has the id "{_get(block, "otus")}".', block)
            else:
                self._matrix(block, kind, *taxa)
        scored = [group for group, _ in groups.values() if group.characters]
        if not scored:
            self._report("There is no standard or continuous matrix.", root)
            raise DataError(self._diagnostics)
        self._report_unread(root)
        return reading_of(scored, self._diagnostics, self._file)

    def _report_unread(self, root: Element) -> None:
        notes = (m for m in root.iter("{*}meta") if len(m) or m.get("href") or m.get("content"))
        counts = Counter(annotations=sum(1 for _ in notes), trees=len(root.findall("*/{*}tree")))
        if listed := ", ".join(f"{kind} ({count:,})" for kind, count in (+counts).items()):
            self._report(f"Not read: {listed}.", root, codes.NOT_READ)

    def _matrix(self, block: Element, kind: str, group: Group, taxa: dict[str, Row]) -> None:
        sets = {_get(s, "id"): self._states(s) for s in block.iterfind("{*}format/{*}states")}
        columns: dict[str, _Column] = {}
        for char in block.iterfind("{*}format/{*}char"):
            key, states = _get(char, "id"), _get(char, "states")
            is_measured = kind.startswith("Continuous")
            if key in columns:
                self._report(f'Two characters have the id "{key}".', char)
                continue
            if states and states not in sets:
                self._report(f'No set of states has the id "{states}".', char)
            own = sets.get(states) or _Column("", None if is_measured else [], {}, {})
            columns[key] = own._replace(label=_get(char, "label"))
        scores: dict[str, dict[str, Score]] = {key: {} for key in columns}
        for row in block.iterfind("{*}matrix/{*}row"):
            if (taxon := _get(row, "otu")) not in taxa:
                self._report(f'No taxon has the id "{taxon}".', row)
                continue
            for key, score, where in self._cells(row, columns, taxa[taxon].name, kind):
                if scores[key].setdefault(taxon, score) != score:
                    message = f'"{taxa[taxon].name}" has two scores for "{columns[key].label}".'
                    self._report(message, where)
        for key, one in columns.items():
            rows = [taxa[taxon] for taxon in scores[key]]
            group.add(one.label, one.states, rows, list(scores[key].values()))

    def _states(self, element: Element) -> _Column:
        names: list[str] = []
        by_id: dict[str, Score] = {}
        for state in element.iterchildren("{*}state"):
            if sign := _sign(state):
                by_id[_get(state, "id")] = _SIGNS[sign]
            else:
                by_id[_get(state, "id")] = States((len(names),))
                names.append(_get(state, "label") or _get(state, "symbol") or str(len(names)))
        sets = {_get(one, "id"): one for one in element.iter(*_SETS)}

        def meaning(key: str, where: Element) -> Score:
            if key in by_id:
                return by_id[key]
            if (one := sets.pop(key, None)) is None:  # it is missing, or holds itself
                self._report(f'A set of states has the unknown member "{key}".', where)
                return None
            inner = one.iterchildren("{*}member", *_SETS)
            members = [meaning(_get(m, "state") or _get(m, "id"), m) for m in inner]
            uncertain = etree.QName(one).localname.startswith("uncertain")
            by_id[key] = _SIGNS[sign] if (sign := _sign(one)) else _joined(members, uncertain)
            return by_id[key]

        defined = [*element.iter("{*}state", *_SETS)]
        by_symbol = {_get(one, "symbol"): meaning(_get(one, "id"), one) for one in defined}
        return _Column("", names, by_id, _SIGNS | by_symbol)

    def _cells(
        self, row: Element, columns: dict[str, _Column], taxon: str, kind: str
    ) -> Iterator[tuple[str, Score, Element]]:
        entries = [(_get(c, "char"), _get(c, "state"), c) for c in row.iterchildren("{*}cell")]
        if (sequence := row.find("{*}seq")) is not None:
            words = (sequence.text or "").split()
            if len(words) != len(columns) and not kind.startswith("Continuous"):
                words = list("".join(words))
            if len(words) != len(columns):
                self._report(f'"{taxon}" has {len(words)} of the {len(columns)} scores.', sequence)
                return
            entries = [(key, word, sequence) for key, word in zip(columns, words, strict=True)]
        for key, word, where in entries:
            if (one := columns.get(key)) is None:
                self._report(f'"{taxon}" is scored for "{key}", which is no character.', where)
                continue
            known = one.by_id if sequence is None else one.by_symbol
            try:
                if not word or word in known or word in _SIGNS:
                    yield key, known.get(word, _SIGNS.get(word)), where
                elif one.states is None:
                    yield key, Measurement(centre=number(word)), where
                else:
                    raise ValueError(f'"{word}" is none of its states')
            except ValueError as cause:
                self._report(f'"{taxon}", character "{one.label or key}": {cause}.', where)
