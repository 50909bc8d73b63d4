"""Demolition charges."""

from typing import Annotated, Literal, NamedTuple

from workbench.engine import Input, Length, Play, Verdict, allowed, centimetres, refused, rule, setting
from workbench.engine.wording import counted
from workbench.games.epic_ogre.units import Distance

_SOURCE = "Cratering the Road"
Turns = tuple[Annotated[int, Input("Turn", 1, 20, usual=(1, 6))], ...]

DEMOLITION_TURNS = setting(
    "demolition_turns", 2, "Quiet turns needed to set a charge.", source=_SOURCE, low=1
)
UNDISTURBED = setting(
    "undisturbed",
    ["any_attack", "casualties"],
    "What makes engineers start a charge afresh, apart from moving: any attack, or only one that kills.",
    source=_SOURCE,
)
BUILDING_DEMOLITION_TIME = setting(
    "building_demolition_time",
    ["as_a_road", "at_once"],
    "How long a charge takes to destroy a building. The book gives a time only for a road.",
    source=_SOURCE,
)
CRATER_DIAMETER = setting(
    "crater_diameter",
    centimetres(2),
    "A charge's crater. We read the book's figure as its width.",
    source=_SOURCE,
)
ENGINEER_WITHDRAWAL = setting(
    "engineer_withdrawal", centimetres(5), "How far the engineers are moved from the blast.", source=_SOURCE
)


class Demolition(NamedTuple):
    """`turn` is that at whose end the charge goes off."""

    turn: int
    units_destroyed: int
    engineers_withdraw: Length

    def __str__(self) -> str:
        lost = f", destroying {counted(self.units_destroyed, 'unit')}" if self.units_destroyed else ""
        return (
            f"cratered at the end of turn {self.turn}{lost}; the engineers withdraw {self.engineers_withdraw}"
        )


@rule(
    source=_SOURCE,
    example={"attacked_on": [2], "nearby": [0.5, 4]},
    notes=[
        "The book's gloss on undisturbed lacks a negative. The count restarts after a move, or "
        "{undisturbed: any attack | an attack that causes casualties}."
    ],
)
def crater_road(
    play: Play,
    attacked_on: Annotated[Turns, Input("Turns attacked or moving", 0, 20)] = (),
    nearby: Annotated[
        tuple[Annotated[Distance, Input(usual=(0, 5), step=0.5)], ...],
        Input("Gaps from charge to bases", 0, 20),
    ] = (),
    without_loss_on: Annotated[Turns, Input("Other turns attacked, without loss", 0, 20)] = (),
) -> Demolition:
    """After {demolition_turns: quiet turn}, a demolition charge cuts the road for good. It destroys whatever
    touches its crater, which is {crater_diameter} wide, and the engineers are moved {engineer_withdrawal}
    away.
    """
    needed = play.setting(DEMOLITION_TURNS)
    disturbed = (*attacked_on, *without_loss_on) if play.setting(UNDISTURBED) == "any_attack" else attacked_on
    turn = quiet = 0
    while quiet < needed:
        turn += 1
        quiet = 0 if turn in disturbed else quiet + 1
        play.note(f"Turn {turn}: {counted(quiet, 'quiet turn')} of {needed}.")
    diameter = play.setting(CRATER_DIAMETER)
    return Demolition(turn, sum(gap * 2 <= diameter for gap in nearby), play.setting(ENGINEER_WITHDRAWAL))


@rule(
    source=_SOURCE,
    example={"equipped": 3, "used": 1, "use": "building"},
    notes=[
        "The book gives no procedure for a building. It falls {building_demolition_time: after as long as "
        "a road takes | at once}."
    ],
)
def demo_charges(
    play: Play,
    equipped: Annotated[int, Input("Squads issued a charge", 0, 30, usual=(0, 6))],
    used: Annotated[int, Input("Charges used", 0, 30, usual=(0, 6))] = 0,
    use: Annotated[Literal["road", "building", "mine"], Input("Used on, or as")] = "road",
    pooled: Annotated[bool, Input("Charges are pooled")] = True,
    has_own: Annotated[bool, Input("This squad still has its own")] = True,
) -> Verdict:
    """Each equipped engineer squad brings one charge, and charges may be pooled. One cuts a road after
    {demolition_turns: quiet turn}, or destroys any building. None can serve as a mine.
    """
    if use == "mine":
        return refused("A charge is too easily found to serve as a mine.")
    if used >= equipped:
        return refused("No charge is left.")
    if not pooled and not has_own:
        return refused("This squad has no charge, and there is no pool.")
    effect = "cuts the road" if use == "road" else "destroys the building"
    at_once = use == "building" and play.setting(BUILDING_DEMOLITION_TIME) == "at_once"
    when = "at once" if at_once else f"after {counted(play.setting(DEMOLITION_TURNS), 'quiet turn')}"
    return allowed(f"It {effect} {when}, leaving {counted(equipped - used - 1, 'charge')}.")
