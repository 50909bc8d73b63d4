"""The chances of a run of separate tries."""

import math
from collections import defaultdict
from fractions import Fraction
from typing import Any

from workbench.engine import Odds
from workbench.engine.errors import TooLargeError
from workbench.engine.wording import Chance
from workbench.engine.writing.lengths import exactly

# Past this many tries, exact powers cost too much and logarithms decide.
MOST_EXACT_TRIES = 2000
MOST_SUMS = 500_000


def tries_to_be_sure(chance: Chance, certainty: Fraction) -> float:
    """The fewest tries in which a success is at least this likely."""
    if float(chance) == 0:
        return math.inf
    if chance >= certainty:
        return 1
    tries = math.ceil(math.log1p(-certainty) / math.log1p(-chance))
    if tries > MOST_EXACT_TRIES:
        return tries
    # Logarithms can be one out either way at an exact tie.
    return next(n for n in range(max(tries - 1, 1), tries + 3) if 1 - (1 - chance) ** n >= certainty)


def tails_of_successes(chance: Chance, tries: int, successes: int) -> tuple[Chance, Chance]:
    """The chances of so many successes or fewer, and of so many or more."""
    if isinstance(chance, Fraction) and chance.denominator.bit_length() * tries < 20 * MOST_EXACT_TRIES:
        hit, total = chance.as_integer_ratio()
        ways = [math.comb(tries, n) * hit**n * (total - hit) ** (tries - n) for n in range(successes + 1)]
        return Fraction(sum(ways), total**tries), 1 - Fraction(sum(ways[:-1]), total**tries)
    from scipy.stats import binom

    return float(binom.cdf(successes, tries, float(chance))), float(
        binom.sf(successes - 1, tries, float(chance))
    )


def tails_of_total(odds: Odds[Any], tries: int, total: Fraction) -> tuple[Chance, Chance]:
    """The chances that so many results add up to this total or less, and to this total or more."""
    each_try = [(exactly(value), chance) for value, chance in odds.items() if math.isfinite(value)]
    least = min((value for value, _ in each_try), default=0)
    sums: dict[Fraction, Chance] = {Fraction(0): Fraction(1)}
    worked = 0
    for to_come in reversed(range(tries)):
        if (worked := worked + len(sums) * len(each_try)) > MOST_SUMS:
            raise TooLargeError(
                f"A run of {tries} such results has too many totals; ask about a shorter one."
            )
        after: dict[Fraction, Chance] = defaultdict(Fraction)
        for so_far, weight in sums.items():
            for value, chance in each_try:
                if so_far + value + to_come * least <= total:
                    after[so_far + value] += weight * chance
        sums = after
    at_most = sum(sums.values(), Fraction(0))
    above = 1 - at_most + sums.get(total, 0)
    # Past the end of a cut tail, the chances are only near enough.
    is_rough = odds.leftover > odds.never_ends and total - (tries - 1) * least > max(odds)
    return (float(at_most), float(above)) if is_rough else (at_most, above)
