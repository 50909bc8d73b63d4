"""Fire and close combat on the table, and the turn. With the stand-in bands a modified 10 knocks out."""

from fractions import Fraction as F

import pytest

import workbench as wb
from workbench.engine.errors import IllegalError

bf = wb.ruleset("battlefront")
GUN = {"kind": "medium_gun", "strength": 2, "anti_armour": 6}
TANK = {"kind": "tank", "armour": 4, "flank_armour": 2}


def lost(odds):
    return odds.chance(lambda effect: effect.severity is wb.Severity.LOST)


@pytest.mark.parametrize(
    ("firer", "target", "more", "tenths"),
    [
        (GUN, {}, {}, 3),
        (GUN, {}, {"aspect_step": 105}, 4),
        (GUN, {"ground": "flat_marsh"}, {}, 4),
        (GUN, {}, {"lining": ["wall"]}, 2),
        (GUN | {"state": "suppressed"}, {}, {}, 2),
        (GUN, {"state": "disordered"}, {}, 5),
        (GUN, {"night_trained": True}, {"visibility": "night_good"}, 2),
        (GUN, {}, {"visibility": "night_good"}, 3),
        (GUN, {"markers": ["flare"]}, {"visibility": "night_good"}, 4),
        (GUN, {"in_fort": True, "fort": "log bunker", "position": "log_pillbox"}, {}, 1),
        (GUN, TANK, {}, 3),
        (GUN, TANK, {"aspect_step": 105}, 5),
        (GUN, TANK | {"lines": ["bocage"], "action": "move"}, {}, 5),
        (GUN, TANK | {"lines": ["bocage"], "action": "move", "cutter": True}, {}, 3),
        (GUN, TANK | {"equipment": "conger_in_tow"}, {}, 5),
    ],
)
def test_the_chance_of_a_knock_out(firer, target, more, tenths):
    assert lost(bf.fire_at_unit.odds(firer, target, 5, **more)) == F(tenths, 10)


@pytest.mark.parametrize(
    ("firer", "says"),
    [({"kind": "truck"}, "no weapon"), ({}, "range is 10"), (TANK | {"equipment": "swimming"}, "equipment")],
)
def test_a_shot_is_refused_with_the_reason(firer, says):
    with pytest.raises(IllegalError, match=says):
        bf.fire_at_unit.odds({name: firer[name] for name in firer.keys() & {"kind", "equipment"}}, {}, 11)


def test_a_knocked_out_vehicle_leaves_a_wreck():
    odds = bf.fire_effect.odds("knocked_out", "tank", cause="direct_fire").map(lambda effect: effect.leaves)
    assert dict(odds) == {"burning wreck": F(3, 10), "smoking wreck": F(2, 10), "wreck": F(5, 10)}


def test_a_shell_takes_armour_off_the_roll_and_a_grade_at_night():
    assert dict(bf.indirect_fire.odds(2, armour=6)) == {"no_effect": F(9, 10), "suppressed": F(1, 10)}
    assert bf.indirect_fire.odds(2, visibility="night_poor")["knocked_out"] == F(4, 10)


def test_a_disordered_unit_rallies_if_it_gets_an_action():
    assert bf.manoeuvre_roll.odds("disordered").marginal("state")["good_order"] == F(5, 10)


def test_the_manoeuvre_roll_feels_the_night_and_the_commander():
    def two_actions(**unit):
        odds = bf.recovery.odds(unit, visibility="night_good")
        return odds.chance(lambda effect: dict(effect.sets)["actions"] == 2)

    assert [two_actions(), two_actions(commander_distance=2), two_actions(commander_distance=3)] == [
        F(5, 10),
        F(6, 10),
        F(5, 10),
    ]


def test_the_end_of_a_turn_lifts_suppression_unless_a_fire_disorders():
    assert bf.recovery({"state": "suppressed"}, "end of the turn").name == "good order"
    # A fire in brush burns on with a 5 or more.
    odds = bf.recovery.odds({"ground": "brush", "markers": ["fire"]}, "end of the turn")
    assert odds.chance(lambda effect: effect.name == "disordered") == F(6, 10)


def test_digging():
    def reached(position, **unit):
        return bf.dig.odds(unit).chance(lambda effect: dict(effect.sets).get("position") == position)

    assert reached("improved") == F(5, 10)
    assert bf.dig.odds({"position": "improved", "ground": "flat_snow"}).chance(
        lambda e: e.name == "dug in"
    ) == F(4, 10)
    for unit, says in (
        ({"position": "dug_in"}, "as good as"),
        ({"kind": "tank", "ground": "flat_snow"}, "flat ground"),
    ):
        with pytest.raises(IllegalError, match=says):
            bf.dig.odds(unit)


def test_defensive_fire_stops_the_next_turns_work():
    assert dict(bf.after_firing("movement").sets)["fired_defensively"]
    assert not bf.may_work(unit_fired_defensively=True)
    assert not bf.opportunity_fire(firer_fired_defensively=True)


def test_an_attacking_vehicle_is_hampered_against_concealed_troops():
    # It knocks them out on a margin of 4: 21 ways of 100, or 10 at -2, or 6 at -3.
    def kills(concealed, visibility="day"):
        odds = bf.assault.odds({"kind": "tracked"}, {"concealed": concealed}, visibility)
        return odds.marginal("result")["defender_knocked_out"]

    assert [kills(False), kills(True), kills(True, "night_good")] == [F(21, 100), F(10, 100), F(6, 100)]


def test_any_bogged_unit_that_must_fall_back_surrenders():
    # Margins of 0 to -3 come up in 10 + 9 + 8 + 7 ways.
    assert bf.assault.odds({"kind": "gun", "bogged": True}, {}).marginal("surrenders")[True] == F(34, 100)


def test_only_engineers_storm_a_fort_on_the_table():
    with pytest.raises(IllegalError, match="engineers"):
        bf.assault_unit.odds({}, {"in_fort": True})
    odds = bf.assault_unit.odds({"kind": "engineers"}, {"in_fort": True, "position": "dug_in"})
    assert odds.chance(lambda clash: clash.defender.severity is wb.Severity.LOST) == F(21, 100)


def test_a_wreck_never_burns_out():
    assert dict(bf.fire_roll.odds("thicket", wreck=True)) == {"burns": F(9, 10), "spreads": F(1, 10)}


def test_a_fire_turns_aside_only_if_downwind_is_alight():
    blocked = [{"downwind": 1, "cut_off": True}, {"downwind": -1}]
    assert dict(odds := bf.fire_spread.odds(blocked)) == {None: 1}
    assert odds.stand_ins
    assert bf.fire_spread([{"downwind": 1, "burning": True}, {"downwind": -1}]) == 2


def test_rocks_are_never_flat():
    with pytest.raises(IllegalError, match="never flat"):
        bf.direct_fire.odds(2, terrain="hard", flat=True)
