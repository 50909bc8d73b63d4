from fractions import Fraction as F

import workbench as wb
from workbench.engine import centimetres as cm

epic = wb.ruleset("epic_ogre")


def test_what_blocks_a_road():
    assert epic.road_blocked([2])
    assert not epic.road_blocked()
    assert not epic.road_blocked([4], highway=True)
    assert epic.road_blocked([5], highway=True)
    assert epic.road_blocked([2], rubble=1, highway=True)


def test_detours():
    assert epic.road_detour("Land Raider", "woods") == ("around", cm(10), False)
    assert epic.variant("House", settings={"detour_terrain": "ignored"}).road_detour(
        "Land Raider", "woods"
    ).cost == cm(5)
    assert epic.road_detour("Land Raider", "water").way == "stopped"
    ways = [epic.road_detour(unit, on_bridge=True).way for unit in ("Terminator", "Baneblade", "Warhound")]
    assert ways == ["along_the_road", "stopped", "off_the_bridge"]


def test_a_crater_costs_only_the_bonus():
    assert epic.road_passage("Rhino", cratered=True, on_bridge=True) == ("over_the_crater", cm(5), False)
    assert epic.road_passage("Rhino", rubble=1, cratered=True, on_bridge=True).way == "stopped"
    assert epic.road_passage("Rhino", rubble=1, highway=True).road_bonus


def test_road_saves():
    assert epic.road_damage.odds(save_modifier=-3)[True] == F(5, 6)
    assert epic.road_damage.odds(save_modifier=-3, spillover=True)[True] == F(1, 2)
    assert epic.road_damage.odds(reinforced=True, save_modifier=-2)[True] == F(10, 36)  # 5 or less on 2D6.
