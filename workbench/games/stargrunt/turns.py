"""The order of play, a unit's activation, and its nerve after an attack."""

from typing import Annotated, NamedTuple

from workbench.board import UNHARMED, Action, Effect, Phase, Player, Severity
from workbench.engine import BASE_GAME, Input, Play, named_row, rule, setting
from workbench.engine.wording import counted
from workbench.games.stargrunt import reaction, watching
from workbench.games.stargrunt.casualties import Cover, Figures
from workbench.games.stargrunt.dice import Grade, Leadership, Motivation, Quality
from workbench.games.stargrunt.morale import (
    REACTION_THREATS,
    Losses,
    Markers,
    confidence_test,
    confidence_threat,
    remove_suppression,
)
from workbench.games.stargrunt.movement import ACTIVATIONS, Actions, Marcher, passes_test
from workbench.games.stargrunt.reaction import Activated, Confidence, HasAbandoned
from workbench.games.stargrunt.traits import ACTIONS, UnitType, is_squad
from workbench.games.stargrunt.watching import overwatch

_SEQUENCE = "Game sequence"
NEW_TURN = "new turn"

REPAIR_TARGET = setting(
    "systems_repair_target",
    5,
    "The least D6 with which an action repairs a systems hit.",
    source="Non-penetrating hits",
    provenance=BASE_GAME,
    low=1,
    high=7,
)


class Piece(NamedTuple):
    hidden: Annotated[bool, Input("Hidden, as a counter")] = False


Force = Annotated[tuple[Piece, ...], Input("Units", 0, 500)]


class Activating(NamedTuple):
    quality: Quality = Grade.REGULAR
    leadership: Leadership = 2
    suppression: Markers = 0
    systems_hit: Annotated[bool, Input("Has a systems hit")] = False
    activated: Activated = False
    actions: Actions = ACTIONS


class Survivors(NamedTuple):
    """A unit as an attack has left it."""

    figures: Annotated[Figures, Input("Figures left")] = 8
    just_lost: Annotated[Losses, Input("Casualties from this attack")] = 0
    suppression: Markers = 0
    confidence: Confidence = "confident"
    under_fire: Annotated[bool, Input("Has been suppressed before")] = False
    quality: Quality = Grade.REGULAR
    leadership: Leadership = 2
    motivation: Motivation = Motivation.MEDIUM
    shelled: Annotated[bool, Input("Attacked by artillery")] = False
    untreated: Annotated[Losses, Input("Untreated casualties")] = 0
    abandoned: HasAbandoned = False
    kind: UnitType = named_row("squad")
    immobilised: bool = False


@rule(
    source=f"{_SEQUENCE}; Simple Ambush",
    provenance=BASE_GAME,
    example={"first_units": [{}, {}], "second_units": [{}]},
    notes=["The side that may choose always goes first. Between equal sides, that is the first player."],
)
def order_of_play(
    play: Play,
    first_units: Annotated[Force, Input("The first player's units")],
    second_units: Annotated[Force, Input("The second player's units")],
    ambush: Annotated[bool, Input("The first player is in ambush")] = False,
) -> tuple[Phase, ...]:
    """The sides activate a unit each in turn, from the side with fewer. An ambusher begins, however many
    units it has. A unit may be fired on after each of its move actions.
    """
    springing = ambush and all(unit.hidden for unit in first_units)
    opener = Player.FIRST if springing or len(first_units) <= len(second_units) else Player.SECOND
    moves = (Action.MOVE,) * ACTIONS
    deeds = (Action.RECOVER, *moves, Action.WORK, Action.SHELL, Action.FIRE, Action.RECOVER)
    return (
        Phase(NEW_TURN, opener, (Action.RECOVER,), alternates=True),
        Phase(ACTIVATIONS, opener, deeds, alternates=True),
    )


@rule(
    source="Suppression", provenance=BASE_GAME, topic="morale", example={"quality": "green", "leadership": 2}
)
def shed_suppression(
    play: Play, quality: Quality, leadership: Leadership, markers: Markers = 1
) -> tuple[int, int]:
    """A squad spends actions on its suppression markers until it has none. Each try sheds one if its quality
    die beats its Leadership.
    """
    actions = ACTIONS
    while markers and actions:
        markers, actions = markers - play.run(remove_suppression, quality, leadership), actions - 1
    return markers, actions


def _begin(play: Play, unit: Activating) -> Effect:
    markers, actions = play.run(shed_suppression, unit.quality, unit.leadership, unit.suppression)
    damaged = unit.systems_hit
    while damaged and actions:
        damaged, actions = not play.passes(6, play.setting(REPAIR_TARGET), "Repair"), actions - 1
    watch = play.run(overwatch, "activation")
    name = (
        "still suppressed"
        if markers
        else "systems still out"
        if damaged
        else f"recovers, with {counted(actions, 'action')} left"
    )
    effect = Effect(Severity.UNHARMED, name) if actions < ACTIONS else UNHARMED
    return effect.setting(
        suppression=markers, systems_hit=damaged, actions=actions, activated=True, overwatch=watch.counter
    )


