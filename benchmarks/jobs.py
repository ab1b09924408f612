"""What benchmarks/speed.py times."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .measure import Command

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
SAMPLES, DELTA = ROOT / "samples", SHARED / "data" / "delta"
LIAS = SHARED / "data" / "sdd" / "diversitydescriptions" / "LIAS_Main.sdd11.xml"
SDDTOOLS = Path(sys.executable).with_name("sddtools")
DATA_SETS: tuple[tuple[str, Path | str, int], ...] = (
    ("sample", SAMPLES / "maples", 4),
    ("cflora", DELTA / "cflora", 11),
    ("vide", DELTA / "vide", 54),
    ("LIAS", LIAS, 438),
)
"""Each with the number of a measured character."""
SUFFIXES = {"DELTA": "", "SDD": ".xml", "YAML": ".yaml"}

_READ = "*INPUT FILE specs\n{}\n*INPUT FILE chars\n{}\n*INPUT FILE items\n"
_CHECK = _READ.format("", "")
_DESCRIBE = "*PRINT FILE tonat.prt\n" + _READ.format(
    "*TRANSLATE INTO NATURAL LANGUAGE\n*PRINT WIDTH 78\n*OMIT TYPESETTING MARKS", ""
)
_TO_DELTA = _READ.format(
    "*TRANSLATE INTO DELTA FORMAT\n*OUTPUT WIDTH 80\n*OUTPUT FILE chars.new",
    "*OUTPUT FILE items.new",
)


class Job(NamedTuple):
    name: str
    ours: Command
    beside: str = ""
    theirs: tuple[Command, ...] = ()
    inputs: tuple[Command, ...] = ()
    """Commands that make what the job reads; they are not timed."""
    delta: Path | None = None
    """Copied into the working folder, for a peer that reads from there."""
    files: tuple[tuple[str, str], ...] = ()
    """Written there too."""


def python(code: str) -> Command:
    return [sys.executable, "-c", code]


def api(data: Path | str, call: str) -> Command:
    """`s` is sddtools, and `d` the data once read."""
    return python(f"import sddtools as s; d = s.read(r'{data}'); {call}")


def tool(*arguments: Path | str) -> Command:
    return [SDDTOOLS, *arguments]


def convert(source: Path | str, target: str) -> Command:
    return tool("convert", source, target, "--force", *["--to", "delta"] * ("." not in target))


def generate(taxa: int, characters: int, folder: str) -> Command:
    start = f"import sys, pathlib; sys.path.insert(0, r'{ROOT}'); import benchmarks.generated as g"
    return python(f"{start}; g.write_delta(pathlib.Path('{folder}'), {taxa}, {characters})")


def beside_peers(confor: Path | None, key: Path | None) -> Iterator[Job]:
    typer = (python("import typer"),)
    yield Job("sample to SDD", convert(SAMPLES / "maples", "o.xml"), "import typer", typer)
    for name in ("cflora", "vide"):
        data = DELTA / name
        for title, ours, directives in (
            ("validate", tool("validate", data), _CHECK),
            ("DELTA to DELTA", convert(data, "o"), _TO_DELTA),
            ("describe", tool("describe", data, "-o", "o.txt", "--force"), _DESCRIBE),
        ):
            theirs: tuple[Command, ...] = ([confor, "run"],) if confor else ()
            yield Job(f"{name}: {title}", ours, "CONFOR", theirs, (), data, (("run", directives),))
    yield _key_job(confor, key)
    parse = (python(f"from lxml import etree; etree.parse(r'{LIAS}')"),)
    yield Job("LIAS: read", api(LIAS, ""), "lxml's parse", parse)
    for name, data in (("cflora", DELTA / "cflora"), ("vide", DELTA / "vide"), ("LIAS", LIAS)):
        ours = tool("estimate", data, "-o", "o.yaml", "--force")
        yield Job(f"{name}: estimate", ours, "convert", (convert(data, "o.yaml"),))


def _key_job(confor: Path | None, key: Path | None) -> Job:
    case = json.loads((SHARED / "expected" / "keys" / "cases.json").read_text())["cflora-100"]
    taxa, characters = ([str(number) for number in case[field]] for field in ("taxa", "characters"))
    chosen = ("--include-taxa", ",".join(taxa), "--include-characters", ",".join(characters))
    ours = tool("key", DELTA / "cflora", "--leads", "many", "--equal-reliabilities", *chosen)
    masks = "\n".join(["*INCLUDE ITEMS", *taxa, "*INCLUDE CHARACTERS", *characters])
    to_key = _READ.format(
        f"*TRANSLATE INTO KEY FORMAT\n{masks}\n*KEY OUTPUT FILE kchars", "*KEY OUTPUT FILE kitems"
    )
    make = "*HEADING Key\n*RBASE 1\n*ABASE 1\n*REUSE 1\n*VARYWT 0.8\n*NO TABULAR KEY\n"
    theirs: tuple[Command, ...] = ([confor, "tokey"], [key, "key"]) if confor and key else ()
    files = (("tokey", to_key), ("key", make))
    return Job("cflora-100: key", ours, "CONFOR and KEY", theirs, (), DELTA / "cflora", files)


def commands(data: Path | str, numeric: int) -> dict[str, tuple[Command, str]]:
    """Each command with its Python call. `numeric` is the number of a measured character."""

    def to(out: str, command: str, *more: Path | str) -> Command:
        return tool(command, data, *more, "-o", out, "--force")

    return {
        "info": (tool("info", data), "s.info(d)"),
        "validate": (tool("validate", data), "s.validate(d)"),
        "convert": (convert(data, "o.yaml"), "s.write(d, 'o.yaml', force=True)"),
        "diff": (tool("diff", data, data), f"s.diff(d, r'{data}')"),
        "merge": (to("o.yaml", "merge", data), f"s.merge(d, r'{data}')"),
        "estimate": (to("o.yaml", "estimate"), "s.write(s.estimate(d), 'o.yaml', force=True)"),
        "identify": (
            tool("identify", data, f"{numeric}=5"),
            f"i = s.Identifier(d); i.identify({{{numeric}: 5}}); i.advise({{{numeric}: 5}})",
        ),
        "plot": (to("o.png", "plot", str(numeric)), f"s.plot(d, {numeric}, 'o.png', force=True)"),
        "describe": (to("o.txt", "describe"), "s.describe(d)"),
        "diagnose": (tool("diagnose", data, "1"), "s.diagnose(d, 1)"),
        "key": (to("o.txt", "key"), "s.write_key(s.build_key(d), 'o.txt', force=True)"),
        "rules": (to("o.clp", "rules"), "s.write_rules(s.build_rules(d), 'o.clp', force=True)"),
        "page": (to("o.html", "page"), "s.build_page(d)"),
    }


def every_command() -> Iterator[Job]:
    """On the command line, beside the same job from Python."""
    for name, data, numeric in (*DATA_SETS, ("1,000 x 1,000", "data", 10)):
        inputs = (generate(1000, 1000, "data"),) if data == "data" else ()
        for command, (ours, call) in commands(data, numeric).items():
            yield Job(f"{name}: {command}", ours, "Python", (api(data, call),), inputs)
    for table in (SAMPLES / "milfoils.csv", SHARED / "data" / "specimens" / "flavia_leaves.csv"):
        ours = tool("summarize", table, "-o", "o.yaml", "--force")
        call = (
            f"import sddtools as s; s.write(s.summarize(r'{table}').dataset, 'o.yaml', force=True)"
        )
        yield Job(f"{table.stem}: summarize", ours, "Python", (python(call),))


def conversions() -> Iterator[Job]:
    """Each beside DELTA to DELTA, on the same data."""
    for name, data in (("vide", DELTA / "vide"), ("LIAS", LIAS)):
        for source, reads in SUFFIXES.items():
            for target, writes in SUFFIXES.items():
                yield Job(
                    f"{name}: {source} to {target}",
                    convert(f"{name}{reads}", f"{name}-out{writes}"),
                    "DELTA to DELTA",
                    (convert(name, f"{name}-out"),),
                    tuple(convert(data, f"{name}{suffix}") for suffix in {"", reads}),
                )


def scaling() -> Iterator[Job]:
    """10,000 taxa beside 1,000, both with 1,000 characters."""
    made = (generate(1000, 1000, "small"), generate(10_000, 1000, "large"))
    small, large = commands("small", 10), commands("large", 10)
    for name in ("info", "validate", "estimate", "describe", "identify"):
        yield Job(f"tenfold: {name}", large[name][0], "a tenth", (small[name][0],), made)
    for name, suffix in SUFFIXES.items():
        tenth = (convert("small", f"s{suffix}"),)
        yield Job(f"tenfold: write {name}", convert("large", f"l{suffix}"), "a tenth", tenth, made)
        inputs = (*made, *tenth, convert("large", f"l{suffix}"))
        yield Job(
            f"tenfold: read {name}",
            api(f"l{suffix}", ""),
            "a tenth",
            (api(f"s{suffix}", ""),),
            inputs,
        )
