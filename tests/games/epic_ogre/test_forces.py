import pytest

import workbench as wb
from workbench.engine import centimetres as cm
from workbench.games.epic_ogre.adapters import forces

epic = wb.ruleset("epic_ogre")


def test_every_kind_makes_a_unit_with_its_base():
    units = {kind: forces.make_unit(epic, kind, "One", "Red", (5, 5)) for kind in forces.unit_kinds(epic)}
    assert (units["Combat Engineer"].symbol, units["Combat Engineer"].base.width) == ("engineer", cm(2))
    assert forces.stats_of(epic, units["Mk V Ogre"]).size == 8


def test_the_opening_table():
    field = forces.bridge_town()
    assert not field.units
    assert {area.kind for area in field.areas} - {""} <= set(forces.terrain_kinds(epic))
    assert (forces.terrain_of(field, (35, 31)), forces.terrain_of(field, (2, 58))) == ("water", "open")
    assert forces.has_bridge(field, (35, 31.2))
    assert forces.has_highway(field, (50, 31.2))
    assert not forces.has_road(field, (2, 58))
    assert forces.length_of(field, 2.5) == cm(2.5)


def test_only_infantry_in_a_building_climbs():
    stand = forces.make_unit(epic, "Devastator", "Lookout", "Red", (56, 25))
    field = forces.bridge_town().add_unit(stand)
    on_top = forces.on_level(epic, field, stand, "top").unit("Lookout")
    assert (on_top.level, forces.level_of(on_top)) == (5, "top")
    field = field.move_unit("Lookout", (2, 58))
    with pytest.raises(wb.WorkbenchError, match="only infantry in a building"):
        forces.on_level(epic, field, field.unit("Lookout"), "top")


def test_wrecks():
    hulk = forces.make_unit(epic, "Rhino", "Wreck", "Red", (5, 5), state="hulk")
    assert forces.wrecks(epic, forces.bridge_town().add_unit(hulk)) == (hulk,)
    with pytest.raises(wb.WorkbenchError, match="leaves none"):
        forces.make_unit(epic, "Land Speeder", "Wreck", "Red", (5, 5), state="hulk")


def test_other_names_for_terrain():
    assert [forces.terrain_named(kind) for kind in ("Forest", "light building")] == [
        "woods",
        "light_building",
    ]
    with pytest.raises(wb.WorkbenchError, match="lava"):
        forces.terrain_named("lava")
