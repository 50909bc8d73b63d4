from fractions import Fraction

import workbench as wb

GK = wb.ruleset("gear_krieg")


def test_crossing_wire():
    def moves(rules, **inputs):
        return rules.wire_crossing.odds(2, "clear", **inputs).marginal("moves")[True]

    assert moves(GK) == 1 - Fraction(3, 6) ** 2
    assert moves(GK, damage=15) == 1 - Fraction(2, 6) ** 2
    assert moves(GK.variant("Harder", settings={"wire_threshold": "with_wire"})) == Fraction(11, 36)
    assert GK.wire_crossing.odds(2, "clear").marginal("wounds")[6] == Fraction(1, 216)


def test_cutting_and_laying_wire():
    left = GK.wire_clearing(14, skill=1, troopers=10)
    assert (left.size, left.turns_to_cut) == (3, 4)
    assert GK.wire_cost(1, workers=2).turns == 15 * 4
    short = GK.wire_cost(1, workers=6, scale="skirmish")
    assert (short.spools, short.turns) == (3, 20)


def test_obstacles():
    assert GK.obstacles("tank_traps", "ground", improved_off_road=True).cost is None
    assert GK.obstacles("tank_traps", "ground", damage=20).cost == 2
    assert GK.obstacles("ditch", "ground", damage=99).cost is None
    assert GK.obstacles("ditch", "ground", improved_off_road=True).cost == 4
    assert GK.obstacles("ditch", "walk", scale="skirmish").threat_value == 10


def test_lanes():
    assert GK.fascines_and_mats("mat", "infantry", 20, 31).loads == 4
    assert GK.fascines_and_mats("mat", "walk").cost is None
    lane = GK.fascines_and_mats("fascines", "ground", 25)
    assert (lane.loads, lane.turns_by_hand, lane.cost) == (3, 6, 2)


def test_positions():
    revetment = GK.defensive_position("revetment", "jungle", sandbag_rows=2)
    assert (revetment.protection, revetment.capacity) == (30, 100)
    assert GK.defensive_position("foxhole", "clear").defense == 1
    assert not GK.defensive_position("foxhole", "clear", damage=50).usable


def test_an_emplacement_cannot_dodge():
    # One die at x10 levels 50 points on a 5 or 6; from an emplacement, on 3 or more.
    for still, chance in ((False, Fraction(2, 6)), (True, Fraction(4, 6))):
        assert GK.emplacement.odds(1, 0, 10, 50, False, still).marginal("destroyed")[True] == chance
    assert GK.emplacement.roll(1, 0, 10, 15, dice=[3, 4]).outcome.left == 13


def test_demolition():
    assert GK.demolition_time("standard").earliest_blast == 5
    assert GK.demolition_time("dense", scale="skirmish").turns == 40


def test_landing_zones():
    zone = GK.landing_zone("jungle", aerodyne=False, damage=15, area_effect=1, scale="skirmish")
    assert (zone.damage_needed, zone.hits, zone.turns) == (80, 3, 24)
    assert GK.landing_zone("sand").turns == 1
