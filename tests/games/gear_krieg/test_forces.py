from dataclasses import replace
from fractions import Fraction

import pytest

import workbench as wb
from workbench.battlefield import Scale, Unit
from workbench.engine import inches, metres
from workbench.engine.solving.provenance import stand_ins_among, watching
from workbench.games.gear_krieg.adapters import forces
from workbench.games.gear_krieg.adapters.forces import Force, crossroads, make_unit

gk = wb.ruleset("gear_krieg")


def force(kind, rules=gk, **traits):
    return Force(rules, make_unit(rules, kind, "Lead", "Red", (5, 5), **traits))


def test_a_bare_counter_is_ten_qualified_men():
    squad = Force(gk, Unit("Lead", "Red", (1, 1)))
    assert (squad.is_squad, squad.engineers, squad.skill, squad.troopers) == (True, False, 2, 10)
    assert (squad.size, squad.moved, squad.movement, squad.damage_capacity) == (4, 0, "infantry", 30)


def test_a_squads_traits():
    squad = force("Engineers", quality="Veteran", troopers=16, extra_stamina=1, moved=1.5)
    assert (squad.engineers, squad.skill, squad.size, squad.moved) == (True, 3, 5, 2)
    assert squad.damage_capacity == 16 * (4 + 1)


def test_a_vehicle_reads_its_card_unless_it_has_lost_armor():
    tank = force("kv-1c")
    assert (tank.size, tank.armor, tank.maneuver, tank.damage_capacity) == (12, 19, -3, 57)
    assert (tank.troopers, tank.sensors, tank.large_sensor_profile) == (0, None, 2)
    assert force("KV-1C", armor=17).harm(17).damage == "light"


def test_a_walker_walks_unless_told_not_to():
    assert force("Shiki 38").movement == "walk"
    assert force("Shiki 38", walking=False).movement == "ground"


def test_symbols_and_bases():
    units = [force(kind).unit for kind in ("infantry", "engineers", "BT-7", "Shiki 38", "Scout car")]
    assert [unit.symbol for unit in units] == ["infantry", "engineer", "tank", "walker", "truck"]
    assert [unit.base.depth is None for unit in units] == [True, True, False, True, False]


@pytest.mark.parametrize(
    ("attacker", "direction", "modifier"),
    [((9, 5), "front", -4), ((4, 9), "rear_flank", -5), ((1, 5), "rear", -6), ((5, 5), "front", -4)],
)
def test_a_tank_facing_east_defends_by_arc(attacker, direction, modifier):
    # Maneuver -3, and -1 for 3 MUs. The best throw is a double 6, which counts 7.
    tank = force("T34/76A", facing=90, moved=3)
    assert tank.direction_of(attacker) == direction
    assert tank.defense_modifier(direction) == modifier
    assert tank.defense(direction).marginal("total").at_least(7 + modifier) == Fraction(1, 36)


def test_a_squad_defends_with_bare_skill():
    squad = force("infantry", moved=2)
    assert squad.defense_modifier("rear") == 0
    assert squad.defense("rear").marginal("total")[7] == Fraction(1, 36)


@pytest.mark.parametrize(
    ("kind", "points", "reads", "destroyed"),
    [
        ("infantry", 0, "unharmed", False),
        ("infantry", 2, "a trooper wounded", False),
        ("infantry", 7, "2 troopers lost", False),
        ("infantry", 30, "wiped out", True),
        ("T34/76A", 13, "unharmed", False),
        ("T34/76A", 28, "Heavy Damage", False),
        ("T34/76A", 42, "Overkill", True),
    ],
)
def test_harm(kind, points, reads, destroyed):
    harm = force(kind).harm(points)
    assert (str(harm), harm.harmed, harm.destroyed) == (reads, reads != "unharmed", destroyed)


def test_only_the_figures_used_are_flagged():
    with watching() as reads:
        walker = force("Shiki 38")
        assert (walker.size, walker.walking, stand_ins_among(reads)) == (6, True, ())
        walker.harm(10)
    assert [read.column for read in stand_ins_among(reads)] == ["armor"]


@pytest.mark.parametrize(
    ("kind", "traits", "message"),
    [
        ("T34", {}, "kind for Lead.*T34/76A"),
        ("infantry", {"quality": "vetran"}, "quality for Lead.*veteran"),
        ("infantry", {"troopers": 0}, "'troopers' of Lead"),
        ("BT-7", {"moved": "far"}, "'moved' of Lead"),
        ("BT-7", {"walking": True}, "BT-7 is not a walker"),
    ],
)
def test_a_bad_unit_is_named(kind, traits, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        force(kind, **traits)


def test_a_missing_kind_or_figure_is_named():
    with pytest.raises(wb.WorkbenchError, match="Lead needs a kind"):
        Force(gk, Unit("Lead", "Red", (1, 1), symbol="tank"))
    with pytest.raises(wb.WorkbenchError, match=r"BT-7, armor\] must be a whole number"):
        gk.variant("Blank", tables={"vehicle_datacards": {("BT-7", "armor"): None}})


def test_a_maps_scale_is_told_by_its_ground_length():
    assert forces.scale_of(gk, crossroads()) == "tactical"
    assert forces.scale_of(gk, replace(crossroads(), scale=Scale("MU", inches(2), metres(10)))) == "skirmish"
    with pytest.raises(wb.WorkbenchError, match=r"50 m \(Tactical\) or 10 m \(Skirmish\)"):
        forces.scale_of(gk, replace(crossroads(), scale=Scale()))


def test_the_crossroads_has_only_known_terrain():
    field = crossroads()
    found = {forces.terrain_of(gk, field, cell).name for cell in field.grid.cells}
    assert found == {"clear", "rough", "woods", "swamp", "urban", "dense_urban"}
    assert found < set(forces.terrain_kinds(gk))
    assert not field.units


def test_terrain_goes_by_other_names_and_an_unknown_one_is_refused():
    assert forces.terrain_row(gk, "Rubble").name == "rough"
    with pytest.raises(wb.WorkbenchError, match="terrain on the map: 'lava'"):
        forces.terrain_row(gk, "lava")
