"""Two dice read as Skill 2 total 1 to 7 in 1, 3, 5, 7, 9, 10 and 1 ways of 36."""

from fractions import Fraction as F

import pytest

import workbench as wb

gk = wb.ruleset("gear_krieg")


def reading(**settings):
    return gk.variant("Reading", settings=settings)


def ways(odds, field):
    return {value: chance * 36 for value, chance in odds.marginal(field).items()}


def test_the_cycle():
    def steps(*args, **inputs):
        return [step.number for step in gk.campaign_cycle(*args, **inputs)]

    assert steps("set_threat_value") == ["0b", "0c", "1"]
    assert steps("play_scenario") == ["2", "3", "3", "4", "5", "6", "7", "8", "1"]
    assert steps("play_scenario", 0, downtime=False) == ["2", "3", "5", "8", "9"]
    assert steps("supply", command_gone=True) == ["9"]


@pytest.mark.parametrize(
    ("change", "limit"),
    [
        ({"squads": 5}, "limit_vehicles"),
        ({"fire_support": 451}, "limit_fire_support"),
        ({"extra_supplies": 6}, "limit_supplies"),
        ({"heroes": 2}, "limit_heroes"),
    ],
)
def test_each_optional_limit(change, limit):
    full = {"vehicles": 12, "squads": 6, "heroes": 1, "fire_support": 450, "extra_supplies": 5}
    assert gk.campaign_force_limits(3000, 2400, **full)
    assert not gk.campaign_force_limits(3000, 2401, **full)
    assert not gk.campaign_force_limits(3000, 2000, **full | change)
    assert gk.campaign_force_limits(3000, 2000, **full | change | {limit: False})


def test_the_vehicle_chart():
    assert gk.campaign_values("7.5cm Pak 40", 1940) == (8, 6)
    assert reading(repair_supply_order="repair_first").campaign_values("7.5cm Pak 40", 1940) == (6, 8)
    assert not gk.campaign_values.odds("Truck", 1939).stand_ins
    assert gk.campaign_values.odds("BT-7", 1942).stand_ins
    with pytest.raises(wb.WorkbenchError, match="not in service"):
        gk.campaign_values("7.5cm Pak 40", 1939)
    with pytest.raises(wb.WorkbenchError, match="illegible"):
        gk.campaign_values("BT-7", 1943)


def test_the_theater_chart():
    assert gk.theater_modifier("Italy 1943", 2) == -2
    assert gk.theater_modifier("Italy 1943", 2, "recruitment") == -1
    assert gk.theater_modifier("USA 1942", 1, "recruitment") == 2
    for army, why in (("USA 1940", "no modifier"), ("Germany 1939", "illegible")):
        with pytest.raises(wb.WorkbenchError, match=why):
            gk.theater_modifier(army, 1)


def test_salvage():
    assert ways(gk.salvage_roll.odds(), "repair_points") == {0: 25, 1: 10, 2: 1}
    assert ways(gk.salvage_roll.odds(True, downtime=False), "repair_rolls") == {0: 16, 1: 9, 2: 10, 3: 1}


def test_repair_must_beat_the_value():
    # The T34's Repair Value in 1942 is 5.
    assert ways(gk.repair_roll.odds("T34/76A", 1942), "repaired")[True] == 11
    assert ways(gk.repair_roll.odds("T34/76A", 1942, 0, 1), "repaired")[True] == 1
    assert ways(gk.repair_roll.odds("T34/76A", 1942, 1, 1, salvage=2), "repaired")[True] == 11
    with pytest.raises(wb.WorkbenchError, match="Overkilled"):
        gk.repair_roll.odds(repair_value=3, overkilled=True)


def test_later_repairs_are_harder():
    third = {"repair_value": 3, "earlier_rolls": 2}
    assert ways(gk.repair_roll.odds(**third), "repaired")[True] == 11
    assert ways(reading(repair_penalty="flat").repair_roll.odds(**third), "repaired")[True] == 20


def test_replacements():
    assert gk.replacement_roll.odds(10).marginal("threat_value").mean() == 18
    assert reading(two_dice_meaning="sum").replacement_roll.odds(10).marginal("threat_value").mean() == 28
    assert gk.replacement_roll.roll(10, dice=[6, 2]).outcome.men == 10
    reinforced = gk.replacement_roll.odds(10, reinforcement=True)
    assert ways(reinforced, "quality") == {"rookie": 12, "qualified": 18, "veteran": 6}
    # 24 TV buys five Veterans at 4.5; or a Hero of 20, and two Qualified men.
    assert gk.replacement_roll.roll(10, reinforcement=True, dice=[6, 2, 6]).outcome.men == 5
    led = gk.replacement_roll.roll(10, reinforcement=True, hero_victory_points=1, dice=[6, 2, 3]).outcome
    assert (led.men, led.hero_threat_value) == (3, 20)
    with pytest.raises(wb.WorkbenchError, match="allows 2"):
        gk.replacement_roll.odds(10, reinforcement=True, rolls_used=2)


@pytest.mark.parametrize(
    ("quality", "scenarios", "promoted"),
    [("rookie", 1, 35), ("qualified", 1, 0), ("qualified", 2, 20), ("veteran", 5, 0), ("veteran", 7, 11)],
)
def test_experience(quality, scenarios, promoted):
    assert ways(gk.experience_roll.odds(quality, scenarios), "promoted").get(True, 0) == promoted


