from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import workbench as wb

gk = wb.ruleset("gear_krieg")


def every_margin(attack_modifier, defense_modifier):
    """Two dice a side, in all 1,296 ways. A miss is None."""
    for attack, defense in product(product(range(1, 7), repeat=2), repeat=2):
        rolled = max(0, max(attack) + (attack == (6, 6)) + attack_modifier)
        against = max(0, max(defense) + (defense == (6, 6)) + defense_modifier)
        if attack == (1, 1):
            yield None
        elif defense == (1, 1):
            yield rolled
        else:
            yield rolled - against if rolled > against else None


def ways(odds, field):
    return {outcome: chance * 1296 for outcome, chance in odds.marginal(field).items()}


@pytest.mark.parametrize(("attack", "defense", "rof"), [(0, 0, 0), (-3, -5, 0), (2, 3, 2)])
def test_an_attack_on_a_vehicle_agrees_with_counting_every_throw(attack, defense, rof):
    levels = ["none", "light", "heavy", "overkill"]
    counted = Counter(levels[min(3, (each or 0) * (9 + rof) // 14)] for each in every_margin(attack, defense))
    assert ways(gk.attack_vehicle.odds(2, attack, 2, defense, 9, 14, rof), "damage") == counted


@pytest.mark.parametrize(("anti_infantry", "cover"), [(True, 0), (False, -2)])
def test_an_attack_on_a_squad_agrees_with_counting_every_throw(anti_infantry, cover):
    # ROF 1 and +2 for five firers; four troopers of 3 points each.
    counted = Counter(0 if each is None else min(4, (each + 3) * 2 // 3) for each in every_margin(cover, 1))
    odds = gk.attack_infantry.odds(
        2, 0, "qualified", 2, troopers=4, rof=1, firers=5, anti_infantry=anti_infantry, defense_modifier=1
    )
    assert ways(odds, "troopers_lost") == counted


@pytest.mark.parametrize(("firers", "bonus"), [(1, 0), (2, 1), (3, 1), (4, 2), (7, 2), (8, 3), (14, 3)])
def test_massed_weapons_add_rof(firers, bonus):
    # At x3 against 3 points a man, each point of margin or ROF fells one.
    roll = gk.attack_infantry.roll(1, 2, "rookie", 3, firers=firers, dice=[5, 4])
    assert roll.outcome.troopers_lost == 1 + bonus


@pytest.mark.parametrize(
    ("dice", "reads"),
    [([4, 4], "miss"), ([1, 1], "miss"), ([5, 4], "hit, no effect"), ([2, 1], "Light Damage")],
)
def test_ties_and_fumbles(dice, reads):
    assert str(gk.attack_vehicle.roll(1, 0, 1, 0, 10, 14, dice=dice).outcome) == reads


def test_a_house_rule_may_drop_the_infantrys_cover():
    # One die each: 10 throws beat a defense of 2 or more, and 5 more meet its Fumble.
    house = gk.variant("In the open", settings={"infantry_to_hit": 0})
    assert house.attack_infantry.odds(1, 0, "rookie", 2).marginal("hit")[True] == Fraction(15, 36)


def test_an_attack_on_a_vehicle_needs_no_stand_in():
    assert not gk.attack_vehicle.odds(**gk.attack_vehicle.example).stand_ins
