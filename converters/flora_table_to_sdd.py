"""Turn a table of a flora's ranges into SDD, with an estimated mean and SD beside each.

    python converters/flora_table_to_sdd.py TABLE OUT [--n N]

The ranges stay as published. The estimates are marked as calculated, where other programs see them.
"""

import argparse
import sys
from pathlib import Path

import sddtools


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("table", type=Path, help="CSV, TSV or xlsx, with a row for each taxon")
    parser.add_argument("out", type=Path)
    parser.add_argument("--n", type=int, help="specimens behind each range that does not say")
    arguments = parser.parse_args()
    try:
        reading = sddtools.load(arguments.table)
        if any(diagnostic.severity == "error" for diagnostic in reading.diagnostics):
            raise sddtools.DataError(reading.diagnostics)
        floras = [sddtools.estimate(flora, n=arguments.n) for flora in reading.datasets]
        written = sddtools.write(floras, arguments.out, "sdd", native_moments=True)
    except (sddtools.SddtoolsError, OSError) as error:
        print(error, file=sys.stderr)
        return 1 if isinstance(error, sddtools.DataError) else 2
    for diagnostic in (*reading.diagnostics, *written.diagnostics):
        print(diagnostic, file=sys.stderr)
    cells = (cell for flora in floras for taxon in flora.taxa for cell in taxon.cells.values())
    estimates = [cell.estimate for cell in cells if cell.estimate]
    print(f"Wrote {arguments.out}, with {len(estimates)} estimates.", file=sys.stderr)
    if assumed := [estimate.n for estimate in estimates if estimate.n_assumed]:
        sizes = ", ".join(map(str, dict.fromkeys(assumed)))
        print(
            f"{len(assumed)} of them assume n = {sizes}. Give --n if you know it.", file=sys.stderr
        )
    return 0


if __name__ == "__main__":
    sys.exit(main())
