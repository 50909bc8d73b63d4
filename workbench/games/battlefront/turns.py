"""The order of play, the manoeuvre roll, and digging in. The base game's sequence and table are stand-ins."""

from typing import Annotated, NamedTuple

from workbench.board import UNHARMED, Effect, Phase, Player, Severity
from workbench.board import Action as Deed
from workbench.engine import BASE_GAME, STAND_IN, Input, Play, named_row, rule, setting, table
from workbench.engine.wording import counted, describe
from workbench.games.battlefront.buildings import Level
from workbench.games.battlefront.cover import useful_position
from workbench.games.battlefront.engineering import engineering_eligibility
from workbench.games.battlefront.fire import fire_occupants
from workbench.games.battlefront.going import Ground, Names
from workbench.games.battlefront.movement import bog_down
from workbench.games.battlefront.night import (
    FromCommander,
    NightTrained,
    manoeuvre_modifier,
    night_discipline,
)
from workbench.games.battlefront.positions import (
    POSITION_PROPERTIES,
    SECTION,
    Position,
    Works,
    improve_position,
    may_go_hull_down,
)
from workbench.games.battlefront.results import SUPPRESSION_LIFTS, Condition
from workbench.games.battlefront.shelter import at_wrecked_aim_point, flat_ground
from workbench.games.battlefront.sneaking import Action, FirstAction
from workbench.games.battlefront.traits import ACTIONS, Actions, Dug, UnitType
from workbench.games.battlefront.units import DIE, Discipline, Grade, Modifier, State, rating
from workbench.games.battlefront.visibility import Light, Visibility

_MANOEUVRE, _SEQUENCE = "Manoeuvre", "Sequence of Play"
ROLL, FIRE, MOVEMENT, END = "manoeuvre roll", "engineering and fire", "movement", "end of the turn"

MANOEUVRE_RESULTS = table(
    "manoeuvre_results",
    "The least modified manoeuvre roll for each result, if the unit is disordered or not, and its actions.",
    source=_MANOEUVRE,
    provenance=STAND_IN,
    notes=("A disordered unit that gets an action rallies.",),
)
FIRE_FIRST = setting(
    "fire_before_moving", True, "Whether a player fires before moving.", source=_SEQUENCE, provenance=STAND_IN
)


class Manoeuvre(NamedTuple):
    actions: int
    state: State
    panicked: bool = False

    def __str__(self) -> str:
        return f"{'panics' if self.panicked else counted(self.actions, 'action')}, {describe(self.state)}"


class Stand(NamedTuple):
    """A unit in its own player's turn."""

    kind: UnitType = named_row("infantry")
    state: Condition = State.GOOD_ORDER
    discipline: Grade = Discipline.EXPERIENCED
    night_trained: NightTrained = False
    position: Works = Position.NONE
    ground: Ground = named_row("open")
    markers: Annotated[Names, Input("Markers over it")] = ()
    commander_distance: Annotated[FromCommander | None, Input("Has a commander, at this distance")] = None
    panicked: Annotated[bool, Input("Panicked on its last roll")] = False
    bogged: Annotated[bool, Input("Bogged down")] = False
    level: Level = 0


@rule(source=_SEQUENCE, provenance=BASE_GAME)
def order_of_play(play: Play) -> tuple[Phase, ...]:
    """Each player in turn rolls for manoeuvre, and then {fire_before_moving: shells, works and fires before
    moving | moves before shelling, working and firing}. The enemy may fire at each unit that moves.
    """
    deeds = [(FIRE, (Deed.SHELL, Deed.WORK, Deed.FIRE)), (MOVEMENT, (Deed.MOVE,))]
    if not play.setting(FIRE_FIRST):
        deeds.reverse()
    phases = (ROLL, (Deed.RECOVER,)), *deeds, (END, (Deed.RECOVER,))
    return tuple(Phase(name, player, actions) for player in Player for name, actions in phases)


@rule(source=_MANOEUVRE, provenance=BASE_GAME, example={"state": "disordered", "modifier": 1})
def manoeuvre_roll(
    play: Play, state: Condition, discipline: Grade = Discipline.EXPERIENCED, modifier: Modifier = 0
) -> Manoeuvre:
    """Roll a d10 and add discipline. A unit gets both its actions on
    {manoeuvre_results[two_actions][in_order]} or more, one on {manoeuvre_results[one_action][in_order]},
    holds on {manoeuvre_results[hold][in_order]}, and otherwise panics. A disordered unit needs
    {manoeuvre_results[two_actions][disordered]}, {manoeuvre_results[one_action][disordered]} and
    {manoeuvre_results[hold][disordered]}, and rallies if it gets an action.
    """
    terms = {"Die": play.d(DIE, "Manoeuvre"), "Discipline": rating(play, discipline), "Modifiers": modifier}
    disordered = state is State.DISORDERED
    row = play.row_from(
        MANOEUVRE_RESULTS, play.add("Score", terms), "disordered" if disordered else "in_order"
    )
    actions = min(row.actions, ACTIONS)
    return Manoeuvre(actions, State.GOOD_ORDER if disordered and actions else state, row.name == "panic")


