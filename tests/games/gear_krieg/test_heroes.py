from fractions import Fraction as F

import pytest

import workbench as wb

gk = wb.ruleset("gear_krieg")
SCRATCH, TOUGH = "Just a Scratch", "Tough As Nails"


def test_a_hero_on_foot_is_a_squad_of_one():
    # (4 + 1 + 2) x 6 for the gun, x 3 for the pack.
    kit = [{"item": "Heavy MG"}, {"item": "Rocket Pack"}]
    assert gk.hero_unit_cost("elite", ["Crack Shot", "crack shot"], kit=kit).threat_value == 126
    assert len(gk.heroic_abilities) == 14


@pytest.mark.parametrize(("reading", "price"), [("by_head", 59 * 2), ("half_and_half", 59 * 3)])
def test_a_hero_in_a_crew_of_four(reading, price):
    rules = gk.variant("Reading", settings={"hero_crew_average": reading})
    assert rules.hero_unit_cost("elite", vehicle="T34/76A").threat_value == price


def test_hero_limit():
    assert gk.hero_limit([500], 1000, 0)
    assert gk.hero_limit([50, 50], 1000, 18)
    assert not gk.hero_limit([50, 51], 1000, 18)
    assert not gk.hero_limit([50, 50], 1000, 17)
    assert not gk.hero_limit([50, 50], 1000, 18, scenario_cap=1)


def test_heroes_in_action():
    abilities = ["Crack Shot", "Two Fisted"]
    together, alone = (
        gk.heroes_in_action("elite", abilities, role) for role in ("fires_with_squad", "alone")
    )
    assert (together.skill, together.attack, together.rof, together.actions) == (2, 0, 1, 0)
    assert (alone.skill, alone.attack, alone.rof, alone.actions) == (4, 1, 0, 1)
    with pytest.raises(wb.WorkbenchError, match="activation"):
        gk.heroes_in_action("elite", regrouping="joins_a_squad", activated=False)


def test_luck():
    # One die against 4 fails half the time.
    assert gk.lucky_reroll.odds(1, 4).marginal("result")["success"] == F(3, 4)
    pushed = gk.lucky_reroll.odds(1, 4, push_luck=True)
    assert (pushed.marginal("result")["success"], pushed.marginal("luck_spent")[True]) == (F(7, 8), F(1, 4))
    assert gk.lucky_reroll.odds(1, 4, luck_spent=True).marginal("result")["success"] == F(1, 2)


@pytest.mark.parametrize(
    ("abilities", "hits", "more", "outcome"),
    [
        ([], [4], {}, ("dead", 0, False)),
        ([SCRATCH], [9, 9, 9], {}, ("fights_on", 1, False)),
        ([SCRATCH], [9, 9, 9, 1], {}, ("dead", 0, False)),
        ([SCRATCH], [3, 9, 9], {}, ("one_last_turn", 0, False)),
        ([TOUGH], [5], {}, ("fights_on", 3, True)),
        ([TOUGH], [5, 3], {}, ("unconscious", 0, True)),
        ([TOUGH], [9], {}, ("dead", 0, False)),
        ([TOUGH], [1], {"in_vehicle": True}, ("fights_on", 4, False)),
        ([TOUGH], [1, 1], {"in_vehicle": True}, ("unconscious", 0, False)),
        (["Last Man Standing"], [20, 9], {"squad_points": 27}, ("fights_on", 2, False)),
    ],
)
def test_an_elite_hero_with_four_damage_points(abilities, hits, more, outcome):
    found = gk.hero_survival("elite", abilities, hits, **more)
    assert (found.fate, found.points_left, found.unnerves) == outcome


@pytest.mark.parametrize(("reading", "captured"), [("any_failure", 10), ("by_one", 4)])
def test_escape(reading, captured):
    # One die each: 2 to 6 is matched or undercut in 2 + 3 + 4 + 5 + 6 of 36.
    rules = gk.variant("Reading", settings={"hero_capture_margin": reading})
    fates = rules.hero_survival.odds("rookie", [TOUGH], [6], captors_skill=1).marginal("fate")
    assert dict(fates) == {"escapes": F(20, 36), "captured": F(captured, 36), "dead": F(16 - captured, 36)}
