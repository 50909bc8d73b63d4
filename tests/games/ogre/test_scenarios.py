"""The starter scenarios have the forces, and keep the limits of set-up, that the base game gives."""

import pytest

import workbench as wb

OGRE = wb.ruleset("ogre")
LAST_NORTH_ROW, FIRST_SOUTH_ROW = 7, 17


@pytest.mark.parametrize(
    ("name", "ogres", "squads", "armor", "most_in_center"),
    [
        ("Mark III attack", ["Mark III"], 20, 12, 20),
        ("Mark V attack", ["Mark V"], 30, 20, 40),
        ("Two Mark IIIs", ["Mark III"] * 2, 30, 22, 40),
    ],
)
def test_forces_and_set_up(name, ogres, squads, armor, most_in_center):
    scenario = wb.scenario("ogre", name)
    defenders = [
        (OGRE.unit_stats[unit.kind], unit.trait("squads", 1), int(scenario.battlefield.cell(unit)[2:]))
        for unit in scenario.units("Defense")
    ]
    assert [unit.kind for unit in scenario.units("Ogre")] == ogres
    assert sum(count for kind, count, _ in defenders if kind.name == "Infantry") == squads
    assert sum(kind.armor_units or 0 for kind, _, _ in defenders if kind.name != "Infantry") == armor
    assert (
        sum(kind.attack * count for kind, count, row in defenders if row > LAST_NORTH_ROW) <= most_in_center
    )
    assert max(row for _, _, row in defenders) < FIRST_SOUTH_ROW


def test_a_game_of_mark_iii_attack_has_ramming_fire_and_a_second_move():
    events = wb.playtest(wb.scenario("ogre", "Mark III attack"), games=1, seed=1).replay(0).events
    assert {(event.unit, event.action) for event in events} >= {("Mark III", "contact"), ("Mark III", "fire")}
    assert {event.unit[:3] for event in events if event.phase == "second movement" and event.unit} == {"GEV"}


def test_sappers_prepare_the_ground():
    events = wb.playtest(wb.scenario("ogre", "Prepared ground"), games=1, seed=1).replay(0).events
    ready = [event for event in events if event.turn < 1][-1].after
    assert ready.minefields
    assert [marker.kind for marker in ready.markers] == ["entrenchment"] * 3
