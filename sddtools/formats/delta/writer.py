"""From a data set to the files that say what DELTA can say of it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ...matrix import OncePerCell
from ...matrix.derived import spell_out
from ...model import Cell, Character, Dataset, Diagnostic, Directive, replace
from ...model.text import escape, main
from ..runs import DATA_FILES
from .cell_writer import CellWriter
from .fact_writer import item_name, write_facts
from .kept import COMPUTED_SIZE, DEFAULT_KEY_RUN, file_name, is_marker, least_sizes, write_kept
from .lines import split_long_words, wrap
from .numbers import format_pairs
from .phrases import HOMES, SIZES
from .text_out import markup_to_label, markup_to_prose, unmistakable
from .types import TYPES

_CODES = {kind: code for code, kind in reversed(TYPES.items())}
_DEFAULT_BUFFER = 2000


def _sayable_variants(dataset: Dataset) -> Iterator[bool]:
    """A variant must follow its main item, or another variant of it."""
    main_item = ""
    for taxon in dataset.taxa:
        is_variant = bool(main_item) and taxon.variant_of == main_item
        main_item = main_item if is_variant else taxon.id
        yield is_variant


def spell_out_stray_variants(dataset: Dataset) -> Dataset:
    """Give its inherited values to each variant that DELTA cannot mark as one."""
    sayable = _sayable_variants(dataset)
    stray = [bool(t.variant_of) and not ok for t, ok in zip(dataset.taxa, sayable, strict=True)]
    if not any(stray):
        return dataset
    taxa = zip(stray, spell_out(dataset).taxa, dataset.taxa, strict=True)
    return replace(dataset, taxa=tuple(spelt if use else own for use, spelt, own in taxa))


def write_native(dataset: Dataset, diagnostics: list[Diagnostic]) -> dict[str, str]:
    """The text of each file, by name."""
    modifiers = dataset.modifiers()
    writers = {c.id: CellWriter(c, n, modifiers) for n, c in enumerate(dataset.characters, 1)}
    items = list(_items(dataset, writers))
    types = [_type_code(c, writers[c.id].has_fractions) for c in dataset.characters]
    sizes = [
        (index, str(len(character.states)))
        for index, (character, code) in enumerate(zip(dataset.characters, types, strict=True))
        if code.endswith("M") and len(character.states) != 2
    ]
    listed = [_character(c, n, types[n - 1]) for n, c in enumerate(dataset.characters, 1)]
    texts = {
        "NUMBER OF CHARACTERS": f"*NUMBER OF CHARACTERS {len(dataset.characters)}",
        "CHARACTER LIST": "\n\n".join(["*CHARACTER LIST", *listed]),
        "ITEM DESCRIPTIONS": "\n\n".join(["*ITEM DESCRIPTIONS", *items]),
        **_sizes(dataset, max(map(len, items + listed), default=0)),
        **write_facts(dataset),
    }
    for name, words in (
        ("HEADING", [split_long_words(markup_to_prose(main(dataset.label)))]),
        ("CHARACTER TYPES", format_pairs(pair for pair in enumerate(types) if pair[1] != "UM")),
        ("NUMBERS OF STATES", format_pairs(sizes)),
    ):
        if any(words):
            texts[name] = wrap(" ".join([f"*{name}", *words]))
    return _lay_out(texts, dataset, diagnostics)


def _type_code(character: Character, has_fractions: bool) -> str:
    if character.numeric:
        return "RN" if has_fractions else _CODES[character.type]
    if character.categorical and character.states:
        return "E" * character.exclusive + _CODES[character.type]
    return "TE"


def _character(character: Character, number: int, code: str) -> str:
    lines = [f"#{number}. {item_name(character)}/"]
    if code.endswith("M"):
        lines += (f"{n}. {item_name(state)}/" for n, state in enumerate(character.states, 1))
    elif code != "TE" and character.unit:
        unit = escape(character.full_unit) if character.unit_prefix else main(character.unit)
        text = split_long_words(markup_to_label(unit))
        shield = "{}" * bool(re.match(r"(?!1\.)[0-9]+\s*\.", text))  # or it passes for a state
        lines.append(f"{shield}{text}/")
    return "\n    ".join(wrap(line, " " * 4) for line in lines)


def _items(dataset: Dataset, writers: dict[str, CellWriter]) -> Iterator[str]:
    by_id = {c.id: (position, c) for position, c in enumerate(dataset.characters)}

    def attribute(key: str, cell: Cell) -> tuple[int, str, bool]:
        if key not in by_id:
            return 0, "", False
        (position, character), text = by_id[key], writers[key].write(cell)
        has_implicit = bool(character.implicit or character.implicit_if_named)
        return position, text, has_implicit or not text.isdecimal()

    attributes_of = OncePerCell(attribute)
    for taxon, is_variant in zip(dataset.taxa, _sayable_variants(dataset), strict=True):
        # A bare number matters only where it stops an implicit or inherited value.
        written = sorted(attributes_of(taxon.cells).values())
        attributes = [text for _, text, matters in written if text and (matters or is_variant)]
        name = wrap(f"#{'+' * is_variant} {item_name(taxon)}/")
        yield f"{name}\n{wrap(' '.join(attributes), '')}" if attributes else name


def _sizes(dataset: Dataset, longest: int) -> dict[str, str]:
    """The data set's own bounds, unless they are now too small. `longest` is in bytes."""
    least = least_sizes(dataset)
    # CONFOR stores a number in more room than its text takes, but has only so much to give.
    buffer = max(longest + 500, min(4 * longest + 4 * len(dataset.characters), 100_000))
    stated = {d.name: int(d.data) for d in dataset.directives if _is_size(d)}
    texts = {name: f"*{name} {max(size, stated.get(name, 0))}" for name, size in least.items()}
    name = "DATA BUFFER SIZE"
    if name in stated:
        texts[name] = f"*{name} {stated[name] if stated[name] >= longest else buffer}"
    elif buffer > _DEFAULT_BUFFER:
        texts[name] = f"*COMMENT {COMPUTED_SIZE}\n*{name} {buffer + -buffer % 1000}"
    return texts


