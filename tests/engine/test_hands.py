"""A hand that is only added up is solved by its totals. Every other use must give what real hands do."""

import copy
import math
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import icepool
import numpy as np
import pytest

import workbench as wb

PACK, DICE = [1, 1, 2, 3, 5, 8], [4, 4, 6, 3]
DEALS = {
    "draw": (lambda play: play.draw(PACK, 3), list(combinations(PACK, 3))),
    "keep": (
        lambda play: play.keep(DICE, lowest=3),
        [tuple(sorted(faces)[2::-1]) for faces in product(*(range(1, sides + 1) for sides in DICE))],
    ),
}


def caught(hand):
    try:
        return hand[0] * 2
    except Exception:
        return -1


USES = [
    sum,
    lambda hand: sum(hand, 10) > 17,
    lambda hand: sum(hand) * sum(reversed(hand)),
    lambda hand: hand[0] + 1 + hand[2] + hand[1],
    lambda hand: hand[0] + hand[0] + hand[1],
    lambda hand: sum(hand[:2]),
    lambda hand: hand[0] if sum(hand) == 9 else 0,
    lambda hand: (sum(hand), hand),
    lambda hand: sum(hand, 0.5),
    lambda hand: sum(hand, Fraction(1, 2)),
    lambda hand: f"{hand}",
    lambda hand: str(hand[0]),
    lambda hand: 1 in hand,
    lambda hand: "abcdefghi"[hand[1]],
    lambda hand: hand[2].bit_length(),
    lambda hand: isinstance(hand[0], int),
    lambda hand: type(hand[0]) is int,
    lambda hand: int(np.sum(hand)),
    lambda hand: sum(copy.deepcopy(hand)),
    *(len, max, all, frozenset, math.fsum, math.prod, caught),
]


def chances(outcomes):
    return {outcome: Fraction(ways, len(outcomes)) for outcome, ways in Counter(outcomes).items()}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("name", DEALS)
def test_any_use_of_a_hand_has_the_odds_of_dealing_every_hand(name, use):
    deal, hands = DEALS[name]
    assert dict(wb.rule(lambda play: use(deal(play))).odds()) == chances([*map(use, hands)])


def test_a_hand_stays_the_same_through_the_steps_of_a_loop():
    @wb.rule
    def twice(play):
        hand = play.draw(PACK, 3)
        return play.repeat(lambda so_far: so_far + sum(hand), 0, limit=2)

    assert dict(twice.odds()) == chances([2 * sum(hand) for hand in combinations(PACK, 3)])


def test_two_hands_are_dealt_apart():
    both = wb.rule(lambda play: sum(play.draw(PACK, 2) + play.draw(PACK, 2)))
    pairs = product(combinations(PACK, 2), repeat=2)
    assert dict(both.odds()) == chances([sum(first + second) for first, second in pairs])


def test_a_total_is_answered_where_the_hands_are_too_many_to_list():
    odds = wb.rule(lambda play: sum(play.draw(range(1, 53), 13))).odds()
    theirs = icepool.Deck(range(1, 53)).deal(13).sum()
    assert dict(odds) == {total: Fraction(ways, theirs.denominator()) for total, ways in theirs.items()}
