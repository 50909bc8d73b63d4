"""The playtest panel's inputs, and the scenario that they make."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from workbench.analysis.playtest.results import GAMES
from workbench.analysis.playtest.scenario import COIN_TOSS, MOST_TURNS, Scenario
from workbench.analysis.playtest.victory import Count, Victory
from workbench.battlefield import Battlefield
from workbench.board.scene import Scene
from workbench.engine import Ruleset
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import Amount, Choice, plain

OWN = "Your own"
AS_GIVEN = "As given"
LAST_SIDE, MOST_LOSSES = "Last side standing", "Most enemies destroyed"
RESULTS, REPLAY = "All the games", "One game"
# These say what is played and shown. The rest alter the scenario.
OF_THE_PANEL = ("games", "seed", "show", "game_number", "turn")
_MORE = "More: set-up"


def plain_plan(rules: Ruleset, field: Battlefield) -> Scenario:
    """For a map with no scenario: the first side attacks."""
    return Scenario(rules, field, dict.fromkeys(field.sides[:1], "advance"), turns=12)


def parameters(plan: Scenario, shipped: tuple[str, ...]) -> Iterator[Parameter]:
    names = tuple(dict.fromkeys([*shipped, plan.name or OWN, OWN]))
    yield Parameter("scenario", Choice(names), "Scenario", default=plan.name or OWN)
    yield Parameter("style", Choice((AS_GIVEN, *plan.styles)), "Style of orders", default=AS_GIVEN)
    yield Parameter("games", replace(GAMES, usual=(100, 5000), step=100), "Games", default=1000)
    yield Parameter("show", Choice((RESULTS, REPLAY)), "Show", default=RESULTS)
    firsts = (*plan.sides, COIN_TOSS)
    first = plan.first if plan.first in firsts else firsts[0]
    yield Parameter("first", Choice(firsts), "First side", default=first, group=_MORE)
    yield Parameter("turns", Amount(int, 1, MOST_TURNS, (1, 40)), "Turns", default=plan.turns, group=_MORE)
    preparation, help_ = (
        Amount(int, 0, MOST_TURNS, (0, 20)),
        "The second side moves and works before the game.",
    )
    yield Parameter("preparation", preparation, "Turns of preparation", help_, plan.preparation, _MORE)
    yield Parameter(
        "victory", Choice((AS_GIVEN, LAST_SIDE, MOST_LOSSES)), "Victory", default=AS_GIVEN, group=_MORE
    )
    yield Parameter(
        "seed", Amount(int, usual=(0, 20)), "Seed", "The same seed gives the same games.", 0, _MORE
    )
    for name, control in _conditions(plan).items():
        yield replace(control, default=plan.conditions.get(name, control.default), group="More: conditions")


def _conditions(plan: Scenario) -> dict[str, Parameter]:
    scene = Scene(plan.rules, plan.battlefield)
    taken = {*OF_THE_PANEL, "scenario", "style", "first", "turns", "preparation", "victory"}
    return {name: control for name, control in scene.controls_of(scene.board).items() if name not in taken}


def as_set(plan: Scenario, inputs: Mapping[str, Any]) -> Scenario:
    if inputs["style"] != AS_GIVEN:
        plan = plan.in_style(inputs["style"]).on_map(plan.rules, plan.battlefield)
    conditions = dict(plan.conditions)
    for name, control in _conditions(plan).items():
        usual = (
            None if control.default is None else plain(control.kind.read(control.default, name, plan.rules))
        )
        value = plain(inputs[name])
        if value is None or (value == usual and name not in conditions):
            conditions.pop(name, None)
        elif isinstance(value, str | int | float):
            conditions[name] = value
    losses = [
        Victory(side, name="more enemies destroyed", points=0, plus=Count(other, "destroyed"))
        for side, other in zip(plan.sides, plan.sides[::-1], strict=True)
    ]
    victory = {AS_GIVEN: plan.victory, LAST_SIDE: (), MOST_LOSSES: losses}[inputs["victory"]]
    terms = {name: inputs[name] for name in ("first", "turns", "preparation")}
    return plan.changed(conditions=conditions, victory=victory, **terms)
