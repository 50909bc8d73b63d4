from fractions import Fraction
from html import escape

import ipywidgets as widgets
import pytest

import workbench as wb
from tests.panels.screen import code_in, lines_of
from workbench.analysis.browsing import Replay
from workbench.engine.writing.definitions import Worked
from workbench.panels import RuleBrowser
from workbench.panels.copy_button import CopyButton

RULES = [rule for game in wb.GAMES for rule in wb.ruleset(game).rules.values()]


def parts(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child)


def html(panel):
    return "".join(each.value for each in parts(panel) if isinstance(each, widgets.HTML))


@wb.rule(
    notes=["<i>Doubt</i>"],
    worked=[Worked("<u>Three</u>", {}, dice=[2, 5, 6], gives=13, disagrees="It says 12.")],
)
def volley(play):
    """<b>Two</b> dice and one more."""
    return play.total(2, 6) + play.total(1, 6)


@pytest.fixture
def house():
    return wb.ruleset("ogre").variant("<s>House</s>", rules=[volley])


def test_it_opens_on_a_worked_example_and_lists_every_game():
    browser = RuleBrowser()
    assert browser.section == "example"
    assert any(step.kind == "die" for step in browser.steps)
    assert set(browser.result.id) == {each["id"] for game in wb.GAMES for each in wb.ruleset(game).entries()}


def test_a_search_by_word_or_topic_turns_to_what_it_finds():
    browser = RuleBrowser(word="mine")
    assert {each.partition(".")[0] for each in browser.result.id} == set(wb.GAMES)
    assert "mine" in browser.page
    browser.set(word="Reaction TEST")
    assert browser.rules.game.name == "stargrunt"
    browser.set(word="", topic="mines", all_games=False)
    assert set(browser.result.topic) == {"mines"}
    assert all(each.startswith("stargrunt.") for each in browser.result.id)
    page = browser.page
    browser.set(word="xyzzy")
    assert browser.result.empty and browser.page == page and "Nothing found" in html(browser)


def test_an_example_steps_die_by_die_and_says_where_the_book_disagrees(house):
    browser = RuleBrowser(house, page="volley")
    assert "disagrees with its rule. It says 12." in html(browser)
    browser.rewind()
    for faces in ([], [2], [2, 5], [2, 5, 6]):
        assert [face for step in browser.steps for _, face in step.terms] == faces
        assert ("Outcome: 13" in html(browser)) == (len(faces) == 3)
        browser.step()
    browser.step(-1)
    assert "Next: die 3 of 3, a D6" in html(browser)


def test_users_text_stays_text(house):
    browser = RuleBrowser(house, page="volley")
    shown = html(browser)
    browser.show("doubts")
    shown += html(browser)
    for text in ("<b>Two", "<i>Doubt", "<u>Three", "<s>House"):
        assert text not in shown and text.replace("<", "&lt;").replace(">", "&gt;") in shown


def test_every_example_of_the_books_replays_and_each_disagreement_can_be_found():
    for rule in RULES:
        for worked in rule.definition.worked:
            replay = Replay.of(rule, worked)
            assert replay.until(len(worked.dice)) == (replay.roll.steps, None)
            assert not worked.dice or replay.until(len(worked.dice) - 1)[1]
    disputed = {rule.id for rule in RULES if any(each.disagrees for each in rule.definition.worked)}
    assert disputed and disputed <= set(RuleBrowser(word="disagrees").result.id)


def test_a_switch_moves_the_live_panel_and_keeps_its_set_up():
    browser = RuleBrowser("ogre", page="attack", section="doubts")
    browser.panel.set(attack=8, defense=2)
    (sure,) = [name for name, value in browser.switches.items() if value == 5]

    def kill():
        return browser.panel.result.set_index("outcome").exact["X"]

    assert kill() == Fraction(5, 6)
    browser.switch(**{sure: 4})
    assert kill() == 1 and browser.rules.settings[sure] == 4
    browser.switch(**{sure: 5})
    assert kill() == Fraction(5, 6) and browser.rules == wb.ruleset("ogre")


