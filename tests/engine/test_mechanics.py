"""Dice as values, pools and cards: against icepool, or against every way that the dice can fall."""

import pickle
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench as wb

d6 = wb.Die(6)
seeded = settings(derandomize=True, deadline=None, max_examples=40)
pools = st.lists(st.lists(st.integers(-1, 4), min_size=1, max_size=3), max_size=3)


def chances(results):
    counts = dict(results.items()) if hasattr(results, "items") else Counter(results)
    return {result: Fraction(ways, sum(counts.values())) for result, ways in counts.items()}


def checked(body):
    """A rule's odds, after seeing that its rolls are among them and replay."""
    rule = wb.rule(body)
    odds = rule.odds()
    for seed in range(4):
        roll = rule.roll(seed=seed)
        assert roll.outcome in odds
        assert rule.roll(dice=roll.dice).steps == roll.steps
        assert tuple(face for step in roll.steps for _, face in step.terms) == roll.dice
    return odds


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (d6 + d6 - 2, icepool.d6 + icepool.d6 - 2),
        (10 * d6 + d6, 10 * icepool.d6 + icepool.d6),
        ((7 - d6) // 2 * -d6, (7 - icepool.d6) // 2 * -icepool.d6),
        (sum([d6] * 3).clip(5, 12), (3 @ icepool.d6).clip(5, 12)),
        (d6.rerolling([1]), icepool.d6.reroll([1], depth=1)),
        (d6.rerolling(lambda face: face < 3, times=None), icepool.d6.reroll([1, 2], depth="inf")),
        (d6.exploding([5, 6], times=3), icepool.d6.explode([5, 6], depth=3)),
        ((d6 + d6).rerolling(2).exploding(times=1), (2 @ icepool.d6).reroll([2], depth=1).explode(depth=1)),
        (d6.map({1: 0, 6: 2}), icepool.d6.map({1: 0, 6: 2})),
    ],
)
def test_a_built_die_has_the_odds_that_icepool_gives(ours, theirs):
    assert dict(ours.odds()) == dict(checked(lambda play: play.d(ours))) == chances(theirs)
    assert dict(checked(lambda play: play.d(theirs))) == chances(theirs)


def test_an_exploding_die_has_an_exact_mean_and_exact_chances():
    odds = (d6.exploding() + d6.exploding() - 1).odds()
    assert (odds.exactness, odds.mean()) == ("exact", Fraction(37, 5))
    assert odds.at_most(2) == Fraction(3, 36)
    assert 0 < odds.leftover < 1e-9
    assert type(odds.at_least(500)) is float
    hit = checked(lambda play: play.passes(d6.exploding(), 9))
    assert (hit[True], hit.leftover) == (Fraction(4, 36), 0)
    assert wb.rule(lambda play: play.total(3, d6.exploding())).odds().mean() == Fraction(63, 5)
    assert pickle.loads(pickle.dumps(odds)).mean() == odds.mean()


def test_the_working_shows_every_face():
    rule = wb.rule(lambda play: play.keep([4, d6.exploding(), 8], highest=2, why="Attack"))
    assert rule.roll(dice=[3, 6, 2, 1]).steps[0].text == (
        "Attack: D4 rolled 3, D6 exploding on 6 rolled 8, D8 rolled 1; kept 8, 3 (faces: 3, 6, 2, 1)"
    )


@seeded
@given(pools, st.integers(0, 4))
def test_keep(dice, count):
    rolls = [sorted(faces, reverse=True) for faces in product(*dice)]
    best, worst = (
        checked(lambda play, end=end: play.keep(dice, **{"highest" if end else "lowest": count}))
        for end in (1, 0)
    )
    assert dict(best) == chances(tuple(faces[:count]) for faces in rolls)
    assert dict(worst) == chances(tuple(faces[::-1][:count][::-1]) for faces in rolls)


@pytest.mark.parametrize("end", ["highest", "lowest"])
def test_keep_with_exploding_dice(end):
    odds = checked(lambda play: min(20, sum(play.keep([4, d6.exploding(), d6.exploding()], **{end: 2}))))
    pool = icepool.Pool([icepool.d4, *[icepool.d6.explode(depth=4)] * 2])
    assert dict(odds) == chances(getattr(pool, end)(2).sum().clip(max_outcome=20))
    assert (odds.exactness, odds.leftover) == ("exact", 0)


