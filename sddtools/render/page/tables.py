"""An Identifier's tables and constants, in the shapes that script/types.d.ts declares."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...identify import Identifier, curves, measurements, results, sizes, ties, verdicts
from ...identify.advice import LEAST_GAIN
from ...identify.columns import Flags, Floats, Indexes, as_flags
from ...identify.observations import LARGEST
from ...identify.settings import UNSCORED_DISCOUNT, advice_weight
from ...identify.wording import MOST_VALUES
from ...matrix import bits
from ...matrix.questions import ask
from .packing import small

Json = dict[str, Any]
_LISTED, _MATCHES = 1, 2


def model_of(identifier: Identifier) -> Json:
    characters = identifier.dataset.characters
    advice = {
        index: {"weight": advice_weight(characters[index])}
        | {"bins": _bins(chances, applies) if characters[index].numeric else None}
        for index, chances, applies in identifier.answer_tables()
    }
    return {
        "logPrior": identifier.log_prior,
        "columns": [
            _column(identifier, index) | {"advice": advice.get(index)}
            if character.observable
            else None
            for index, character in enumerate(characters)
        ],
        "gates": [
            {
                "controllers": [(c, list(bits(states))) for c, states in gate.off_states],
                "dependents": list(bits(gate.dependents)),
            }
            for gate in identifier.matrix.gates
        ],
        "joint": _joint(identifier),
        "ratios": identifier.measurements.ratios,
        "sizes": {
            "models": sizes.MODELS,
            "independent": sizes.INDEPENDENT,
            "degrees": sizes.DEGREES,
            "logHeights": _log_heights(sizes.DEGREES, sum(c.numeric for c in characters)),
        },
        "typical": {
            "least": verdicts.LEAST_TYPICAL,
            "degrees": verdicts.DEGREES,
            "telling": verdicts.TELLING,
            "correlation": measurements.TYPICAL_CORRELATION,
            "jointStrictness": measurements.JOINT_STRICTNESS,
            "mostly": measurements.MOSTLY,
        },
        "tie": ties.TIE,
        "equalWorth": ties.EQUAL_WORTH,
        "mostValues": MOST_VALUES,
        "tempering": identifier.settings.tempering,
        "unscoredDiscount": UNSCORED_DISCOUNT,
        "matchingSds": curves.MATCHING_SDS,
        "conflictingSds": curves.CONFLICTING_SDS,
        "leastDensity": curves.LEAST_DENSITY,
        "leastGain": LEAST_GAIN,
        "largest": LARGEST,
        "listedFlag": _LISTED,
        "matchFlag": _MATCHES,
        "decibels": results.DECIBELS,
        "equivocalDb": results.EQUIVOCAL_DB,
        "strengths": results.STRENGTHS,
        "against": results.AGAINST,
        "tooManyConflicts": small(
            [results.too_many_conflicts(n) for n in range(len(characters) + 1)]
        ),
    }


def _log_heights(degrees: float, most: int) -> list[float]:
    return [sizes.log_t_height(degrees, size) for size in range(most + 1)]


def _column(identifier: Identifier, index: int) -> Json:
    table = identifier.state_table(index)
    flags = table.listed * np.uint8(_LISTED) | table.matches * np.uint8(_MATCHES)
    is_numeric = identifier.dataset.characters[index].numeric
    question = ask(identifier.matrix, index, identifier.matrix.everyone)
    taxa = len(identifier.names)
    return {
        "unanswered": small(as_flags(question.unknown, taxa)),
        "lacks": small(as_flags(question.answers[-1], taxa)),
        "table": _sparse(table.chances, flags, table.which),
        "unscored": small(table.unscored),
        "partly": small(table.partly),
        "lacking": table.lacking,
        "curves": _curves(identifier, index) if is_numeric else None,
    }


def _sparse(chances: NDArray[Any], flags: NDArray[Any], which: Indexes) -> Json:
    """Most states of a row share its least chance, so only the others are listed."""
    base = chances.min(axis=1)
    rows, states = np.nonzero((chances != base[:, None]) | (flags != 0))
    return {
        "width": chances.shape[1],
        "which": small(which),
        "base": base,
        "starts": small(np.searchsorted(rows, np.arange(len(chances) + 1))),
        "states": small(states),
        "chances": chances[rows, states],
        "flags": small(flags[rows, states]),
    }


def _bins(chances: Floats, applies: Flags) -> Json:
    """As in a table of states, row 1 is for the taxa to which the character does not apply."""
    distinct: dict[bytes, int] = {}
    which = [distinct.setdefault(row.tobytes(), len(distinct)) for row in chances.astype("f4")]
    rows = np.frombuffer(b"".join(distinct), "f4").reshape(-1, chances.shape[1])
    rows = np.vstack([np.zeros((2, rows.shape[1]), "f4"), rows])
    return _sparse(rows, np.zeros(rows.shape), np.where(applies, np.add(which, 2), 1))


def _curves(identifier: Identifier, index: int) -> Json:
    own = identifier.curves(index)
    return {
        "scored": small(own.scored),
        "starts": small([*own.starts, len(own.weight)]),
        "weight": own.weight,
        "location": own.location,
        "scale": own.scale,
        "grows": small(own.grows),
        "narrowing": own.narrowing,
        "isCount": own.is_count,
        "allowed": [[[max(a, -LARGEST), min(b, LARGEST)] for a, b in one] for one in own.allowed],
        "floor": own.floor,
        "error": own.error,
        "relativeError": own.relative_error,
        "assumptions": identifier.assumptions([index]),
    }


def _joint(identifier: Identifier) -> Json | None:
    if not (joint := identifier.joint):
        return None
    return {
        "characters": joint.characters,
        "means": joint.means,
        "covariances": joint.covariances,
        "degrees": joint.degrees,
        "logHeights": _log_heights(joint.degrees, len(joint.characters)),
        "share": joint.share,
        "hasData": small(joint.has_data),
    }
