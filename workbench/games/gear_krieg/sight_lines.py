"""The Obscurement that terrain, smoke and walls put on a line across the map, at either scale."""

from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from workbench.board import LineRules
from workbench.engine import Input, Play, rule, setting
from workbench.games.gear_krieg.detection import Obscurement
from workbench.games.gear_krieg.obscurement import OWN_COVER, Crossed, obscuring_depth, tactical_obscurement
from workbench.games.gear_krieg.scales import GroundScale, Scale, map_scale
from workbench.games.gear_krieg.skirmish.ground import build_of, skirmish_obscurement, walls
from workbench.games.gear_krieg.terrain import TERRAIN_COSTS, Movement, Terrain
from workbench.games.gear_krieg.traits import UnitType, is_squad

SMOKE = "smoke"
WALLS = ("wall", "dense wall")
_ADJACENT = 1.0

SMOKE_COUNTS = setting(
    "smoke_obscurement_per",
    ["cloud", "mu"],
    "Whether Tactical smoke gives its Obscurement once for each cloud, or for each MU as terrain does.",
    source="Artillery Attacks",
)

Depth = Annotated[float, Input("MUs of it on the line", 0, 10_000, usual=(0, 10), step=0.5)]
ChosenScale = Annotated[Literal["the map's", "tactical", "skirmish"], Input("Scale", group="More")]
InPlay = Annotated[Scale, Input("Scale")]
Walls = Annotated[tuple[str, ...], Input("Walls crossed")]


class Counted(NamedTuple):
    kind: Terrain
    counted_depth: Depth = 1


class Cloud(NamedTuple):
    kind: Annotated[str, Input("Marker")] = SMOKE
    depth: Depth = 1


@rule(source="Concealment Example; Walls", topic="detection")
def sight_line_reading(play: Play) -> LineRules:
    """Terrain obscures a line, and never blocks it. The {own_cover_mus} MU next to the observer is not
    counted.
    """
    cover = (str(terrain) for terrain in play.table(TERRAIN_COSTS) if terrain.obscurement)
    return LineRules(
        see_through=(*cover, *WALLS),
        solid=False,
        clear_within=play.setting(OWN_COVER),
        clear_at="start",
        lining_reach=_ADJACENT,
    )


@rule(source="Change of Scale", topic="detection")
def scale_in_play(play: Play, ground_scale: GroundScale = None, scale: ChosenScale = "the map's") -> Scale:
    """The scale that the players choose, or else the one that the map is drawn to."""
    return map_scale(play, ground_scale) if scale == "the map's" else Scale(scale)


@rule(source="Obscurement", topic="detection", example={"kind": "woods", "depth": 1.4})
def counted_depth(
    play: Play,
    kind: Terrain,
    depth: Depth,
    ground_scale: GroundScale = None,
    scale: ChosenScale = "the map's",
) -> float:
    """The MUs that a depth of terrain counts as. A Skirmish counts any at all, and then whole MUs."""
    if play.run(scale_in_play, ground_scale, scale) is Scale.SKIRMISH:
        return (depth // 1 or 0.5) if depth and (kind.obscurement or kind.amphibious_only) else 0
    return play.run(obscuring_depth, depth) if kind.obscurement else 0


@rule(
    source="Concealment Example; Skirmish Terrain: Obscurement",
    topic="detection",
    example={"target_ground": "jungle", "crossed": [{"kind": "woods", "counted_depth": 2}]},
)
def terrain_obscurement(
    play: Play,
    target_ground: Annotated[Terrain, Input("The target stands in")],
    crossed: Annotated[tuple[Counted, ...], Input("Terrain on the line", 0, 100)] = (),
    scale_in_play: InPlay = Scale.TACTICAL,
) -> int:
    """The Obscurement of the terrain on a line. The target always has at least the MU that it stands in."""
    depths = {target_ground: 0.0}
    for terrain, depth in crossed:
        depths[terrain] = depths.get(terrain, 0) + depth
    depths[target_ground] = max(depths[target_ground], 1)
    counted = tuple(Crossed(terrain, depth) for terrain, depth in depths.items() if depth)
    if scale_in_play is Scale.TACTICAL:
        return play.run(tactical_obscurement, counted)
    return play.run(skirmish_obscurement, counted, in_water=target_ground.amphibious_only)


@rule(
    source="Artillery Attacks",
    topic="detection",
    example={"screens": [{"kind": SMOKE, "depth": 4}]},
    notes=["Smoke is as high as it is wide. We let no line pass over it."],
)
def smoke_obscurement(
    play: Play,
    screens: Annotated[tuple[Cloud, ...], Input("Markers on the line")] = (),
    scale_in_play: InPlay = Scale.TACTICAL,
) -> int:
    """Smoke gives Obscurement {payload_figures[smoke_obscurement][value]} for each {smoke_obscurement_per:
    cloud | MU} on the line. In a Skirmish it gives a point for each {obscurement_steps[smoke][mus]} MU.
    """
    if not (clouds := [depth for kind, depth in screens if kind == SMOKE and depth]):
        return 0
    mus = round(sum(clouds), 6)
    if scale_in_play is Scale.SKIRMISH:
        return play.run(skirmish_obscurement, smoke=Fraction(str(mus)))
    times = len(clouds) if play.setting(SMOKE_COUNTS) == "cloud" else play.run(obscuring_depth, mus)
    return times * int(play.cell("payload_figures", "smoke_obscurement", "value"))


@rule(
    source="Walls",
    topic="detection",
    example={"target_kind": "infantry", "lining": ["wall"], "scale_in_play": "skirmish"},
    notes=["Infantry within an MU of a wall are adjacent to it."],
)
def wall_obscurement(
    play: Play,
    target_kind: UnitType,
    walls: Walls = (),
    lining: Annotated[Walls, Input("Those next to the target")] = (),
    scale_in_play: InPlay = Scale.TACTICAL,
) -> int:
    """In a Skirmish, each wall on the line gives Obscurement {structure_types[standard][wall_obscurement]},
    or {structure_types[dense][wall_obscurement]} if dense. A squad must be adjacent to it.
    """
    met = (lining if is_squad(target_kind) else walls) if scale_in_play is Scale.SKIRMISH else ()
    return sum(_of_one_wall(play, kind) for kind in met if "wall" in kind.casefold())


def _of_one_wall(play: Play, kind: str) -> int:
    return play.run(walls, build_of(play, kind), Movement.INFANTRY).obscurement


@rule(source="Obscurement", topic="detection", example={"terrain_obscurement": 2, "smoke_obscurement": 2})
def line_obscurement(
    play: Play,
    terrain_obscurement: Annotated[Obscurement, Input("From terrain")] = 0,
    smoke_obscurement: Annotated[Obscurement, Input("From smoke")] = 0,
    wall_obscurement: Annotated[Obscurement, Input("From walls")] = 0,
) -> int:
    """All the Obscurement on a line, apart from the weather's."""
    terms = {"Terrain": terrain_obscurement, "Smoke": smoke_obscurement, "Walls": wall_obscurement}
    return play.add("On the line", terms)