@seeded
@given(st.lists(st.sampled_from("abcd"), max_size=8), st.integers(0, 8))
def test_draw(cards, count):
    count = min(count, len(cards))
    assert dict(checked(lambda play: play.draw(cards, count))) == chances(combinations(sorted(cards), count))


def test_the_total_of_a_draw():
    cards = [-1, 2, 2, 2, 5, 7, 7]
    assert dict(checked(lambda play: play.draw_total(cards, 3))) == chances(map(sum, combinations(cards, 3)))


def test_a_card_cannot_be_drawn_twice():
    with pytest.raises(wb.WorkbenchError, match="cannot show 'ace'"):
        wb.rule(lambda play: play.draw({"ace": 1, "king": 2}, 2)).roll(dice=["ace", "ace"])


def left_after_cancelling(ours, theirs, cancels):
    left = sorted(ours, reverse=True)
    for face in sorted(theirs, reverse=True):
        if targets := [own for own in left if cancels(face, own)]:
            left.remove(targets[0])
    return len(left)


@seeded
@given(pools, pools)
def test_opposed_pools(ours, theirs):
    rolls = list(product(product(*ours), product(*theirs)))
    pairs = [list(zip(sorted(a)[::-1], sorted(b)[::-1], strict=False)) for a, b in rolls]
    assert dict(checked(lambda play: play.pair_off(ours, theirs))) == chances(
        (sum(a > b for a, b in row), sum(a == b for a, b in row), sum(a < b for a, b in row)) for row in pairs
    )
    for or_lower, cancels in ((False, int.__eq__), (True, int.__ge__)):
        odds = checked(lambda play, or_lower=or_lower: play.cancel(ours, theirs, or_lower=or_lower))
        assert dict(odds) == chances(left_after_cancelling(*roll, cancels) for roll in rolls)


def test_eleven_against_eleven_is_even():
    odds = wb.rule(lambda play: play.pair_off([12] * 11, [12] * 11)).odds()
    assert odds.marginal("wins") == odds.marginal("losses")
    assert odds.exactness == "exact" and sum(odds.values()) == 1


def test_a_rules_odds_make_a_die_that_keeps_their_stand_ins(toy):
    die = wb.Die(toy.kill.odds("walker")) + 1
    assert die.odds().stand_ins == toy.kill.odds("walker").stand_ins != ()
    rule = wb.rule(lambda play: play.d(die))
    assert rule.odds().stand_ins == rule.roll(seed=1).stand_ins == die.odds().stand_ins


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda play: d6 > 3, "a die, not a roll"),
        (lambda play: play.d(d6 + "x"), "takes numbers and other dice"),
        (lambda play: play.d(d6.rerolling([7])), "has no face 7"),
        (lambda play: play.d(wb.Die(1).exploding()), "for ever"),
        (lambda play: play.d(wb.Die(["a", "b"]).exploding()), "Only a die of numbers"),
        (lambda play: play.d(d6 // wb.Die([0])), "cannot be worked out"),
        (lambda play: play.keep([6, 6]), "highest= or lowest="),
        (lambda play: play.keep(6, highest=1), "as a list of dice"),
        (lambda play: play.draw([1, 2], 3), "3 cards from a pack of 2"),
        (lambda play: play.draw(52, 3), "list of cards"),
    ],
)
def test_a_slip_is_explained(body, message):
    for ask in (wb.rule(body).odds, wb.rule(body).roll):
        with pytest.raises(wb.WorkbenchError, match=message):
            ask()


@pytest.mark.parametrize("low", range(-1, 9))
def test_a_die_with_a_floor_counts_as_listing_its_faces_would(low):
    faces = Counter(max(low, first + second - 3) for first in range(1, 5) for second in range(1, 5))
    floored = (wb.Die(4) + wb.Die(4) - 3).clip(low=low).odds()
    assert list(floored.items()) == [(face, Fraction(faces[face], 16)) for face in sorted(faces)]
