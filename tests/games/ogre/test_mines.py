from fractions import Fraction
from itertools import product

import pytest

import workbench as wb

ogre = wb.ruleset("ogre")


@pytest.mark.parametrize("hexes", range(1, 7))
@pytest.mark.parametrize(("squads", "vulcans", "dice"), [(1, 0, 1), (3, 0, 3), (0, 1, 2), (2, 1, 4)])
def test_a_search_succeeds_if_any_die_beats_the_number_of_hexes(hexes, squads, vulcans, dice):
    successes = sum(max(faces) > hexes for faces in product(range(1, 7), repeat=dice))
    odds = ogre.detect_mines.odds(hexes=hexes, squads=squads, vulcans=vulcans)
    assert odds.get(True, 0) == Fraction(successes, 6**dice)


def test_three_hexes_need_a_four():
    assert [ogre.detect_mines.roll(hexes=3, dice=[face]).outcome for face in (3, 4)] == [False, True]


def test_a_vulcan_may_be_given_its_usual_four_dice():
    house = ogre.variant("Four dice", settings={"detection_vulcan_dice": 4})
    # Each die misses three hexes half the time.
    assert house.detect_mines.odds(hexes=3, squads=0, vulcans=1)[True] == Fraction(15, 16)


def test_a_search_needs_a_searcher_and_at_most_six_hexes():
    with pytest.raises(wb.WorkbenchError, match="needs an engineer squad or a Vulcan"):
        ogre.detect_mines.odds(hexes=2, squads=0)
    with pytest.raises(wb.WorkbenchError, match="hexes"):
        ogre.detect_mines.odds(hexes=7)


def test_laying_and_lifting_need_a_five_on_any_die():
    # A squad and a drone roll three dice, each failing 2/3 of the time.
    for task in ogre.place_mine, ogre.disarm_enemy_mine:
        assert task.odds(squads=1, drones=1)[True] == 1 - Fraction(2, 3) ** 3
    house = ogre.variant("Quick", tables={"engineering_task_table": {("place mine", "target"): 4}})
    assert house.place_mine.odds(squads=1)[True] == Fraction(1, 2)
    with pytest.raises(wb.WorkbenchError, match="no mine left"):
        ogre.place_mine.odds(squads=1, mines_left=0)
    with pytest.raises(wb.WorkbenchError, match="found first"):
        ogre.disarm_enemy_mine.odds(squads=1, detected=False)


def test_disarming_ones_own_mine_is_free_and_rearming_is_not():
    assert ogre.friendly_mine("Heavy Drone", "disarm") == (False, True)
    assert ogre.friendly_mine("Vulcan", "rearm") == (True, False)
    for unit, fired, reason in ("Infantry", False, "not a Sapper"), ("Vulcan", True, "Fire Phase"):
        with pytest.raises(wb.WorkbenchError, match=reason):
            ogre.friendly_mine(unit, "rearm", fired)


def test_who_is_warned_of_what():
    route = ["nothing", "hidden_unit", "mine"]
    steps = [ogre.vulcan_warning(route, unit).step for unit in ("Vulcan", "Mark V", "Mark III", "GEV")]
    assert steps == [2, 3, None, None]


def test_an_escort_is_an_idle_sapper_beside_a_found_mine():
    assert ogre.mine_escort("Heavy Drone")
    assert not ogre.mine_escort("Infantry")
    for fault in {"detected": False}, {"in_hex": False}, {"busy": True}:
        assert not ogre.mine_escort("Vulcan", **fault)


@pytest.mark.parametrize(
    ("unit", "situation", "sixths"),
    [
        ("GEV", {}, 1),
        ("GEV", {"detected": True}, 1),
        ("GEV", {"escorted": True}, 1),
        ("GEV", {"detected": True, "escorted": True}, 0),
        ("GEV", {"on_road": True, "by_road": True}, 6),
        ("GEV", {"on_road": True}, 0),
        ("Mark III", {}, 2),
        ("Mark III", {"detected": True}, 1),
        ("Mark V", {"on_road": True, "by_road": True}, 1),
        ("Combat Engineers", {}, 1),
        ("Combat Engineers", {"detected": True}, 0),
        ("Vulcan", {}, 0),
    ],
)
def test_when_a_mine_goes_off(unit, situation, sixths):
    assert ogre.mine_detonation.odds(unit, **situation).marginal("exploded")[True] * 6 == sixths


def test_what_a_mine_does():
    road = {"on_road": True, "by_road": True}
    assert str(ogre.mine_detonation.roll("Heavy Tank", **road).outcome) == "destroyed, road cut"
    assert str(ogre.mine_detonation.roll("Infantry", squads=3, dice=[6]).outcome) == "loses 1 squad"
    assert ogre.mine_detonation.odds("Mark III", **road).marginal("treads_lost").mean() == 3.5


def test_a_warning_need_not_count_as_detection():
    house = ogre.variant("Search first", settings={"warning_is_detection": False})
    assert house.mine_detonation.odds("Vulcan").marginal("exploded")[True] == Fraction(1, 6)
