"""What holds for every panel in every game. WORKBENCH_TOUR sets how many controls of each are tried."""

import json
import os
import random
import re
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace

import pytest

import workbench as wb
from tests.panels.screen import actions_on, code_in, lines_of, text_of
from workbench import panels
from workbench.battlefield import Marker
from workbench.board.finding import board_of
from workbench.charts.as_html import as_html
from workbench.engine.solving.work import allowing
from workbench.panels.failures import in_plain_words
from workbench.panels.house_rule_lab.editor import Editor
from workbench.panels.panel import Panel

CONTROLS_TRIED = int(os.environ.get("WORKBENCH_TOUR", 3))
SLOW = ("Compare every rule", "Play", "Balance it")
each_game = pytest.mark.parametrize("game", wb.GAMES)
each_panel = pytest.mark.parametrize("kind", [getattr(panels, name) for name in panels.__all__])


@pytest.fixture(autouse=True)
def as_for_a_user(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WORKBENCH_STRICT", "0")


def tour(panel, seed, steps, avoiding=()):
    """Use controls at random, each once, and give each one's label after its use."""
    chooser, used = random.Random(seed), {"Undo", "Redo", "Game", "Seen by", *SLOW, *avoiding}
    for _ in range(steps):
        if actions := [each for each in actions_on(panel) if each[0] not in used]:
            label, act = chooser.choice(actions)
            used.add(label)
            act()
            yield label


@each_game
@each_panel
def test_no_control_brings_up_code_and_each_can_be_undone(kind, game):
    with closing(kind(game)) as panel:
        assert code_in(lines_of(panel)) == []
        states = [panel.state]
        for label in tour(panel, game, CONTROLS_TRIED):
            assert code_in(lines_of(panel)) == [], label
            if (state := panel.state) != states[-1]:
                Panel.undo(panel)
                assert panel.state == states[-1], label
                panel.redo()
                assert panel.state == state, label
                states.append(state)
        panel.state = json.loads(json.dumps(states[0]))
        assert panel.state == states[0]


@each_panel
def test_no_house_rule_brings_up_code(kind):
    cells = {
        "unit_stats": {("GEV", "second_move"): 2, ("Heavy Tank", "defense"): 2},
        "crt": {(3, "2-1"): "X"},
    }
    club = wb.Project(wb.ruleset("ogre").variant("Ours", settings={"sure_kill_odds": 4}, tables=cells))
    with closing(kind(club)) as panel:
        if kind is panels.HouseRuleLab:
            panel.compare(seconds=0.5)
        page = panel.handout("page.html").read_text(encoding="utf-8")
        assert code_in([*lines_of(panel), *text_of(page)]) == []


@each_game
def test_no_rule_table_or_setting_shows_code(game):
    rules, editor, lines = wb.ruleset(game), Editor(print), []
    for rule in rules.rules.values():
        lines += [rule.explanation, *rule.notes, rule.source, *(each.label for each in rule.inputs.values())]
        lines += text_of(as_html(rule.roll(**rule.example, seed=1)))
    for table in rules.tables.values():
        editor.show(rules, table.name)
        lines += [*text_of(as_html(table)), editor.table["about"]]
    lines += [each[part] for each in editor.settings for part in ("label", "summary", "source")]
    assert code_in(lines) == []


@each_game
def test_no_refusal_of_a_rule_shows_code(game):
    rules, chooser, refusals = wb.ruleset(game), random.Random(1), []
    for rule in rules.rules.values():
        entries = [{name: "lots"} for name in rule.inputs]
        if "Sheet" not in str(rule.definition.function.__annotations__.get("return")):  # Sheets take long.
            entries += [
                {name: chooser.choice(each.kind.samples(rules))} for name, each in rule.inputs.items()
            ]
        for entry in entries:
            try:
                with allowing(100_000):
                    rule.roll(**rule.example | entry, seed=1)
            except wb.WorkbenchError as error:
                refusals.append(in_plain_words(error))
    assert len(refusals) > 200 and code_in(refusals) == []


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (
            lambda panel: panel.change_unit(panel.battlefield.units[0].name, name=""),
            "The unit's name cannot be blank.",
        ),
        (lambda panel: panel.rules.detect_mines.odds(1, squads=0), "Not allowed ("),
        (
            lambda panel: panel.rules.variant("Ours", tables={"crt": {(1, "1-1"): "Z"}}),
            "for CRT (1, 1-1): 'Z'.",
        ),
        (lambda panel: panel.load("my_old_map.heic"), "my_old_map.heic"),
        (lambda panel: panel.add_unit("my_tank", "0101"), "'my_tank'"),
    ],
)
def test_an_error_is_in_a_players_words_but_leaves_what_they_typed(mistake, words):
    with closing(panels.DetectionCalculator("ogre")) as panel:
        panel._guarded(lambda: mistake(panel))
        assert words in " ".join(lines_of(panel._notice))


