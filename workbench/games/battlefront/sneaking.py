"""The sneak action: a short move that does not give a unit away."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Literal

from workbench.engine import Input, Length, Play, Verdict, allowed, inches, refused, rule, setting, table
from workbench.games.battlefront.units import Kind, UnitKind

SECTION = "3. Sneak Manoeuvre Action"


class Action(StrEnum):
    """A manoeuvre action. Emplacing and going hull down are among the others."""

    NONE = "none"
    SNEAK = "sneak"
    MOVE = "move"
    DISPLACE = "displace"
    BREACH = "breach"
    ENGINEERING = "engineering"
    OTHER = "other"


FirstAction = Annotated[Action, Input("First action")]
SecondAction = Annotated[Action, Input("Second action")]


def changes_place(*actions: Action) -> bool:
    return any(action in (Action.SNEAK, Action.MOVE, Action.DISPLACE, Action.BREACH) for action in actions)


SNEAK_DISTANCE = table(
    "sneak_distance",
    "The inches that a sneak covers in each kind of terrain.",
    source=SECTION,
    holds=Fraction,
    notes=("A sneak does go further in sparse terrain than in the open.",),
    topic="movement",
)
SNEAK_PER_TURN = setting(
    "sneak_per_turn",
    ["per_action", "per_turn"],
    "Whether troops that sneak twice go the distance for each action, or once in the turn.",
    source=SECTION,
)
SNEAK_WITH_MOVE = setting(
    "sneak_with_move",
    ["any_move", "last_action"],
    "Whether a unit that moves and then sneaks counts as moving, or only its last action matters.",
    source=SECTION,
)


@rule(source=SECTION, example={"unit": "troops", "distance": 2.5, "sneaks": 2}, topic="movement")
def sneak_legality(
    play: Play,
    unit: Kind,
    distance: Annotated[Length, Input("Distance", 0, usual=(0, 4), step=0.25, unit="in")],
    terrain: Annotated[Literal["open", "sparse", "dense"], Input("Terrain")] = "sparse",
    sneaks: Annotated[int, Input("Sneak actions this turn", 1, 2)] = 1,
    bog_check: Annotated[bool, Input("The ground needs a bog-down check")] = False,
    impassable: Annotated[bool, Input("The ground is impassable")] = False,
) -> Verdict:
    """A unit sneaks {sneak_distance[open][inches]: inch | inches} in the open,
    {sneak_distance[sparse][inches]} in sparse terrain and {sneak_distance[dense][inches]} in dense,
    {sneak_per_turn: for each action | in the turn}. A sneak may be paired with another action, but only
    troops sneak twice. A vehicle cannot sneak where it must check for bogging down.
    """
    if impassable:
        return refused("nothing can sneak into ground that it cannot enter.")
    if bog_check and unit.is_vehicle:
        return refused("a vehicle cannot sneak where it must check for bogging down.")
    if sneaks > 1 and unit is not UnitKind.TROOPS:
        return refused("only troops may sneak twice in a turn.")
    reach = inches(play.cell(SNEAK_DISTANCE, terrain, "inches"))
    if sneaks > 1 and play.setting(SNEAK_PER_TURN) == "per_action":
        reach *= sneaks
    reason = f"sneaking covers up to {reach} of {terrain} terrain."
    return allowed(reason) if distance <= reach else refused(reason)


@rule(source=SECTION, example={"action": "breach", "second_action": "sneak"}, topic="spotting")
def sneak_spotting(play: Play, action: FirstAction, second_action: SecondAction = Action.NONE) -> bool:
    """For spotting, a sneak does not count as moving, and nor does a breach that a unit sneaks out of. A move
    followed by a sneak {sneak_with_move: does count | does not count either}, and engineering always does.
    """
    if second_action is Action.SNEAK:
        if action is Action.BREACH:
            return False
        if action in (Action.MOVE, Action.DISPLACE):
            return play.setting(SNEAK_WITH_MOVE) == "any_move"
    return bool({action, second_action} & {Action.MOVE, Action.DISPLACE, Action.BREACH, Action.ENGINEERING})
