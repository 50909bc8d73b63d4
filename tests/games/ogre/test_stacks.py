"""What a counter on the map owes to the others in its hex, or near it."""

from fractions import Fraction as F

import pytest

import workbench as wb
from workbench.battlefield import Battlefield, HexGrid
from workbench.board.roles.fire import AttackFacts
from workbench.board.roles.move import ContactFacts
from workbench.board.scene import Scene
from workbench.engine.errors import IllegalError
from workbench.games.ogre.chart import Units
from workbench.panels import TemplatePlacement

OGRE = wb.ruleset("ogre")


def scene_of(*units, markers=()):
    panel = TemplatePlacement(OGRE, Battlefield(HexGrid(6, 6), sides=("Blue", "Red")))
    for name, kind, cell, traits in units:
        panel.add_unit(kind, cell, name=name, **{"side": "Red"} | traits)
    for kind, cell, options in markers:
        panel.add_marker(kind, cell, **options)
    scene = Scene(OGRE, panel.battlefield)
    return scene, {unit.name: unit for unit in scene.units}


def kill_chances(kind, traits, marker, options):
    gun = "Gun", "Heavy Tank", "0302", {"side": "Blue"}
    stack = [(name, kind, "0303", traits) for name in "AB"]
    scene, units = scene_of(gun, *stack, markers=[(marker, "0303", options)])
    for name in "AB":
        ends = {"firer": units["Gun"], "target": units[name]}
        shot = scene.line(AttackFacts, *ends.values(), **ends, weapon="Heavy Tank", part="")
        shot.shots = (shot,)
        yield scene.ask(OGRE.open_fire, shot).odds().map(str)["destroyed"]


def test_a_revetment_shelters_only_as_many_as_fit():
    # Two GEVs total size 4. The one inside has defense 3, for 1-1; the other is at 2-1.
    assert list(kill_chances("GEV", {}, "revetment", {"size": "small"})) == [F(1, 3), F(1, 2)]
    assert list(kill_chances("GEV", {}, "revetment", {"size": "large"})) == [F(1, 3), F(1, 3)]


def test_an_entrenchment_shelters_one_squad_once():
    # Two squads dug in have defense 4, for 1-1. The other two are in the open, at 2-1.
    assert list(kill_chances("Infantry", {"squads": 2}, "entrenchment", {"room": 2})) == [F(1, 3), F(1, 2)]


@pytest.mark.parametrize(
    ("friend", "cell", "works"),
    [
        ("Vulcan", "0302", True),
        ("Vulcan", "0301", False),
        ("Combat Engineers", "0303", True),
        ("Combat Engineers", "0302", False),
    ],
)
def test_a_drone_digs_only_under_direction(friend, cell, works):
    scene, units = scene_of(("Drone", "Heavy Drone", "0303", {}), ("Friend", friend, cell, {}))
    digging = scene.ask(OGRE.dig_in, scene.acting(units["Drone"]))
    if works:
        assert digging.odds().map(str)["digs room for 3 squads"] == F(11, 36)
    else:
        with pytest.raises(IllegalError, match="needs engineers in its hex"):
            digging.odds()


def test_a_lone_drone_lays_no_mine():
    with pytest.raises(IllegalError, match="needs engineers in its hex"):
        OGRE.turn_laying_mine.odds({"kind": "Heavy Drone"}, {"mines": []})


def test_a_guided_drone_plants_a_charge():
    lost = {"side": "Blue", "main_batteries_lost": 1}
    crew = ("Drone", "Heavy Drone", "0303", {}), ("Vulcan", "Vulcan", "0304", {})
    for state, chance in (({}, F(11, 36)), ({"unfinished": True}, F(3, 4))):
        scene, units = scene_of(("Ogre", "Mark I", "0302", lost | state), *crew)
        ends = {"unit": units["Drone"], "target": units["Ogre"]}
        odds = scene.ask(OGRE.enter_enemy_hex, scene.line(ContactFacts, *ends.values(), **ends)).odds()
        assert odds.chance(lambda clash: str(clash.defender) == "destroyed") == chance


def test_a_vulcan_disarms_a_hidden_mine_without_a_search():
    done = OGRE.turn_disarming.odds({"kind": "Vulcan"}, {}).chance(lambda clearance: clearance.done)
    assert done == 1 - F(2, 3) ** 4


def test_a_hex_has_one_try_at_a_task_in_a_turn():
    assert not OGRE.may_work("Vulcan", unit_stack=[{"kind": "Combat Engineers", "busy": True}])


def test_the_chart_reads_d_as_x_on_an_unfinished_ogre():
    shot = Units(
        (OGRE.unit_stats["Heavy Tank"],),
        OGRE.ogre_weapons["Main Battery"],
        OGRE.terrain_effects["clear"],
        unfinished=True,
    )
    table = shot.table(OGRE)
    (live,) = table.live_columns
    assert [row[live].result for row in table.cells] == ["NE", "NE", "X", "X", "X", "X"]
    assert table.columns[live].label == "1-1"