def with_secrets(field, rules, side, chooser):
    """The map with one side's hidden units, markers and mines added, at any place in its lists."""

    def among(pieces, secrets):
        pieces = list(pieces)
        for secret in secrets:
            pieces.insert(chooser.randint(0, len(pieces)), secret)
        return pieces

    def anywhere():
        return field.grid.centre(chooser.choice(field.grid.cells))

    models = chooser.choices(field.units, k=chooser.randint(1, 3))
    spies = [
        replace(unit, name=f"Spy {chooser.random():.5}", side=side, hidden=True, at=anywhere())
        for unit in models
    ]
    markers = [
        Marker(kind.name, anywhere(), radius=chooser.randint(1, 4), side=side, hidden=True)
        for kind in board_of(rules.game).markers
    ]
    return replace(field, units=among(field.units, spies), markers=among(field.markers, markers))


def all_that_a_player_gets(panel, club, folder):
    handout = panel.handout(folder / "page.html").read_text(encoding="utf-8")
    got = {
        "screen": Counter(lines_of(panel)),
        # Bokeh numbers its models afresh for each page.
        "handout": re.sub(r"p\d+|[0-9a-f]{8}-[0-9a-f-]{27}", "", handout),
        "python": panel.as_python(),
        "state": panel.state,
        "project": club.save(folder / "club.json").read_text(encoding="utf-8"),
        "undo": (club._history.can_undo(club.view), club._history.can_redo(club.view)),
    }
    if getattr(panel, "_map", None):
        got["map"] = str([panel._map.data(name) for name in panel._map._layers])
    with suppress(wb.WorkbenchError):
        got["result"] = panel.result.to_csv()
    return got


@each_panel
def test_a_player_gets_the_same_whatever_the_umpire_hid_or_did(kind, tmp_path):
    # The games take turns, unless the tour is a long one.
    turn = panels.__all__.index(kind.__name__) % len(wb.GAMES)
    for game in wb.GAMES if CONTROLS_TRIED > 3 else [wb.GAMES[turn]]:
        given = []
        for seed in range(2):
            club = wb.Project(game)
            with closing(kind(club)) as panel:
                public = club.battlefield
                player, enemy = public.sides[:2]
                club.battlefield = whole = with_secrets(public, club.rules, enemy, random.Random(seed))
                for name, each in list(panel._known.items()):
                    spies = [it for it in getattr(each.kind, "options", ()) if str(it).startswith("Spy")]
                    with suppress(wb.WorkbenchError, IndexError):
                        panel.set(**{name: spies[0]})
                list(tour(panel, seed, 2, avoiding=["", "Name", "File", "Read the table", "Die", "Edit map"]))
                club.rules, club.battlefield = game, whole
                club.view = player
                club.undo()
                assert club.battlefield == whole
                given.append(all_that_a_player_gets(panel, club, tmp_path))
        assert "Spy" not in str(given)
        for part in given[0]:
            assert given[0][part] == given[1][part], f"{game}: {part}"
