"""Mine counters: what they do to those who come near, and clearing them."""

import math
from enum import StrEnum, auto
from typing import Annotated, Literal, NamedTuple

from workbench.engine import BASE_GAME, Input, Play, Row, rule, setting, table
from workbench.games.stargrunt.artillery import (
    Delivery,
    Size,
    Specialist,
    artillery_strike,
    occupant_in_wreck,
)
from workbench.games.stargrunt.casualties import (
    Armour,
    Casualties,
    Figures,
    Wound,
    casualties_among,
    impact_vs_armour,
)
from workbench.games.stargrunt.dice import DIE_SIZES, Inches, Leadership, Quality, quality_die
from workbench.games.stargrunt.explosives import fae_blast_area
from workbench.games.stargrunt.vehicles import SUSPENSION

_MINES = "Mines"


class Mobility(StrEnum):
    UNHARMED = auto()
    IMMOBILISED = auto()
    DISABLED = auto()


MINE_TYPES = table(
    "mine_types",
    "The quality rolls on which mines hit a figure, the D6 roll that hits a vehicle, and their impact die.",
    source=_MINES,
    allows={"impact": DIE_SIZES},
    provenance=BASE_GAME,
)
MINEFIELD_RADIUS = setting(
    "minefield_radius", 3, "A mine counter's reach in inches.", source=_MINES, provenance=BASE_GAME, high=24
)

Mines = Annotated[Row, Input("Mines", table=MINE_TYPES)]
Suspension = Annotated[Row, Input("Suspension", table=SUSPENSION)]


class MineEffect(NamedTuple):
    """`vehicle` is None for troops on foot."""

    vehicle: Mobility | None
    wounded: int = 0
    killed: int = 0

    def __str__(self) -> str:
        losses = Casualties(self.wounded, self.killed)
        if self.vehicle is None:
            return str(losses)
        return f"{self.vehicle}; {losses}" if any(losses) else str(self.vehicle)


@rule(
    source=_MINES,
    provenance=BASE_GAME,
    example={"mines": "mixed", "quality": "regular", "armour": "battledress"},
)
def mine_vs_figure(play: Play, mines: Mines, quality: Quality, armour: Armour) -> Wound:
    """A figure in a minefield rolls its quality die. It is hit on
    {mine_types[anti_personnel][figure_hit_up_to]} or less by anti-personnel mines, with a
    D{mine_types[anti_personnel][impact]} against its armour, and on {mine_types[mixed][figure_hit_up_to]} or
    less by mixed ones, with a D{mine_types[mixed][impact]}.
    """
    limit = mines.figure_hit_up_to
    if not limit or play.passes(quality_die(play, quality), limit + 1, "Avoiding the mines"):
        return Wound.UNHARMED
    return play.run(impact_vs_armour, mines.impact, armour.die)


@rule(source=_MINES, provenance=BASE_GAME, example={"mines": "mixed", "suspension": "tracks"})
def mine_vs_vehicle(play: Play, mines: Mines, suspension: Suspension) -> Mobility:
    """A vehicle is hit on a D6 of {mine_types[anti_vehicle][vehicle_hit_from]} or more by anti-vehicle mines,
    with a D{mine_types[anti_vehicle][impact]}, and on {mine_types[mixed][vehicle_hit_from]} or more by mixed
    ones, with a D{mine_types[mixed][impact]}. Beating its suspension die immobilises it, and more than double
    disables it.

    Tracks roll a D{suspension[tracks][die]}, military wheels a D{suspension[military_wheels][die]} and
    civilian wheels a D{suspension[civilian_wheels][die]}.
    """
    needed = mines.vehicle_hit_from
    if needed is None or (needed > 1 and not play.passes(6, needed, "Setting off a mine")):
        return Mobility.UNHARMED
    impact, protection = play.d(mines.impact, "Impact"), play.d(suspension.die, "Suspension")
    if impact > 2 * protection:
        return Mobility.DISABLED
    return Mobility.IMMOBILISED if impact > protection else Mobility.UNHARMED


@rule(
    source=_MINES,
    provenance=BASE_GAME,
    example={"mines": "anti_personnel", "quality": "regular", "armour": "partial_light", "figures": 4},
    notes=["The counter stays live afterwards.", "A casualty aboard rolls to survive, as in any wreck."],
)
def minefield_attack(
    play: Play,
    mines: Mines,
    quality: Quality,
    armour: Armour,
    figures: Figures,
    distance: Annotated[Inches, Input("Inches from the counter", usual=(0, 6))] = 0,
    suspension: Annotated[Suspension | None, Input("In a vehicle, on")] = None,
    softskin: bool = False,
) -> MineEffect:
    """Mines attack each figure or vehicle within {minefield_radius: inch | inches} of their counter. Those in
    a disabled vehicle are casualties on an armour roll of up to 2, or up to 4 in a softskin.
    """

    def on_foot(_: int) -> Wound:
        return play.run(mine_vs_figure, mines, quality, armour)

    def aboard(_: int) -> Wound:
        return play.run(occupant_in_wreck, armour.die, 4 if softskin else 2)

    if distance > play.setting(MINEFIELD_RADIUS):
        return MineEffect(None if suspension is None else Mobility.UNHARMED)
    if suspension is None:
        return MineEffect(None, *casualties_among(play, range(figures), on_foot))
    vehicle = play.run(mine_vs_vehicle, mines, suspension)
    return MineEffect(
        vehicle, *casualties_among(play, range(figures if vehicle is Mobility.DISABLED else 0), aboard)
    )


@rule(
    source="Fuel-Air Explosives: General Rules",
    example={"quality": "regular", "leadership": 2},
    notes=["One round is fired. If it is aimed off the counter, the counter lies towards twelve o'clock."],
)
def clear_mines_by_blast(
    play: Play,
    quality: Quality,
    leadership: Leadership,
    delivery: Delivery = Size.MEDIUM,
    specialist: Specialist = False,
    aimed_off: Annotated[Inches, Input("Aimed off by, inches", usual=(0, 12))] = 0,
    enclosed: Annotated[bool, Input("Fuel-air, in an enclosed space")] = False,
) -> bool:
    """A shell or a fuel-air round removes a mine counter that lies in its burst, wherever that falls."""
    burst = play.run(artillery_strike, quality, leadership, delivery, specialist)
    radius = play.run(fae_blast_area, 0, delivery, enclosed).radius if enclosed else burst.radius
    return round(math.dist(burst.offset, (0, -aimed_off)), 6) <= radius


@rule(
    source=_MINES,
    provenance=BASE_GAME,
    example={"mines": "mixed", "quality": "regular", "suspension": "tracks"},
)
def clear_mines_by_vehicle(
    play: Play, mines: Mines, quality: Quality, suspension: Suspension
) -> Mobility | Literal["cleared"]:
    """An engineer vehicle clears a counter unless its quality die shows a 1, when the mines attack it."""
    if play.passes(quality_die(play, quality), 2, "Clearing"):
        return "cleared"
    return play.run(mine_vs_vehicle, mines, suspension)
