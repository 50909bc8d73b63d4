"""Several dice or cards read as one result. Each way knows its exact odds, and how to be rolled."""

import math
import operator
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from workbench.engine.errors import RuleError, TooLargeError
from workbench.engine.solving.ordering import rank
from workbench.engine.solving.provenance import FLOATING, record
from workbench.engine.solving.tails import Unlisted
from workbench.engine.solving.weights import Tally, Weights, combined, mapped, weights_of
from workbench.engine.solving.work import Budget
from workbench.engine.wording import describe
from workbench.engine.writing.dice import Die, FaceSource, as_die
from workbench.engine.writing.faces import as_count

MOST_DICE = 200_000


class Mechanic(ABC):
    """Hashable, so that its odds can be cached."""

    @property
    def all_dice(self) -> tuple[Die, ...]:
        return ()

    @abstractmethod
    def weights(self, budget: Budget) -> Weights: ...

    @abstractmethod
    def roll(self, face_of: FaceSource) -> tuple[Any, Callable[[], str]]:
        """The result, and what words it for the working."""

    def summed(self) -> "Summed | None":
        """For a hand of several whole numbers, whose total has far fewer outcomes than it has."""
        return None


class Summed(NamedTuple):
    size: int
    total: Mechanic


def has_whole_faces(die: Die) -> bool:
    return die.weights.is_complete and set(map(type, die.weights.outcomes)) == {int}


class Reading(NamedTuple):
    """How a pool is read: what one face is worth, how worths combine, and what no dice give."""

    name: str
    worth: Callable[[Any], Any]
    combine: Callable[[Any, Any], Any]
    of_no_dice: Any = 0


def _itself(face: Any) -> Any:
    return face


HIGHEST = Reading("highest", _itself, max)
LOWEST = Reading("lowest", _itself, min)
TOTAL = Reading("total", _itself, operator.add)


@lru_cache(maxsize=256)
def hits_on(target: int) -> Reading:
    return Reading(f"dice showing {target} or more:", lambda face: int(face >= target), operator.add)