@rule(source=f"{_SEQUENCE}; Overwatch", provenance=BASE_GAME, example={"unit": {"suppression": 1}})
def activation(play: Play, unit: Activating, phase: Annotated[str, Input("Phase")] = ACTIVATIONS) -> Effect:
    """A unit begins by shedding suppression, or by mending its systems on a D6 of {systems_repair_target} or
    more for each action. It loses any Overwatch counter. If it ends with {overwatch_whole_activation: both
    actions | an action} to spare, it {opportunity_fire_in_play: goes on overwatch | just waits}.
    """
    if phase == NEW_TURN:
        return UNHARMED.setting(activated=False, actions=ACTIONS, moves=0)
    if not unit.activated:
        return _begin(play, unit)
    needed = ACTIONS if play.setting(watching.OVERWATCH_WHOLE_ACTIVATION) else 1
    if unit.actions < needed or unit.suppression or not play.setting(reaction.OPPORTUNITY_FIRE):
        return UNHARMED.setting(actions=0) if unit.actions else UNHARMED
    watch = play.run(overwatch, "activation", second=watching.Action.OVERWATCH)
    return Effect(Severity.UNHARMED, "on overwatch").setting(overwatch=watch.counter, actions=0)


@rule(source=_SEQUENCE, provenance=BASE_GAME)
def may_act(play: Play, unit_actions: Actions = ACTIONS, unit_suppression: Markers = 0) -> bool:
    """A unit may work, or call for fire, if it has an action left and is not suppressed."""
    return unit_actions > 0 and not unit_suppression


@rule(source="In position", provenance=BASE_GAME, example={"unit": {"ground": "scrub"}})
def go_in_position(play: Play, unit: Marcher) -> Effect:
    """For an action, a squad goes in position if it passes a reaction test: at Threat Level
    {reaction_threats[in_position_in_cover][threat]} in cover, or
    {reaction_threats[in_position_in_the_open][threat]} in the open.
    """
    play.require(is_squad(unit.kind), "only a squad goes in position.")
    play.require(not unit.in_position, "it is in position already.")
    test = "in_position_in_the_open" if unit.ground.cover == Cover.OPEN else "in_position_in_cover"
    passed = passes_test(play, unit, play.cell(REACTION_THREATS, test, "threat"))
    effect = Effect(Severity.UNHARMED, "in position" if passed else "not yet in position")
    return effect.setting(in_position=passed, actions=max(unit.actions - 1, 0))


@rule(
    source="Confidence tests",
    provenance=BASE_GAME,
    topic="morale",
    example={"unit": {"figures": 6, "just_lost": 2, "suppression": 1}},
    notes=[
        "The leader is as likely to be hit as any figure. A Routed squad takes no further part.",
        "An immobilised crew tests again at each further hit.",
    ],
)
def nerve_after_attack(play: Play, unit: Survivors) -> Effect:
    """After an attack a squad takes any confidence test that is due. An immobilised vehicle's crew tests at
    Threat Level {reaction_threats[bail_out][threat]}, and bails out if it fails.
    """
    if not is_squad(unit.kind):
        threat = play.cell(REACTION_THREATS, "bail_out", "threat")
        if (
            unit.immobilised
            and play.run(confidence_test, unit.quality, unit.leadership, threat) != "confident"
        ):
            return Effect(Severity.LOST, "abandoned by its crew", leaves="wreck")
        return UNHARMED
    leader_hit = unit.just_lost > 0 and play.passes(
        unit.figures + unit.just_lost, unit.figures + 1, "Leader hit"
    )
    threat = play.run(
        confidence_threat,
        unit.motivation,
        unit.just_lost,
        unit.figures,
        first_suppression=unit.suppression > 0 and not unit.under_fire,
        leader_hit=leader_hit,
        shelled=unit.shelled,
        untreated=unit.untreated,
        abandoned=unit.abandoned,
    )
    confidence = unit.confidence
    if threat is not None:
        confidence = play.run(confidence_test, unit.quality, unit.leadership, threat, confidence)
    if confidence == "routed":
        return Effect(Severity.LOST, "routed")
    effect = UNHARMED if confidence == unit.confidence else Effect(Severity.UNHARMED, f"now {confidence}")
    return effect.setting(
        confidence=confidence, under_fire=unit.under_fire or unit.suppression > 0, just_lost=0, shelled=False
    )
