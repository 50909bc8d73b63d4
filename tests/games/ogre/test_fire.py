from fractions import Fraction as F

import pytest

import workbench as wb

OGRE = wb.ruleset("ogre")


@pytest.mark.parametrize(
    ("target", "situation", "defense"),
    [
        ("Heavy Tank", {"terrain": "forest"}, 3),
        ("Heavy Tank", {"terrain": "town", "revetment": True}, 3 * 2 + 1),
        ("Heavy Tank", {"entrenched": 3, "squads": 3}, 3),
        ("Command Post", {}, 0),
        ("Command Post", {"terrain": "town"}, 1),
        ("Main Battery", {"terrain": "town"}, 8),
        ("Infantry", {"squads": 3, "terrain": "town"}, 9),
        ("Combat Engineers", {"squads": 3, "entrenched": 2, "terrain": "forest", "revetment": True}, 8 + 1),
    ],
)
def test_defense_where_the_target_stands(target, situation, defense):
    assert OGRE.target_defense(target, **situation) == defense


def test_units_and_weapons_add_up():
    assert OGRE.attack_strength(["Main Battery", "GEV", "GEV", "Infantry"]) == 4 + 2 + 2 + 1
    assert OGRE.attack_strength(["AP Gun"] * 2, "Truck") == 2
    assert OGRE.attack_strength(["Howitzer", "Ogre Missile"], "Main Battery", "water") == 6
    assert OGRE.attack_strength(["Heavy Tank"], "GEV", "water") == 4


@pytest.mark.parametrize(
    ("target", "situation", "said"),
    [
        ("GEV", {}, "D: disabled"),
        ("GEV", {"disabled": True}, "D: destroyed"),
        ("Main Battery", {}, "D: unharmed"),
        ("Infantry", {}, "D: destroyed"),
        ("Infantry", {"squads": 3, "entrenched": 2}, "D: loses 1 squad"),
        ("Infantry", {"squads": 3, "entrenched": 3}, "D: loses 1 entrenched squad"),
    ],
)
def test_what_a_d_means(target, situation, said):
    assert str(OGRE.attack_effect("D", target, **situation)) == said


def test_fire_on_infantry_in_forest():
    # 4 + 2 + 2 against 2 squads doubled is 2-1: NE on 1, D on 2-3, X on 4-6.
    odds = OGRE.fire.odds(["Heavy Tank", "GEV", "GEV"], "Infantry", "forest", squads=2)
    assert dict(odds.marginal("squads_lost")) == {0: F(1, 6), 1: F(1, 3), 2: F(1, 2)}
    assert not odds.stand_ins


def test_a_ninja_is_harder_to_hit():
    # At 1-1 an X needs a 5, and so a 6 against a Ninja.
    kills = [
        OGRE.fire.odds(["Heavy Tank"], "Main Battery", ogre=ogre).marginal("state")["destroyed"]
        for ogre in (None, "Mark V", "Ninja")
    ]
    assert kills == [F(1, 3), F(1, 3), F(1, 6)]


def test_a_guessed_defense_is_flagged():
    assert [read.row for read in OGRE.fire.odds(["GEV"], "Hovertruck").stand_ins] == ["Hovertruck"]


@pytest.mark.parametrize(
    ("attacker", "target", "situation", "reason"),
    [
        ("Truck", "GEV", {}, "has no attack"),
        ("AP Gun", "GEV", {}, "harms only infantry"),
        ("GEV", "Main Battery", {"terrain": "water"}, "under water"),
        ("GEV", "GEV", {"terrain": "crater"}, "No unit can enter"),
        ("GEV", "Missile Rack", {"ogre": "Mark III"}, "has no Missile Rack"),
        ("GEV", "Main Battery", {"ogre": "Mark II", "revetment": True}, "largest is size 5"),
    ],
)
def test_illegal_attacks(attacker, target, situation, reason):
    with pytest.raises(wb.WorkbenchError, match=reason):
        OGRE.fire.odds([attacker], target, **situation)


def test_entrenchments_in_a_revetment_can_be_forbidden():
    published = OGRE.variant("Published", settings={"entrench_in_revetment": False})
    with pytest.raises(wb.WorkbenchError, match="cannot hold entrenchments"):
        published.target_defense("Infantry", entrenched=1, revetment=True)


def test_who_may_fire():
    assert OGRE.may_fire("Missile Tank", 4)
    assert OGRE.may_fire("GEV", 2, "water")
    assert not OGRE.may_fire("Missile Tank", 5)
    assert not OGRE.may_fire("Infantry", 1, "water")
    assert not OGRE.may_fire("GEV", 1, disabled=True)
    assert not OGRE.may_fire("Combat Engineers", 1, busy=True)
    assert not OGRE.may_fire("Main Battery", 1, unfinished=True)


def test_every_attacker_must_reach():
    assert OGRE.fire.odds(["Howitzer"], "GEV", distance=8) == OGRE.fire.odds(["Howitzer"], "GEV")
    with pytest.raises(wb.WorkbenchError, match="GEV has range 2"):
        OGRE.fire.odds(["Howitzer", "GEV"], "GEV", distance=3)
    with pytest.raises(wb.WorkbenchError, match="GEV has range 2"):
        OGRE.tread_attack.odds("GEV", distance=3)
