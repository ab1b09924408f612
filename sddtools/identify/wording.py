"""An identification in words, for the terminal and the page alike."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..matrix import Resolved
from ..model import Character, Estimate
from ..ranges.assumptions import in_words
from ..ranges.prediction import Prediction
from ..text.cells import CellWords
from ..text.lists import listing, quoted
from .results import Identification, Separator, strength

SENTENCES = {
    "fitsNothing": "This specimen fits no taxon in the data set: even the nearest, {taxon}, "
    "differs in {doubtful}. The probabilities only say which is least unlike it.",
    "tied": "The evidence is equivocal: {tied} are tied.",
    "equivocal": "The evidence is equivocal: no taxon has odds of 2 to 1. {taxon} leads.",
    "supported": "The evidence for {taxon} is {strength}.",
    "separator": " Look at {character}: {values}.",
    "inseparable": " No character that is left separates them outright.",
    "doubtful": " Look again at {doubtful}, which may be mistaken.",
    "outside": " The specimen lies a little outside the description in {outside}.",
    "value": "{value} in {taxa}",
}
"""The page fills the same slots, so a verdict is worded here only."""
MOST_VALUES = 5


def verdict(result: Identification, separator: Separator | None = None) -> str:
    """A tie needs its `separator`. With none, it says that nothing parts the taxa."""
    if result.fits_nothing:
        parts = ["fitsNothing"]
    elif result.tied:
        parts = ["tied", "separator" if separator else "inseparable"]
    else:
        parts = ["equivocal" if result.equivocal else "supported"]
        parts += ["outside"] * bool(result.outside)
    parts += ["doubtful"] * (bool(result.doubtful) and not result.fits_nothing)
    values = [
        SENTENCES["value"].format(value=value, taxa=listing(taxa))
        for value, taxa in (separator.values.items() if separator else ())
    ]
    return "".join(SENTENCES[part] for part in parts).format(
        taxon=result.best.taxon,
        strength=strength(result.best.evidence_db),
        doubtful=listing(map(quoted, result.doubtful)),
        outside=listing(map(quoted, result.outside)),
        tied=listing(result.tied),
        character=quoted(separator.character) if separator else "",
        values="; ".join(values[:MOST_VALUES] + ["and others"] * (len(values) > MOST_VALUES)),
    )


def described(words: CellWords, cell: Resolved, character: Character) -> str:
    return words.cell(cell.cell, character) if cell.status == "known" else cell.status


def assumption_lines(
    estimates: Iterable[tuple[str, Iterable[Estimate], Iterable[Prediction]]],
) -> Iterator[str]:
    """What was assumed in turning these characters' ranges into distributions."""
    where: dict[str, dict[str, None]] = defaultdict(dict)
    for name, made, predictions in estimates:
        for estimate in dict.fromkeys(e for e in made if e.method not in ("reported", "stated")):
            for sentence in in_words(estimate):
                if not sentence.startswith(("The distribution is", "The sample size is n")):
                    where[sentence][name] = None
        for sentence in (s for one in predictions for s in one.assumptions):
            where[sentence][name] = None
    shared: dict[str, list[str]] = defaultdict(list)
    for sentence, names in where.items():
        shared[listing(map(quoted, names))].append(sentence)
    for characters_named, sentences in shared.items():
        yield f"For {characters_named}: {' '.join(sentences)}"
