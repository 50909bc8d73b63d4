"""Cards and chits, drawn without replacement."""

import math
import numbers
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from workbench.engine.errors import RuleError
from workbench.engine.solving.ordering import rank
from workbench.engine.solving.weights import Weights, weights_of
from workbench.engine.solving.work import Budget
from workbench.engine.wording import describe
from workbench.engine.writing.dice import Die, FaceSource
from workbench.engine.writing.faces import as_count, counts_in
from workbench.engine.writing.pools import Mechanic, Summed, faces_in_words, has_whole_faces


@dataclass(frozen=True)
class Draw(Mechanic):
    """Cards or chits drawn without replacement, in rising order. `pack` is a die with a face for each."""

    pack: Die
    count: int

    def summed(self) -> Summed | None:
        is_summable = self.count > 1 and has_whole_faces(self.pack)
        return Summed(self.count, DrawTotal(self.pack, self.count)) if is_summable else None

    def weights(self, budget: Budget) -> Weights:
        cards = sorted(self.pack.weights.pairs(), key=lambda pair: rank(pair[0]))
        half = len(cards) // 2
        lows, highs = self._hands(cards[:half], budget), self._hands(cards[half:], budget)
        hands: list[Any] = []
        weights: list[int] = []
        for size, (low_hands, low_weights) in lows.items():
            high_hands, high_weights = highs.get(self.count - size, ([], []))
            budget.spend(2 * len(low_hands) * len(high_hands))
            hands += [low + high for low in low_hands for high in high_hands]
            weights += [low * high for low in low_weights for high in high_weights]
        return Weights(
            tuple(hands), tuple(weights), math.comb(self.pack.weights.total, self.count), len(hands)
        )

    def _hands(self, cards: list[tuple[Any, int]], budget: Budget) -> dict[int, tuple[list[Any], list[int]]]:
        """By size, the hands of these cards that the rest of the pack can fill up, with their weights."""
        by_size: dict[int, tuple[list[Any], list[int]]] = {0: ([()], [1])}
        rest = self.pack.weights.total
        for card, copies in cards:
            rest -= copies
            grown: dict[int, tuple[list[Any], list[int]]] = defaultdict(lambda: ([], []))
            for size, (hands, weights) in by_size.items():
                for more in range(max(0, self.count - size - rest), min(copies, self.count - size) + 1):
                    budget.spend(10 + 2 * len(hands))
                    added, ways = (card,) * more, math.comb(copies, more)
                    grown[size + more][0].extend([hand + added for hand in hands])
                    grown[size + more][1].extend([weight * ways for weight in weights])
            by_size = grown
        return by_size

    def roll(self, face_of: FaceSource) -> tuple[Any, Callable[[], str]]:
        left, drawn = dict(self.pack.weights.pairs()), []
        for _ in range(self.count):
            drawn.append(card := face_of(Die(left, "card")))
            left[card] -= 1
        return tuple(
            sorted(drawn, key=rank)
        ), lambda: f"drew {faces_in_words(drawn)} from {self.pack.weights.total}"


class DrawTotal(Draw):
    """The sum of the cards, which has far fewer outcomes than the hand."""

    def summed(self) -> None:
        return None

    def weights(self, budget: Budget) -> Weights:
        by_size: list[dict[Any, int]] = [{0: 1}, *({} for _ in range(self.count))]
        for card, copies in self.pack.weights.pairs():
            for size in range(self.count, 0, -1):
                totals = by_size[size]
                for more in range(1, min(copies, size) + 1):
                    budget.spend(10 + 2 * len(by_size[size - more]))
                    added, ways = card * more, math.comb(copies, more)
                    for total, weight in by_size[size - more].items():
                        totals[total + added] = totals.get(total + added, 0) + weight * ways
        return weights_of(by_size[-1])

    def roll(self, face_of: FaceSource) -> tuple[Any, Callable[[], str]]:
        hand, words = super().roll(face_of)
        return sum(hand), lambda: f"{words()}; total {describe(sum(hand))}"


def draw(owner: str, cards: Any, count: Any) -> Draw:
    counts = counts_in(cards)
    if not counts and (count or cards):
        raise RuleError(
            f"{owner} must draw from a list of cards, or a dict of cards and counts, not {cards!r}."
        )
    whole, size = as_count(count), sum(counts.values())
    if whole is None or whole > size:
        raise RuleError(f"{owner} tried to draw {count!r} cards from a pack of {size}.")
    return Draw(Die(counts or 1), whole)


def draw_total(owner: str, cards: Any, count: Any) -> Draw:
    hand = draw(owner, cards, count)
    if not all(isinstance(card, numbers.Real) for card in hand.pack.weights.outcomes):
        raise RuleError(f"{owner} can add only cards that are numbers. For others, use play.draw.")
    return DrawTotal(hand.pack, hand.count)
