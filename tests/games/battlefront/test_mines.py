"""With the stand-ins, a passage roll of 6 traverses and 2 or less knocks out, as does a 10 for fire."""

from fractions import Fraction as F

import pytest

import workbench as wb

bf = wb.ruleset("battlefront")

AT, AP, DUMMY = {"mines": "anti_tank"}, {"mines": "anti_personnel"}, {"mines": "dummy"}
SCATTERED = {"density": "scattered", "surface_laid": True}


@pytest.mark.parametrize(
    ("field", "unit", "more", "tenths"),
    [
        ({}, "troops", {}, 5),
        (AT, "troops", {}, 10),
        (AT, "gun", {}, 10),
        (AT | {"density": "dense"}, "wheeled", {}, 4),
        (AP, "wheeled", {}, 5),
        (AP, "tracked", {}, 6),
        (SCATTERED, "troops", {}, 7),
        ({"anti_tank_density": "scattered"}, "tracked", {}, 6),
        ({"anti_tank_density": "scattered"}, "troops", {}, 5),
        ({"lane": "marked"}, "troops", {}, 7),
        ({"lane": "cleared"}, "tracked", {}, 10),
        ({"lane": "cleared"}, "tracked", {"rapid_advance": True}, 4),
        ({"lane": "blown"}, "tracked", {"rapid_advance": True}, 10),
        ({}, "troops", {"engineers": True, "discipline": "veteran"}, 8),
        (DUMMY, "troops", {}, 10),
    ],
)
def test_each_passage_modifier_moves_one_face(field, unit, more, tenths):
    assert bf.mine_passage.odds(field, unit, **more)["traverses"] == F(tenths, 10)


def test_a_vehicle_may_roll_for_both_types():
    house = bf.variant("Both", settings={"mixed_passage": "both_types"})
    assert house.mine_passage.odds({}, "tracked")["traverses"] == F(5, 10) * F(6, 10)


@pytest.mark.parametrize(
    ("field", "ground", "during_play", "legal"),
    [
        ({}, "open", False, True),
        (DUMMY, "marsh", False, False),
        ({}, "built_up", False, False),
        ({}, "stream", False, False),
        ({}, "paved_road", False, False),
        (SCATTERED, "paved_road", True, True),
        ({"anti_tank_density": "dense"}, "open", False, False),
        (AT | {"density": "dense"}, "open", False, True),
        ({"density": "scattered"}, "open", True, False),
        ({"surface_laid": True}, "open", True, False),
        (DUMMY, "paved_road", True, True),
    ],
)
def test_where_and_when_mines_may_be_laid(field, ground, during_play, legal):
    assert bool(bf.minefield_legality(field, ground, during_play)) is legal


def test_laying():
    assert bf.lay_minefield(2, dummy=True) == 3
    # Two stands: 5 turns for each type of a mixed field, and 3 for the dummy.
    assert bf.minefield_effort([SCATTERED, DUMMY], stands=2) == (13, 23, 2)
    with pytest.raises(wb.WorkbenchError, match="at most 3"):
        bf.lay_minefield(4)
    with pytest.raises(wb.WorkbenchError, match="buried"):
        bf.minefield_effort([AT])


def test_only_surface_fields_are_spotted():
    assert not bf.spot_minefield({})
    assert bf.spot_minefield(DUMMY) == bf.spotting_range("troops", "dense_edge", -1)
    assert bf.spot_minefield(SCATTERED, "concealing") == bf.spotting_range("troops", "dense_deep", -1)


def test_a_dummy_is_exposed_by_a_failed_surface_roll():
    assert bf.dummy_minefield.odds("troops")[True] == F(4, 10)
    assert bf.dummy_minefield.odds("troops", umpire=True) == {False: 1}


def test_a_unit_rolls_in_each_section_until_it_is_halted():
    odds = bf.cross_minefields.odds([AT, DUMMY, AP], "tracked")
    assert odds["traverses", 3] == F(5, 10) * F(6, 10)
    assert odds["knocked_out", 2] == F(5, 10) * F(1, 10)
    assert bf.cross_minefields.odds([], "tracked") == {("traverses", 0): 1}


def test_one_attempt_on_one_section():
    assert bf.mark_mine_lane.odds({}, engineers=True).marginal("marked")[True] == F(7, 10)
    assert bf.flail_tank.odds(AT | {"density": "dense"})["flail_damaged"] == F(3, 10)
    # +2, and -1 as if dug in, knocks out on 9 or 10.
    assert bf.shell_minefield.odds({}, 2).marginal("density")["scattered"] == F(2, 10)
    assert bf.shell_minefield.odds(SCATTERED, 9).marginal("density") == {"scattered": 1}


def test_each_line_charge_takes_two_turns_a_try():
    assert bf.breach_minefields.odds([AT, DUMMY], "line_charge").marginal("turns").mean() == 2 * 2 / F(9, 10)


def test_a_conger_has_one_try_at_two_sections():
    assert bf.breach_minefields.odds([AT, AP], "conger") == {(2, "done"): F(9, 10), (2, "failed"): F(1, 10)}
    assert bf.breach_minefields.odds([AT] * 3, "conger") == {(2, "failed"): 1}


def test_a_flail_sweeps_three_sections_in_a_half_move_of_four_inches():
    assert bf.breach_minefields.odds([AT] * 4, "flail")[2, "done"] == F(8, 10) ** 4


def test_an_open_lane_needs_no_more_work():
    assert bf.breach_minefields.odds([{"lane": "cleared"}], "marking") == {(0, "done"): 1}


def test_a_unit_follows_a_marked_lane():
    # Markers pass on 5 faces and die on 2, and try again on the rest. The follower has +2.
    odds = bf.breach_and_cross.odds([{}], "marking", "wheeled")
    assert odds["unit_lost", None] == F(2, 7)
    assert odds["done", "traverses"] == F(5, 7) * F(7, 10)


def test_the_ways_through_a_belt_are_ranked():
    belt = [AT | {"density": "dense"}]
    ways = bf.ways_through_mines(belt, "tracked")
    assert [(way.way, way.through_chance) for way in ways[:3]] == [
        ("line charge", 1),
        ("conger", F(9, 10)),
        ("flail", F(7, 10)),
    ]
    # Two hits at 2 in 10 leave it scattered.
    shelling = next(way for way in ways if way.way == "shelling")
    assert (shelling.turns, shelling.through_chance) == (10, F(6, 10))
    assert bf.ways_through_mines(belt, "tracked", "turns")[0].way == "cross as it is"


def test_a_ways_turns_count_only_its_successes():
    # A flail that fails stops early, but ten sections always take four moves to clear.
    flail = next(way for way in bf.ways_through_mines([AT] * 10, "tracked") if way.way == "flail")
    assert (flail.turns, flail.slow_turns) == (4, 4)
