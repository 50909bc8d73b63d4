"""What a result of fire does to a unit. What suppression and disorder do to it after that is a stand-in."""

from typing import Annotated, Literal

from workbench.board import UNHARMED, Effect, Severity
from workbench.engine import BASE_GAME, STAND_IN, Input, Play, rule, setting
from workbench.games.battlefront.combat import FireResult
from workbench.games.battlefront.ladder import TargetClass
from workbench.games.battlefront.traits import Fitted, UnitType
from workbench.games.battlefront.units import State
from workbench.games.battlefront.vehicles import Equipment
from workbench.games.battlefront.wrecks import WRECK_MARKERS, knocked_out_vehicle

SUPPRESSED_FIRER = setting(
    "suppressed_firer_modifier",
    -1,
    "The modifier to the fire roll of a suppressed unit.",
    source="Fire Combat",
    provenance=STAND_IN,
    low=-10,
    high=0,
)
DISORDERED_FIRER = setting(
    "disordered_firer_modifier",
    -2,
    "The modifier to the fire roll of a disordered unit.",
    source="Fire Combat",
    provenance=STAND_IN,
    low=-10,
    high=0,
)
SUPPRESSION_LIFTS = setting(
    "suppression_lifts",
    True,
    "Whether suppression ends with the unit's own turn.",
    source="Fire Combat",
    provenance=STAND_IN,
)
SECOND_DISORDER_KILLS = setting(
    "second_disorder_knocks_out",
    True,
    "Whether a disordered unit that is disordered again is knocked out.",
    source="Fire Combat",
    provenance=STAND_IN,
)

Condition = Annotated[State, Input("State")]
Cause = Annotated[Literal["direct_fire", "indirect_fire", "close_combat"], Input("Caused by")]
Result = Annotated[FireResult, Input("Result")]


@rule(source="Fire Combat", provenance=BASE_GAME, topic="combat", example={"state": "suppressed"})
def firer_modifier(play: Play, state: Condition) -> int:
    """A suppressed unit fires at {suppressed_firer_modifier:+}, and a disordered one at
    {disordered_firer_modifier:+}.
    """
    if state is State.GOOD_ORDER:
        return 0
    return play.setting(SUPPRESSED_FIRER if state is State.SUPPRESSED else DISORDERED_FIRER)


@rule(
    source="Fire Combat; 25. Funnies",
    provenance=BASE_GAME,
    topic="combat",
    example={"result": "disordered", "state": "suppressed"},
)
def state_after(play: Play, result: Result, state: Condition, equipment: Fitted = "none") -> State | None:
    """A unit takes the worse of its state and a result. A second disorder {second_disorder_knocks_out: knocks
    it out | does no more}. Any disorder destroys a tank that is swimming, or that tows a Conger.
    """
    if result is FireResult.KNOCKED_OUT:
        return None
    if result is FireResult.DISORDERED:
        fragile = equipment in (Equipment.SWIMMING, Equipment.CONGER_IN_TOW)
        again = state is State.DISORDERED and play.setting(SECOND_DISORDER_KILLS)
        return None if fragile or again else State.DISORDERED
    return State.SUPPRESSED if result is FireResult.SUPPRESSED and state is State.GOOD_ORDER else state


@rule(
    source="Fire Combat; 8. Knocked Out Vehicle Table",
    provenance=BASE_GAME,
    topic="combat",
    example={"outcome": "knocked_out", "unit": "tank"},
)
def fire_effect(
    play: Play,
    outcome: Result,
    unit: UnitType,
    unit_state: Condition = State.GOOD_ORDER,
    cause: Cause = "indirect_fire",
    unit_equipment: Fitted = "none",
    unit_prone_to_burn: Annotated[int, Input("Prone to burn", 0, 2)] = 0,
    large_calibre: Annotated[bool, Input("Hit by 88 mm or more")] = False,
) -> Effect:
    """What a result leaves of a unit on the table. A vehicle that is knocked out rolls for its wreck."""
    if outcome is FireResult.NO_EFFECT:
        return UNHARMED
    if state := play.run(state_after, outcome, unit_state, unit_equipment):
        severity = Severity.HARMED if outcome is FireResult.DISORDERED else Severity.AFFECTED
        return Effect(severity, outcome.value).setting(state=state)
    if not unit.kind.is_vehicle or unit_equipment == Equipment.SWIMMING.value:
        return Effect(Severity.LOST, "knocked out")
    wreck = play.run(
        knocked_out_vehicle,
        cause,
        soft=not unit.armour,
        small=unit.target_class is TargetClass.SMALL,
        large_calibre=large_calibre,
        prone_to_burn=unit_prone_to_burn,
    )
    return Effect(Severity.LOST, "knocked out", leaves=WRECK_MARKERS[wreck])