def _is_size(directive: Directive) -> bool:
    return directive.name in SIZES and directive.data.isdecimal() and directive.file == "specs"


def _lay_out(
    texts: dict[str, str], dataset: Dataset, diagnostics: list[Diagnostic]
) -> dict[str, str]:
    """Put the interpreted directives among the kept ones."""
    position = {character.id: index for index, character in enumerate(dataset.characters)}
    kept = [directive for directive in dataset.directives if not _is_size(directive)]
    marked = {directive.name for directive in kept if is_marker(directive)}
    for_keys = [n for n in HOMES if HOMES[n] == "tokey" and n in texts and n not in marked]
    if for_keys:
        if not any(directive.file == "tokey" for directive in kept):
            kept += DEFAULT_KEY_RUN
        opening = [i for i, d in enumerate(kept) if d.file == "tokey" and d.data == "specs"]
        at = opening[0] + 1 if opening else 0
        kept[at:at] = (Directive(name=name, file="tokey") for name in for_keys)

    following: dict[tuple[str, str], list[str]] = defaultdict(list)
    for directive in kept:
        file = file_name(directive.file)
        after = directive.after if HOMES.get(directive.after) == file else ""
        if is_marker(directive):
            text = texts.pop(directive.name, "")
        elif directive.name == after and directive.data.startswith("#"):
            # Sections for names that no item has go on from the others.
            text = write_kept(directive, dataset, position, diagnostics)
            text = text.partition("\n")[2] if after in texts or following[file, after] else text
        else:
            text = write_kept(directive, dataset, position, diagnostics)
        following[file, after].append(text)

    files = {file: parts for (file, after), parts in following.items() if not after}
    for name, file in HOMES.items():
        if file in DATA_FILES:
            files.setdefault(file, []).extend([texts.get(name, ""), *following[file, name]])
    joined = {file: "\n\n".join(filter(None, parts)) for file, parts in files.items()}
    return {file: unmistakable(f"{text}\n") for file, text in joined.items() if text}
