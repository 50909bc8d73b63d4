"""Skirmish terrain: Obscurement, buildings, walls, bridges and fires."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Annotated

from workbench.engine import Input, Play, Row, Worked, rule, setting, table
from workbench.engine.names import in_words
from workbench.engine.wording import counted
from workbench.games.gear_krieg.damage import Points
from workbench.games.gear_krieg.obscurement import Crossed
from workbench.games.gear_krieg.scales import Distance, Scale, at_scale
from workbench.games.gear_krieg.terrain import TERRAIN_COSTS, Movement, movement_cost
from workbench.games.gear_krieg.turn import Size

OBSCUREMENT_STEPS = table(
    "obscurement_steps",
    "The Skirmish MUs of each terrain, or of smoke, that add one more point of Obscurement.",
    source="Additional Terrain Obscurement; Artillery Attacks",
    allows={"mus": (1, None)},
    topic="skirmish",
    notes=("Water's cell is blank in our copy; its figure is the footnote's. Urban has no row.",),
)
STRUCTURE_TYPES = table(
    "structure_types",
    "The damage points of buildings and walls, their Size when rammed, and the turns to rig them to blow.",
    source="Urban Terrain; Walls; Demolition",
    allows={"section_area": (1, None)},
    topic="skirmish",
    notes=("The book gives no Obscurement for walls; ours is that of Urban terrain.",),
)
FIRE_FIGURES = table(
    "fire_figures",
    "What it takes to set a Skirmish MU alight, and the intensities at which a fire starts and spreads.",
    source="Firestarting and Destroying Terrain",
    topic="skirmish",
)
DEPTH_STEPS = setting(
    "skirmish_obscurement_steps",
    ["repeated", "once"],
    "Whether deep terrain adds a point of Skirmish Obscurement for every step of depth, or only once.",
    source="Skirmish Terrain: Obscurement",
)
OVER_WALLS = setting("size_over_walls", 4, "The least Size that fires over a wall.", source="Walls")
LOW_OVER_WALLS = setting(
    "low_profile_size_over_walls",
    15,
    "The least Size that fires over a wall with Low Profile.",
    source="Walls",
)

Build = Annotated[Row, Input("Build", table=STRUCTURE_TYPES)]
Taken = Annotated[Points, Input("Damage taken")]
Unit = Annotated[Movement, Input("Unit")]


@dataclass(frozen=True)
class Building:
    sections: int
    capacity: int
    left: int
    admits_vehicles: bool
    ram_size: int

    def __str__(self) -> str:
        state = "rubble" if not self.left else "open to vehicles" if self.admits_vehicles else "infantry only"
        return f"{self.left} of {self.capacity} points in {counted(self.sections, 'section')}; {state}"


@dataclass(frozen=True)
class Wall:
    """`crossing` says what it takes for the unit to get over."""

    left: int
    passable: bool
    crossing: str
    fires_over: bool
    obscurement: int

    def __str__(self) -> str:
        fire = "fires over it" if self.fires_over else "cannot fire over it"
        return f"{counted(self.left, 'point')} left; {self.crossing}; {fire}; Obscurement {self.obscurement}"


@dataclass(frozen=True)
class SkirmishBridge:
    capacity: int
    elevation: int
    size_capacity: int

    def __str__(self) -> str:
        return f"{self.capacity} points an MU, Elevation {self.elevation}, carries Size {self.size_capacity}"


@dataclass(frozen=True)
class Blaze:
    """`radius` is the MUs that it has spread, and `intensity` is that of its newest ring."""

    burning: bool
    radius: int = 0
    intensity: int = 0

    def __str__(self) -> str:
        return (
            f"spread {self.radius} MU, intensity {self.intensity} at the edge" if self.burning else "not lit"
        )


@rule(
    source="Skirmish Terrain: Obscurement",
    topic="skirmish",
    example={"crossed": [{"terrain": "woods", "depth": 6}, {"terrain": "swamp", "depth": 2}]},
    worked=[
        Worked("Through jungle", {"crossed": [{"terrain": "jungle"}]}, gives=1),
        Worked("And swamp", {"crossed": [{"terrain": "jungle"}, {"terrain": "swamp"}]}, gives=2),
    ],
)
def skirmish_obscurement(
    play: Play,
    crossed: Annotated[tuple[Crossed, ...], Input("Terrain on the line of sight", 0, 100)] = (),
    smoke: Annotated[Distance, Input("MUs of smoke on the line", usual=(0, 20))] = 0,
    in_water: Annotated[bool, Input("Target is in water, and not hovering")] = False,
) -> int:
    """Each obscuring kind of terrain on the line gives a point, and another {skirmish_obscurement_steps: for
    each | once it is} {obscurement_steps[woods][mus]} MU of woods, {obscurement_steps[swamp][mus]} of swamp
    or {obscurement_steps[jungle][mus]} of jungle. Smoke gives a point for each
    {obscurement_steps[smoke][mus]} MU, and water for each {obscurement_steps[water][mus]} if the target is in
    it.
    """
    steps = play.table(OBSCUREMENT_STEPS)
    terms = {"Smoke": int(smoke // steps.cell("smoke", "mus"))}
    for terrain in dict.fromkeys(each.terrain for each in crossed if each.depth):
        depth = round(sum(each.depth for each in crossed if each.terrain == terrain), 6)
        deep = int(depth // steps.cell(terrain.name, "mus")) if terrain.name in steps else 0
        if terrain.obscurement:
            terms[in_words(terrain)] = 1 + (min(deep, 1) if play.setting(DEPTH_STEPS) == "once" else deep)
        elif in_water:
            terms[in_words(terrain)] = deep
    return play.add("Obscurement", terms)


@rule(
    source="Urban Terrain; Tactical Urban Terrain",
    topic="skirmish",
    example={"build": "dense", "area": 50, "damage": 100},
    notes=["Sections are counted from the area, as for the cathedral, and not tiled on the map."],
    worked=[Worked("The cathedral", {"build": "dense", "area": 50}, gives={"sections": 13, "capacity": 260})],
)
def building_capacity(
    play: Play,
    build: Build,
    area: Annotated[int, Input("Square MUs", 1, 10_000, usual=(1, 60))] = 4,
    damage: Annotated[Taken, Input(usual=(0, 300))] = 0,
    sections_blasted: Annotated[
        int, Input("Sections under a blast", 0, 10_000, usual=(0, 15), help="Each takes the damage.")
    ] = 0,
    made_for_vehicles: Annotated[bool, Input("Garage or factory")] = False,
    scale: Scale = Scale.SKIRMISH,
) -> Building:
    """A Skirmish building has {structure_types[standard][section_points]} points to
    {structure_types[standard][section_area]} square MUs, or {structure_types[dense][section_points]} if
    Dense; a Tactical MU has {structure_types[standard][tactical_points]} or
    {structure_types[dense][tactical_points]}. Once half are lost, vehicles may enter as if it were Rough. It
    is rammed as Size {structure_types[standard][ram_size]}, or {structure_types[dense][ram_size]} if Dense,
    with a Defense of 0.
    """
    skirmish = scale == Scale.SKIRMISH
    sections = ceil(area / build.section_area) if skirmish else area
    each = build.section_points if skirmish else build.tactical_points
    lost = min(damage, each) * min(sections_blasted, sections) if sections_blasted else damage
    capacity = sections * each
    play.note(f"{counted(sections, 'section')} of {each} points; {min(lost, capacity)} lost.")
    admits = made_for_vehicles or not skirmish or 2 * lost >= capacity
    return Building(sections, capacity, max(0, capacity - lost), admits, build.ram_size)


def build_of(play: Play, name: object) -> Row:
    """The build of a wall or a building on the map, from its name."""
    return play.table(STRUCTURE_TYPES).row("dense" if "dense" in str(name).casefold() else "standard")


@rule(source="Walls", topic="skirmish", example={"build": "standard", "movement": "ground", "damage": 6})
def walls(
    play: Play,
    build: Build,
    movement: Unit,
    damage: Annotated[Taken, Input(usual=(0, 16))] = 0,
    size: Size = 6,
    low_profile: Annotated[bool, Input("Low Profile")] = False,
) -> Wall:
    """An MU of wall has {structure_types[standard][wall_points]} points, or
    {structure_types[dense][wall_points]} if dense, and is crossed as Rough once half are lost. Infantry climb
    it in a round and fire freely. Vehicles need Size {size_over_walls} to fire over it, or
    {low_profile_size_over_walls} with Low Profile.
    """
    left = max(0, build.wall_points - damage)
    on_foot, breached = movement == Movement.INFANTRY, 2 * left <= build.wall_points
    crossing = "climbed in a full round" if on_foot else "impassable"
    if breached:
        crossing = f"crossed for {play.run(movement_cost, play.table(TERRAIN_COSTS).row('rough'), movement)}"
    fires = on_foot or not left or size >= play.setting(LOW_OVER_WALLS if low_profile else OVER_WALLS)
    return Wall(left, on_foot or breached, crossing, fires, build.wall_obscurement if left else 0)


@rule(source="Bridges", topic="skirmish", example={"capacity": 72, "elevation": 2, "size_capacity": 10})
def skirmish_bridge(
    play: Play,
    capacity: Annotated[Points, Input("Tactical Damage Point Capacity", usual=(10, 300))],
    elevation: Annotated[int, Input("Tactical Elevation Level", 0, 100, usual=(0, 10))],
    size_capacity: Annotated[Size, Input("Size Capacity")],
) -> SkirmishBridge:
    """A Skirmish bridge's points and Elevation shrink as the MU does, from {game_scales[tactical][metres]} m
    to {game_scales[skirmish][metres]} m, rounded up. It carries the same Size.
    """
    factor = Fraction(at_scale(play, 1, Scale.SKIRMISH))
    return SkirmishBridge(ceil(capacity / factor), ceil(elevation / factor), size_capacity)


@rule(
    source="Firestarting and Destroying Terrain",
    topic="skirmish",
    example={"intensity": 50, "rounds": 15},
    notes=["Each new ring starts in the round when the last one spreads. Fires do not burn out."],
)
def fire_spread(
    play: Play,
    intensity: Annotated[int, Input("Intensity fired into the MU", 0, 10_000, usual=(0, 100))],
    rounds: Annotated[int, Input("Rounds ended since", 0, 10_000, usual=(0, 50))] = 0,
    slow_burn: Annotated[bool, Input("Slow Burn")] = False,
) -> Blaze:
    """A Skirmish MU is lit by {fire_figures[points_to_ignite][value]} points of intensity, and Slow Burn
    counts {fire_figures[slow_burn_factor][value]} times. It burns at {fire_figures[first_intensity][value]},
    gains a point a round, and at {fire_figures[spreading_intensity][value]} spreads by an MU. No Attack roll
    is needed.
    """

    def figure(name: str) -> int:
        return int(play.cell(FIRE_FIGURES, name, "value"))

    if intensity * (figure("slow_burn_factor") if slow_burn else 1) < figure("points_to_ignite"):
        return Blaze(burning=False)
    first = figure("first_intensity")
    radius, gained = divmod(rounds, max(1, figure("spreading_intensity") - first))
    return Blaze(True, radius, first + gained)
