import pytest

import workbench as wb
from workbench.battlefield import Base, Unit
from workbench.engine import inches, millimetres
from workbench.games.battlefront.adapters import forces

bf = wb.ruleset("battlefront")


FIELD = forces.bocage_village()


def test_every_kind_makes_a_unit_that_reads_back():
    for kind in forces.unit_kinds(bf):
        assert forces.Force(bf, forces.make_unit(bf, kind, "A", "Blue", (1, 1))).kind == kind


def test_bases_come_from_the_table():
    house = bf.variant("Wide", tables={"base_sizes": {("medium_gun", "width"): 50}})
    assert forces.make_unit(house, "medium_gun", "A", "Red", (1, 1)).base == Base(
        millimetres(50), millimetres(60)
    )


def test_traits_reach_the_rules():
    force = forces.Force(
        bf, forces.make_unit(bf, "mmg", "A", "Red", (1, 1), fired=True, discipline="veteran")
    )
    assert bf.spot(8, concealment="sparse_edge", **force.as_target).within == inches(10)
    assert force.discipline_in("night_good") == "experienced"


def test_bad_units_are_named():
    with pytest.raises(wb.WorkbenchError, match="'position' of Baker"):
        forces.make_unit(bf, "infantry", "Baker", "Blue", (1, 1), position="asleep")
    with pytest.raises(wb.WorkbenchError, match="Baker needs a kind"):
        forces.Force(bf, Unit("Baker", "Blue", (1, 1), symbol="walker"))


def test_the_opening_table_is_all_in_this_games_terms():
    assert not FIELD.units
    assert forces.on_the_table(FIELD, 2.5) == inches(2.5)
    assert {forces.terrain_row(bf, area.kind).name for area in FIELD.areas if area.kind} <= set(
        forces.terrain_kinds(bf)
    )
    assert {feature.kind for feature in FIELD.features} <= set(forces.feature_kinds(bf))
    assert forces.terrain_of(bf, FIELD, (15, 3)).name == "orchard"
    assert forces.terrain_of(bf, FIELD, (11, 8)).name == "open"


def test_the_church_tower_sees_over_the_village():
    tower, inn = (
        forces.building_of(area)
        for name in ("Church tower", "Inn")
        for area in FIELD.areas
        if area.name == name
    )
    assert tower == ("tower", 3)
    assert bf.spot_over_buildings(tower.top_level, inn.top_level)