def test_heroic_endeavor():
    assert list(gk.heroic_endeavor.odds("qualified", 2).marginal("hero")) == [False]
    assert ways(gk.heroic_endeavor.odds("qualified", 4, victory_points=2), "threat_value") == {0: 25, 40: 11}
    assert gk.heroic_endeavor.odds("qualified", morale_failed=1, sole_survivor=True)
    with pytest.raises(wb.WorkbenchError, match="never failed"):
        gk.heroic_endeavor.odds("qualified", morale_failed=1)


def test_supply():
    assert ways(gk.supply_roll.odds(), "supplied")[True] == 20
    assert ways(reading(two_dice_meaning="sum").supply_roll.odds(), "supplied")[True] == 30
    # At +4 only a Fumble fails.
    assert ways(gk.supply_roll.odds(20, 5, failures=2), "failures") == {0: 35, 3: 1}
    lifetime = reading(supply_failures_count="whole_campaign")
    assert ways(lifetime.supply_roll.odds(20, 5, failures=2), "failures") == {2: 35, 3: 1}


def test_extra_supplies_are_spent_or_standing():
    assert (gk.supply_bonus(15, 5).total, gk.supply_bonus(15, 5).supplies_left) == (4, 3)
    assert reading(extra_supplies_spent=False).supply_bonus(15, 5).supplies_left == 5


def test_worst_shortage():
    assert gk.worst_shortage.odds(5)[5] == F(4, 9) ** 5
    # One store helps only the first roll: +2 fails on 1-2, and +1 on 1-3.
    assert gk.worst_shortage.odds(2, 5, 1)[2] == F(4, 36) * F(9, 36)


def test_vehicles_run_dry():
    shortages = [gk.supply_failure.roll(failures, 9, "elite", seed=1).outcome for failures in range(1, 6)]
    assert [each.vehicles_dry for each in shortages] == [0, 5, 7, 9, 9]
    assert [each.disbanded for each in shortages] == [False] * 4 + [True]


def test_infantry_starve():
    assert gk.supply_failure(2, 0, "veteran").squad == "exhausted"
    assert gk.supply_failure(2, 0, "elite").squad == "fit"
    assert gk.supply_failure(3, 0, "elite").squad == "exhausted"
    assert gk.supply_failure(4, 0, "veteran", hero=True, untiring=True).squad == "fit"
    assert gk.supply_failure(4, 0, "qualified", immobilized=True).squad == "dead"
    # A 1 or 2 fails by a trooper's 3 points or more.
    assert ways(gk.supply_failure.odds(3, 0, "qualified"), "squad") == {"immobilized": 4, "exhausted": 32}
    assert ways(gk.supply_failure.odds(4, 0, "qualified"), "damage") == {0: 11, 1: 9, 2: 7, 3: 5, 4: 3, 5: 1}


def test_burning_supplies_helps_one_arm():
    for relief, expected in (("vehicles", (0, "exhausted")), ("infantry", (4, "fit"))):
        shortage = gk.supply_failure(2, 8, "qualified", burn_for=relief)
        assert (shortage.vehicles_dry, shortage.squad) == expected
    with pytest.raises(wb.WorkbenchError, match="trucks"):
        gk.supply_failure(2, 8, "qualified", burn_for="vehicles", cargo_vehicles=9)


def test_requisition():
    odds = gk.requisition_roll.odds(59, 3, "T34/76A", 1942)
    assert ways(odds, "delivery") == {"forfeited": 1, "refused": 15, "delayed": 9, "arrives": 11}
    assert ways(odds, "victory_points_spent") == {0: 15, 3: 21}
    with pytest.raises(wb.WorkbenchError, match="4 VP"):
        gk.requisition_roll.odds(61, 3, supply_value=5)
    with pytest.raises(wb.WorkbenchError, match="starting Threat Value"):
        gk.requisition_roll.odds(59, 3, supply_value=5, below_strength=58)


def test_redeployment_rests_on_a_stand_in():
    odds = gk.redeployment.odds(4)
    assert ways(odds, "conceded") == {4: 20, 0: 16}
    assert odds.stand_ins
    with pytest.raises(wb.WorkbenchError, match="allows 2"):
        gk.redeployment.odds(4, rolls_used=2)


@pytest.mark.parametrize(
    ("situation", "left"),
    [
        ({}, 2),
        ({"hero": True}, 1),
        ({"rested": True}, 0),
        ({"rested": True, "failures": 1}, 3),
        ({"hero": True, "failures": 4}, 2),
        ({"hero": True, "tough_as_nails": True, "failures": 4}, 0),
    ],
)
def test_healing(situation, left):
    recovery = gk.healing(3, **situation)
    assert (recovery.dead, recovery.damage) == (False, left)


def test_the_wounded_die_without_supplies():
    assert ways(gk.healing.odds(1, failures=3), "dead")[True] == 16
    assert gk.healing(1, failures=4).dead


@pytest.mark.parametrize(
    ("first", "second", "victor", "reason"),
    [
        ((0, 20, 0, 5), (10, 0, 0, 0), "second", "survival"),
        ((700, 2, 0, 1), (699, 2, 0, 3), "first", "Victory Points"),
        ((500, 4, 2, 3), (500, 2, 0, 1), "second", "lower spending"),
        ((500, 2, 0, 2), (500, 2, 0, 1), "first", "scenarios won"),
        ((1200, 2, 0, 1), (1000, 2, 0, 1), "stalemate", "nothing"),
    ],
)
def test_the_victor(first, second, victor, reason):
    fields = ("threat_value", "earned", "spent", "won")
    outcome = gk.campaign_victor(1000, *(dict(zip(fields, each, strict=True)) for each in (first, second)))
    assert (outcome.victor, outcome.decided_by) == (victor, reason)
