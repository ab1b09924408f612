"""What an estimate assumed, in plain words. Estimates store the short names."""

from ..model import Estimate
from .fitting import ASSUMED_N

METHODS = {
    "reported": "The mean and SD are the reported ones.",
    "stated": "The mean and SD are those of the stated distribution.",
    "tyrrell": "Tyrrell's rule: the mean is the midpoint of the outermost limits.",
    "min-max": "The limits were read as the smallest and largest values in a sample.",
    "flora": "The usual limits were read as the 10th and 90th percentiles of a sample, and the "
    "outermost as its extremes.",
    "single-value": "A single value was read as typical.",
    "alternatives": "Each alternative was estimated by itself, and they were mixed.",
    "combined": "The limits cannot be the sample's own, so they were read as a published range "
    "from 15 specimens at most, and the sample was added to those.",
    "hozo": "The estimator is that of Hozo et al. (2005).",
    "wan": "The estimator is that of Wan et al. (2014).",
    "luo": "The mean is that of Luo et al. (2018); the SD, of Wan (2014) or Shi (2020).",
    "shi": "The estimator is that of Shi et al. (2020), chosen by their test for skewness.",
    "shi-lognormal": "The estimator is that of Shi et al. (2020) for log-normal data.",
    "d2": "The SD is the range over Tippett's d2.",
}

DETAILS = {
    "reported-mean": "The mean is the reported one.",
    "reported-sd": "The SD is the reported one.",
    "middle-is-median": "The middle value was read as the median.",
    "midpoint-is-median": "With no median given, the midpoint stands for it.",
    "quartiles": "The usual limits are quartiles.",
    "skewed": "Shi's test finds the figures skewed.",
    "long-tail": "A far extreme was given a tail of its own, so that most values stay in the usual "
    "range.",
    "exact-count": "The count was read as constant.",
    "cv-assumed": "With no range given, the SD was assumed to be 10% of the value (15% if that is "
    "approximate).",
    "cv-of-others": "With no range given, the SD is the share of the mean that is typical of the "
    "other taxa.",
    "low-assumed": "With no lower limit given, it was assumed to be a third of the upper.",
    "high-assumed": "With no upper limit given, it was assumed to be twice the lower.",
    "limit-of-others": "The missing limit was set so that the range is as wide as is typical of "
    "the other taxa.",
    "open-limit": "An open limit was assumed to be passed by half the range's width at most.",
    "rounding": "The SD was raised to that of rounding to the last digit.",
    "pooled": "The SD was moved towards those of the other taxa, as far as the sample size "
    "warrants.",
    "n-of-taxon": "The sample size is that reported for the taxon's other characters.",
    "equal-shares": "The alternatives were assumed to be equally common.",
    "modifier-shares": "The alternatives were weighed by their frequency modifiers.",
    "family-chosen": "The family of distribution was chosen by the user.",
    "not-negative": "The quantity was assumed never to be negative.",
}

_FAMILY_WORDS = {
    "t": "Student's t",
    "truncated-normal": "a truncated normal",
    "mixture": "a mixture",
}


def in_words(estimate: Estimate) -> list[str]:
    sentences = [METHODS.get(estimate.method, f"The method is {estimate.method}.")]
    if estimate.coverage is not None:
        share = f"{estimate.coverage * 100:g}%"
        sentences.append(f"The limits were assumed to cover the central {share} of specimens.")
    if estimate.n_assumed and "n-of-taxon" not in estimate.assumptions:
        is_fewer = (estimate.n or ASSUMED_N) < ASSUMED_N
        size = f"n < {ASSUMED_N}, as the range is narrow" if is_fewer else f"n = {estimate.n}"
        sentences.append(
            f"The sample size is not given, so it assumed {size}; "
            "a larger sample would mean a smaller SD."
        )
    elif estimate.n is not None:
        sentences.append(f"The sample size is n = {estimate.n}.")
    sentences += (DETAILS.get(name, name) for name in estimate.assumptions)
    family = estimate.distribution.family
    return [*sentences, f"The distribution is {_FAMILY_WORDS.get(family, family)}."]
