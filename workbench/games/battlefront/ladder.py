"""The base game's spotting table: a starting distance, moved up and down a ladder."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from workbench.engine import BASE_GAME, Input, Play, inches, rule, setting, table
from workbench.engine.writing.lengths import Length


class TargetClass(StrEnum):
    """Troops, or a gun or vehicle by its size."""

    TROOPS = "troops"
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"


class Concealment(StrEnum):
    OPEN = "open"
    SPARSE_EDGE = "sparse_edge"
    SPARSE_DEEP = "sparse_deep"
    DENSE_EDGE = "dense_edge"
    DENSE_DEEP = "dense_deep"


Target = Annotated[TargetClass, Input("Target", help="Troops, or a gun or vehicle by its size.")]
Concealed = Annotated[Concealment, Input("Concealment")]

SPOTTING_DISTANCES = table(
    "spotting_distances",
    "The inches at which a still target is spotted by day, by its class and concealment.",
    source="3. Sneak Manoeuvre Action",
    holds=Fraction,
    notes=("The text fixes only troops on a sparse edge. The rest are stand-ins.",),
    topic="spotting",
)
SPOTTING_LADDER = table(
    "spotting_ladder",
    "The inches on each rung of the spotting table, counted from the rung of 5 inches.",
    source="3. Sneak Manoeuvre Action",
    holds=Fraction,
    notes=(
        "The text fixes 5 inches, 10 on the next rung, and a least distance of 1. The rest are stand-ins.",
    ),
    topic="spotting",
)
DENSE_LIMIT = setting(
    "dense_spotting_limit",
    inches(4),
    "The furthest that a target inside dense concealment, or in a street, can be spotted.",
    source="5. Multi-Level BUS",
)


@rule(
    source="Spotting",
    provenance=BASE_GAME,
    example={"target": "troops", "concealment": "sparse_edge", "shift": 1},
    topic="spotting",
)
def spotting_range(
    play: Play,
    target: Target,
    concealment: Concealed,
    shift: Annotated[int, Input("Steps up or down", -30, 30, usual=(-6, 4))] = 0,
) -> Length:
    """How far away is a target spotted? Start from its class and concealment, and shift along the ladder."""
    distance = play.cell(SPOTTING_DISTANCES, target, concealment)
    if shift:
        rungs = play.table(SPOTTING_LADDER).rows
        # The rungs passed over in this search do not bear on the answer, so they must not flag it.
        start = max((n for n, rung in enumerate(rungs) if rung.cells["inches"] <= distance), default=0)
        play.cell(SPOTTING_LADDER, rungs[start].name, "inches")
        end = min(max(start + shift, 0), len(rungs) - 1)
        distance = play.cell(SPOTTING_LADDER, rungs[end].name, "inches")
    if concealment is Concealment.DENSE_DEEP:
        return min(inches(distance), play.setting(DENSE_LIMIT))
    return inches(distance)
