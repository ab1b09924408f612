"""Convert every data set under a folder to SDD, check it, and report on each.

    python converters/archive_to_sdd.py ARCHIVE OUT

OUT mirrors the archive's folders and gets a report.md. One bad data set does not stop the rest.
The exit status is 1 unless every one was converted, is valid and reads back the same.
"""

import argparse
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import sddtools

SHOWN_OF_A_KIND = 5


class Outcome(NamedTuple):
    name: Path
    verdict: str
    """The word "valid", or what is wrong."""
    details: dict[str, list[str]]


def convert_one(source: Path, name: Path, out: Path) -> Outcome:
    target = out / name.with_name(f"{name.name}.sdd")
    try:
        result = sddtools.convert(source, target)
        errors = [d for d in sddtools.validate(target) if d.severity == "error"]
        differences = sddtools.diff(source, target)
    except sddtools.DataError as error:
        return Outcome(name, "not converted", {"Cause": list(grouped(error.diagnostics))})
    except (sddtools.SddtoolsError, OSError) as error:
        return Outcome(name, "not converted", {"Cause": [str(error)]})
    taxa = sum(len(dataset.taxa) for dataset in result.datasets)
    characters = sum(len(dataset.characters) for dataset in result.datasets)
    details = {
        "Written": [f"{target.relative_to(out)}: taxa {taxa}, characters {characters}"],
        "Errors in the SDD": list(grouped(errors)),
        "Reads back differently": [difference.message for difference in differences],
        "Noted, changed or lost in reading and writing": list(grouped(result.diagnostics)),
        "Left out, because SDD cannot hold them": counted(result.dropped),
        "Kept for sddtools, but other programs will not see": counted(result.unseen),
        f"Private, and so in {target.name}.private.yaml alone": counted(result.private),
    }
    verdict = "has errors" if errors else "reads back differently" if differences else "valid"
    return Outcome(name, verdict, details)


def grouped(diagnostics: Iterable[sddtools.Diagnostic]) -> Iterator[str]:
    by_code = defaultdict(list)
    for diagnostic in diagnostics:
        by_code[diagnostic.code].append(diagnostic)
    for code, group in by_code.items():
        yield from map(str, group[:SHOWN_OF_A_KIND])
        if len(group) > SHOWN_OF_A_KIND:
            yield f"... and {len(group) - SHOWN_OF_A_KIND} more of {code}"


def counted(counts: Counter[str]) -> list[str]:
    return [f"{count} × {kind}" for kind, count in counts.most_common()]


def other_files(archive: Path, sources: set[Path]) -> list[str]:
    """Those that are no data set, and not in a DELTA folder. One may be data in another format."""
    files = (path for path in sorted(archive.rglob("*")) if path.is_file())
    others = (path for path in files if path not in sources and path.parent not in sources)
    return [str(path.relative_to(archive)) for path in others]


def report(summary: str, outcomes: list[Outcome], others: list[str]) -> str:
    def verbatim(lines: Iterable[str]) -> str:
        """As a code block, so that no name or label is taken for Markdown."""
        return "\n".join(f"    {part}" for line in lines for part in line.splitlines())

    parts = ["# Conversion report", summary, verbatim(f"{o.name}: {o.verdict}" for o in outcomes)]
    for one in outcomes:
        heading = re.sub(r"[\\`*_\[\]<>&#~]", r"\\\g<0>", " ".join(str(one.name).splitlines()))
        parts += [f"## {heading}", f"{one.verdict.capitalize()}."]
        parts += (f"{title}:\n\n{verbatim(lines)}" for title, lines in one.details.items() if lines)
    if others:
        parts += ["## Files that were not taken for data", verbatim(others)]
    return "\n\n".join(parts) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("archive", type=Path)
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    archive, out = arguments.archive, arguments.out
    if not archive.is_dir() or out.exists():
        parser.error("ARCHIVE must be a folder, and OUT must not exist yet")
    try:
        sources = sddtools.find_sources(archive)
        others = other_files(archive, set(sources))
        if not sources:
            parser.error(f"there is no data set under {archive}")
        out.mkdir(parents=True)
    except (sddtools.SddtoolsError, OSError) as error:
        parser.error(str(error))
    outcomes = []
    for source in sources:
        name = source.relative_to(archive) if source != archive else Path(archive.resolve().name)
        outcomes.append(convert_one(source, name, out))
        print(f"{name}: {outcomes[-1].verdict}", file=sys.stderr)
    valid = sum(outcome.verdict == "valid" for outcome in outcomes)
    summary = f"{valid} of {len(outcomes)} data sets converted to valid SDD."
    (out / "report.md").write_text(report(summary, outcomes, others), "utf-8", "backslashreplace")
    print(summary, "See", out / "report.md", file=sys.stderr)
    return int(valid < len(outcomes))


if __name__ == "__main__":
    sys.exit(main())
