"""Mine counters: what they do to those who come near, and clearing them."""

import math
from enum import StrEnum, auto
from typing import Annotated, Literal, NamedTuple

from workbench.engine import BASE_GAME, Input, Play, Row, rule, setting, table
from workbench.games.stargrunt.artillery import Delivery, Size, Specialist, artillery_strike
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
    """A figure in a minefield sets one off on a low quality roll, and then rolls armour against it."""
    limit = mines.figure_hit_up_to
    if not limit or play.passes(quality_die(play, quality), limit + 1, "Avoiding the mines"):
        return Wound.UNHARMED
    return play.run(impact_vs_armour, mines.impact, armour.die)


@rule(source=_MINES, provenance=BASE_GAME, example={"mines": "mixed", "suspension": "tracks"})
def mine_vs_vehicle(play: Play, mines: Mines, suspension: Suspension) -> Mobility:
    """A mine that beats a vehicle's suspension die immobilises it. More than double disables it."""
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
    notes=[
        "The counter stays live afterwards.",
        "A casualty aboard rolls a D6, as in any wreck: 1-3 is dead.",
    ],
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
    """Mines attack each figure or vehicle within 3 inches of their counter.

    Those in a disabled vehicle are casualties on an armour roll of 1-2, or 1-4 in a softskin.
    """

    def on_foot(_: int) -> Wound:
        return play.run(mine_vs_figure, mines, quality, armour)

    def aboard(_: int) -> Wound:
        if play.passes(armour.die, 5 if softskin else 3, "Occupant's armour"):
            return Wound.UNHARMED
        return Wound.WOUNDED if play.passes(6, 4, "Surviving") else Wound.KILLED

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
