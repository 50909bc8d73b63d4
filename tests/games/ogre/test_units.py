from typing import Annotated

import pytest

import workbench as wb
from workbench.board.pieces import Pieces

OGRE = wb.ruleset("ogre")


def test_spot_checks_of_the_tables():
    tank, vulcan = OGRE.unit_stats["heavy tank"], OGRE.ogre_sheets["vulcan"]
    assert (tank.attack, tank.range, tank.defense, tank.move) == (4, 2, 3, 3)
    assert (vulcan.secondary_battery, vulcan.ap_gun, vulcan.treads, vulcan.move) == (2, 6, 48, 4)
    assert OGRE.ogre_weapons["manipulator arm"].defense == 2
    assert OGRE.terrain_effects["swamp"].heavy_tracked_hazard == "stuck"
    assert OGRE.terrain_effects["water"].heavy_tracked_cost is None
    assert OGRE.hexside_effects["ridge"].gev == "barred"


def test_an_input_may_name_a_row_of_several_tables():
    @wb.rule
    def size(play, unit: Annotated[wb.Row, wb.Input(table=("unit_stats", "ogre_sheets"))]):
        return unit.size

    size = OGRE.variant("Sizes", rules=[size]).size
    assert (size("light tank"), size("mark iii")) == (1, 7)
    with pytest.raises(wb.WorkbenchError, match="Did you mean 'Vulcan'"):
        size("Vulkan")


def test_every_kind_has_a_counter():
    pieces = Pieces(OGRE)
    symbols = {kind: pieces.make_unit(kind, kind, "Blue", (1, 1)).symbol for kind in pieces.unit_kinds()}
    kinds = ("Mark V", "Superheavy", "GEV", "Combat Engineers")
    assert [symbols[kind] for kind in kinds] == ["ogre", "tank", "hover", "engineer"]
    with pytest.raises(wb.WorkbenchError, match="Did you mean 'Heavy Tank'"):
        pieces.make_unit("Hevy Tank", "One", "Blue", (1, 1))
