"""A data set's workbook, beside what spreadsheet libraries need for the bare cells of its matrix.

python -m benchmarks.workbook [DATA]
"""

import io
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import openpyxl
import xlsxwriter
from python_calamine import CalamineWorkbook

import sddtools
from sddtools.io.inputs import forget_inputs
from sddtools.io.loading import without_gc


def seconds(job: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        forget_inputs()
        with without_gc():
            start = time.process_time()
            job()
            times.append(time.process_time() - start)
    return median(times)


def main(data: str = "../shared/data/delta/vide") -> None:
    dataset = sddtools.read(data)
    with TemporaryDirectory() as folder:
        path = Path(folder, "data.xlsx")

        def calamine() -> list[list[object]]:
            sheet = CalamineWorkbook.from_path(path).get_sheet_by_name(
                "Matrix", load_merged_cells=False
            )
            return list(map(list, sheet.to_python()))

        def bare_writing() -> None:
            with xlsxwriter.Workbook(io.BytesIO(), {"in_memory": True}) as book:
                sheet = book.add_worksheet()
                for line, row in enumerate(rows):
                    for column in (column for column, text in enumerate(row) if text):
                        sheet.write_string(line, column, row[column])

        writing = seconds(lambda: sddtools.write(dataset, path, force=True))
        reading, rows = seconds(lambda: sddtools.read(path)), calamine()
        others = {
            "Writing, beside XlsxWriter": (writing, seconds(bare_writing)),
            "Reading, beside calamine": (reading, seconds(calamine)),
            "Reading, beside openpyxl": (
                reading,
                seconds(
                    lambda: list(openpyxl.load_workbook(path, read_only=True)["Matrix"].values)
                ),
            ),
        }
    for job, (ours, theirs) in others.items():
        print(f"| {job} | {ours:.2f} s | {theirs:.2f} s | {ours / theirs:.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
