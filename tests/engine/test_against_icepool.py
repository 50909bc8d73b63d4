"""Random pools and chains, checked against an independent library and against their own rolls."""

from fractions import Fraction
from unittest.mock import patch

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench as wb
from workbench.engine.solving import chains, visits

faces = st.lists(st.integers(-3, 8), min_size=1, max_size=6)


@st.composite
def graphs(draw):
    """The faces of each unfinished state's die. Negative states are finished, and each state can finish."""
    size = draw(st.integers(1, 6))
    anywhere = st.lists(st.integers(-3, size - 1), max_size=4)
    return [[draw(st.integers(-3, state - 1)), *draw(anywhere)] for state in range(size)]


def chances(die):
    return {outcome: die.probability(outcome) for outcome in die if die.quantity(outcome)}


def walk(graph, method, **options):
    def process(play):
        run = getattr(play, method)
        return run(lambda at: play.d(graph[at]), len(graph) - 1, until=lambda at: at < 0, **options)

    return wb.rule(process)


def peer_walk(graph, repeat):
    start = icepool.Die([len(graph) - 1])
    return start.map(lambda at: at if at < 0 else icepool.Die(graph[at]), repeat=repeat)


def assert_sound(rule):
    odds = rule.odds()
    assert sum(odds.values()) + odds.leftover == 1
    for seed in range(3):
        roll = rule.roll(seed=seed)
        assert odds[roll.outcome] > 0
        assert rule.roll(dice=roll.dice).outcome == roll.outcome
    return odds


@given(st.integers(1, 5), faces, st.integers(-3, 9))
def test_every_reading_of_a_pool(count, faces, target):
    die = icepool.Die(faces)
    for read, peer in [
        (lambda play: play.total(count, faces), count @ die),
        (lambda play: play.sum_of(count, lambda: play.d(faces)), count @ die),
        (lambda play: play.highest(count, faces), die.highest(count)),
        (lambda play: play.lowest(count, faces), die.lowest(count)),
        (lambda play: play.hits(count, faces, target), count @ (die >= target)),
        (lambda play: play.pool(count, faces)[::-1], die.pool(count).expand()),
    ]:
        assert dict(assert_sound(wb.rule(read))) == chances(peer)


@given(faces, faces, st.integers(-3, 8))
def test_dice_that_depend_on_dice(first, second, bar):
    @wb.rule
    def follow_up(play, start):
        return start + play.d(second)

    @wb.rule
    def attack(play):
        roll = play.d(first)
        return play.run(follow_up, roll) if roll >= bar else roll

    peer = icepool.Die(first).map(lambda roll: roll + icepool.Die(second) if roll >= bar else roll)
    assert dict(assert_sound(attack)) == chances(peer)


@given(graphs(), st.integers(0, 6))
def test_a_chain_with_a_limit(graph, limit):
    assert dict(assert_sound(walk(graph, "repeat", limit=limit))) == chances(peer_walk(graph, limit))


@given(graphs())
def test_a_chain_without_a_limit(graph):
    assert dict(assert_sound(walk(graph, "repeat"))) == chances(peer_walk(graph, "inf"))


@settings(max_examples=40)
@given(graphs())
def test_the_turns_that_a_chain_takes(graph):
    odds = assert_sound(walk(graph, "turns_until"))
    start = icepool.Die([len(graph) - 1])
    assert odds.mean() == start.mean_time_to_absorb(lambda at: at if at < 0 else icepool.Die(graph[at]))
    assert odds.at_most(3) == peer_walk(graph, 3).probability("<", 0)

    timed = walk(graph, "repeat_timed").odds()
    assert timed.marginal("turns").mean() == odds.mean()
    for end, chance in chances(peer_walk(graph, "inf")).items():
        assert timed.marginal("state").chance(end) == chance


@settings(max_examples=30)
@given(graphs())
def test_floating_agrees_with_exact(graph):
    rules = [walk(graph, "repeat"), walk(graph, "turns_until"), walk(graph, "repeat", limit=70)]
    exact = [rule.odds() for rule in rules]
    with (
        patch.multiple(visits, MOST_EXACT_STATES=0, MOST_EXACT_STATES_WITH_CYCLES=0),
        patch.object(chains, "MOST_EXACT_STATES", 0),
    ):
        floating = [rule.odds() for rule in rules]
    assert floating[0].exactness == "floating"
    assert all(type(chance) is float for chance in floating[0].values())
    for rounded, true in zip(floating, exact, strict=True):
        assert all(type(chance) is Fraction for chance in true.values())
        assert [rounded[each] for each in true] == pytest.approx(list(true.values()), abs=1e-9)
        assert rounded.mean() == pytest.approx(true.mean())
        assert sum(rounded.values()) + rounded.leftover == pytest.approx(1)
