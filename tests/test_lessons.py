"""The course's exercises against answers worked out apart, and its lessons against a reader who meddles."""

import ast
import shutil
from contextlib import suppress
from fractions import Fraction as F

import nbformat
import pytest

import workbench as wb
from workbench.engine.paths import shipped
from workbench.panels.panel import Panel

FOLDER = shipped("notebooks")
# The chance in 36 of each total from 1 to 7, with two dice in Gear Krieg.
SKILL_2 = (1, 3, 5, 7, 9, 10, 1)

ANSWERS = {
    "00": ["1 in 3"],  # 4 + 2 against 3, doubled in a town: 1-1.
    "01": [
        "50",  # 8 to 3 is 2-1.
        F(1, 3) + F(1, 3) * F(2, 3) + F(1, 3) * F(1, 3),  # X; D, then D or X; NE, then X.
        "1/6",  # 7 to 4 is 1:1.
    ],
    "02": [
        1 - F(5, 6) ** 2,  # 8, with -1 and +3, needs a 6.
        "6 shots",  # The 3rd to 6th need 7, 6, 5 and 4. All miss 35 x 25 x 16 x 9 times in 36^4: 7.5%.
    ],
    "03": [
        "20 MU",  # Daylight 4 against standing still 3: Medium range, twice the Size.
        "8 MU",  # Night 2 against moving 2: Short range, which binoculars double.
    ],
    "04": ["36 TV", 1 - F(5, 6) ** 3],
    "05": [
        "6 turns",  # (2/3)^5 is 13%, and (2/3)^6 is 9%.
        3,  # Two dice clear 3 + 3 hexes in 2.67 turns, 4 + 2 in 2.93, and 2 + 2 + 2 in 3.38.
        1 - F(5, 6) ** 2,  # Size 7 takes two drones, so the third adds a die.
    ],
    "06": [
        (1 - sum(F(ways, 36) ** 2 for ways in SKILL_2)) / 2,  # Half of all that is not a tie.
        "15 TV",
        "turn 5",  # Fired in turn 2, and 3 turns in flight.
    ],
    "07": [
        1 - F(3, 6) ** 2,  # 5, with +1, needs a 4.
        1 - F(1 + 2 + 3, 36),  # All but totals of 2, 3 and 4.
        6,  # The Threshold is 9 after three battles, and must fall to 6 for a 7 to beat it.
    ],
    "08": [
        F(4, 6) ** 3,  # Each D6 must beat Leadership 3, less 1.
        "60%",  # A D10 must beat Leadership 2, plus 2.
        "D12",  # The third band is a D8, and hard cover is two types up.
    ],
    "09": [
        "6 in 10",  # 8, with +1 for the gun and +2 for the tank, needs a 5.
        4,  # Two hits, each on 6 or more of a d10.
        1 - F(8, 10) * F(7, 10),  # 10, with +1 and then +2.
    ],
    "10": [
        F(1, 6) * F(2, 6),  # A 6, then a 5 or 6.
        "5/6",  # At -1, only a 6 reaches 5.
        F(5, 6) * F(2, 6),  # It fails a save of 6, and then goes on 5 or more.
    ],
    "11": [F(5, 6) ** 3, 1 - F(1, 2) * F(4, 6)],  # Hit on 4; a save of 3 at -2 fails on 1 to 4.
    "12": [8, 4, F(1, 6) * F(4, 6)],  # 2-1 kills half the time; (1/2)^4 is 6%; a 6, then 3 or more.
    "13": [F(4, 12), F(1, 2) + F(1, 6) * F(2, 3) + F(1, 3) * F(1, 2)],
    "14": ["33%", 3 * 6],  # Guns 3, less hull 1 and 2 for range, holes on 5 or 6.
    "15": ["turn 3"],  # 11 hexes, less 3 moves of 3.
}


def cells_of(lesson):
    (path,) = FOLDER.glob(f"{lesson}_*.ipynb")
    return [ast.parse(cell.source).body for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def names_in(node, context):
    names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and type(each.ctx) is context}
    return names | ({node.name} if context is ast.Store and isinstance(node, ast.FunctionDef) else set())


def is_a_check(statement):
    return ast.unparse(statement).startswith("wb.check(my_answer")


def run(statement, scope):
    if isinstance(statement, ast.Expr):
        return eval(compile(ast.Expression(statement.value), "lesson", "eval"), scope)
    return exec(compile(ast.Module([statement], []), "lesson", "exec"), scope)


def needed_by_the_exercises(statements):
    """Leaving out the rest saves running each lesson a second time."""
    wanted, kept = set(), []
    for each in reversed(statements):
        changed = names_in(each, ast.Store)
        if isinstance(each, ast.Expr) and ast.unparse(each).startswith("table."):
            changed = {"table"}
        if is_a_check(each) or changed & wanted or isinstance(each, ast.Import | ast.ImportFrom):
            wanted |= names_in(each, ast.Load)
            kept.append(each)
    return kept[::-1]


@pytest.mark.parametrize("lesson", [path.name[:2] for path in sorted(FOLDER.glob("*.ipynb"))])
def test_each_exercise_takes_the_answer_worked_by_hand_and_no_other(lesson, monkeypatch):
    monkeypatch.chdir(FOLDER)
    scope, answers = {"__name__": "__main__"}, list(ANSWERS[lesson])
    for statement in needed_by_the_exercises([each for cell in cells_of(lesson) for each in cell]):
        if not is_a_check(statement):
            run(statement, scope)
            continue
        answer = answers.pop(0)
        assert run(statement, scope | {"my_answer": answer}), ast.unparse(statement)
        assert not run(statement, scope | {"my_answer": 0})
    assert answers == []


@pytest.mark.parametrize("lesson", ANSWERS)
def test_no_cell_only_asserts(lesson):
    assert not [ast.unparse(cell[-1]) for cell in cells_of(lesson) if isinstance(cell[-1], ast.Assert)]


def meddle(panel):
    for name, parameter in list(panel._known.items())[:4]:
        with suppress(wb.WorkbenchError, KeyError):
            panel.set(**{name: parameter.kind.samples(panel.rules)[0]})
    if hasattr(panel, "lay"):
        with suppress(wb.WorkbenchError):
            panel.lay("1215 1216")


@pytest.mark.parametrize("lesson", ["01", "02", "04", "07", "12", "14"])
def test_a_lesson_survives_a_reader_who_edits_its_files_and_plays_with_its_panels(
    lesson, tmp_path, monkeypatch
):
    monkeypatch.chdir(shutil.copytree(FOLDER, tmp_path / "course"))
    for name, old, new in [
        ("frontier_crt.csv", "Retreat", "Destroyed"),
        ("my_vehicles.csv", "Example", "My"),
        ("harbour_raid/ships.csv", "Cutter,2", "Cutter,4"),
    ]:
        (tmp_path / "course" / name).write_text((FOLDER / name).read_text().replace(old, new))
    scope, panels = {"__name__": "__main__"}, 0
    for statement in (each for cell in cells_of(lesson) for each in cell):
        if isinstance(shown := run(statement, scope), Panel):
            meddle(shown)
            panels += 1
    assert panels
