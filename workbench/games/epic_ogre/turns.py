"""The order of play, and the end phase."""

from dataclasses import replace

from workbench.board import UNHARMED, Action, Effect, Phase, Player
from workbench.engine import BASE_GAME, Play, rule
from workbench.games.epic_ogre.damage import recovery_attempt
from workbench.games.epic_ogre.gunnery import TurnPhase
from workbench.games.epic_ogre.ramming import HasRammed
from workbench.games.epic_ogre.traits import EndPhases, InState, State
from workbench.games.epic_ogre.units import DIE


@rule(
    source="Turn sequence",
    provenance=BASE_GAME,
    topic="combat",
    notes=["We roll no initiative: the same side begins each phase."],
)
def turn_sequence(play: Play) -> tuple[Phase, ...]:
    """Both sides move, fire on First Fire orders, fire on Advance orders, and then recover."""
    phases = {
        TurnPhase.MOVEMENT: (Action.MOVE, Action.WORK),
        TurnPhase.FIRST_FIRE: (Action.SHELL, Action.FIRE),
        TurnPhase.ADVANCE_FIRE: (Action.SHELL, Action.FIRE),
        TurnPhase.END: (Action.RECOVER,),
    }
    return tuple(
        Phase(name.value, Player.FIRST, actions, alternates=True) for name, actions in phases.items()
    )


@rule(
    source="Recovering From Being Disabled",
    topic="damage",
    example={"unit_state": "disabled", "unit_end_phases": 1},
)
def end_phase(
    play: Play,
    unit_state: InState = State.ACTIVE,
    unit_end_phases: EndPhases = 0,
    unit_has_rammed: HasRammed = False,
) -> Effect:
    """A vehicle rolls to recover in each end phase after that of the turn in which it was disabled. The first
    roll needs {recovery_roll} or more.
    """
    fresh = UNHARMED.setting(has_rammed=False) if unit_has_rammed else UNHARMED
    if unit_state is not State.DISABLED:
        return fresh
    if unit_end_phases and play.run(recovery_attempt, unit_end_phases - 1):
        return replace(fresh, name="recovers").setting(state=State.ACTIVE, end_phases=0)
    # Past the die's faces a further failure changes nothing.
    return replace(fresh, name="still disabled").setting(end_phases=min(unit_end_phases + 1, DIE + 1))
