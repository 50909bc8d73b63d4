from fractions import Fraction
from typing import Annotated

import pytest

import workbench as wb
from workbench.analysis.compare.dependencies import Part, depending_on, used_by, uses

OGRE = wb.ruleset("ogre")
Small = Annotated[int, wb.Input(low=1, high=4)]


@wb.rule
def shot(play, attack: Small = 2, defense: Small = 2):
    """An attack with few enough inputs to try them all."""
    return play.run("attack", attack, defense)


BOOK = OGRE.variant("Book", rules=[shot])


def compared(**changes):
    return wb.compare(BOOK, BOOK.variant("House <rule>", **changes))


def of_shot(comparison, kind):
    return [each for each in comparison.surprises if (each.rule, each.kind) == ("ogre.shot", kind)]


@pytest.fixture(autouse=True)
def fewer_cases(monkeypatch):
    monkeypatch.setattr("workbench.analysis.compare.comparison.MOST_CASES", 30)


def test_it_finds_the_affected_rules_and_ranks_them():
    frame = compared(tables={"crt": {(4, "1-1"): "X"}}).to_frame().set_index("rule")
    # One face in six moves from D to X, in the six pairs at 1-1: the four equal ones, 3:2 and 4:3.
    assert frame.loc["ogre.shot", ["exact", "changed", "cases", "sampled"]].tolist() == [
        Fraction(1, 6),
        6,
        16,
        False,
    ]
    assert frame.loc["ogre.shot", "inputs"] == {"attack": 2, "defense": 2}
    assert {"ogre.attack", "ogre.attack_sequence", "ogre.fire"} <= set(frame.index)
    assert "ogre.detect_mines" not in frame.index
    assert frame["distance"].is_monotonic_decreasing


def test_a_subset_is_said_to_be_one_and_is_the_same_each_time():
    first, second = (compared(settings={"sure_kill_odds": 4}) for _ in range(2))
    assert "only a subset of the inputs was tried (seed 0)" in repr(first)
    assert repr(first) == repr(second)


def test_a_changed_row_is_found_among_many():
    frame = compared(tables={"unit_stats": {("Mobile Howitzer", "defense"): 6}}).to_frame().set_index("rule")
    assert frame.loc["ogre.target_defense", "inputs"]["target"] == "Mobile Howitzer"


def test_it_warns_of_outcomes_that_become_impossible_or_certain():
    comparison = compared(tables={"crt": {(1, "4-1"): "X"}})
    [lost], [assured] = of_shot(comparison, "impossible"), of_shot(comparison, "certain")
    assert str(lost) == "ogre.shot: D becomes impossible at attack 4, defense 1; it was 16.7%."
    assert (assured.subject, assured.inputs) == ("X", {"attack": 4, "defense": 1})
    assert not of_shot(comparison, "reversal")


def test_it_warns_when_better_odds_do_worse():
    comparison = compared(tables={"crt": {(3, "1-1"): "X", (4, "1-1"): "X"}})
    texts = [each.text for each in of_shot(comparison, "reversal")]
    assert any(
        "attack from 1 to 2 at defense 1 takes the chance of X or beyond from 66.7% to 50%" in t
        for t in texts
    )


def test_replaced_and_added_rules():
    @wb.rule
    def detect_mines(play, hexes: int, squads: int = 1, vulcans: int = 0, lucky: bool = True):
        return lucky

    @wb.rule
    def brand_new(play):
        return 1

    comparison = compared(rules=[detect_mines, brand_new])
    assert comparison.edits == ("The rule detect_mines is replaced", "The rule brand_new is added")
    assert comparison.to_frame().set_index("rule").loc["ogre.detect_mines", "distance"] == 1


def test_nothing_changed_and_bad_input():
    assert repr(wb.compare("ogre", OGRE.variant("Same"))) == "Same against Ogre: they are the same."
    with pytest.raises(wb.WorkbenchError, match="two versions of one game"):
        wb.compare("ogre", "gear_krieg")
    with pytest.raises(wb.WorkbenchError, match="seconds must be a number"):
        wb.compare("ogre", "ogre", seconds="long")


def test_names_stay_text_in_html_and_markdown():
    comparison = compared(tables={"crt": {(4, "1-1"): "X"}})
    assert "<rule>" not in comparison._repr_html_()
    assert "House &lt;rule&gt;" in comparison._repr_html_()
    assert comparison.to_markdown().startswith("**House \\<rule\\> against Book")
    assert "| ogre.shot | 16.7% |  | X: 33.3% → 50% |" in comparison.to_markdown()


def test_what_a_rule_uses_and_what_uses_it():
    assert {Part("table", "crt"), Part("rule", "odds_column")} <= uses(OGRE, "attack")
    assert "shot" in used_by(BOOK, Part("rule", "attack"))
    assert depending_on(BOOK, [Part("setting", "sure_kill_odds")])["shot"] == 3


@pytest.mark.parametrize("game", wb.GAMES)
def test_whatever_a_rule_reads_was_foreseen(game):
    rules = wb.ruleset(game)
    reach = {}
    for name, rule in rules.rules.items():
        for read in rule.odds(**rule.example).reads:
            if read.kind in ("rule", "table", "setting") and not read.name.startswith("_"):
                part = Part(read.kind, read.name)
                if part not in reach:
                    reach[part] = depending_on(rules, [part])
                assert name in reach[part], f"{name} reads {part}"


def test_question_6_a_fixed_armour_roll_ends_kills_and_the_first_warnings_say_so():
    stargrunt = wb.ruleset("stargrunt")

    @wb.rule
    def impact_vs_armour(play, impact: int, armour: int):
        roll = play.d(impact)
        return "killed" if roll > armour else "wounded" if roll > armour / 2 else "unharmed"

    comparison = wb.compare(stargrunt, stargrunt.variant("Half the sides", rules=[impact_vs_armour]))
    [lost] = [
        each
        for each in comparison.surprises
        if (each.rule, each.subject, each.inputs)
        == ("stargrunt.impact_vs_armour", "killed", {"impact": 10, "armour": 12})
    ]
    assert (lost.kind, lost.gap) == ("impossible", Fraction(1, 6))
    assert any("impact_vs_armour: killed becomes impossible" in each for each in comparison.warnings[:2])


def test_an_input_that_a_replacement_leaves_out_is_reported():
    comparison = compared(rules=[wb.rule(name="attack")(lambda play, attack, defense: "X")])
    assert "Your house rule for attack leaves out what it does not take" in repr(comparison)
    assert "ogre.shot" in set(comparison.to_frame()["rule"])
