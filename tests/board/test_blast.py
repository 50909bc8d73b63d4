"""What the blast role must do in every game: the panel, its rules and a playtest's salvo are one answer."""

import random
from collections import Counter, defaultdict
from dataclasses import replace
from html import escape
from pathlib import Path

import pytest

import workbench as wb
from tests.games.tampering import answer, with_fixed_outcome
from workbench.analysis.placement.attacks import Attack
from workbench.analysis.placement.strikes import strike_of
from workbench.battlefield import Area
from workbench.board import LineRules
from workbench.board.effects import as_effect
from workbench.board.missions import Mission
from workbench.board.roles.turn import OutcomeFacts
from workbench.board.scene import Scene
from workbench.board.shelling import fire_salvo
from workbench.engine.errors import IllegalError
from workbench.engine.solving.cache import one_question
from workbench.engine.writing.kinds import plain
from workbench.panels import TemplatePlacement
from workbench.panels.template_placement.working import questions_asked, working_html

HARBOUR = Path(__file__).parents[2] / "notebooks" / "harbour_raid"
ATTACKS = [
    ("ogre", {}),
    ("gear_krieg", {}),
    ("gear_krieg", {"payload": "smoke"}),
    ("stargrunt", {"open_sights": True}),
    ("stargrunt", {"open_sights": True, "warhead": "anti_armour"}),
    ("battlefront", {"facing": 225}),
    ("battlefront", {"attack": "shelling", "aim": "1 Section"}),
    ("epic_ogre", {}),
    ("epic_ogre", {"weapon": "Basilisk Gun", "observer": True}),
    ("harbour_raid", {}),
]

OTHERS = {
    wb.Landing: wb.Landing(3),
    wb.Pattern: wb.Pattern(()),
    LineRules: LineRules(eye=-1, lining_reach=50),
}


@pytest.fixture(params=ATTACKS, ids=lambda attack: " ".join([attack[0], *map(str, attack[1].values())]))
def panel(request):
    game, inputs = request.param
    panel = TemplatePlacement(wb.load_game(HARBOUR) if game == "harbour_raid" else game, **inputs)
    if game == "epic_ogre":
        # How a line is read can matter only if there is something on it.
        copse = Area("woods", ((24, 29), (25, 29), (25, 32), (24, 32)), height=1)
        panel.battlefield = replace(panel.battlefield, areas=(*panel.battlefield.areas, copse))
    yield panel
    panel.close()


def harms(panel):
    rows = panel.result.query("outcome != 'unharmed'")
    return dict(zip(zip(rows.unit, rows.outcome, strict=True), rows.exact, strict=True))


def effects(scene, name, odds):
    """Each outcome by its name on the table."""
    unit, named = next(unit for unit in scene.units if unit.name == name), Counter()
    for outcome, chance in odds.items():
        after = {outcome: 1}
        if scene.board.turn.outcome and not isinstance(outcome, wb.Effect):
            after = scene.ask(
                scene.board.turn.outcome, OutcomeFacts(scene, unit=unit, outcome=outcome)
            ).odds()
        for effect, share in after.items():
            if as_effect(effect, "").severity:
                named[effect.name] += chance * share
    return named


def by_every_salvo(panel):
    """Fires a playtest's salvo once for each landing, and weighs what the rules say of each unit under it."""
    mission, total = panel._attack.mission, defaultdict(int)
    scene, scatter, aim = mission.scene, mission.scatter_question, mission.aim
    at = panel.battlefield.point("2 Section") if mission.pattern.aiming == "pivots" else aim.at
    for landing, chance in panel.rules[scatter.rule].odds(**dict(scatter.inputs)).items():

        def draw(question, landing=landing):
            return (
                landing
                if question.rule == scatter.rule
                else panel.rules[question.rule].odds(**dict(question.inputs))
            )

        for name, odds in fire_salvo(scene, mission.side, at, draw).outcomes.items():
            for effect, share in effects(scene, name, odds).items():
                total[name, effect] += chance * share
    return total


def test_the_result_is_the_rules_own_and_a_salvo_agrees(panel):
    if panel._pattern.aiming == "pivots":
        panel._tap(panel.battlefield.point("2 Section"))
    assert harms(panel) == by_every_salvo(panel) != {}


