"""The die, and the kinds, states, discipline and bases of units."""

from enum import StrEnum
from typing import Annotated

from workbench.engine import Input, Play, table

DIE = 10
Modifier = Annotated[int, Input("Other modifiers", -20, 20, usual=(-5, 5))]


class UnitKind(StrEnum):
    TROOPS = "troops"
    GUN = "gun"
    WHEELED = "wheeled"
    HALF_TRACKED = "half_tracked"
    TRACKED = "tracked"

    @property
    def is_vehicle(self) -> bool:
        return self not in (UnitKind.TROOPS, UnitKind.GUN)


class State(StrEnum):
    GOOD_ORDER = "good_order"
    SUPPRESSED = "suppressed"
    DISORDERED = "disordered"


class Discipline(StrEnum):
    """Best first."""

    ELITE = "elite"
    VETERAN = "veteran"
    EXPERIENCED = "experienced"
    TRAINED = "trained"
    RAW = "raw"


Kind = Annotated[UnitKind, Input("Unit")]
Grade = Annotated[Discipline, Input("Discipline")]

DISCIPLINE_RATINGS = table(
    "discipline_ratings",
    "Each grade's discipline rating, and what it adds to a fire roll against a unit of that grade.",
    source="24. Fortifications",
    notes=("The text fixes only that one grade is rated 0. The names and the other figures are stand-ins.",),
)
BASE_SIZES = table(
    "base_sizes",
    "The width and depth in millimetres of each base, and the figures on it.",
    source="1. Base Sizes",
    allows={"width": (1, None), "depth": (1, None)},
    notes=("Where the text's inches and millimetres disagree, bases follow the millimetres.",),
    topic="basing",
)


def rating(play: Play, discipline: Discipline) -> int:
    """The signed discipline rating, which the text writes as dr."""
    return int(play.cell(DISCIPLINE_RATINGS, discipline, "rating"))
