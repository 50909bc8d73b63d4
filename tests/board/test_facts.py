"""What the map measures, and how it reaches a rule."""

import shutil
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Annotated, NamedTuple

import pytest

import workbench as wb
from workbench.battlefield import Area, Battlefield, Feature, Marker, Table, from_json, to_json
from workbench.board.binding import bind
from workbench.board.checking import check_board
from workbench.board.pieces import Pieces
from workbench.board.roles.sight import LookFacts
from workbench.board.scene import Scene
from workbench.board.steps import ruling, sorts_along, steps_of

HARBOUR_RAID = Path(__file__).parents[2] / "notebooks" / "harbour_raid"


def look(scene, observer, target):
    observer, target = (scene.unit(scene.field.unit(name)) for name in (observer, target))
    return scene.line(LookFacts, observer, target, observer=observer, target=target)


def harbour(rules=None, **controls):
    rules = rules or wb.load_game(HARBOUR_RAID)
    return Scene(rules, Pieces(rules).battlefield(), controls)


@pytest.mark.parametrize("game", wb.GAMES)
def test_a_shipped_board_has_no_mistakes(game):
    rules = wb.ruleset(game)
    check_board(rules)
    assert Pieces(rules).unit_kinds()


def test_a_rule_is_given_the_facts_that_it_names_and_the_rest_are_controls():
    scene = harbour(night=True)
    question = scene.ask(scene.board.sight.sees, look(scene, "Vixen", "Warden"))
    facts = {"distance": 9, "blocked": False, "target_ground": "sea", "target_lit": False}
    assert dict(question.inputs) == facts | {"night": True}
    assert question.odds()[True] == Fraction(1, 3)  # 9 // 3 + 2 is 5 or more.
    assert "night" in scene.controls_of(scene.board.sight)


def test_a_house_rule_may_name_more_facts_and_take_a_unit_as_a_record():
    class Watcher(NamedTuple):
        kind: Annotated[wb.Row, wb.Input(table="ships")] = "Brig"
        holes: int = 0

    @wb.rule
    def lookout(play, distance, blocked, target_ground, target_lit, observer=Watcher()):  # noqa: B008
        return observer.kind.guns == 5

    scene = harbour(wb.load_game(HARBOUR_RAID).variant("Tall masts", rules=[lookout]))
    seen = [
        scene.ask(scene.board.sight.sees, look(scene, n, "Warden")).outcome() for n in ("Vixen", "Sprite")
    ]
    assert seen == [True, False]


def test_a_line_is_measured_in_the_form_that_the_rule_wants():
    class Crossed(NamedTuple):
        kind: str
        depth: float

    @wb.rule
    def wants(
        play, distance: Annotated[wb.Length, wb.Input(unit="in")], aspect: int, crossed: tuple[Crossed, ...]
    ):
        return True

    rules = wb.ruleset("stargrunt")
    woods = Area("forest", ((2, 0), (4.5, 0), (4.5, 9), (2, 9)), height=1)
    units = [Pieces(rules).make_unit("squad", name, name, (x, 1)) for name, x in (("A", 1), ("B", 7.5))]
    scene = Scene(rules, Battlefield(Table(9, 9), areas=[woods], units=units))
    readers = bind("wants", wants.inputs, LookFacts, scene.board).facts
    assert {name: read(look(scene, "A", "B")) for name, read in readers.items()} == {
        "distance": wb.Length.of(6.5, "in"),
        "aspect": -90,
        "crossed": (("woods", 2.5),),
    }


def test_steps_know_the_lines_that_they_follow_and_cut():
    lines = [Feature("road", ((0, 2.5), (9, 2.5))), Feature("blast wall", ((4.5, 0), (4.5, 9)))]
    scene = Scene(wb.ruleset("stargrunt"), Battlefield(Table(9, 9), features=lines))
    sorts = sorts_along(scene, [(x + 0.5, 2.5) for x in range(9)])
    assert all("road" in sort.along for sort in sorts)
    assert sum("blast wall" in sort.across for sort in sorts) == 1
    assert len(steps_of(scene).left) == 4 * 9 * 8


