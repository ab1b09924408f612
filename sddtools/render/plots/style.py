"""The look that all plots share."""

import io
import textwrap
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

# Okabe and Ito's colours, which colour-blind readers can tell apart, less their pale yellow.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
_DASHES = ((), (5, 2), (5, 1.5, 1, 1.5), (1, 1.3), (9, 2), (4, 1.2, 1, 1.2, 1, 1.2), (2.5, 2.5))
INK, MUTED, FAINT = "#222222", "#666666", "#DDDDDD"
LOG_AXIS_RATIO = 30
"""Means that differ by more than this factor get a logarithmic axis."""
_MOST_PIXELS = 30e6

_SETTINGS: dict[str, Any] = {
    "text.parse_math": False,
    "text.color": INK,
    "font.size": 10,
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-5, 8),
    "axes.axisbelow": True,
    "grid.color": FAINT,
    "grid.linewidth": 0.6,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "legend.fontsize": 9,
    "legend.frameon": False,
    "legend.handlelength": 3.2,
    "svg.hashsalt": "sddtools",
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
}
_UNDATED: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


class Pen(NamedTuple):
    colour: str
    dashes: tuple[float, ...]

    def line(self) -> dict[str, Any]:
        """Keywords for drawing a line."""
        return {"color": self.colour, "dashes": self.dashes, "linewidth": 1.8}


def pen(number: int) -> Pen:
    """The first seven differ in both colour and dashes; the first 49, in one or the other."""
    turn, place = divmod(number, len(COLOURS))
    return Pen(COLOURS[place], _DASHES[(place + turn) % len(_DASHES)])


def tint(colour: str, depth: float) -> str:
    """From white at 0 to the colour at 1."""
    red, green, blue = (1 - depth * (1 - part) for part in to_rgb(colour))
    return to_hex((red, green, blue))


@contextmanager
def applied(notes: list[str]) -> Iterator[None]:
    """Our settings, whatever the user's own are. Letters that the font lacks become a note."""
    with matplotlib.rc_context(), warnings.catch_warnings(record=True) as caught:
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_SETTINGS)  # type: ignore[arg-type]
        warnings.simplefilter("always", UserWarning)
        yield
    if any("missing from" in str(warning.message) for warning in caught):
        notes.append("The font lacks some letters. An SVG file leaves them to the viewer's fonts.")


def new_figure(width: float, height: float) -> Figure:
    return Figure((width, height), layout="constrained")


def shortened(text: str, width: int = 48) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    return text if len(text) <= width else text[: width - 1].rstrip() + "…"


def wrapped(text: str, width: int = 80) -> str:
    return textwrap.fill(shortened(text, 3 * width), width)


def whole_ticks(axes: Axes, axis: str = "x") -> None:
    getattr(axes, f"{axis}axis").set_major_locator(MaxNLocator("auto", integer=True))


def log_axis(axes: Axes, axis: str = "x") -> None:
    axes.set(**{f"{axis}scale": "log"})
    ticks = getattr(axes, f"{axis}axis")
    ticks.set_major_locator(LogLocator(numticks=12))
    ticks.set_major_formatter("{x:g}")
    ticks.set_minor_formatter(NullFormatter())


def add_legend(axes: Axes, names: Sequence[str], keys: Mapping[str, Artist] | None = None) -> None:
    """Above the axes, where it hides nothing, with each taxon's pen in turn, then other keys."""
    keys = keys or {}
    handles = [Line2D([], [], **pen(number).line()) for number in range(len(names))]
    columns = 2 if max(map(len, names)) <= 46 else 1
    legend = axes.legend(
        [*handles, *keys.values()],
        [""] * len(names) + list(keys),
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=columns,
    )
    for text, name in zip(legend.get_texts(), names, strict=False):
        text.set(text=name, style="italic")


def add_footnote(figure: Figure, sentences: Sequence[str]) -> None:
    text = textwrap.fill(" ".join(sentences), int(figure.get_figwidth() * 15))
    figure.supxlabel(text, x=0.01, ha="left", size=8, color=MUTED)


def to_bytes(figure: Figure, format: str) -> bytes:
    area = figure.get_figwidth() * figure.get_figheight()
    buffer = io.BytesIO()
    dpi = min(150, int((_MOST_PIXELS / area) ** 0.5))
    figure.savefig(buffer, format=format, dpi=dpi, metadata=_UNDATED.get(format))
    return buffer.getvalue()
