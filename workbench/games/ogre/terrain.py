"""What hexes and hexsides do to movement and defense."""

from enum import StrEnum
from typing import Annotated, Literal

from workbench.engine import BASE_GAME, Input, Play, Row, named_row, table


class Hazard(StrEnum):
    """Each ends the move. The last two also call for a roll, which may disable the unit or leave it stuck."""

    STOP = "stop"
    DISABLE = "disable"
    STUCK = "stuck"


class Crossing(StrEnum):
    """`FROM_BESIDE` is open only to a unit that starts the phase next to the hexside."""

    FREE = "free"
    FROM_BESIDE = "from_beside"
    BARRED = "barred"


TERRAIN_EFFECTS = table(
    "terrain_effects",
    "Each terrain's defense multipliers, and its movement cost and hazard for each class of unit.",
    source="Terrain Effects Table",
    provenance=BASE_GAME,
    holds={f"{kind}_hazard": Hazard for kind in ("gev", "light_tracked", "heavy_tracked", "ogre")},
    notes=(
        "A blank cost means that the class cannot enter. Infantry and wheeled units meet no hazards.",
        "A unit that follows a road ignores the cost and the hazard, and keeps the defense.",
        "A GEV halts where it enters or leaves water, unless that is at a beach.",
    ),
)
HEXSIDE_EFFECTS = table(
    "hexside_effects",
    "Which classes of unit can cross a ridge or a stream.",
    source="Terrain Effects Table",
    provenance=BASE_GAME,
    holds=Crossing,
)

Terrain = Annotated[Row, Input("Terrain", table=TERRAIN_EFFECTS)]
CLEAR = named_row("clear")
Lines = Annotated[tuple[str, ...], Input("Lines in the hex", 0, 9, help="Such as road or rail")]


def track_among(lines: tuple[str, ...]) -> Literal["road", "rail"] | None:
    """The better track among these kinds of line."""
    if any(line.startswith("road") for line in lines):
        return "road"
    return "rail" if any(line.startswith("rail") for line in lines) else None


def footing(play: Play, ground: Row, lines: tuple[str, ...]) -> Row:
    """The terrain that a unit stands in. Where a track crosses water, it is on the bridge."""
    return play.table(TERRAIN_EFFECTS)[CLEAR] if ground.submerges and track_among(lines) else ground
