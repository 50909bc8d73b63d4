from fractions import Fraction as F

import pytest

import workbench as wb
from workbench.engine import millimetres

bf = wb.ruleset("battlefront")


def test_one_salvo():
    assert bf.shell_building.odds(2, 1, 2)[True] == F(6, 10)  # 8+ at +3


def test_salvos_to_fell_a_building():
    # Each aim point takes 1/p salvos on average. A tower falls at level 3 (8 in 10), then at 0 (5 in 10).
    assert bf.building_collapse.odds(2).mean() == 4 * 2
    assert bf.building_collapse.odds(2, "stone", "tower", 3).mean() == 2 * F(10, 8) + 2 * 2
    assert bf.building_collapse.odds(0, "wood", "continuous", 2).mean() == F(10, 5) + F(10, 4) + F(10, 3)


def test_a_building_that_cannot_fall():
    assert bf.building_collapse.odds(-3).never_ends == 1
    with pytest.raises(wb.WorkbenchError, match="cover 4 aim points"):
        bf.building_collapse.odds(2, uncovered=1)


def test_a_strip_lies_outside_its_side():
    strip = bf.rubble_strip("left", width=60, height=40)
    assert (strip.length, strip.depth, strip.right, strip.down) == tuple(map(millimetres, (40, 20, -40, 0)))


@pytest.mark.parametrize(("material", "faces"), [("stone", 2), ("wood", 3)])
def test_direct_fire_wrecks_an_aim_point(material, faces):
    # Strength 4, less 1 for the building, reaches 12 on a 9 and 11 on an 8.
    assert bf.direct_fire_rubble.odds(4, material).marginal("rubble")[True] == F(faces, 10)


def test_bailing_out():
    states = ("good_order", "suppressed", "disordered")
    assert [bf.collapse_bail_out.odds(state=state)[True] for state in states] == [
        F(8, 10),
        F(7, 10),
        F(6, 10),
    ]
    assert bf.collapse_bail_out.odds("gun")[False] == 1


def test_rubble_in_streets_and_roads():
    assert str(bf.town_way("road", "tracked")) == "full speed, no cover"
    assert bf.town_way("road", "tracked", 1) == bf.town_way("street", "tracked")
    assert str(bf.town_way("narrow_street", "wheeled")) == "1/2 speed, a bog-down check, a defile, soft cover"
    assert bf.town_way("street", "troops", 1) == bf.town_way("street", "troops")
    assert bf.town_way("narrow_street", "troops", 1).blocked
    assert bf.town_way("road", "troops", 2).blocked
