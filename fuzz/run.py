"""Fuzz one of the parsers that we wrote. Needs `pip install atheris`.

    python fuzz/run.py delta|rtf|ranges|dlt CORPUS [libFuzzer options, such as -max_total_time=600]

CORPUS is a folder of examples, to which the fuzzer adds. A finding becomes a test in tests/.
"""

import contextlib
import shutil
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["sddtools"]):
    import sddtools
    import sddtools.converting
    import sddtools.estimating
    import sddtools.formats.delta.dlt
    import sddtools.formats.delta.extras
    import sddtools.formats.delta.writer
    import sddtools.inspecting
    from sddtools.formats.delta import text_in, text_out
    from sddtools.model.text import plain, runs

SCRATCH = tempfile.TemporaryDirectory()


def delta(data: bytes) -> None:
    """Whatever is read, errors and all, must be written and read back the same."""
    source, out = Path(SCRATCH.name, "in", "data"), Path(SCRATCH.name, "out")
    source.parent.mkdir(exist_ok=True)
    source.write_bytes(data)
    try:
        sddtools.validate(source)
        dataset = sddtools.read(source, keep_going=True)
    except sddtools.SddtoolsError:
        return
    shutil.rmtree(out, ignore_errors=True)
    sddtools.write(dataset, out, "delta")
    assert sddtools.read(out) == dataset


def rtf(data: bytes) -> None:
    markup, _ = text_in.label_to_markup(data.decode("cp1252", "replace"))
    runs(markup, "brackets")
    plain(markup)
    text_out.markup_to_label(markup).encode("cp1252")
    comment = text_out.markup_to_comment(markup)
    assert comment.count("<") == comment.count(">")
    text_in.comment_to_markup(comment)


def ranges(data: bytes) -> None:
    with contextlib.suppress(sddtools.SddtoolsError):
        result = sddtools.estimate(data.decode("utf-8", "ignore"))
        assert 0 < result.sd < float("inf")


def dlt(data: bytes) -> None:
    source = Path(SCRATCH.name, "data.dlt")
    source.write_bytes(data)
    with contextlib.suppress(sddtools.SddtoolsError):
        sddtools.validate(source)


if __name__ == "__main__":
    target = {"delta": delta, "rtf": rtf, "ranges": ranges, "dlt": dlt}[sys.argv.pop(1)]
    atheris.Setup([sys.argv[0], "-timeout=5", *sys.argv[1:]], target)
    atheris.Fuzz()