@rule(source=_MANOEUVRE, provenance=BASE_GAME, example={"state": "suppressed"})
def state_at_end_of_turn(play: Play, state: Condition) -> State:
    """As a unit's own turn ends, suppression {suppression_lifts: wears off, but disorder stays | and disorder
    both stay}.
    """
    return State.GOOD_ORDER if state is State.SUPPRESSED and play.setting(SUPPRESSION_LIFTS) else state


def _begin_turn(play: Play, unit: Stand, visibility: Visibility) -> Effect:
    on_rubble = at_wrecked_aim_point(unit.ground, unit.markers)
    modifier = play.run(
        manoeuvre_modifier,
        visibility,
        unit.kind.kind,
        unit.commander_distance,
        panicked=unit.panicked,
        position=useful_position(play, unit.position, unit.level, on_rubble),
    )
    discipline = play.run(night_discipline, visibility, unit.discipline, unit.night_trained)
    rolled = play.run(manoeuvre_roll, unit.state, discipline, modifier)
    freeing = unit.bogged and rolled.actions > 0
    bogged = play.run(bog_down, 0, visibility) if freeing else unit.bogged
    return Effect(Severity.UNHARMED, str(rolled) + (", bogged down" if bogged else "")).setting(
        actions=rolled.actions - freeing,
        state=rolled.state,
        panicked=rolled.panicked,
        bogged=bogged,
        action=Action.NONE,
        second_action=Action.NONE,
        fired=False,
    )


@rule(
    source=f"{_MANOEUVRE}; 5 and 7. Night Rules; 9. Fire",
    provenance=BASE_GAME,
    example={"unit": {"state": "disordered"}},
    notes=["A bogged unit spends an action on another bog check. An enemy is always taken to be in sight."],
)
def recovery(
    play: Play, unit: Stand, phase: Annotated[str, Input("Phase")] = ROLL, visibility: Light = Visibility.DAY
) -> Effect:
    """A unit's turn begins with its manoeuvre roll. At its end, suppression {suppression_lifts: lifts |
    stays}, and a fire that still burns over it disorders it.
    """
    if phase != END:
        return _begin_turn(play, unit, visibility)
    state = play.run(state_at_end_of_turn, unit.state)
    if "fire" in unit.markers:
        state = play.run(fire_occupants, unit.kind.kind, unit.ground.fuel, state)
    effect = UNHARMED if state is unit.state else Effect(Severity.UNHARMED, describe(state))
    return effect.setting(state=state, fired_defensively=False)


@rule(source="14. Engineering Manoeuvre Actions", topic="engineering")
def may_work(
    play: Play,
    unit_actions: Actions = ACTIONS,
    unit_fired_defensively: Annotated[bool, Input("Fired in the enemy's turn")] = False,
    unit_action: FirstAction = Action.NONE,
) -> bool:
    """A unit may work, or call for fire, if it has an action, has taken no other, and held its fire in the
    enemy's turn.
    """
    busy = unit_action is not Action.NONE
    return bool(
        play.run(engineering_eligibility, unit_actions, busy, fired_defensively=unit_fired_defensively)
    )


@rule(
    source=SECTION, topic="cover", example={"unit": {}}, notes=["Hull down counts as an improved position."]
)
def dig(play: Play, unit: Stand, unit_dug: Dug = 0, visibility: Light = Visibility.DAY) -> Effect:
    """A turn of digging passes on a d10 plus discipline of {improve_position_target} or more. An improved
    position takes {position_properties[improved][rolls]: pass | passes}, and a dug-in one
    {position_properties[dug_in][rolls]} in all.
    """
    flat = play.run(flat_ground, unit.ground)
    if unit.kind.kind.is_vehicle:
        play.require(play.run(may_go_hull_down, unit.kind.kind, flat))
        play.require(unit.position is Position.NONE, "a vehicle can do no better than go hull down.")
    done = play.cell(POSITION_PROPERTIES, unit.position, "rolls")
    better = [row for row in play.table(POSITION_PROPERTIES) if done is not None and (row.rolls or 0) > done]
    play.require(better, "its position is as good as digging can make it.")
    goal = min(better, key=lambda row: row.rolls)
    discipline = play.run(night_discipline, visibility, unit.discipline, unit.night_trained)
    passed = play.run(improve_position, 0, discipline, flat)
    if not passed:
        effect = Effect(Severity.UNHARMED, "no progress")
    elif done + unit_dug + 1 < goal.rolls:
        effect = Effect(Severity.UNHARMED, "some progress").adding(dug=1)
    else:
        effect = Effect(Severity.UNHARMED, describe(Position(goal.name))).setting(position=goal.name, dug=0)
    return effect.setting(actions=0, action=Action.OTHER)
