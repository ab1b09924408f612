"""Contradictions that are planted in published keys, and how many `validate` finds.

python -m benchmarks.printed_keys
"""

import re
from decimal import Decimal
from pathlib import Path

from lxml import etree

from sddtools.literature.corpus import Corpus, plain_name
from sddtools.literature.keys import PrintedKey
from sddtools.literature.proofing import check_keys

ARTICLES = sorted((Path(__file__).resolve().parents[2] / "shared/data/literature").glob("*.xml"))
_SIZE = re.compile(r"(?<![\d.–−(-])(?<!to )\d[\d.]*[–−-]\d[\d.]*(?= ?[cmµ]m\b)")


def tables_of(article: Path) -> list[list[list[str]]]:
    """The cells of its keys, taken out without sddtools."""
    root = etree.parse(article, etree.XMLParser(remove_comments=True, remove_pis=True))
    keys = root.iterfind(".//table-wrap[@content-type='key']")
    return [
        [[" ".join("".join(cell.itertext()).split()) for cell in row] for row in key.iter("tr")]
        for key in keys
    ]


def ends(key: PrintedKey) -> list[tuple[str, str]]:
    return [(lead.couplet, lead.goto or plain_name(lead.name)) for lead in key.leads]


def planted(corpus: Corpus) -> list[tuple[bool, str]]:
    """Makes each size a hundred times larger in turn, in the leads that end in a described taxon.

    One counts only if the description prints both its figures, and so speaks of it.
    """
    results, before = [], {problem.message for problem in check_keys(corpus)}
    for lead in (lead for key in corpus.keys for lead in key.leads if lead.name):
        own, text = corpus.described.get(corpus.row_named(lead.name), ()), lead.text
        described = " ".join(corpus.treatments[index].description.text for index in own)
        printed = {
            figure for size in _SIZE.findall(described) for figure in re.split("[–−-]", size)
        }
        for size in _SIZE.finditer(text):
            figures = re.split("[–−-]", size[0])
            if printed.issuperset(figures):
                wrong = "–".join(f"{Decimal(figure) * 100:f}" for figure in figures)
                lead.text = text[: size.start()] + wrong + text[size.end() :]
                found = any(
                    wrong in p.message and p.message not in before for p in check_keys(corpus)
                )
                results.append((found, text[max(0, size.start() - 50) : size.end() + 15]))
        lead.text = text
    return results


def main() -> None:
    results = []
    for article in ARTICLES:
        corpus = Corpus([article])
        print(*(f"{article.stem}: {problem.message}" for problem in check_keys(corpus)), sep="\n")
        results += planted(corpus)
    print(*(f"missed: {text}" for found, text in results if not found), sep="\n")
    print(f"{sum(found for found, _ in results)} of {len(results)} found")


if __name__ == "__main__":
    main()
