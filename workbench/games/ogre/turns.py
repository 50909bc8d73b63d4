"""The order of play, recovery, digging in, and what a counter is worth."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.board import UNHARMED, Action, Effect, Phase, Player, Severity
from workbench.engine import BASE_GAME, Input, Play, rule, setting
from workbench.engine.wording import counted
from workbench.games.ogre import traits
from workbench.games.ogre.entrenchments import ENTRENCHMENT_UNIT, Entrenchments, dig_entrenchments
from workbench.games.ogre.fire import Disabled, attack_strength
from workbench.games.ogre.maneuver import TurnPhase
from workbench.games.ogre.planning import Task, task_eligibility
from workbench.games.ogre.record_sheets import LOSSES, Armed, fitted
from workbench.games.ogre.recovery import assisted_recovery
from workbench.games.ogre.revetments import Revetment
from workbench.games.ogre.terrain import CLEAR, Terrain
from workbench.games.ogre.units import (
    OGRE_WEAPONS,
    CounterSquads,
    UnitOrOgre,
    is_infantry,
    is_ogre,
)
from workbench.games.ogre.work_parties import Worker, Workers, lone_party, party_of

TREAD_POINTS = setting(
    "tread_points",
    1,
    "The victory points for a tread unit.",
    source="Ogre record sheets",
    provenance=BASE_GAME,
)


@rule(source="Turn sequence", provenance=BASE_GAME, topic="combat")
def turn_sequence(play: Play) -> tuple[Phase, ...]:
    """Each player in turn recovers, moves, fires or works, and then moves their GEVs again."""
    phases = {
        TurnPhase.RECOVERY: (Action.RECOVER,),
        TurnPhase.MOVEMENT: (Action.MOVE,),
        TurnPhase.FIRE: (Action.WORK, Action.FIRE),
        TurnPhase.SECOND_MOVEMENT: (Action.MOVE,),
    }
    return tuple(Phase(name.value, player, actions) for player in Player for name, actions in phases.items())


class Condition(NamedTuple):
    """What a counter carries over from the last turn."""

    disabled: Disabled = False
    recovery: traits.Recovers = traits.Recovery.TURN_AFTER_NEXT
    moved: traits.Moved = False
    busy: traits.Busy = False
    halted: traits.Halted = False
    strafed: traits.Strafed = False
    rams: traits.Rams = 0

    def __str__(self) -> str:
        return "disabled" if self.disabled else "in action"


@rule(
    source="Recovery",
    provenance=BASE_GAME,
    topic="combat",
    example={"unit": {"disabled": True, "recovery": "by_die"}},
)
def start_turn(
    play: Play,
    unit: Annotated[Condition, Input("Unit")],
    unit_helpers: Annotated[Workers, Input("Stacked with it")] = (),
) -> Effect:
    """A unit that fire or a ram disabled misses one turn, and then recovers. One that terrain disabled
    recovers on {recovers_up_to} or less, rolled each turn with the help of any Sappers in its hex.
    """
    done = {name: False for name in ("moved", "busy", "halted", "strafed") if getattr(unit, name)}
    fresh = UNHARMED.setting(**done, **({"rams": 0} if unit.rams else {}))
    if not unit.disabled:
        return fresh
    still_out = Effect(Severity.UNHARMED, "still disabled", fresh.sets)
    if unit.recovery is traits.Recovery.TURN_AFTER_NEXT:
        return still_out.setting(recovery=traits.Recovery.NEXT_TURN)
    if unit.recovery is traits.Recovery.BY_DIE and not play.run(
        assisted_recovery, *party_of(play, unit_helpers)
    ):
        return still_out
    recovers = Effect(Severity.UNHARMED, "recovers", fresh.sets)
    return recovers.setting(disabled=False, recovery=traits.Recovery.TURN_AFTER_NEXT)


@rule(source="14.02", topic="engineering", example={"unit": "Combat Engineers"})
def may_work(
    play: Play,
    unit: UnitOrOgre,
    unit_disabled: Disabled = False,
    unit_moved: traits.Moved = False,
    unit_busy: traits.Busy = False,
    unit_unfinished: traits.Unfinished = False,
    unit_stack: Workers = (),
) -> bool:
    """A Sapper in action can try a task if it has not moved, and nobody in its hex has worked this turn."""
    if unit_disabled or unit_unfinished:
        return False
    tried = any(counter.busy for counter in unit_stack)
    return bool(
        play.run(
            task_eligibility,
            unit,
            Task.DIG_ENTRENCHMENTS,
            started_there=not unit_moved,
            busy=unit_busy,
            tried=tried,
        )
    )


@rule(source="14.02.5", topic="entrenchments", example={"unit": {"kind": "Combat Engineers"}})
def dig_in(
    play: Play,
    unit: Annotated[Worker, Input("Sapper")],
    unit_ground: Terrain = CLEAR,
    unit_entrenched: Annotated[Entrenchments, Input("Entrenchments there already")] = 0,
    unit_revetment: Revetment | None = None,
    unit_stack: Workers = (),
    unit_digs: Annotated[Entrenchments, Input("Turns of digging that made them")] = 0,
) -> Effect:
    """A counter of Sappers spends its attack on digging entrenchments in its hex. The hex's limit counts
    {entrenchment_unit: the squads that there is room for | the turns of digging}.
    """
    crew = lone_party(play, unit, unit_stack)._asdict()
    room = play.run(
        dig_entrenchments,
        **crew,
        terrain=unit_ground,
        existing=unit_entrenched if play.setting(ENTRENCHMENT_UNIT) == "squad_of_room" else unit_digs,
        revetment=bool(unit_revetment),
    )
    dug = Effect(Severity.UNHARMED, f"digs room for {counted(room, 'squad')}")
    return dug.setting(busy=True).leaving(traits.ENTRENCHMENT, room=room)


@rule(
    source="Victory points",
    provenance=BASE_GAME,
    topic="combat",
    example={"unit": {"kind": "Mark III", "main_batteries_lost": 1}, "unit_treads_lost": 10},
    notes=["A command post has no points of its own: the scenario says what it is worth."],
)
def victory_points(
    play: Play, unit: Armed, unit_squads: CounterSquads = 1, unit_treads_lost: traits.TreadsLost = 0
) -> int:
    """A counter is worth its printed points. An Ogre gives up {ogre_weapons[Main Battery][victory_points]}
    for each main battery that it loses, {ogre_weapons[Secondary Battery][victory_points]} for a secondary,
    {ogre_weapons[Missile Rack][victory_points]} for a rack, {ogre_weapons[Ogre Missile][victory_points]} for
    a missile, {ogre_weapons[AP Gun][victory_points]} for an AP gun and {tread_points} for a tread.
    """
    if not is_ogre(unit.kind):
        return int(unit.kind.victory_points or 0) * (unit_squads if is_infantry(unit.kind) else 1)
    terms = {str(unit.kind): unit.kind.victory_points}
    for weapon, trait in LOSSES.items():
        lost = min(getattr(unit, trait), fitted(unit.kind, weapon))
        terms[weapon] = -lost * (play.table(OGRE_WEAPONS)[weapon].victory_points or 0) if lost else 0
    terms["Treads"] = -min(unit_treads_lost, unit.kind.treads) * play.setting(TREAD_POINTS)
    return max(int(play.add("Points", terms)), 0)


@rule(source="Starter scenarios", provenance=BASE_GAME, topic="combat", example={"unit": "Heavy Tank"})
def fighting_strength(play: Play, unit: UnitOrOgre, unit_squads: CounterSquads = 1) -> int | Fraction:
    """The attack strength that a defender counts for, in a scenario's set-up and its victory conditions."""
    if is_ogre(unit) or not unit.attack:
        return 0
    return play.run(attack_strength, (unit,) * (unit_squads if is_infantry(unit) else 1))