def test_they_agree_under_random_house_rules_and_with_units_moved(panel):
    chooser, declared = random.Random(panel.answer), panel.rules.game.contents.settings
    read = sorted(
        read.name for read in panel._reads if read.kind == "setting" and read.name != "scatter_effect"
    )
    settings = {name: chooser.choice(declared[name].kind.samples(panel.rules)[1:5]) for name in read[::2]}
    panel.rules = panel.rules.variant("Shaken", settings=settings)
    for unit in panel.battlefield.units[3:]:
        panel.move_unit(
            unit.name, panel.battlefield.snap([axis + chooser.uniform(-1, 1) for axis in unit.at])
        )
    if panel._pattern.aiming == "pivots":
        panel._tap(panel.battlefield.point("2 Section"))
    assert harms(panel) == by_every_salvo(panel)


def test_the_working_shows_what_each_rule_was_told(panel):
    asked = questions_asked(panel._attack, panel._strike)
    assert len(asked) > 2
    for title, question in asked.items():
        shown = panel._below.value.split(f"<b>{escape(title)}.</b>")[1].split("</div>")[0]
        for name, value in question.inputs:
            parameter = question.rule.inputs[name]
            is_usual = value == "" or (not parameter.required and plain(value) == plain(parameter.default))
            assert is_usual or f"{escape(parameter.label)}:" in shown


def outcomes_of(rule):
    """Some that the rule can give, with the last of each set of odds first."""
    chooser, inputs = random.Random(0), rule.example
    for _ in range(12):
        odds = list(answer(rule, **inputs) or ())
        yield from (OTHERS.get(type(outcome), outcome) for outcome in odds[-1:] + odds[:1])
        name = chooser.choice(sorted(rule.inputs) or [None])
        inputs = rule.example | (
            {name: plain(chooser.choice(rule.inputs[name].kind.samples(rule.ruleset)))} if name else {}
        )


def test_replacing_any_rule_that_it_cites_changes_the_answer(panel):
    book, mission = panel.rules, panel._attack.mission

    def shown(rules):
        scene = Scene(rules, mission.field, mission.scene.controls)
        with one_question():
            try:
                attack = Attack(Mission(scene, mission.side, mission.aim).settled())
                strike = strike_of(attack)
            except wb.WorkbenchError as refusal:
                return str(refusal), []
            # An effect also says what is left on the table, which only a playtest shows.
            asked = questions_asked(attack, strike).values()
            return (strike, working_html(attack, strike, "")), [dict(question.odds()) for question in asked]

    cited = sorted(read.name for read in panel._reads if read.kind == "rule" and read.name in book.rules)
    by_the_book = shown(book.variant("No change"))
    unmoved = [
        name
        for name in cited
        if all(
            shown(with_fixed_outcome(book, name, outcome)) == by_the_book
            for outcome in outcomes_of(book[name])
        )
    ]
    assert len(cited) >= 3 and by_the_book[1]
    assert unmoved == []


def test_a_salvo_that_cannot_be_fired_is_refused():
    panel = TemplatePlacement("epic_ogre")
    panel.battlefield = replace(panel.battlefield, units=panel.battlefield.units[3:])
    with pytest.raises(IllegalError, match="Nobody can fire"):
        fire_salvo(panel._mission().scene, "Blue", (48, 31), lambda question: question.roll(0).outcome)


def test_a_smoke_salvo_leaves_its_cloud_where_it_falls():
    scene = TemplatePlacement("gear_krieg", payload="smoke", ranging_shots=0)._attack.mission.scene
    salvo = fire_salvo(
        scene,
        "Blue",
        (30, 15),
        lambda question: max(question.odds(), key=lambda fall: -getattr(fall, "distance", 0)),
    )
    # Two sixes at -1 fail by 2, which is 10 MU. AE 1, and 1 more for smoke, reaches 10 MU.
    assert scene.distance((30, 15), salvo.spot) == pytest.approx(10)
    assert [(marker.kind, marker.at, marker.radius) for marker in salvo.markers] == [
        ("smoke", salvo.spot, 10)
    ]
