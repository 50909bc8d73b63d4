import pytest

import workbench as wb
from workbench.games.battlefront.buildings import Building, Sector

bf = wb.ruleset("battlefront")


# W over X, A over B, Y over Z
FIGHT = (Building("block", 1), Building("continuous", 1), Building("continuous", 1))
W, X, A, B, Y, Z = (Sector(building, level) for building in (1, 2, 3) for level in (1, 0))


@pytest.mark.parametrize(("feet", "level"), [(44, 0), (45, 1), (90, 1), (91, 2), (135, 2), (136, 3)])
def test_level_by_height(feet, level):
    assert bf.building_level(height=feet) == level


def test_level_by_floors():
    assert [bf.building_level(top_floor=n) for n in range(9)] == [0, 0, 1, 1, 1, 2, 2, 2, 3]
    assert bf.building_level(height=50, top_floor=5) == 2


def test_only_continuous_buildings_connect_upstairs():
    assert bf.building_movement(FIGHT, A, Y)
    assert not bf.building_movement(FIGHT, A, W)
    assert not bf.building_movement(FIGHT, W, A)
    assert not bf.building_movement(FIGHT, B, Y)


def test_enemies_below_and_guns_above():
    assert not bf.building_movement(FIGHT, A, enemies=[B])
    assert bf.building_movement(FIGHT, B, unit="gun", enemies=[A])
    assert not bf.building_movement(FIGHT, A, unit="gun")


def test_a_tower_has_no_middle():
    with pytest.raises(wb.WorkbenchError, match="no level 1 of building 1"):
        bf.building_movement([Building("tower", 3)], Sector(1, 1))


def test_assault_from_outside():
    assert bf.building_close_combat(FIGHT, A, distance=1)
    assert not bf.building_close_combat(FIGHT, A, distance=1.1)
    assert not bf.building_close_combat(FIGHT, A, other_defenders=[B])
    assert not bf.building_close_combat(FIGHT, A, Z, suspected=False)
    assert not bf.building_close_combat(FIGHT, Z, X)


def test_seeing_over_takes_two_levels():
    assert [bool(bf.spot_over_buildings(level, 1)) for level in range(5)] == [False] * 3 + [True] * 2
    assert bf.spot_over_buildings(0, 0, target_level=2)


@pytest.mark.parametrize(("spotter", "sees"), [("A", "YCB"), ("C", "ADE"), ("W", "YX"), ("E", "D")])
def test_all_that_each_sector_sees(spotter, sees):
    terrace = [Building("block", 1)] * 4 + [Building()]
    sectors = {
        name: Sector(n, level)
        for level, names in enumerate(["XZBDE", "WYAC"])
        for n, name in enumerate(names, 1)
    }
    seen = {name for name, at in sectors.items() if bf.spot_between_buildings(terrace, sectors[spotter], at)}
    assert seen == {spotter, *sees}
