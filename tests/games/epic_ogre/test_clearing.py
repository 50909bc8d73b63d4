from fractions import Fraction as F

import pytest

import workbench as wb
from workbench.engine import centimetres as cm

epic = wb.ruleset("epic_ogre")


def test_only_a_disabled_enemy_saves():
    assert epic.clear_by_fire.odds("Battlecannon", "Leman Russ", "disabled_friend")[True] == F(1, 3)
    assert epic.clear_by_fire.odds("Battlecannon", "Leman Russ", "disabled_enemy")[True] == F(1, 3) * F(2, 3)


def test_shoving():
    assert (epic.shove(5, 3, 4), epic.shove(5, 3, 4, off_bridge=True)) == (cm(8), cm(12))
    with pytest.raises(wb.WorkbenchError, match="too small"):
        epic.shove(4, 3)


@pytest.mark.parametrize(("size", "squads"), [(2, 3), (3, 5), (4, 6), (5, 9), (6, 15)])
def test_squads_needed_beside_one_of_engineers(size, squads):
    assert epic.infantry_clear_road(size, squads - 3, 1)
    assert not epic.infantry_clear_road(size, squads - 1)
    assert bool(epic.infantry_clear_road(size, squads)) is (size < 4)


def test_who_may_help():
    assert not epic.infantry_clear_road(7, engineers=50)
    assert not epic.infantry_clear_road(2, engineers=1, distance=6)
    assert not epic.infantry_clear_road(2, others=3)
    assert epic.variant("House", settings={"who_moves_wrecks": "any_infantry"}).infantry_clear_road(
        2, others=3
    )


def test_rubble_takes_a_squad_a_turn_a_marker():
    assert [epic.remove_rubble(3, squads) for squads in (1, 2, 3)] == [3, 2, 1]


def test_the_ways_are_ranked():
    ways = epic.ways_to_clear_road("Land Raider", ["Baneblade", "Combat Engineer"])
    assert [way.chance for way in ways] == [1, F(3, 4), F(5, 9), F(1, 3), F(5, 18), 0]
    assert (ways[0].way, ways[-1].way) == ("shove", "move it by hand")
