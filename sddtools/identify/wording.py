"""An identification in words, for the terminal and the page alike."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..matrix import Resolved
from ..model import Character, Estimate
from ..ranges.assumptions import in_words
from ..text.cells import CellWords
from ..text.lists import listing, quoted
from .results import Identification, strength

SENTENCES = {
    "fitsNothing": "This specimen fits no taxon in the data set: even the nearest, {taxon}, "
    "conflicts in {doubtful}. The probabilities only say which is least unlike it.",
    "equivocal": "The evidence is equivocal: no taxon has odds of 2 to 1. {taxon} leads.",
    "supported": "The evidence for {taxon} is {strength}.",
    "doubtful": " Look again at {doubtful}, which may be mistaken.",
}


def verdict(result: Identification) -> str:
    if result.fits_nothing:
        said = SENTENCES["fitsNothing"]
    else:
        said = SENTENCES["equivocal" if result.equivocal else "supported"]
        said += SENTENCES["doubtful"] * bool(result.doubtful)
    return said.format(
        taxon=result.best.taxon,
        strength=strength(result.best.evidence_db),
        doubtful=listing(map(quoted, result.doubtful)),
    )


def described(words: CellWords, cell: Resolved, character: Character) -> str:
    return words.cell(cell.cell, character) if cell.status == "known" else cell.status


def assumption_lines(estimates: Iterable[tuple[str, Iterable[Estimate]]]) -> Iterator[str]:
    """What was assumed in turning these characters' ranges into distributions."""
    where: dict[str, dict[str, None]] = defaultdict(dict)
    for name, made in estimates:
        for estimate in dict.fromkeys(e for e in made if e.method not in ("reported", "stated")):
            for sentence in in_words(estimate):
                if not sentence.startswith(("The distribution is", "The sample size is n")):
                    where[sentence][name] = None
    shared: dict[str, list[str]] = defaultdict(list)
    for sentence, names in where.items():
        shared[listing(map(quoted, names))].append(sentence)
    for characters_named, sentences in shared.items():
        yield f"For {characters_named}: {' '.join(sentences)}"
