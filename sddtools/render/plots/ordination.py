"""Specimens on the two axes that show most of many measurements."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...identify.columns import Floats
from ...matrix.specimens import specimen_values
from ...model import UsageError
from ...text.lists import listing, quoted
from . import style
from .measured import draw_points, figure_width, measurements
from .subject import Subject

_LEAST_MEASURED = 0.8
"""Unless it is named, a character must have been measured on this share of the specimens."""
_NEGLIGIBLE = 1e-9
_MOST_LOADINGS = 12


class Ordination(NamedTuple):
    directions: Floats
    """By character and axis: what a standardised measurement adds to a specimen's score."""
    shares: Floats
    """Of the variance, by axis."""


def principal_components(tables: Sequence[Floats]) -> Ordination:
    """Of the correlation matrix. The tables, one for each taxon, are standardised together."""
    _, sizes, directions = np.linalg.svd(np.vstack(tables), full_matrices=False)
    return Ordination(directions.T, sizes**2 / (sizes**2).sum())


def discriminants(tables: Sequence[Floats]) -> Ordination:
    """Fisher's canonical axes, on each of which the SD within taxa is 1."""
    within = np.vstack([table - table.mean(axis=0) for table in tables])
    freedom = len(within) - len(tables)
    if len(tables) < 2 or freedom <= within.shape[1]:
        raise UsageError(
            "A discriminant plot needs at least two taxa, and more specimens than taxa and "
            "characters together. Name fewer characters, or use --kind pca."
        )
    _, sizes, directions = np.linalg.svd(within / np.sqrt(freedom), full_matrices=False)
    varies = sizes > _NEGLIGIBLE
    if not varies.any():
        raise UsageError("A discriminant plot needs specimens that vary within a taxon.")
    whitening = directions[varies].T / sizes[varies]
    means = np.array([np.sqrt(len(table)) * table.mean(axis=0) for table in tables])
    _, sizes, directions = np.linalg.svd(means @ whitening, full_matrices=False)
    count = len(tables) - 1
    shares = sizes**2 / max((sizes**2).sum(), _NEGLIGIBLE)
    return Ordination(whitening @ directions[:count].T, shares[:count])


def _well_measured(subject: Subject) -> list[int]:
    matrix, chosen, sparse = subject.matrix, [], []
    for index, character in enumerate(matrix.characters):
        if character.numeric and not character.excluded and not character.ratio:
            own = [bool(x) for taxon in subject.taxa for x in specimen_values(matrix, taxon, index)]
            if sum(own) >= _LEAST_MEASURED * len(own):
                chosen.append(index)
            elif any(own):
                sparse.append(quoted(character.name))
    if sparse:
        subject.notes.append(f"Left out, as many specimens lack them: {listing(sparse)}.")
    return chosen


def _standardised(subject: Subject) -> list[Floats]:
    subject.characters = list(dict.fromkeys(subject.characters or _well_measured(subject)))
    tables = measurements(subject) if subject.characters else [np.zeros((1, 0))]
    whole = np.vstack(tables)
    varies = np.ptp(whole, axis=0) > 0
    if varies.sum() < 2 or len(whole) < 3:
        raise UsageError(
            "This plot needs three or more specimens, with two measurements that vary."
        )
    pairs = list(zip(subject.characters, varies, strict=True))
    if constant := [quoted(subject.matrix.characters[c].name) for c, kept in pairs if not kept]:
        subject.notes.append(f"Left out, as they do not vary: {listing(constant)}.")
    subject.characters = [character for character, kept in pairs if kept]
    centre, sd = whole.mean(axis=0)[varies], whole.std(axis=0, ddof=1)[varies]
    return [(table[:, varies] - centre) / sd for table in tables]


def draw(subject: Subject, kind: str) -> Figure:
    tables, is_pca = _standardised(subject), kind == "pca"
    directions, shares = (principal_components if is_pca else discriminants)(tables)
    directions = directions[:, :2]
    whole = np.vstack(tables)
    loadings = whole.T @ (whole @ directions) / (len(whole) - 1)
    loadings /= (whole @ directions).std(axis=0, ddof=1).clip(min=_NEGLIGIBLE)
    # An axis has no direction of its own, so the character that follows it best points forward.
    signs = np.sign(loadings[np.abs(loadings).argmax(axis=0), range(loadings.shape[1])])
    scores = [table @ directions * signs for table in tables]
    if directions.shape[1] == 1:  # each taxon gets a band, in which its specimens are spread out
        scores = [
            np.column_stack([own, np.linspace(-0.3, 0.3, len(own)) - row])
            for row, own in enumerate(scores)
        ]
    figure = style.new_figure(figure_width(len(tables)), 8)
    above, below = figure.subplots(2, height_ratios=(5, 2.2))
    draw_points(above, subject, scores)
    name, of = ("Component", "variance") if is_pca else ("Discriminant", "variance between taxa")
    for number, (axis, share) in enumerate(zip("xy", shares, strict=False), 1):
        above.set(**{f"{axis}label": f"{name} {number} ({share:.0%} of the {of})"})
    if directions.shape[1] == 1:
        above.set_yticks([])
    _draw_loadings(below, subject, loadings * signs, name)
    caution = "The axes were fitted to these specimens; `crossvalidate` tests the separation."
    style.add_footnote(
        figure,
        [
            f"{len(whole):,} specimens and {len(subject.characters)} characters.",
            "Each character is scaled to an SD of 1." if is_pca else caution,
        ],
    )
    return figure


def _draw_loadings(axes: Axes, subject: Subject, loadings: Floats, name: str) -> None:
    """How the characters that matter most follow each axis."""
    shown = np.sort(np.argsort(-np.abs(loadings).max(axis=1), kind="stable")[:_MOST_LOADINGS])
    for axis, own in enumerate(loadings[shown].T):
        places = np.arange(len(shown)) + 0.4 * axis - 0.2 * (loadings.shape[1] - 1)
        axes.barh(places, own, 0.38, color=(style.INK, "#AAAAAA")[axis], label=f"{name} {axis + 1}")
    labels = [
        style.shortened(subject.matrix.characters[subject.characters[i]].name, 28) for i in shown
    ]
    axes.set_yticks(range(len(shown)), labels, size=8)
    axes.set(xlim=(-1, 1), ylim=(len(shown) - 0.5, -0.5), xlabel="Correlation with the axis")
    axes.axvline(0, color=style.MUTED, lw=0.8)
    axes.legend(loc="upper left", bbox_to_anchor=(1.01, 1), handlelength=1)
