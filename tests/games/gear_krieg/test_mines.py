from fractions import Fraction

import icepool
import pytest

import workbench as wb

GK = wb.ruleset("gear_krieg")
AP, AT = "anti_personnel", "anti_armor"
SIXTH = Fraction(1, 6)


def reading(**settings):
    return GK.variant("Reading", settings=settings)


def area(*mines, **options):
    return {"mines": [{"mine": mine, **options} for mine in mines]}


def points(rules=GK, **inputs):
    return dict(rules.minefield_attack.odds(**inputs).marginal("points"))


def test_the_two_types():
    assert dict(GK.minefield_types.row(AP).cells) == {
        "damage_multiplier": 4,
        "vs_vehicles": 4,
        "vs_infantry": 6,
        "cost": 2,
    }
    assert list(GK.minefield_types.row(AT).cells.values()) == [12, 6, 4, 6]


def test_options_multiply_and_the_total_is_rounded_up():
    assert GK.minefield_cost(AT, 5, booby_trapped=True, remote=True, jumping=True) == 5 * 6 * 2 * 2 * 1.5
    assert GK.minefield_cost(AP, 4, known=True) == 3  # 8/3
    assert GK.minefield_cost(AT, 10, scale="skirmish") == 6
    assert GK.minefield_cost(AT, 12, scale="skirmish") == 8  # 7.2


def test_readings_of_a_known_fields_price():
    assert GK.minefield_cost(AT, 100, known=True) == 200
    assert reading(known_minefield_factor=0.33).minefield_cost(AT, 100, known=True) == 198
    assert GK.minefield_cost(AP, 3, known=True) == 2
    assert reading(minefield_rounding="each_lot").minefield_cost(AP, 3, known=True) == 3


def test_laying_time():
    time = GK.mine_laying_time(AT, 2, skill=1, engineers=False, workers=5)
    assert (time.minutes, time.turns) == (12 * 2 * 2 * 2, 192)
    time = GK.mine_laying_time(AP, 10, scale="skirmish", jumping=True)
    assert (time.minutes, time.turns) == (2, 20)


def test_laying_that_is_refused():
    with pytest.raises(wb.WorkbenchError, match="only engineers"):
        GK.mine_laying_time(AP, jumping=True, engineers=False)
    with pytest.raises(wb.WorkbenchError, match="squad of 4"):
        GK.mine_laying_time(AP, workers=5, squad_size=4)


def test_an_attack_does_the_shortfall_times_the_multiplier():
    # Threshold 4 against one die: a Fumble is 0, then 2 and 3 fall short.
    attack = {"mine": AT, "target": "infantry", "skill": 1}
    assert points(**attack) == {0: 3 * SIXTH, 12: SIXTH, 24: SIXTH, 48: SIXTH}
    assert points(**attack, partial=True) == {0: 3 * SIXTH, 6: SIXTH, 12: SIXTH, 24: SIXTH}
    assert points(**attack, defends=False) == {48: 1}
    assert points(reading(minefield_damage="flat"), **attack) == {0: 3 * SIXTH, 12: 3 * SIXTH}


def test_a_jumping_mine_takes_a_vehicle_from_behind_half_the_time():
    # Threshold 4: missed on 4-6 from the front, and only on a 6 at -2 from the rear.
    assert points(mine=AP, target="vehicle", skill=1, jumping=True)[0] == (3 * SIXTH + SIXTH) / 2
    assert points(mine=AT, target="infantry", skill=1, jumping=True)[0] == 3 * SIXTH


def test_speed_is_a_stand_in_that_can_be_ignored():
    attack = {"mine": AP, "target": "vehicle", "skill": 1}
    assert points(**attack, moved=3)[0] == 2 * SIXTH
    assert points(reading(minefield_speed="ignored"), **attack, moved=3)[0] == 3 * SIXTH
    assert GK.minefield_attack.odds(**attack, moved=3).stand_ins
    assert not GK.minefield_attack.odds(**attack).stand_ins


def test_remote_detonation_takes_the_worst_terrain():
    # Swamp costs a ground vehicle 4, so one die needs a 6; it costs infantry 1, so a 3.
    order = {"leadership": 1, "terrain": ["clear", "swamp"]}
    assert dict(GK.remote_detonation.odds(**order)) == {"none": SIXTH, "partial": 4 * SIXTH, "full": SIXTH}
    assert GK.remote_detonation.odds(**order, radio=1)["full"] == 2 * SIXTH
    assert reading(remote_mine_terrain="infantry").remote_detonation.odds(**order)["full"] == 4 * SIXTH
    with pytest.raises(wb.WorkbenchError, match="line of sight"):
        GK.remote_detonation.odds(**order, watched=False)


def test_detection():
    assert GK.mine_detection.odds()[True] == GK.mine_detection.odds(detector_operators=1)[True] == 2 * SIXTH
    assert GK.mine_detection.odds(detector_operators=2)[True] == 3 * SIXTH
    assert reading(mine_detector_bonus=-1).mine_detection.odds(detector_operators=2)[True] == SIXTH
    assert GK.mine_detection("vehicle") is False
    assert GK.mine_detection("vehicle", damaged=True) is True


def test_clearing_without_a_limit_agrees_with_icepool():
    def step(state, test, defense):
        passed, damage = state
        threshold = 6 - passed
        if passed == 4 or damage >= 12:
            return state
        if test >= threshold:
            return passed + 1, damage
        roll = 0 if 1 in (test, defense) else defense
        return passed, damage + 4 * max(0, threshold - roll)

    ends = icepool.Die([(0, 0)]).map(step, icepool.d6, icepool.d6, repeat="inf", star=False)
    odds = GK.infantry_mine_clearing.odds(AP, skill=1, damage_capacity=12, attempts=None).marginal("result")
    assert odds["cleared"] == ends.map(lambda state: state[0] == 4, star=False).probability(True)
    assert odds["cleared"] + odds["wiped_out"] == 1


