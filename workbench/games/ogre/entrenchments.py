"""Entrenchments, which shelter infantry."""

from typing import Annotated, Any

from workbench.engine import Input, Play, rule, setting, table
from workbench.games.ogre.terrain import CLEAR, Terrain
from workbench.games.ogre.units import CounterSquads, UnitType, is_infantry

Entrenched = Annotated[
    int, Input("Squads entrenched", 0, 15, usual=(0, 3), help="Squads that the entrenchments have room for")
]
INFANTRY: Any = "Infantry"

ENTRENCHMENT_EFFECTS = table(
    "entrenchment_effects",
    "What entrenchments multiply a squad's defense by. In other terrain they give nothing.",
    source="14.02.5",
    notes=("We count damaged forest as forest, as the base game does for defense.",),
)
ENTRENCHMENT_MULTIPLIER = setting(
    "entrenchment_multiplier",
    ["replaces_terrain", "multiplies_terrain"],
    "Whether the tripling in forest or rubble takes the place of the terrain's doubling, or comes on top.",
    source="14.02.5",
)
PARTLY_ENTRENCHED = setting(
    "partly_entrenched",
    ["squad_by_squad", "whole_group"],
    "Who gains when the entrenchments have room for only some of the squads that defend together.",
    source="14.02.5",
)


@rule(source="14.02.5", example={"squads": 3, "entrenched": 2, "terrain": "forest"})
def entrenched_defense(
    play: Play,
    squads: Annotated[CounterSquads, Input("Squads")],
    entrenched: Entrenched,
    terrain: Terrain = CLEAR,
    unit: UnitType = INFANTRY,
) -> int:
    """The defense of an infantry counter, some or all of it entrenched.

    A squad dug in counts double in the clear and triple in forest or rubble. The others have the terrain's
    usual multiplier, and so do all where entrenchments are of no use.
    """
    play.require(is_infantry(unit), f"Entrenchments shelter only infantry, and a {unit} is not.")
    inside = min(squads, entrenched)
    outside_multiplier = inside_multiplier = terrain.infantry_defense
    if inside and terrain.name not in play.table(ENTRENCHMENT_EFFECTS):
        play.note(f"Entrenchments are of no use in {terrain} terrain.")
        inside = 0
    if inside:
        inside_multiplier = play.table(ENTRENCHMENT_EFFECTS).cell(terrain.name, "multiplier")
        if outside_multiplier != 1 and play.setting(ENTRENCHMENT_MULTIPLIER) == "multiplies_terrain":
            inside_multiplier *= outside_multiplier
        if inside < squads and play.setting(PARTLY_ENTRENCHED) == "whole_group":
            inside = squads
    outside = squads - inside
    terms = {
        f"{inside} entrenched (×{inside_multiplier})": inside * unit.defense * inside_multiplier,
        f"{outside} in {terrain} (×{outside_multiplier})": outside * unit.defense * outside_multiplier,
    }
    return int(play.add("Squads", terms))
