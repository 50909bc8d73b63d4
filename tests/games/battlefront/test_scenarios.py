"""The rules that each scenario is about really act in it."""

from dataclasses import replace

import workbench as wb

NIGHT = wb.scenario("battlefront", "Night attack on wire and mines")


def events(scenario, games=4):
    played = wb.playtest(scenario, games, seed=1)
    return [event for game in range(games) for event in played.replay(game).events]


def first_shot(scenario):
    return min(event.turn for event in events(scenario, 2) if event.action == "fire")


def test_sappers_open_the_mines_and_the_wire_and_do_not_move_while_they_work():
    game = events(NIGHT, 1)
    last = game[-1].after.minefields
    assert sum(("lane", "cleared") in field.options for field in last) == 2
    assert sum(field.kind == "gapped_wire" for field in last) == 2
    worked = {(event.turn, event.unit) for event in game if event.action == "work"}
    assert not worked & {(event.turn, event.unit) for event in game if event.action == "move"}


def test_only_the_dark_hides_the_sappers():
    assert first_shot(replace(NIGHT, conditions={"visibility": "day"})) == 1
    assert first_shot(NIGHT) > 5


def test_a_company_that_does_not_wait_runs_onto_the_mines_and_the_wire():
    mishaps = " ".join(
        event.text for event in events(NIGHT.in_style("Rush the belt")) if event.action == "move"
    )
    assert "12: knocked out" in mishaps
    assert "10: bogged down" in mishaps


def test_tanks_in_the_bocage_are_fired_on_as_they_move_and_leave_wrecks():
    game = events(wb.scenario("battlefront", "Tanks in the bocage"))
    assert any(reaction for event in game for *_, reaction in event.shots)
    assert any("wreck" in marker.kind for event in game for marker in event.after.markers)
