"""Obscurement along a line of sight, at Tactical scale."""

import math
from typing import Annotated, NamedTuple

from workbench.engine import STAND_IN, Input, Play, Worked, rule, setting
from workbench.engine.names import in_words
from workbench.games.gear_krieg.terrain import Terrain

OWN_COVER = setting(
    "own_cover_mus",
    1,
    "MUs next to the observer that do not obscure its view, as the Shiki sees out of its MU of jungle.",
    source="Concealment Example",
    high=10,
)
PART_MU = setting(
    "part_mu_obscurement",
    ["up", "nearest", "down"],
    "How the depth of each terrain on a line of sight is rounded to whole MUs.",
    source="Obscurement",
    provenance=STAND_IN,
)
HILLS_BLOCK = setting(
    "higher_ground_blocks_sight",
    True,
    "Whether ground that rises above a line of sight stops eyes and passive sensors.",
    source="Line of sight",
    provenance=STAND_IN,
)


class Crossed(NamedTuple):
    terrain: Terrain
    depth: Annotated[float, Input("MUs of it on the line", 0, 10_000, usual=(0, 10), step=0.5)] = 1


@rule(source="Obscurement", topic="detection", example={"depth": 1.4})
def obscuring_depth(
    play: Play, depth: Annotated[float, Input("MUs on the line", 0, 10_000, usual=(0, 10), step=0.1)]
) -> int:
    """A measured depth of terrain is rounded {part_mu_obscurement: up | to the nearest | down}, in
    whole MUs.
    """
    if depth == int(depth):
        return int(depth)
    rounded = {"up": math.ceil(depth), "nearest": math.floor(depth + 0.5), "down": math.floor(depth)}
    return rounded[play.setting(PART_MU)]


@rule(
    source="Terrain Costs; Concealment Example",
    topic="detection",
    example={"crossed": [{"terrain": "woods", "depth": 2}, {"terrain": "jungle", "depth": 1}]},
    notes=["The Companion prints the values and assumes the Rulebook's way of adding them along the line."],
    worked=[Worked("The Shiki's jungle", {"crossed": [{"terrain": "jungle", "depth": 1}]}, gives=2)],
)
def tactical_obscurement(
    play: Play,
    crossed: Annotated[tuple[Crossed, ...], Input("Terrain beyond the observer's own MU", 0, 100)] = (),
) -> int:
    """Each MU of terrain on the line of sight adds its Obscurement, the target's own MU included: woods
    {terrain_costs[woods][obscurement]}, jungle {terrain_costs[jungle][obscurement]}, swamp
    {terrain_costs[swamp][obscurement]}, urban {terrain_costs[urban][obscurement]} and dense urban
    {terrain_costs[dense_urban][obscurement]}.
    """
    terms: dict[str, int] = {}
    for terrain in dict.fromkeys(each.terrain for each in crossed):
        if terrain.obscurement:
            measured = sum(each.depth for each in crossed if each.terrain == terrain)
            depth = play.run(obscuring_depth, round(measured, 6))
            terms[f"{in_words(terrain)} {depth} MU"] = depth * terrain.obscurement
    return play.add("Obscurement", terms)