def test_links_lead_both_ways_and_the_last_panel_is_closed():
    browser = RuleBrowser("ogre", page="attack")
    live = browser.panel
    browser.show("links")
    assert "ogre.crt" in browser.uses
    next(each for each in parts(browser) if getattr(each, "description", "") == "CRT (table)").click()
    assert (browser.page, browser.panel, live.comm) == ("ogre.crt", None, None)
    assert "ogre.attack" in browser.used_by and "1-1" in html(browser)
    browser.back()
    assert browser.page == "ogre.attack"


def test_a_variant_reaches_the_tables():
    house = wb.ruleset("ogre").variant("Deadlier", tables={"crt": {(4, "1-1"): "X"}})
    browser = RuleBrowser("ogre", page="attack", section="tables")
    before = html(browser).count(">X<")
    browser.rules = house
    browser.show("tables")
    assert html(browser).count(">X<") > before


def test_its_source_rebuilds_it():
    browser = RuleBrowser(word="detecting mines")
    browser.rewind()
    imports, call = browser.as_python().rsplit("\n\n", 1)
    exec(f"{imports}\ncopy = {call}", scope := {})
    copy = scope["copy"]
    assert copy.result.equals(browser.result)
    assert (copy.page, copy.steps) == (browser.page, browser.steps)


def test_bad_input_is_refused_and_changes_nothing():
    browser = RuleBrowser("ogre", page="crt")
    for action, cause in [
        (lambda: browser.visit("atack"), "Did you mean 'attack'"),
        (lambda: browser.visit("orge.attack"), "Did you mean 'ogre'"),
        (lambda: browser.show("odds"), "section of ogre.crt"),
        (lambda: browser.switch(nonsense=1), "setting of ogre"),
        (lambda: browser.set(topic="cookery"), "topic"),
        (browser.back, "no page"),
    ]:
        with pytest.raises(wb.WorkbenchError, match=cause):
            action()
    assert (browser.page, browser.rules) == ("ogre.crt", wb.ruleset("ogre"))


def test_the_best_match_is_opened_even_if_the_open_page_is_among_the_matches():
    browser = RuleBrowser("ogre", page="attack_revetment")
    browser.set(word="spillover")
    assert "ogre.attack_revetment" in set(browser.result.id)
    assert browser.page == browser.result.id[0] == "ogre.spillover"
    browser.back()
    assert browser.page == "ogre.attack_revetment"


def test_a_page_lists_its_inputs_and_has_one_set_of_buttons():
    browser = RuleBrowser("ogre", page="detect_mines", section="inputs")
    assert "a whole number from 1 to 6" in html(browser)
    browser.show("odds")
    buttons = [each for each in parts(browser) if isinstance(each, CopyButton)]
    assert [each.layout.display for each in buttons].count(None) == 1
    browser.panel.set(hexes=5)
    imports, call = browser.as_python().rsplit("\n\n", 1)
    exec(f"{imports}\ncopy = {call}", scope := {})
    assert scope["copy"].panel.inputs["hexes"] == 5


def test_a_handout_gives_the_rule_once_and_leaves_out_the_search(tmp_path):
    browser = RuleBrowser("ogre", word="xyzzy", page="free_stuck_unit", section="odds")
    browser.switch(stuck_unit_dice="two")
    text = browser.handout(tmp_path / "rule.html").read_text("utf-8")
    assert "<h1>Free stuck unit (Ogre, switched)</h1>" in text
    assert text.count(escape(browser.rules.free_stuck_unit.summary[:30])) == 1
    assert "xyzzy" not in text and "<h2>Sources" not in text


def test_a_long_table_shows_the_row_that_was_searched_for_first():
    browser = RuleBrowser("ogre", word="trucks", page="unit_stats")
    assert html(browser).index(">Truck<") < html(browser).index(">Heavy Tank<")


@pytest.mark.parametrize("game", wb.GAMES)
def test_no_page_shows_a_code_name(game):
    browser = RuleBrowser(game)
    for page in browser.result.id[::3]:
        browser.visit(page, "links")
        for section in browser._open_page.sections.keys() - {"odds", "doubts"}:
            browser.show(section)
            assert code_in(lines_of(browser._main)) == [], (page, section)