def pooled(count: int, die: Weights, reading: Reading, budget: Budget) -> Weights:
    """The distribution of like dice, merged after each so that it never grows to faces ** count."""
    budget.spend(len(die.outcomes))
    record(*die.reads)
    one = mapped(die, reading.worth)
    so_far = one if count else weights_of({reading.of_no_dice: 1})
    for _ in range(count - 1):
        pairs = len(so_far.outcomes) * len(one.outcomes)
        budget.spend(20 + pairs * (2 + so_far.total.bit_length() // 1000))
        so_far = combined(so_far, one, reading.combine)
    return so_far


def faces_in_words(faces: Iterable[Any]) -> str:
    return ", ".join(map(describe, faces)) or "nothing"


def rolls_in_words(dice: Sequence[Die], faces: Sequence[Any]) -> str:
    if len({die.name for die in dice}) == 1:
        return f"{f'{len(dice)} × ' if len(dice) > 1 else ''}{dice[0].name} rolled {faces_in_words(faces)}"
    rolls = (f"{die.name} rolled {describe(face)}" for die, face in zip(dice, faces, strict=True))
    return ", ".join(rolls) or "no dice"


class LikeDice:
    """Like dice in a pool. `beyond` weighs the faces that are still to come in a pass over them."""

    def __init__(self, die: Die, count: int, with_tail: bool) -> None:
        outcomes, weights, self.total, listed, reads = die.weights
        record(*reads)
        self.count, self.ways = count, dict(zip(outcomes[:listed], weights, strict=False))
        if listed < len(outcomes):
            if with_tail:
                self.ways[math.inf] = sum(weights[listed:])
            else:
                record(FLOATING)
        self.beyond = sum(self.ways.values())


def shares_of(
    groups: Sequence[LikeDice], left: Sequence[int], face: Any, most: int
) -> list[tuple[Any, int, int]]:
    """The ways for up to `most` of the dice that are left to show a face: dice then left, count, weight."""
    shares: list[tuple[tuple[int, ...], int, int]] = [((), 0, 1)]
    for group, count in zip(groups, left, strict=True):
        ways = group.ways.get(face, 0)
        shares = [
            ((*rest, count - more), shown + more, weight * math.comb(count, more) * ways**more)
            for rest, shown, weight in shares
            for more in range(min(count, most - shown) + 1 if ways else 1)
        ]
    return shares


def weight_beyond(groups: Sequence[LikeDice], left: Sequence[int]) -> int:
    return int(math.prod([group.beyond**count for group, count in zip(groups, left, strict=True)]))


@dataclass(frozen=True)
class Keep(Mechanic):
    """The highest or lowest `count` faces of a mixed pool, highest first."""

    dice: tuple[Die, ...]
    count: int
    highest: bool = True
    # For its odds alone: a roll shows the faces, and the rule adds them.
    adds: bool = False

    @property
    def all_dice(self) -> tuple[Die, ...]:
        return self.dice

    def summed(self) -> Summed | None:
        size = min(self.count, len(self.dice))
        is_summable = size > 1 and all(map(has_whole_faces, set(self.dice)))
        return Summed(size, replace(self, adds=True)) if is_summable else None

    def weights(self, budget: Budget) -> Weights:
        """Go through the faces from the best. Once enough dice show, the rest may show anything worse."""
        floor = self._floor_of_tails()
        groups = [LikeDice(die, count, floor is not None) for die, count in Counter(self.dice).items()]
        wanted = min(self.count, len(self.dice))
        faces = sorted({face for group in groups for face in group.ways}, key=rank, reverse=self.highest)
        states = {tuple(group.count for group in groups): dict.fromkeys([0 if self.adds else ()], 1)}
        done: dict[tuple[Any, ...], int] = {} if wanted else {(): math.prod(g.total**g.count for g in groups)}
        # The weight of the dice that are left all showing faces that are still to come.
        before = {left: weight_beyond(groups, left) for left in states}
        for face in faces if wanted else ():
            one = face if self.adds else (face,)
            for group in groups:
                group.beyond -= group.ways.get(face, 0)
            after: dict[tuple[int, ...], dict[Any, int]] = defaultdict(dict)
            beyond: dict[tuple[int, ...], int] = {}
            for left, hands in states.items():
                needed, enough = wanted - len(self.dice) + sum(left), before[left]
                shares = shares_of(groups, left, face, needed - 1)
                budget.spend((len(shares) + 1) * (10 * len(groups) + 3 * len(hands)))
                for rest, shown, weight in shares:
                    if rest not in beyond:
                        beyond[rest] = weight_beyond(groups, rest)
                    if beyond[rest]:
                        enough -= weight * beyond[rest]
                        _extend(after[rest], hands, one * shown, weight)
                if enough:
                    _extend(done, hands, one * needed, enough)
            states, before = after, beyond
        if not (self.highest or self.adds):
            done = {hand[::-1]: weight for hand, weight in done.items()}
        total = math.prod(group.total**group.count for group in groups)
        if floor is None:
            return weights_of(done, total)
        tally, tail = Tally(), Unlisted(floor, floor, is_exact=False)
        for hand in [hand for hand in done if math.inf in hand]:
            tally.add(tuple(tail + 0 if face == math.inf else face for face in hand), done.pop(hand), total)
        tally.groups[total] = done
        return tally.merged()

    def _floor_of_tails(self) -> Any:
        """A number that every exploding die's unlisted faces reach, if that is enough to rank them."""
        dice = [die.weights for die in set(self.dice)]
        tails = [tail for die in dice for tail in die.outcomes[die.listed :]]
        if not tails or any(type(tail) is not Unlisted for tail in tails):
            return None
        floor = min(tail.low for tail in tails)
        return floor if all(max(die.outcomes[: die.listed]) <= floor for die in dice) else None

    def roll(self, face_of: FaceSource) -> tuple[Any, Callable[[], str]]:
        faces = [die._roll(face_of) for die in self.dice]
        best = sorted(faces, key=rank, reverse=self.highest)[: self.count]
        kept = tuple(best if self.highest else reversed(best))
        return (
            kept,
            lambda: (
                rolls_in_words(self.dice, faces)
                + (f"; kept {faces_in_words(kept)}" if len(kept) < len(faces) else "")
            ),
        )


def _extend(into: dict[Any, int], hands: dict[Any, int], more: tuple[Any, ...] | int, weight: int) -> None:
    for hand, ways in hands.items():
        longer = hand + more
        into[longer] = into.get(longer, 0) + ways * weight


def keep(owner: str, dice: Any, highest: Any, lowest: Any) -> Keep:
    count = as_count(lowest if highest is None else highest)
    if count is None or (highest is not None and lowest is not None):
        raise RuleError(f"{owner} must say how many dice to keep, with either highest= or lowest=.")
    return Keep(pool_of(owner, dice), count, highest is not None)


def keep_all(owner: str, count: Any, die: Any) -> Keep:
    whole = checked_count(owner, count)
    return Keep((as_die(die),) * whole, whole)


def checked_count(owner: str, count: Any) -> int:
    if (whole := as_count(count)) is None:
        raise RuleError(f"{owner} tried to roll {count!r} dice; that must be a whole number, 0 or more.")
    if whole > MOST_DICE:
        raise TooLargeError(f"{owner} tried to roll {whole} dice, and the most is {MOST_DICE}.")
    return whole


def pool_of(owner: str, dice: Any) -> tuple[Die, ...]:
    if not isinstance(dice, Iterable) or isinstance(dice, str) or hasattr(dice, "items"):
        raise RuleError(f"{owner} must give a pool as a list of dice, such as [6] * 4, not {dice!r}.")
    return tuple(map(as_die, dice))


def read(faces: Sequence[Any], reading: Reading) -> Any:
    return reduce(reading.combine, map(reading.worth, faces)) if faces else reading.of_no_dice
