"""The rules that the board asks, with their facts measured from a map."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

import workbench as wb
from workbench.battlefield import Battlefield, Feature, HexGrid, Marker
from workbench.board.pieces import Pieces
from workbench.board.roles.fire import AttackFacts, ShotFacts
from workbench.board.scene import Scene
from workbench.board.steps import ruling, sorts_along
from workbench.engine.errors import IllegalError, InputError

OGRE = wb.ruleset("ogre")
PLAIN = Battlefield(HexGrid(8, 8), sides=("Blue", "Red"))


def scene_of(*units, field=PLAIN, rules=OGRE):
    """Each unit is its kind, its hex and its traits. The first is Red, and the rest Blue."""
    for number, (kind, cell, traits) in enumerate(units):
        unit = Pieces(rules).make_unit(kind, f"Unit {number}", "Blue" if number else "Red", field.point(cell))
        field = field.add_unit(replace(unit, traits=traits))
    return Scene(rules, field)


def attack_on_first(scene, part="", weapons=None):
    target, *firers = scene.units
    common = {"target": target, "part": part, "phase": "fire", "reaction": False}
    given = [
        common | {"firer": firer, "weapon": weapon}
        for firer, weapon in zip(firers, weapons or [firer.kind for firer in firers], strict=True)
    ]
    shots = tuple(scene.line(ShotFacts, shot["firer"], target, **shot) for shot in given)
    facts = scene.line(AttackFacts, firers[0], target, shots=shots, **given[0])
    return dict(scene.ask(scene.board.fire.attack, facts).odds().map(str))


def with_marker(kind, cell, **options):
    return replace(PLAIN, markers=(Marker(kind, PLAIN.point(cell), 0.4, options=options),))


def test_counters_combine_on_an_ogres_weapon_but_not_on_its_treads():
    scene = scene_of(("Mark III", "0303", {}), ("Heavy Tank", "0304", {}), ("Heavy Tank", "0305", {}))
    assert attack_on_first(scene, "Main Battery") == {"unharmed": F(1, 2), "Main Battery destroyed": F(1, 2)}
    with pytest.raises(IllegalError, match="cannot combine against treads"):
        attack_on_first(scene, "treads")


def test_a_counters_squads_fire_at_treads_as_one():
    scene = scene_of(("Mark III", "0303", {}), ("Infantry", "0304", {"squads": 3}))
    assert attack_on_first(scene, "treads") == {"unharmed": F(2, 3), "loses 3 treads": F(1, 3)}


def test_a_shot_must_reach():
    with pytest.raises(IllegalError, match="has range 2"):
        attack_on_first(scene_of(("GEV", "0303", {}), ("Heavy Tank", "0306", {})))


def test_a_ninja_joins_with_no_other_unit_not_even_a_ninja():
    scene = scene_of(("GEV", "0303", {}), ("Ninja", "0304", {}), ("Ninja", "0305", {}))
    with pytest.raises(IllegalError, match="Ninja cannot combine"):
        attack_on_first(scene, weapons=["Main Battery"] * 2)


def test_fieldworks_on_the_map_count():
    squads, tank = ("Infantry", "0303", {"squads": 2}), ("Heavy Tank", "0304", {})
    assert attack_on_first(scene_of(squads, tank))["destroyed"] == F(1, 2)  # 4 against 2.
    dug_in = with_marker("entrenchment", "0303", room=2)
    assert attack_on_first(scene_of(squads, tank, field=dug_in))["destroyed"] == F(1, 3)  # 4 against 4.
    small = with_marker("revetment", "0303", size="small")
    assert attack_on_first(scene_of(("GEV", "0303", {}), tank, field=small))["destroyed"] == F(1, 3)
    # A howitzer is size 4, and does not fit: 4 against 1.
    assert attack_on_first(scene_of(("Howitzer", "0303", {}), tank, field=small))["destroyed"] == F(5, 6)


def test_an_ogre_on_a_bridge_is_not_submerged():
    lake = PLAIN.paint_terrain("0303", "water")
    units = ("Mark III", "0303", {}), ("Heavy Tank", "0304", {})
    with pytest.raises(IllegalError, match="under water"):
        attack_on_first(scene_of(*units, field=lake), "treads")
    bridged = replace(lake, features=(Feature("road", (lake.point("0302"), lake.point("0304"))),))
    assert attack_on_first(scene_of(*units, field=bridged), "treads")["loses 4 treads"] == F(1, 3)


def test_ap_guns_attack_a_counter_once_a_turn():
    ogre = ("Mark III", "0304", {})
    scene = scene_of(("Infantry", "0303", {"strafed": True}), ogre)
    with pytest.raises(IllegalError, match="already"):
        attack_on_first(scene, weapons=["AP Gun"])
    shot = {"firer": {"kind": "Mark III"}, "weapon": "AP Gun"}
    missed = OGRE.open_fire.roll([shot], {"kind": "Infantry"}, dice=[1]).outcome
    assert missed.sets == (("strafed", True),)


def test_a_disabled_tank_that_may_fire_does_so_at_half_strength():
    house = OGRE.variant("Awake", settings={"disabled_attack": "always"})
    units = ("GEV", "0303", {}), ("Heavy Tank", "0304", {"disabled": True})
    assert attack_on_first(scene_of(*units, rules=house))["destroyed"] == F(1, 3)  # 2 against 2.
    assert OGRE.ready_weapons({"kind": "Heavy Tank"}, unit_disabled=True) == ()


def test_an_ogre_fires_and_loses_what_is_on_its_sheet():
    worn = {"kind": "Mark III", "main_batteries_lost": 1, "ap_guns_lost": 7, "missiles_lost": 1}
    assert OGRE.ready_weapons(worn) == (*["Secondary Battery"] * 4, "AP Gun", "Ogre Missile")
    assert OGRE.target_parts(worn) == ("Ogre Missile", "Secondary Battery", "treads", "AP Gun")
    assert OGRE.ready_weapons({"kind": "Mark IV", "internal_missiles_lost": 14}).count("Missile Rack") == 1
    assert OGRE.victory_points(worn, unit_treads_lost=10) == 100 - 8 - 7 - 1 - 10
    with pytest.raises(InputError, match="cannot lose 2"):
        scene = scene_of(("Mark III", "0303", {"main_batteries_lost": 2}))
        scene.check_unit(scene.field.units[0])


def test_an_ogre_dies_only_with_its_last_weapon_and_tread():
    disarmed = {"kind": "Mark I", "main_batteries_lost": 1, "ap_guns_lost": 4}
    assert str(OGRE.ogre_destruction(disarmed, 17)) == "unharmed"
    assert str(OGRE.ogre_destruction(disarmed | {"ap_guns_lost": 3}, 20)) == "unharmed"
    assert str(OGRE.ogre_destruction(disarmed, 20)) == "destroyed"


def test_movement_points():
    assert [OGRE.movement_points("Mark III", None, lost) for lost in (14, 15, 30, 45, 48)] == [3, 2, 1, 0, 0]
    assert [OGRE.movement_points(unit, "second movement") for unit in ("GEV", "Heavy Tank")] == [3, 0]
    assert OGRE.movement_points("GEV", "second movement", unit_halted=True) == 0
    assert OGRE.bad_going("GEV", "town").sets == (("halted", True),)
    assert OGRE.bad_going.odds("Mark III", "swamp").map(str)["stuck"] == F(1, 3)
    assert str(OGRE.bad_going("Mark III", "swamp", ["road"])) == "unharmed"


@pytest.mark.parametrize(
    ("unit", "cells", "expected"),
    [
        ("Heavy Tank", ("0804", "0904"), "costs 1, with a bonus of 1"),
        ("Heavy Tank", ("0803", "0903"), "barred: Water is closed to the Heavy Tank."),
        ("Heavy Tank", ("1202", "1303"), "costs 1"),
        ("Heavy Tank", ("0204", "0205"), "barred: The Heavy Tank cannot cross a ridge."),
        ("Mark III", ("0204", "0205"), "costs 1"),
        ("GEV", ("0406", "0407"), "costs 1, and must begin the move"),
        ("GEV", ("0803", "0903"), "costs 1, and ends the move"),
    ],
)
def test_steps_on_the_river_line(unit, cells, expected):
    scene = scene_of((unit, cells[0], {}), field=Pieces(OGRE).battlefield())
    (sort,) = sorts_along(scene, list(map(scene.field.point, cells)))
    assert str(ruling(scene, scene.units[0], sort)) == expected


def test_a_mined_road_gives_no_bonus():
    assert [OGRE.road_move("Heavy Tank", escort) for escort in (None, "Vulcan")] == [4, 3]
    assert OGRE.road_move("Howitzer") == 0


def clash(unit, target, **facts):
    return dict(OGRE.enter_enemy_hex.odds({"kind": unit}, {"kind": target}, **facts).map(str))


def test_ramming():
    assert clash("Mark III", "Heavy Tank") == {
        "attacker loses 2 treads, defender disabled": F(1, 2),
        "attacker loses 2 treads, defender destroyed": F(1, 2),
    }
    assert clash("Heavy Tank", "Mark III") == {"attacker destroyed, defender loses 2 treads": 1}
    assert clash("GEV", "Missile Tank")["attacker destroyed, defender destroyed"] == F(1, 2)  # 4 against 2.
    assert clash("Mark III", "Infantry", target_squads=3) == {"attacker unharmed, defender loses 1 squad": 1}
    assert clash("Mark III", "Infantry", target_entrenched=1) == {"attacker unharmed, defender unharmed": 1}
    for target, made in (("GEV", 2), ("Mark I", 1)):
        with pytest.raises(IllegalError, match="no ram left"):
            clash("Mark III", target, unit_rams=made)


def test_engineers_climb_a_disarmed_ogre():
    disarmed = {"kind": "Mark I", "main_batteries_lost": 1, "ap_guns_lost": 4}
    odds = OGRE.enter_enemy_hex.odds({"kind": "Combat Engineers"}, disarmed, unit_squads=2)
    assert odds.chance(lambda clash: str(clash.defender) == "destroyed") == F(3, 4)


def test_recovery_from_fire_takes_a_turn_and_from_terrain_a_die():
    first = OGRE.start_turn({"disabled": True})
    assert (str(first), dict(first.sets)) == ("still disabled", {"recovery": "next_turn"})
    assert str(OGRE.start_turn({"disabled": True, "recovery": "next_turn"})) == "recovers"
    bogged = ("GEV", "0303", {"disabled": True, "recovery": "by_die"})
    for engineers_at, chance in (("0304", F(4, 6)), ("0303", F(5, 6))):
        scene = scene_of(("GEV", "0808", {}), bogged, ("Combat Engineers", engineers_at, {}))
        odds = scene.ask(scene.board.turn.recover, scene.acting(scene.units[1])).odds()
        assert odds.map(str)["recovers"] == chance


def test_digging_leaves_entrenchments_and_takes_the_attack():
    scene = scene_of(("Combat Engineers", "0303", {}))
    odds = scene.ask(scene.board.turn.dig, scene.acting(scene.units[0])).odds()
    assert dict(odds.map(lambda dug: dict(dug.options)["room"])) == {1: F(4, 6), 2: F(1, 6), 3: F(1, 6)}
    assert all(dict(dug.sets)["busy"] for dug in odds)
    assert OGRE.ready_weapons({"kind": "Combat Engineers"}, unit_busy=True) == ()
    assert not OGRE.may_work("Combat Engineers", unit_moved=True)


@pytest.mark.parametrize(
    ("reading", "rooms", "dug"),
    [
        ("squad_of_room", [3, 3, 3, 3, 2], {1: 1}),
        ("squad_of_room", [3] * 5, None),
        ("turn_of_digging", [3] * 14, {1: F(4, 6), 2: F(1, 6), 3: F(1, 6)}),
        ("turn_of_digging", [1] * 15, None),
    ],
)
def test_a_hex_holds_fifteen_entrenchments_however_they_are_counted(reading, rooms, dug):
    rules = OGRE.variant("Reading", settings={"entrenchment_unit": reading})
    marker = Pieces(rules).make_marker("entrenchment", PLAIN.point("0303"), "Red")
    field = replace(PLAIN, markers=tuple(replace(marker, options=(("room", room),)) for room in rooms))
    scene = scene_of(("Combat Engineers", "0303", {}), field=field, rules=rules)
    digging = scene.ask(scene.board.turn.dig, scene.acting(scene.units[0]))
    if dug is None:
        with pytest.raises(IllegalError, match="holds no more"):
            digging.odds()
    else:
        assert dict(digging.odds().map(lambda effect: dict(effect.options)["room"])) == dug
