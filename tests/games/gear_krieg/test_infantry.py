from fractions import Fraction as F

import pytest

import workbench as wb

gk = wb.ruleset("gear_krieg")


def kit(**numbers):
    return [{"item": item, "number": number} for item, number in numbers.items()]


def having(**settings):
    return gk.variant("Other reading", settings=settings)


# Each squad's sum, worked from the book's kit lists, and the price that it prints.
SQUADS = {
    "German Command Squad": (6 * 2 + 3 + 1, 16),
    "German Rifle Squad": (8 * 2 + 3, 19),
    "German Anti-Tank Team": (3 + 2 + 1, 6),
    "German Machinegun Team": (3 + 2, 5),
    "German 8cm Mortar Team": (13 + 1, 14),
    "German Pioneer Squad": (29, 29),  # 19 x 1.5
    "Ramke Company HQ": (21 * 4, 84),
    "Ramke Platoon HQ": (16 * 4, 60),
    "Ramke Rifle Squad": (19 * 4, 76),
    "Rockettruppen Command Section": ((6 * 4 + 4) * 12, 336),
    "Rockettruppen Raider Group": ((10 * 4 + 4) * 12, 528),
    "Rockettruppen Support Group": ((4 * 4 + 3 * 3 + 4) * 12, 396),
    "Rockettruppen Support Group 1943": ((4 * 4 + 3 * 12 + 4) * 12, 720),
    "Commonwealth Command Squad": (1 + 4 * 2 + 3 + 7 + 3 + 1, None),
    "Commonwealth Rifle Squad": (9 * 2 + 3, None),
    "Commonwealth Engineer Squad": (32, None),  # 21 x 1.5
    "Commonwealth Machinegun Team": (3 + 2 * 2, None),
    "Japanese Command Squad": (1 + 2 + 1, 4),
    "Japanese Rifle Squad": (13 * 2 + 3, 29),
    "Japanese Heavy Weapons Squad": (10 * 2 + 3, 23),
    "Japanese Mortar Team": (7, 7),
    "Italian Company HQ": (10 * 2 + 3, 24),
    "Italian Command Squad": (8 * 2 + 3, 19),
    "Italian Rifle Squad": (9 * 2 + 3, 21),
    "Soviet Command Squad": (5 * 2 + 3 + 7 + 1, 21),
    "Soviet Rifle Squad": (9 * 2 + 3, 21),
    "Soviet Machinegun Team": (3 + 2 * 2, 7),
    "US Command Squad": (2 * 2 + 3 + 1, 6),
    "US Rifle Squad": (11 * 2 + 4, 26),
    "US Engineer Squad": (45, 45),  # 30 x 1.5
    "US Heavy Weapons Squad": (8 * 2 + 4 + 2 * 3 + 10, 36),
    "US Machinegun Team": (3 + 2 * 2, 7),
    "Vichy Company HQ": (12 * 2 + 3, 28),
    "Vichy Command Squad": (8 * 2 + 3, 17),
    "Vichy Rifle Squad": (12 * 2 + 3, 25),
    "Foreign Legion Company HQ": (61, 63),  # 27 x 2.25
    "Foreign Legion Command Squad": (43, 39),  # 19 x 2.25
    "Foreign Legion Rifle Squad": (61, 57),
}


@pytest.mark.parametrize("squad", SQUADS)
def test_each_standard_squad(squad):
    price = gk.squad_cost(squad)
    assert (price.threat_value, price.printed) == SQUADS[squad]


def test_the_roster_and_where_it_differs():
    assert [each.squad for each in gk.squad_prices()] == list(SQUADS)
    assert (len(SQUADS), len(gk.squad_prices(only_differing=True))) == (38, 11)
    assert str(gk.squad_cost("Ramke Platoon HQ")) == "64 TV, though the book prints 60"
    assert str(gk.squad_cost("Japanese Command Squad", company_hq=True)) == "7 TV, as printed"
    assert str(gk.squad_cost("Soviet Command Squad", company_hq=True)) == "24 TV, as printed"
    assert str(gk.squad_cost("US Rifle Squad", kit(grenade=2), "elite")) == "120 TV"


def test_a_changed_price_reaches_the_squads():
    dearer = gk.variant("Dearer", tables={"personal_weapons": {("Rifle", "threat_value"): 3}})
    assert dearer.squad_cost("German Rifle Squad").threat_value == 19 + 7


def test_factors_for_the_unit_and_for_individuals():
    assert gk.infantry_cost(kit(rifle=10, rocket_pack=10, combat_drugs=1), "elite") == 20 * 4 * 3 * 1.5
    assert gk.infantry_cost(kit(rifle=8), "elite", individual_kit=kit(smg=2, wla_hd=2)) == (16 + 4 * 2) * 4
    assert gk.infantry_cost(kit(rifle=10), "qualified", morale_change=-2) == 35
    assert gk.infantry_cost.odds(kit(rifle=10), "veteran", morale_change=-1).stand_ins == ()


def test_morale_stops_at_one_once_the_thresholds_are_known():
    known = gk.variant("Known", tables={"quality_levels": {("elite", "morale_threshold"): 2}})
    with pytest.raises(wb.WorkbenchError, match="below 1"):
        known.infantry_cost(kit(rifle=1), "elite", morale_change=-2)


def test_cohesion():
    assert gk.squad_cohesion((1, 0.5)).holds
    assert gk.squad_cohesion((1, 3), leadership=3, scale="skirmish").holds
    broken = gk.squad_cohesion((1, 1.5, 3), leadership=3)
    assert (broken.strays, broken.modifier) == (2, -1)


def test_encumbrance():
    load = ["Heavy Armor", "Type II Radio", "Rifle"]
    assert [gk.encumbrance(level, load) for level in gk.quality_levels] == [-3, -3, -2, -1, -1]
    assert gk.encumbrance("elite", ["Parachute"]) == 0