def test_the_move_rule_bars_land():
    scene = harbour()
    costs = {sort.ground: ruling(scene, scene.units[0], sort).cost for sort in steps_of(scene).sorts}
    assert costs == {"sea": 1, "mist": 1, "island": None}


def test_markers_are_saved_and_hidden_like_other_pieces():
    smoke = Marker("smoke", (2, 3), 1.5, "Red", {"density": 2}, hidden=True)
    field = replace(Battlefield(Table(9, 9), sides=("Blue", "Red")), markers=(smoke,))
    assert from_json(to_json(field)).battlefield == field
    assert (field.seen_by("Red").markers, field.seen_by("Blue").markers) == ((smoke,), ())


@pytest.mark.parametrize(
    ("file", "right", "wrong", "complaint"),
    [
        ("board.py", "target_lit", "target_lite", r"board.py, line \d+: .*'lite'. Did you mean 'lit'"),
        (
            "board.py",
            "blocked",
            "blokced",
            r"board.py, line \d+: .*Did you mean 'blocked'.*give it a default",
        ),
        ("board.py", "step=sail", "step=len", r"Move\(step=...\) needs a function marked with @wb.rule"),
        ("board.py", "wb.Sight(sees=lookout)", "lookout", r"line \d+: Board\(sight=...\) needs a Sight"),
        ("board.py", "units=SHIPS", 'units="ships"', r"Board\(units=...\) needs a table made by wb.table"),
        ("board.py", "@dataclass(frozen=True)", "", r"Mark the class Traits with @dataclass"),
        ("board.py", "BOARD =", "board =", "must end with BOARD"),
        ("board.py", "wb.Step(cost=1) if", "1 if", r"line \d+: sail must give a Step, not 1"),
        (
            "board.py",
            "return 1 if heavy else 0",
            "return 'big'",
            r"line \d+: mortar_burst must give a radius",
        ),
        ("board.py", "ground.navigable", "ground.navigabel", r"line \d+: .*Did you mean 'navigable'"),
        ("board.py", "adding(holes=1)", "adding(hole=1)", r"line \d+: Unknown trait .*Did you mean 'holes'"),
        ("board.py", "    lit: Ann", "    level: int = 0\n    lit: Ann", "Rename the trait 'level'"),
        ("board.py", "=bomb_hit)", "=bomb_hit, opens_with={'heavey': 0})", "Did you mean 'heavy'"),
        ("board.py", '"mines.json"', '"mine.json"', r"Cannot read .*mine.json"),
        ("mines.json", '"mine"', '"myne"', r"mines.json: Unknown type of mine"),
        ("waters.csv", "mist,2", "mist,two", r"line \d+: .*hides for mist is 'two'"),
        ("harbour.json", '"Frigate"', '"Frigat"', r"harbour.json: .*Did you mean 'Frigate'"),
        ("harbour.json", '"mist"', '"fog"', r"harbour.json: Unknown terrain on the map: 'fog'"),
    ],
)
def test_a_mistake_in_a_board_is_an_error_at_load(tmp_path, file, right, wrong, complaint):
    folder = shutil.copytree(HARBOUR_RAID, tmp_path / "slip")
    (folder / file).write_text((folder / file).read_text().replace(right, wrong))
    with pytest.raises(wb.WorkbenchError, match=complaint):
        wb.load_game(folder)


def test_a_board_py_with_no_board_is_a_module_of_rules(tmp_path):
    folder = shutil.copytree(HARBOUR_RAID, tmp_path / "mapless")
    (folder / "board.py").write_text((folder / "board.py").read_text().partition("BOARD =")[0])
    assert wb.load_game(folder).speed(1) == 2
