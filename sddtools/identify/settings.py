"""The constants of the two models. docs/identify.md says where each comes from."""

from dataclasses import dataclass
from math import isfinite

from ..matrix.predictions import ALLOWANCE
from ..model import Character, UsageError, on_scale

MODELS = ("calibrated", "tyrrell")
UNSCORED_DISCOUNT = 0.7
"""So that a taxon with no data ranks just below the weakest that matches."""


@dataclass(frozen=True, slots=True)
class Settings:
    model: str = "calibrated"
    tempering: float = 0.2
    """Each measurement after the first counts as this much less than a new one."""
    error_floor: float = 0.01
    """The chance that a measurement is a blunder, at reliability 5."""
    misreading: float = 0.1
    """The chance that a state is misread, at reliability 5."""
    allowance: float = ALLOWANCE
    """How far the source of a range with no known sample may be off, as a share of the value."""
    smoothing: float = 1e-6
    """Tyrrell's model only: added to each state's probability."""
    pooling: float = 16.0
    """With specimens: how many of them the pooled covariance counts for."""
    joint_degrees: float = 6.0
    """With specimens: the degrees of freedom of the multivariate t."""

    def __post_init__(self) -> None:
        if self.model not in MODELS:
            raise UsageError(f'There is no model "{self.model}". Use {" or ".join(MODELS)}.')
        if not 0 <= self.tempering <= 1:
            raise UsageError("The tempering is from 0 (independent characters) to 1.")
        if not 0 <= self.allowance <= 0.3:
            raise UsageError("The allowance is a share from 0 to 0.3.")
        if not (0 < self.misreading < 0.5 and 0 < self.error_floor < 0.5):
            raise UsageError("A chance of error is above 0 and below 0.5.")
        if not (self.smoothing > 0 and isfinite(self.smoothing)):
            raise UsageError("The smoothing must be above 0, or one mismatch would end the sum.")

    @property
    def calibrated(self) -> bool:
        return self.model == "calibrated"


def advice_weight(character: Character) -> float:
    """A long list of states is suggested last, as few users will go through it."""
    return (on_scale(character.reliability) + 5) * (1e-6 if character.is_long_list else 1)


def at_reliability(chance: float, character: Character) -> float:
    """Five points of reliability make an error five times less likely."""
    return float(min(chance * 5 ** (1 - on_scale(character.reliability) / 5), 0.5))
