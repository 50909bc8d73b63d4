from typing import Annotated

import pytest

import workbench as wb
from workbench.games.ogre.adapters import forces

OGRE = wb.ruleset("ogre")
FIELD = forces.river_line()


def counter(kind, cell="0505", **more):
    return forces.make_unit(OGRE, kind, kind, "Blue", FIELD.point(cell), **more)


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


def test_every_kind_makes_a_counter_that_reads_back():
    for kind in forces.unit_kinds(OGRE):
        assert forces.stats_of(OGRE, counter(kind)).name == kind
    symbols = [counter(kind).symbol for kind in ("mark v", "superheavy", "gev", "combat engineers")]
    assert symbols == ["ogre", "tank", "hover", "engineer"]


def test_sappers_are_counted_in_a_stack():
    field = FIELD
    for unit in counter("Combat Engineers", squads=2), counter("Infantry", squads=3), counter("Vulcan"):
        field = field.add_unit(unit)
    field = field.add_unit(counter("Heavy Drone", "0506"))
    assert forces.sappers_among(OGRE, forces.stack_at(field, "0505")) == (2, 1, 0)
    assert forces.sappers_among(OGRE, field.units) == (2, 1, 1)


def test_the_map_is_all_in_the_games_terms():
    kinds = {forces.terrain_of(OGRE, FIELD, cell).name for cell in FIELD.grid.cells}
    assert kinds == {"clear", "forest", "town", "swamp", "rubble", "water", "crater"}
    assert kinds < set(forces.terrain_kinds(OGRE))
    assert [forces.has_road(FIELD, cell) for cell in ("0505", "0504", "1305")] == [True, False, False]
    assert forces.has_rail(FIELD, "1305")


def test_strange_units_and_terrain_are_named():
    with pytest.raises(wb.WorkbenchError, match="Did you mean 'Heavy Tank'"):
        counter("Hevy Tank")
    with pytest.raises(wb.WorkbenchError, match="from 1 to 3, not 4"):
        counter("Infantry", squads=4)
    with pytest.raises(wb.WorkbenchError, match="terrain in hex 0505: 'jungle'"):
        forces.terrain_of(OGRE, FIELD.paint_terrain(["0505"], "jungle"), "0505")
