"""Two set-ups that differ only in what is hidden, or in how it was laid, look the same to a player."""

import random
import re
from contextlib import suppress
from dataclasses import replace

import pytest

import workbench as wb
from tests.board.test_mines import each_game, rules_of
from tests.panels.test_minefield_builder import build, chances, drag
from workbench.engine.errors import IllegalError
from workbench.engine.writing.kinds import plain

__all__ = ["build"]


def lay_in_secret(panel, seed):
    """Change the hidden mines, every control that describes them, and the way through them."""
    chooser, field = random.Random(seed), panel.battlefield
    public = [mines for mines in field.minefields if not mines.hidden or mines.kind == "dummy"]
    secret = [mines for mines in field.minefields if mines not in public and chooser.random() < 0.7]
    panel.battlefield = replace(field, minefields=chooser.sample(public + secret, len(public + secret)))
    for _ in range(4):
        known = {name: panel._known[name] for name in panel._secret}
        panel.set(**{name: plain(chooser.choice(it.kind.samples(panel.rules))) for name, it in known.items()})
        before = panel.battlefield
        with suppress(IllegalError):
            panel.lay([chooser.choice(field.grid.cells)])
        added = set(panel.battlefield.minefields) - set(before.minefields)
        if any(not mines.hidden or mines.kind == "dummy" for mines in added) or not added:
            panel.battlefield = before
        else:
            panel.battlefield = replace(before, minefields=(*before.minefields, *added))
    goal = panel.inputs["route"][-1]
    panel.set(
        budget=chooser.randrange(200), route=[field.grid.centre(chooser.choice(field.grid.cells)), goal]
    )
    if seed % 2:
        panel.take_safest_route()


def all_that_is_shown(panel, folder):
    # Bokeh numbers its models afresh for each page.
    page = panel.handout(folder / "page.html").read_text()
    page = re.sub(r"p\d+|[0-9a-f]{8}-[0-9a-f-]{27}", "", page)
    return {
        "answer": panel.answer,
        "tables": (panel.result.to_csv(), panel.bill.to_csv(), panel._below.value, panel._sources.value),
        "state": panel.state,
        "python": panel.as_python(),
        "file": panel.save(folder / "map.json").read_text(),
        "page": page,
        "undo": (panel._undo.disabled, panel._redo.disabled),
    }


@each_game
def test_a_player_is_shown_nothing_that_is_hidden(build, game, tmp_path):
    shown = []
    for seed in range(2):
        panel = build(rules_of(game))
        player = panel.battlefield.unit(panel.inputs["unit"]).side
        lay_in_secret(panel, seed)
        if seed:
            panel.load(panel.save(tmp_path / "umpire.json"))
        panel.set(view=player)
        whole = panel.battlefield
        panel.undo()
        assert panel.battlefield == whole
        shown.append(all_that_is_shown(panel, tmp_path))
    for part in shown[0]:
        assert shown[0][part] == shown[1][part], part


def test_each_view_keeps_its_own_choices(build):
    panel = build(remote=True, route=[(9.5, 2.5), (15.5, 2.5)])
    umpires = panel.inputs
    panel.set(view="Soviet")
    assert (panel.inputs["remote"], panel.inputs["route"], panel.inputs["budget"]) == (
        False,
        [[15.5, 2.5]],
        0,
    )
    panel.set(jumping=True)
    panel.set(view="umpire")
    assert panel.inputs == umpires
    panel.set(view="Soviet")
    assert panel.inputs["jumping"]


def test_a_project_keeps_the_umpires_choices_from_a_player(build, tmp_path):
    files = []
    for seed in range(2):
        panel = build(club := wb.Project("gear_krieg"))
        lay_in_secret(panel, seed)
        panel.set(view="Soviet") if seed else setattr(club, "view", "Soviet")
        files.append(club.save(tmp_path / "club.json").read_text())
    assert files[0] == files[1]


def test_mines_on_a_new_map_are_not_the_first_units_own(build):
    panel = build()
    panel.new_map(12, 8)
    panel.add_unit("infantry", (1.5, 4.5), side="Blue")
    panel.add_unit("infantry", (10.5, 4.5), side="Red")
    drag(panel, (3.5, 0.5), (3.5, 7.5))
    assert panel.bill.cells.sum() == 8
    panel.set(view="Blue")
    assert chances(panel, "cross") == {"unharmed": 1}


@pytest.mark.parametrize(("at", "seen"), [((2.5, 1.5), 0), ((6.9, 5.0), 1)])
def test_a_battlefront_player_learns_only_the_size_of_a_spotted_field(build, at, seen):
    panel = build("battlefront")
    panel.remove_unit("Sherman")
    panel.remove_unit("Sappers")
    panel.move_unit("Rifles", at)
    panel.set(view="British")
    fields = panel._shown().minefields
    assert [(mines.kind, mines.cells) for mines in fields] == [("unidentified", {"0805", "0806"})][:seen]
    assert "dummy" not in panel.as_python()


def test_a_battlefront_field_is_not_spotted_through_a_house(build):
    panel = build("battlefront", surface_laid=True, lie="across")
    panel.new_map(12, 12)
    panel.add_unit("infantry", (6, 3.6), side="British")
    panel.add_unit("infantry", (11, 11), side="German")
    panel.lay("0606")
    panel.set(view="British")
    assert len(panel._shown().minefields) == 1
    panel.paint("0505 0605 0705 0805", "stone_building")
    assert panel._shown().minefields == ()
