"""The chart filled in from two units, and the chart of a user's own game."""

import json
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

import workbench as wb
from workbench.panels import CombatPlanner, CrtChart

HARBOUR_RAID = Path(__file__).parents[2] / "notebooks" / "harbour_raid"
BY_ODDS = '''
from enum import StrEnum
from typing import Annotated
import workbench as wb

class Result(StrEnum):
    NE = "NE"
    DR = "DR"
    DE = "DE"

CRT = wb.table("crt", "Results by odds.", source="1", holds=Result)
TERRAIN = wb.table("terrain", "Column shifts.", source="1")

@wb.rule(source="1", example={"terrain": "clear"})
def assault(play, terrain: Annotated[wb.Row, wb.Input(table="terrain")],
            attack: Annotated[int, wb.Input("Attack", 1, 30)] = 6,
            defence: Annotated[int, wb.Input("Defence", 1, 30)] = 2) -> Result:
    """Find the odds, and shift them for terrain."""
    place = play.add("Column", {"Odds": min(attack // defence, 3), "Terrain": -terrain.shift})
    return play.cell(CRT, play.d(6), play.table(CRT).columns[max(place, 0)])
'''


@pytest.fixture
def harbour():
    return wb.load_game(HARBOUR_RAID)


def brought_within(chart, firer, target, cells):
    field = chart.battlefield
    x, y = field.unit(target).at
    moved = replace(field.unit(firer), at=field.grid.centres[0].tolist())
    for at in map(tuple, field.grid.centres.tolist()):
        if field.grid.distance(at, (x, y)) == cells:
            moved = replace(moved, at=at)
    return replace(field, units=tuple(moved if unit.name == firer else unit for unit in field.units))


@pytest.mark.parametrize(("cells", "long_range"), [(3, False), (4, True)])
def test_the_map_gives_what_the_same_shot_by_hand_does(harbour, cells, long_range):
    chart = CrtChart(harbour)
    field = brought_within(chart, "Vixen", "Warden", cells)
    chart.set(firer=field.unit("Vixen").kind, target=field.unit("Warden").kind, long_range=long_range)
    by_hand = list(chart.result.exact)
    chart.set(battlefield=field, firer="Vixen", target="Warden")
    assert list(chart.result.exact) == by_hand
    assert chart.answer.startswith(f"Vixen against Warden, at range {cells}: ")
    names = {}
    exec(chart.as_python().replace("CrtChart(", "copy = CrtChart("), names)
    assert names["copy"].answer == chart.answer


def test_a_shot_that_the_rule_refuses_says_why(harbour):
    chart = CrtChart(harbour)
    with pytest.raises(wb.WorkbenchError, match="out of range"):
        chart.set(mode="from_the_map", firer="Vixen", target="Warden")


def test_a_map_with_one_side_is_refused_and_changes_nothing(harbour):
    chart = CrtChart(harbour)
    before = chart.answer
    with pytest.raises(wb.WorkbenchError, match="two sides"):
        chart.set(battlefield=replace(chart.battlefield, units=()))
    assert chart.answer == before


def test_a_users_game_has_the_planner(harbour):
    assert CombatPlanner(harbour).result.chance.sum() == pytest.approx(1)


def test_a_game_by_odds_charts_its_own_columns_and_terrain_shifts(tmp_path):
    folder = tmp_path / "by_odds"
    folder.mkdir()
    (folder / "game.toml").write_text('version = 1\ntitle = "By odds"\nattack = "assault"\n')
    (folder / "combat.py").write_text(BY_ODDS)
    (folder / "terrain.csv").write_text("terrain,shift\nclear,0\nwoods,1\ntown,2\n")
    rows = (
        "1,NE,NE,NE,DR",
        "2,NE,NE,DR,DR",
        "3,NE,DR,DR,DE",
        "4,NE,DR,DE,DE",
        "5,DR,DE,DE,DE",
        "6,DR,DE,DE,DE",
    )
    (folder / "crt.csv").write_text("\n".join(("roll,1-2,1-1,2-1,3-1", *rows)))
    chart = CrtChart(wb.load_game(folder), terrain="woods")
    table = chart._attack.attack.table(chart.rules)
    assert table.columns == (("1-2", ""), ("1-1", "town"), ("2-1", "woods"), ("3-1", "clear"))
    assert table.live_columns == range(2, 3)
    assert ", at 2-1: " in chart.answer
    assert list(chart.result.exact) == [Fraction(1, 6), Fraction(2, 6), Fraction(3, 6)]
    chart.set(**chart._attack.attack.at_column(chart.rules, 0))
    assert ", at 1-2: " in chart.answer


def test_in_a_project_the_shot_follows_its_map(harbour):
    club = wb.Project(harbour)
    chart = CrtChart(club)
    club.battlefield = brought_within(chart, "Vixen", "Warden", 2)
    chart.set(mode="from_the_map", firer="Vixen", target="Warden")
    club.battlefield = brought_within(chart, "Vixen", "Warden", 5)
    assert "at range 5" in chart.answer
    chart.undo()
    assert "at range 2" in chart.answer


def test_the_state_holds_the_map_the_view_and_the_pinned_shot(harbour):
    chart, other = CrtChart(harbour), CrtChart(harbour)
    chart.set(battlefield=brought_within(chart, "Vixen", "Warden", 2), firer="Vixen", target="Warden")
    chart.pin()
    chart.set(battlefield=brought_within(chart, "Vixen", "Warden", 5), view="dice")
    other.state = json.loads(json.dumps(chart.state))
    assert other.view == "dice"
    assert set(other.result.setup) == {"Now", "Pinned"}
    assert other.result.equals(chart.result)


def test_the_planner_keeps_each_questions_units():
    planner = CombatPlanner("stargrunt", weapon_dice=[6, 6])
    planner.set(question="fight to the finish", blue_troopers=1, red_troopers=1)
    planner.set(question="combine or split")
    assert list(planner.inputs["weapon_dice"]) == [6, 6]


def test_typing_a_pasted_tables_die_keeps_the_question(tmp_path):
    path = tmp_path / "crt.csv"
    path.write_text("roll,1-1,2-1,3-1\n<=2,NE,NE,D\n3,NE,D,X\n4+,D,X,X\n")
    chart = CrtChart(wb.read_table(path, die="2d2"), attack=7, shift=-1)
    listed = len(chart._picker.options)
    chart._table_entered(wb.read_table(path, die="d4"))
    assert (chart.inputs["attack"], chart.inputs["shift"]) == (7, -1)
    assert len(chart._picker.options) == listed
