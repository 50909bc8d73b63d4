"""The odds of a die that is rolled again on some of its faces."""

import math
from fractions import Fraction
from typing import Any

from workbench.engine.errors import TooLargeError
from workbench.engine.solving.tails import Unlisted
from workbench.engine.solving.weights import Tally, Weights, weights_of

MOST_PAIRS = 2_500_000
# An exploding die is listed until the rest is this unlikely, or for this many rolls.
TAIL_ONE_IN = 10**10
MOST_EXPLOSIONS = 200


def rolled_again(die: Weights, faces: frozenset[Any], times: int | None, adds: bool, name: str) -> Weights:
    """The earlier rolls are added if it `adds`, and forgotten if not."""
    again = {face: ways for face, ways in die.pairs() if face in faces}
    final = {face: ways for face, ways in die.pairs() if face not in faces}
    if times is None and not adds:
        return weights_of(final)
    tally, going, total, pairs = Tally(), {0: 1}, 1, 0
    for rolls in range(MOST_EXPLOSIONS + 1):
        total *= die.total
        pairs += len(going) * len(die.outcomes)
        if pairs > MOST_PAIRS:
            raise TooLargeError(f"{name} explodes too often to work out exactly. Limit it with times=.")
        after: dict[Any, int] = {}
        for so_far, weight in going.items():
            for face, ways in die.pairs():
                result = so_far + face if adds else face
                if face in final or rolls == times:
                    tally.add(result, weight * ways, total)
                else:
                    carried = result if adds else 0
                    after[carried] = after.get(carried, 0) + weight * ways
        going = after
        if not going or (times is None and sum(going.values()) * TAIL_ONE_IN < total):
            break
    for so_far, weight in going.items():
        mean = Fraction(sum(Fraction(face) * ways for face, ways in die.pairs()), sum(final.values()))
        low = min(final) if min(again) >= 0 else -math.inf
        high = max(final) if max(again) <= 0 else math.inf
        tally.add(Unlisted(mean, low, high) + so_far, weight, total)
    return tally.merged()
