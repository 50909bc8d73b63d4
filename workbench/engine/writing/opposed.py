"""Two pools of dice that pair off or cancel."""

import math
import operator
from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from workbench.engine.solving.ordering import rank
from workbench.engine.solving.weights import Weights, mapped, weights_of
from workbench.engine.solving.work import Budget
from workbench.engine.wording import describe
from workbench.engine.writing.dice import Die, FaceSource
from workbench.engine.writing.pools import (
    LikeDice,
    Mechanic,
    pool_of,
    rolls_in_words,
    shares_of,
    weight_beyond,
)


class Pairs(NamedTuple):
    """How many of our dice beat, matched and lost to the dice that they were paired with."""

    wins: int
    ties: int
    losses: int


@dataclass(frozen=True)
class _Opposed(Mechanic):
    """Two pools, scored face by face from the highest."""

    ours: tuple[Die, ...]
    theirs: tuple[Die, ...]

    @property
    def all_dice(self) -> tuple[Die, ...]:
        return self.ours + self.theirs

    @abstractmethod
    def _score(self, ours_above: int, theirs_above: int, ours: int, theirs: int) -> int:
        """What one face scores, from how many dice of each side show more, and how many show it."""

    def _combine(self) -> Callable[[int, int], int]:
        return operator.add

    def _result(self, score: int) -> Any:
        return score

    def weights(self, budget: Budget) -> Weights:
        sides = [
            [LikeDice(die, n, False) for die, n in Counter(dice).items()] for dice in (self.ours, self.theirs)
        ]
        faces = sorted({face for side in sides for group in side for face in group.ways}, key=rank)
        start = tuple(tuple(group.count for group in side) for side in sides)
        states, combine = {start: {0: 1}}, self._combine()
        for face in reversed(faces):
            for group in (*sides[0], *sides[1]):
                group.beyond -= group.ways.get(face, 0)
            options = [
                {left: list(_possible(side, left, face)) for left in {state[place] for state in states}}
                for place, side in enumerate(sides)
            ]
            after: dict[Any, dict[int, int]] = defaultdict(dict)
            for (our_left, their_left), scores in states.items():
                above = len(self.ours) - sum(our_left), len(self.theirs) - sum(their_left)
                ours, theirs, pairs = options[0][our_left], options[1][their_left], list(scores.items())
                budget.spend(len(ours) * len(theirs) * (10 + 2 * len(pairs)))
                for (our_rest, shown, ways), (their_rest, opposing, more) in product(ours, theirs):
                    into, weight = after[our_rest, their_rest], ways * more
                    gain = self._score(*above, shown, opposing)
                    for score, count in pairs:
                        score = combine(score, gain)
                        into[score] = into.get(score, 0) + count * weight
            states = after
        (scores,) = states.values()
        total = math.prod(group.total**group.count for side in sides for group in side)
        return mapped(weights_of(scores, total), self._result)

    def roll(self, face_of: FaceSource) -> tuple[Any, Callable[[], str]]:
        ours, theirs = ([die._roll(face_of) for die in dice] for dice in (self.ours, self.theirs))
        score = ours_above = theirs_above = 0
        for face in sorted({*ours, *theirs}, key=rank, reverse=True):
            shown, opposing = ours.count(face), theirs.count(face)
            score = self._combine()(score, self._score(ours_above, theirs_above, shown, opposing))
            ours_above, theirs_above = ours_above + shown, theirs_above + opposing
        result = self._result(score)
        said = f"{describe(result)}{'' if isinstance(result, Pairs) else ' left'}"
        sides = (self.ours, ours), (self.theirs, theirs)
        return result, lambda: f"{' against '.join(rolls_in_words(*side) for side in sides)}; {said}"


def _possible(groups: Sequence[LikeDice], left: Sequence[int], face: Any) -> Iterator[tuple[Any, int, int]]:
    return (share for share in shares_of(groups, left, face, sum(left)) if weight_beyond(groups, share[0]))


class PairOff(_Opposed):
    """Highest against highest, and so on down. The score packs the wins and the losses into one number."""

    def _score(self, ours_above: int, theirs_above: int, ours: int, theirs: int) -> int:
        wins = min(theirs, ours_above - theirs_above) if ours_above > theirs_above else 0
        losses = min(ours, theirs_above - ours_above) if theirs_above > ours_above else 0
        return wins * (len(self.ours) + 1) + losses

    def _result(self, score: int) -> Pairs:
        wins, losses = divmod(score, len(self.ours) + 1)
        return Pairs(wins, min(len(self.ours), len(self.theirs)) - wins - losses, losses)


class CancelEqual(_Opposed):
    """How many of our dice are left when each of theirs removes one that shows the same face."""

    def _score(self, ours_above: int, theirs_above: int, ours: int, theirs: int) -> int:
        return max(0, ours - theirs)


class CancelUpTo(_Opposed):
    """The same, where each of theirs removes one that shows no more. What is left is our greatest lead."""

    def _score(self, ours_above: int, theirs_above: int, ours: int, theirs: int) -> int:
        return ours_above + ours - theirs_above - theirs

    def _combine(self) -> Callable[[int, int], int]:
        return max


def between(owner: str, kind: type[_Opposed], ours: Any, theirs: Any) -> Mechanic:
    return kind(pool_of(owner, ours), pool_of(owner, theirs))