def test_chemical_protection():
    # Two dice both under 3 fail: 4 in 36.
    assert gk.chemical_protection.odds("gas mask", "qualified").marginal("protected")[True] == F(8, 9)
    mask = gk.chemical_protection("gas mask", "elite", bought=True)
    suit = gk.chemical_protection("chemical warfare suit", "veteran", carried=["Light Armor"])
    assert (mask.actions, mask.modifier, suit.actions, suit.modifier) == (2, -1, 3, -2)


def test_combat_drugs():
    # Drugged Qualified troops roll one die against Morale 4 + 1, or 4 - 1 on the other reading.
    assert gk.combat_drugs.odds("qualified", morale_tests=2).marginal("berserk")[False] == F(1, 3) ** 2
    easier = having(drug_morale_direction="easier").combat_drugs.odds("qualified", morale_tests=1)
    assert easier.marginal("berserk")[False] == F(2, 3)
    assert gk.combat_drugs.odds("qualified", in_combat=True).marginal("turns")[0] == F(3, 4)
    dose = gk.combat_drugs.roll("veteran", overdose=True, dice=[6, 6, 1]).outcome
    assert (dose.turns, dose.skill, dose.stamina, dose.movement_points, dose.berserk) == (7, 1, 2, 1, True)


def test_tank_riders():
    assert gk.tank_riders("combat")
    for fault in ({"speed": "top"}, {"squads": 2}, {"began_together": False}, {"moves_on": True}):
        assert not gk.tank_riders(**{"speed": "combat"} | fault)


def test_drops():
    # Against Morale 4 + 1, the better of two dice is 4, 3, 2 or 1 in 7, 5, 3 and 1 of 36.
    chute = gk.airborne_drop.odds("parachute", "qualified")
    assert dict(chute.marginal("drift")) == {1: F(27, 36), 2: F(5, 36), 3: F(3, 36), 4: F(1, 36)}
    assert (chute.marginal("casualties")[4], chute.marginal("pinned")[2]) == (F(1, 36), F(16, 36))
    glider = having(threshold_tie="fails").airborne_drop.odds("paraglider", "qualified", scale="skirmish")
    assert dict(glider.marginal("drift")) == {0: F(20, 36), 5: F(16, 36)}
    assert gk.airborne_drop.odds("parachute", "elite", one_base=False).marginal("pinned")[0] == 1


def test_landings():
    # Rubble is swamp: Threshold 3 + 3, so a Fumble fails by 5.
    odds = gk.dangerous_landing.odds("urban", "qualified", rocket_packs=True, rubble=True)
    assert dict(odds.marginal("damage")) == {0: F(35, 36), 10: F(1, 72), 20: F(1, 72)}
    assert odds.marginal("stopped")[True] == F(25, 36)
    assert not gk.dangerous_landing("urban", "rookie").stopped


def test_rocket_packs():
    assert [gk.rocket_pack_move(7, "hop", scale).turns for scale in ("tactical", "skirmish")] == [3, 3]
    flight = gk.rocket_pack_move(41, "flight")
    assert (flight.turns, flight.may_fire, flight.defense_modifier) == (3, False, 2)
    assert gk.rocket_pack_move(101, "flight", "skirmish").turns == 2


def test_charges():
    # A still T34 defends at -6, so totals 0 unless it rolls a 7. The satchel's +1 and -1 cancel.
    hit = gk.satchel_attack.roll("satchel charge", "qualified", "T34/76A", dice=[3, 2, 5, 4]).outcome
    assert (hit.damage, hit.priming_actions) == ("heavy", 4)
    sticky = gk.satchel_attack.odds("sticky bomb", "qualified", "T34/76A", engineers=True)
    assert (sticky.marginal("attacker_killed")[True], sticky.marginal("priming_actions")[2]) == (F(1, 36), 1)
    with pytest.raises(wb.WorkbenchError, match="standing still"):
        gk.satchel_attack.odds("dynamite", "elite", "BT-7", target_moved=True)


def test_snipers():
    assert gk.snipers("qualified").threat_value == (2 + 1) * 4
    assert gk.snipers("veteran", "Anti-Tank Rifle", men=2).threat_value == 2 * 3 * 16
    with pytest.raises(wb.WorkbenchError, match="price a sniper"):
        gk.snipers("elite")
    # 4, -2 for Long, +1 for the scope and +2 for keeping still beats 3 by 2: 4 points at x2.
    shot = gk.sniper_shot.roll("veteran", 4, "qualified", dice=[4, 1, 1, 3, 2, 3, 3]).outcome
    assert (shot.killed, shot.morale_fails) == (True, True)


def test_walking_bombs():
    wire, radio = (gk.walking_bombs(5.5, radio, steers_unseen=True) for radio in (False, True))
    assert (wire.arrives, wire.threat_value, radio.arrives, radio.threat_value) == (False, 10, True, 15)
    assert (radio.turns, radio.damage_multiplier) == (6, 13)
    assert gk.walking_bombs(5, scale="skirmish").radius == 2
    assert gk.walking_bombs(5, payload="chemical", persistent=True).threat_value == 60


def test_zombies():
    mob = gk.zombies(10, ["clear", "swamp"], "heavy")
    assert (mob.threat_value, mob.damage_capacity, mob.turns) == (120, 70, 4)
    # Two dice fail Morale 4 one time in four, and ten zombies cannot kill ten men in one attack.
    odds = gk.zombie_attack.odds(10, "qualified")
    assert (odds.marginal("retreats")[True], odds.marginal("panics")[True]) == (F(1, 4), F(1, 4))
    assert gk.zombie_attack.odds(10, "elite").marginal("panics")[False] == 1
