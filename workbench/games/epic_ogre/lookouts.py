"""Sight and cover between units on the table."""

from typing import Annotated, NamedTuple

from workbench.board.roles.sight import BUILDING, HIGHER_GROUND, LineRules, Seen
from workbench.engine import BASE_GAME, Input, Length, Play, centimetres, rule
from workbench.engine.names import in_words
from workbench.games.epic_ogre.buildings import Level
from workbench.games.epic_ogre.combat import cover_modifier
from workbench.games.epic_ogre.hulks import hulk_cover
from workbench.games.epic_ogre.sight import line_of_sight, sight_height
from workbench.games.epic_ogre.terrain import TERRAIN_EFFECTS, Ground, Terrain, is_building
from workbench.games.epic_ogre.traits import InState, State
from workbench.games.epic_ogre.units import Size, UnitType, is_infantry

_CLEAR = Seen(True, "the line is clear")

Height = Annotated[float, Input("Height", 0, 1000, usual=(0, 12))]
Depth = Annotated[Length, Input("Depth on the line", 0, usual=(0, 4), step=0.5, unit="cm")]


class Woods(NamedTuple):
    woods_depth: Annotated[float, Input("Woods, cm", 0, usual=(0, 4), step=0.5)] = 0


class Hulk(NamedTuple):
    """`sizes` are of the units behind it, nearest first, and the target is at `place` among them, from 1."""

    size: Size
    sizes: Annotated[tuple[Size, ...], Input("Sizes of the units behind it", 1)]
    place: Annotated[int, Input("The target's place", 1, usual=(1, 3))] = 1


@rule(source="Terrain", provenance=BASE_GAME, topic="sight")
def sight_line_reading(play: Play) -> LineRules:
    """Woods are measured along a line, and a stand sees out of the building that it is in."""
    buildings = tuple(str(row) for row in play.table(TERRAIN_EFFECTS) if is_building(play, row.name))
    return LineRules(see_through=(Terrain.WOODS, *buildings), solid=False, buildings=buildings)


@rule(
    source="Infantry in Buildings",
    topic="sight",
    example={"kind": "Devastator", "ground": "building", "level": 1, "height": 3},
)
def level_held(
    play: Play,
    kind: UnitType,
    ground: Ground,
    level: Annotated[Height, Input("Height that it wants")],
    height: Annotated[Height, Input("Building's height")],
) -> float:
    """Only infantry in a building leave the ground, and they go to its top level."""
    climbs = level and is_infantry(kind) and is_building(play, ground)
    return play.run(sight_height, Level.TOP if climbs else Level.GROUND, height)


@rule(source="Terrain", provenance=BASE_GAME, topic="sight", example={"kind": "woods", "depth": 1.5})
def woods_depth(play: Play, kind: Ground, depth: Depth) -> float:
    """The centimetres that a stretch of terrain counts against sight. Only woods do."""
    return float(round(depth.to("cm"), 1)) if kind is Terrain.WOODS else 0.0


@rule(source="Terrain", provenance=BASE_GAME, topic="sight", example={"crossed": [{"woods_depth": 3}]})
def clear_line(
    play: Play,
    crossed: Annotated[tuple[Woods, ...], Input("Woods on the line")] = (),
    blocked: Annotated[bool, Input("A hill is in the way")] = False,
    building_between: Annotated[bool, Input("Another building is in the way")] = False,
    target_level: Annotated[Height, Input("Target's height off the ground")] = 0,
) -> Seen:
    """A line across the table reaches its target unless a hill, a building or over {woods_sight_depth} of
    woods is in the way.
    """
    woods = round(sum(stretch.woods_depth for stretch in crossed), 1)
    play.add("Woods cm", {"Woods": woods})
    hidden, level = blocked or building_between, Level.TOP if target_level else Level.GROUND
    verdict = play.run(line_of_sight, centimetres(woods), level, hidden, hidden and level is Level.TOP)
    reason = verdict.reason[:1].lower() + verdict.reason[1:].rstrip(".")
    obstacle = HIGHER_GROUND if blocked else BUILDING if building_between else Terrain.WOODS.value
    return Seen(bool(verdict), reason, blocked_by="" if verdict else obstacle)


@rule(source="Terrain", provenance=BASE_GAME, topic="sight")
def in_sight(
    play: Play,
    clear_line: Annotated[Seen, Input("The line between them")] = _CLEAR,
    observer_state: InState = State.ACTIVE,
) -> Seen:
    """A unit sees whatever it has a clear line to. A hulk sees nothing."""
    return Seen(False, "a hulk sees nothing") if clear_line and observer_state is State.HULK else clear_line


@rule(
    source="Hulks as Cover",
    topic="hulks",
    example={"target_kind": "GEV", "hulks_between": [{"size": 8, "sizes": [2]}]},
    notes=["A hulk counts if its base crosses the target's half of the line."],
)
def cover_on_line(
    play: Play,
    target_kind: UnitType,
    target_ground: Ground = Terrain.OPEN,
    hulks_between: Annotated[tuple[Hulk, ...], Input("Hulks before the target")] = (),
) -> int:
    """The to-hit modifier for the best of a target's terrain and the hulks that it fits behind."""
    covers = {in_words(target_ground): play.run(cover_modifier, target_kind, target_ground)}
    for hulk in hulks_between:
        shelter = play.run(hulk_cover, hulk.size, hulk.sizes)
        if hulk.place <= shelter.sheltered:
            name = f"Size {hulk.size} hulk"
            covers[name] = min(covers.get(name, 0), shelter.to_hit)
    return play.add("To hit", dict([min(covers.items(), key=lambda cover: cover[1])]))
