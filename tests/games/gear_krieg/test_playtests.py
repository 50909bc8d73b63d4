from collections import Counter
from dataclasses import replace

import pytest

import workbench as wb
from tests.analysis.playtest.maps import open_ground, play

gk = wb.ruleset("gear_krieg")
PRINTED = {
    "Hit and Fade to Black": "hit_and_fade",
    "Hard Landing": "hard_landing",
    "Monster Mash": "monster_mash",
    "Plane Smash": "plane_smash",
    "Velikan-Lyudoed": "velikan_lyudoed",
}


@pytest.mark.parametrize(("name", "printed"), PRINTED.items())
def test_a_printed_scenario_has_the_books_units_and_victory_points(name, printed):
    scenario, listed = wb.scenario(gk, name), Counter()
    for force in gk.scenario_forces(printed):
        if not any(word in force.unit for word in ("Bunker", "fire mission", "Stirling")):
            listed[force.side] += force.count
    assert Counter(unit.side for unit in scenario.battlefield.units) == listed
    awards = {(row.side, row.victory_points) for row in gk.scenario_victories if row.scenario == printed}
    assert {(victory.side, victory.points) for victory in scenario.victory} == awards


@pytest.mark.parametrize("name", wb.scenarios(gk))
def test_a_scenario_owns_up_to_its_guesses_and_states_its_points(name):
    scenario = wb.scenario(gk, name)
    assert scenario.stand_ins and scenario.styles
    for side in scenario.sides:
        value = sum(
            gk.unit_value(
                unit.kind,
                unit.trait("quality", usual_quality(unit)),
                unit.trait("kit", ""),
                unit.trait("hero", ""),
                unit.trait("camouflaged", False),
            )
            for unit in scenario.units(side)
        )
        assert f"{side} {value}" in scenario.about


def usual_quality(unit):
    tables = [table for table in (gk.squad_types, gk.squad_roster) if unit.kind in table]
    return tables[0].cell(unit.kind, "quality") if tables else "qualified"


def test_a_card_entered_once_is_no_longer_a_guess_and_changes_who_wins():
    field = open_ground(
        "gear_krieg",
        ("Tank", "Blue", "M4A3 Sherman", "0503", {"facing": 180}),
        ("Gun", "Red", "6-pdr", "0507"),
    )
    house = gk.variant("My cards", tables={"scenario_datacards": {("M4A3 Sherman", "armor"): 150}})
    guessed, entered = (wb.playtest(wb.Scenario(rules, field), 30, seed=1) for rules in (gk, house))
    assert guessed.wins["Red"] > entered.wins["Red"] == 0
    assert [("armor" in {read.column for read in games.stand_ins}) for games in (guessed, entered)] == [
        True,
        False,
    ]


def test_zombies_pay_for_jungle_over_two_turns():
    field = open_ground(
        "gear_krieg", ("Mob", "Blue", "zombies", "0501"), ("Plane", "Red", "Parked aircraft", "0909")
    )
    games = play(
        "gear_krieg", replace(field, open_ground="jungle"), 1, orders={"Blue": "advance along 0508"}, turns=6
    )
    last = games.replay(0).events[-1].after
    assert last.cell(last.unit("Mob")) == "0504"
