"""How far off an estimate from many rolls may be."""

import math
from fractions import Fraction
from statistics import NormalDist

from workbench.engine.errors import InputError


class Estimate(float):
    """A sampled figure, which knows its 95% interval."""

    interval: tuple[float, float]

    @classmethod
    def within(cls, value: float, interval: tuple[float, float]) -> "Estimate":
        estimate = cls(value)
        estimate.interval = interval
        return estimate


def interval_of(value: float | Fraction) -> tuple[float, float]:
    return value.interval if isinstance(value, Estimate) else (float(value), float(value))


def wilson_interval(chance: float, trials: int, confidence: float) -> tuple[float, float]:
    z = _z_score(confidence)
    centre = chance + z * z / (2 * trials)
    spread = z * math.hypot(math.sqrt(chance * (1 - chance) / trials), z / (2 * trials))
    scale = 1 + z * z / trials
    # Rounding must not push an estimate of 0 or 1 outside its own interval.
    low, high = (centre - spread) / scale, (centre + spread) / scale
    return 0.0 if chance == 0 else low, 1.0 if chance == 1 else high


def normal_interval(mean: float, variance: float, trials: int, confidence: float) -> tuple[float, float]:
    spread = _z_score(confidence) * math.sqrt(variance / (trials - 1)) if trials > 1 else math.inf
    return mean - spread, mean + spread


def _z_score(confidence: float) -> float:
    if not isinstance(confidence, float) or not 0 < confidence < 1:
        raise InputError(f"confidence must be a number between 0 and 1, not {confidence!r}.")
    return NormalDist().inv_cdf((1 + confidence) / 2)