def test_a_clean_run_of_four_tests():
    def cleared(rules=GK, **inputs):
        return rules.infantry_mine_clearing.odds(attempts=4, **inputs).marginal("result").chance("cleared")

    # One die against 6, 5, 4 and 3, whatever the Skill of a squad that is not engineers.
    assert cleared(mine=AP, skill=4) == Fraction(1 * 2 * 3 * 4, 6**4)
    assert cleared(mine=AP, skill=2, engineers=True, booby_trapped=True) == Fraction(24, 6**4)
    assert cleared(reading(threshold_tie="fails"), mine=AT, skill=1) == Fraction(2 * 3 * 4 * 5, 6**4)


def test_a_house_rule_for_tests_reaches_clearing():
    @wb.rule
    def threshold_test(play, skill: int, threshold: int, modifier: int = 0):
        return play.run("threshold_test", skill, threshold, modifier + 10)

    odds = GK.variant("Easy", rules=[threshold_test]).infantry_mine_clearing.odds(AP, skill=1, attempts=4)
    assert odds.marginal("result")["cleared"] == (5 * SIXTH) ** 4


def test_a_minesweeper():
    sweeper = {"mine": AT, "piloting": 1, "rating": 2, "armor": 30}
    # One die +2 against 6, 5, 4 and 3, where a 1 always fails.
    odds = GK.vehicle_mine_clearing.odds(**sweeper, attempts=4).marginal("result")
    assert odds["cleared"] == Fraction(3 * 4 * 5 * 5, 6**4)
    # A Fumble takes 6 x 12 = 72 points: Heavy damage to Armor 30, and Overkill to Armor 24.
    hull = GK.vehicle_mine_clearing.roll(**sweeper, attempts=1, dice=[1]).outcome.hull
    assert (hull.armor, hull.maneuver, hull.movement_points) == (28, -2, 3)
    assert (
        GK.vehicle_mine_clearing.roll(**sweeper, movement_points=1, dice=[1]).outcome.result == "immobilized"
    )
    assert GK.vehicle_mine_clearing.roll(**sweeper | {"armor": 24}, dice=[1]).outcome.result == "destroyed"


def test_shelling_under_both_readings():
    left = GK.artillery_mine_clearing(AT, 29, "woods")
    assert (left.vs_vehicles, left.vs_infantry, left.terrain) == (4, 2, "rough")
    left = GK.artillery_mine_clearing(AP, 50, "swamp")
    assert (left.vs_vehicles, left.vs_infantry, left.cleared, left.terrain) == (1, 1, False, "rough")
    assert GK.artillery_mine_clearing(AP, 50, "water").terrain == "water"

    rival = reading(artillery_clears_mines="removed_below_zero").artillery_mine_clearing
    assert (rival(AP, 40).vs_vehicles, rival(AP, 40).cleared) == (0, False)
    assert (rival(AP, 50, "swamp").cleared, rival(AP, 50, "swamp").terrain) == (True, "swamp")


def test_one_test_finishes_a_shelled_field():
    odds = GK.infantry_mine_clearing.odds(AP, skill=1, thinned=9, attempts=1)
    assert odds.marginal("result")["cleared"] == 5 * SIXTH


def test_a_squad_crossing():
    def unharmed(rules, *areas):
        return rules.infantry_mine_crossing.odds(areas, skill=1).marginal("result")["unharmed"]

    assert unharmed(GK, area(AT), area(AP)) == 3 * SIXTH * SIXTH
    assert unharmed(GK, area(AT, AP)) == SIXTH
    assert unharmed(reading(mixed_minefield="each_type"), area(AT, AP)) == 3 * SIXTH * SIXTH
    # The operator's two dice Fumble 1 time in 36; otherwise the squad needs 4 or more.
    assert unharmed(GK, area(AT, remote=True)) == Fraction(1, 36) + Fraction(35, 36) / 2


def test_a_vehicle_carries_its_damage_into_the_next_area():
    # 24 points are Heavy for Armor 12. At -2, the same 4 then takes 48: Overkill for Armor 10.
    drive = {"piloting": 1, "armor": 12}
    assert GK.vehicle_mine_crossing.roll([area(AT)], **drive, dice=[4]).outcome.result == "damaged"
    assert GK.vehicle_mine_crossing.roll([area(AT)] * 2, **drive, dice=[4, 4]).outcome.result == "destroyed"


def test_a_lane_is_one_area_after_another():
    # Units that any hit stops start each area fresh, so the chances multiply.
    one = GK.infantry_mine_clearing.odds(AT, skill=2, damage_capacity=1).marginal("result")["cleared"]
    lane = GK.infantry_mine_lane.odds([area(AT), area(AT)], skill=2, damage_capacity=1)
    assert lane.marginal("result")["cleared"] == one**2
    sweeper = {"piloting": 2, "rating": 1, "armor": 1}
    one = GK.vehicle_mine_clearing.odds(AT, **sweeper).marginal("result")["cleared"]
    assert GK.vehicle_mine_lane.odds([area(AT), area(AT)], **sweeper).marginal("result")["cleared"] == one**2


def test_damage_adds_up_along_a_lane():
    # In each area a Fumble at Threshold 6 takes 24 points, which a squad of 30 survives only once.
    roll = GK.infantry_mine_lane.roll([area(AP), area(AP)], skill=1, dice=[1, 6, 6, 6, 6, 1])
    assert roll.outcome.result == "wiped_out"
