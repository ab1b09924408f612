"""Convert every data set under a folder to SDD, and report on each.

    python converters/archive_to_sdd.py ARCHIVE OUT

OUT mirrors the archive's folders and gets a report.md. One bad data set does not stop the rest.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import sddtools


def convert_archive(archive: Path, out: Path) -> Iterator[tuple[bool, list[str]]]:
    """For each data set, whether it came through whole, and its part of the report."""
    for source in sddtools.find_sources(archive):
        name = source.relative_to(archive) if source != archive else Path(archive.resolve().name)
        target = out / name.with_name(f"{name.name}.sdd")
        lines = [f"## {name}", ""]
        try:
            result = sddtools.convert(source, target)
            differences = sddtools.diff(source, target)
        except (sddtools.SddtoolsError, OSError) as error:
            yield False, [*lines, "Not converted:", "", *_indented(str(error))]
            continue
        taxa = sum(len(dataset.taxa) for dataset in result.datasets)
        verdict = f"{len(differences)} differences" if differences else "reads back the same"
        lines.append(f"Converted to {target.relative_to(out)}: {taxa} taxa; {verdict}.")
        problems = Counter(f"{d.code} ({d.severity})" for d in result.diagnostics)
        for title, counts in (("Other programs will not see", result.unseen), ("Noted", problems)):
            if counts:
                lines += ["", f"{title}:", "", *(f"- {n} × {k}" for k, n in counts.most_common())]
        yield not differences, lines


def _indented(text: str) -> list[str]:
    return [f"    {line}" for line in text.splitlines()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("archive", type=Path)
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    if not arguments.archive.is_dir() or arguments.out.exists():
        parser.error("ARCHIVE must be a folder, and OUT must not exist yet")
    results = list(convert_archive(arguments.archive, arguments.out))
    whole = sum(ok for ok, _ in results)
    summary = f"{whole} of {len(results)} data sets converted."
    sections = ["# Conversion report", summary, *("\n".join(lines) for _, lines in results)]
    arguments.out.mkdir(parents=True, exist_ok=True)
    (arguments.out / "report.md").write_text("\n\n".join(sections) + "\n", encoding="utf-8")
    print(summary, "See", arguments.out / "report.md", file=sys.stderr)
    return int(whole < len(results))


if __name__ == "__main__":
    sys.exit(main())
