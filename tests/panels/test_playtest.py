import asyncio
import json

import pytest
from click.testing import CliRunner

import workbench as wb
from tests.analysis.playtest.maps import open_ground, rules_of
from workbench.cli import commands
from workbench.panels import Playtest
from workbench.panels.playtest import background


@pytest.fixture
def panel():
    return Playtest(rules_of("harbour_raid"), games=40)


def tap(panel, place):
    panel._tap(panel.battlefield.point(place))


def test_play_gives_the_games_of_playtest_and_draws_where_units_die(panel):
    panel._play.click()
    games = wb.playtest(wb.scenario(panel.rules, "Run the harbour mouth"), 40)
    assert panel.result.set_index("winner").chance.to_dict() == {
        side: games.wins[side] for side in panel.result.winner
    }
    assert panel.answer == repr(games).splitlines()[0]
    assert any("Units lost here" in key for key in panel._map.legend)


def test_an_edit_puts_the_figures_away_and_can_be_undone(panel):
    before = panel.scenario
    panel.play()
    panel.move_unit("Vixen", "0105")
    assert "Press Play" in panel._sentence.value
    panel.give_orders("Vixen", "hold")
    panel.undo()
    panel.undo()
    assert panel.scenario == before


def test_orders_are_given_with_the_mouse(panel):
    tap(panel, "Vixen")
    tap(panel, "0606")
    assert panel.scenario.orders["Vixen"] == "advance to 0606; shoot Brig first"
    panel._orders._phrases.value = "advance along PLACE, PLACE"
    tap(panel, "0706")
    tap(panel, "0906")
    panel._orders._phrases.value = "never shoot NAME"
    tap(panel, "Picket")
    assert panel.scenario.orders["Vixen"].endswith("; advance along 0706, 0906; never shoot Cutter")
    with pytest.raises(wb.WorkbenchError, match="not an order"):
        panel._orders._words.value = "dance"


def test_figures_firm_up_until_stop_is_pressed(panel):
    async def press():
        panel.set(games=1_000_000)
        panel._play.click()
        assert panel._play.description == "Stop"
        await asyncio.sleep(0.1)
        panel._play.click()
        played = panel.result.games[0]
        await asyncio.sleep(0.1)
        return played

    assert 0 < asyncio.run(press()) == panel.result.games[0] < 1_000_000
    assert panel._play.description == "Play"


def test_the_first_games_losses_are_shown_as_they_come(monkeypatch):
    monkeypatch.setattr(background, "SECONDS_IN_A_SLICE", 0)
    field = open_ground(
        "ogre",
        ("Gun", "Blue", "Howitzer", "0501"),
        ("Post", "Red", "Command Post", "0503"),
        ("Far post", "Red", "Command Post", "0513"),
    )
    panel = Playtest("ogre")
    panel.scenario = wb.Scenario("ogre", field, first="Blue")

    async def press():
        panel._play.click()
        while "so far" not in panel._sentence.value:
            await asyncio.sleep(0.001)
        shown = panel._sentence.value, list(panel._map.legend)
        panel._play.click()
        return shown

    sentence, legend = asyncio.run(asyncio.wait_for(press(), 60))
    assert "Turn 1; units lost so far: Blue 0 and Red 1." in sentence
    assert any("Units lost here" in key for key in legend)
    assert "Press Play" in panel._sentence.value


def test_a_replay_shows_a_turns_map_and_dice_and_leaves_the_scenario(panel):
    before, replay = panel.battlefield, panel.play().replay(3)
    panel.replay(3, turn=2)
    assert panel._map.battlefield == replay.battlefield(2) != before == panel.battlefield
    assert list(panel.result.event) == [event.text for event in replay.events if event.turn == 2]
    assert "Dice:" in panel._figures.value


def test_under_house_rules_the_book_stands_beside_them(panel):
    book = panel.rules
    panel.rules = house = book.variant("Flimsy", settings={"holes_to_sink": 1})
    panel.play()
    pair = wb.compare(book, house, scenario=panel.scenario, games=40)
    row = panel.result.set_index("winner").loc["Raiders"]
    assert (row.book_chance, row.change) == (pair.before.wins["Raiders"], pair.difference("Raiders").change)
    assert "noise" in panel.answer


def test_balance_it_needs_a_unit_and_its_forces_can_be_taken(panel):
    panel.replay(0)
    panel._even.click()
    assert "Tap the unit" in panel._notice.value
    panel.remove_unit("Sentry")
    tap(panel, "Warden")
    panel._even.click()
    assert panel.answer.startswith("The sides are nearest to even")
    panel._adopt.click()
    assert len(panel.scenario.units("Brig")) == 2


def test_a_search_that_is_stopped_says_so(panel):
    async def press():
        panel._even.click()
        while not panel._balance:
            await asyncio.sleep(0.001)
        panel._play.click()

    panel.set(games=200)
    tap(panel, "Warden")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(background, "SECONDS_IN_A_SLICE", 0)
        asyncio.run(asyncio.wait_for(press(), 60))
    assert panel.answer.startswith("The search is not finished.")


def test_a_margin_covers_the_whole_interval():
    """Wilson's interval for 10 wins in 10 begins at 10 / (10 + 1.96 ** 2), which is 72.2%."""
    field = open_ground("ogre", ("Gun", "Blue", "Howitzer", "0501"), ("Post", "Red", "Command Post", "0503"))
    assert "100% ± 27.8" in repr(wb.playtest(wb.Scenario("ogre", field), 10))


def test_the_set_up_outlives_the_kernel(tmp_path):
    field = open_ground("ogre", ("<b>", "Blue", "Heavy Tank", "0501"), ("Gun", "Red", "Howitzer", "0509"))
    panel = Playtest("ogre", field, orders={"Blue": "advance to Gun"}, turns=7, games=20)
    *imports, call = panel.as_python().split("\n\n")
    exec("\n".join(imports), names := {})
    assert eval(call, names).scenario == panel.scenario
    assert Playtest("ogre", panel.save(tmp_path / "map.json")).scenario == panel.scenario
    page = panel.handout(tmp_path / "playtest.html").read_text(encoding="utf-8")
    assert panel.answer in page and "advance to Gun" in page and "&lt;b&gt;" in page


def test_a_projects_scenario_is_the_panels(tmp_path):
    club = wb.Project("ogre")
    panel = Playtest(club)
    club.scenario = "Mark V attack"
    assert panel.scenario.name == "Mark V attack" and panel.battlefield == club.scenario.battlefield
    panel.give_orders("GEV", "hold")
    opened = wb.load_project(club.save(tmp_path / "club.json"))
    assert (
        opened.scenario == club.scenario == Playtest(opened).scenario
        and opened.scenario.orders["GEV"] == "hold"
    )
    club.undo()
    club.undo()
    assert panel.scenario.name == club.scenario.name == "Mark III attack"


def test_a_player_is_not_shown_the_umpires_orders():
    club = wb.Project("ogre")
    panel = Playtest(club)
    panel.give_orders("Ogre", "advance to 0909")
    club.view = "Defense"
    assert "0909" not in json.dumps(panel.state["inputs"]) + panel.as_python()


def test_the_command_prints_json():
    ran = CliRunner().invoke(commands, ["playtest", "ogre", "Mark III attack", "--games", "5", "--json"])
    printed, games = json.loads(ran.stdout), wb.playtest(wb.scenario("ogre", "Mark III attack"), 5)
    assert printed["wins"]["Ogre"] == games.wins["Ogre"] and printed["leaves_out"]
