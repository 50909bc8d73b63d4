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
    "The inches on each rung of the spotting table, counted from that of still troops on a sparse edge.",
    source="3. Sneak Manoeuvre Action",
    holds=Fraction,
    notes=("The text fixes that rung, the next one up, and the lowest. The rest are stand-ins.",),
    topic="spotting",
)
DENSE_LIMIT = setting(
    "dense_spotting_limit",
    inches(4),
    "The furthest that a target inside dense concealment, or in a street, can be spotted.",
    source="5. Multi-Level BUS",
)


def best_concealment(*found: Concealment) -> Concealment:
    return max(found, key=list(Concealment).index)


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
    """Start from the target's class and concealment, and shift along the ladder. Still troops are spotted by
    day within {spotting_distances[troops][open]} inches in the open,
    {spotting_distances[troops][sparse_edge]} on a sparse edge and {spotting_distances[troops][dense_edge]} on
    a dense one. Deep in dense concealment, nothing is spotted beyond {dense_spotting_limit}.
    """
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
