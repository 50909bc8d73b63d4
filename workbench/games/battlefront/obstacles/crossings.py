"""What each obstacle does to a unit that crosses it or shelters in it."""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from workbench.engine import Input, Play, rule, table
from workbench.engine.wording import describe, signed
from workbench.games.battlefront.combat import Armour
from workbench.games.battlefront.cover import Cover, cover_direct_fire
from workbench.games.battlefront.ladder import Concealment
from workbench.games.battlefront.movement import bog_down
from workbench.games.battlefront.positions import POSITION_PROPERTIES, Position
from workbench.games.battlefront.terrain import TERRAIN_CHART, terrain_shelter
from workbench.games.battlefront.units import Kind, UnitKind
from workbench.games.battlefront.visibility import Light, Visibility

SECTIONS = "18 to 23. Wire, Ditches, AT Obstacles, Bocage, Roadblocks and Bridging"


class Obstacle(StrEnum):
    """Each obstacle, whole and opened."""

    WIRE = auto()
    GAPPED_WIRE = auto()
    DITCH = auto()
    CONCRETE_DITCH = auto()
    FILLED_DITCH = auto()
    DRAGONS_TEETH = auto()
    REDUCED_TEETH = auto()
    BOCAGE = auto()
    GAPPED_BOCAGE = auto()
    ROADBLOCK = auto()
    SEA_WALL = auto()
    BRIDGE = auto()
    CLEAR = auto()
    WALL = auto()


class Crossing(StrEnum):
    FREE = auto()
    BREACH = auto()
    BREACH_AND_BOG_CHECK = auto()
    IMPASSABLE = auto()


OBSTACLE_CROSSINGS = table(
    "obstacle_crossings",
    "What each kind of unit must do to cross an obstacle, and what troops in it gain.",
    source=SECTIONS,
    holds={
        **{kind.value: Crossing for kind in UnitKind},
        "position": Position,
        "cover": Cover,
        "concealment": Concealment,
    },
    notes=(
        "Where the text is silent, guns cross as wheeled vehicles and half-tracks as tracked ones.",
        "Troops enter a ditch and move along it freely. The breach action is for climbing out.",
        "Whole bocage is read as one grade worse than its gap.",
        "The text never says what a roadblock or a wall does, so those rows are stand-ins.",
    ),
)


class Crossed(NamedTuple):
    across: bool
    crossing: Crossing
    defile: bool = False

    def __str__(self) -> str:
        if self.crossing is Crossing.IMPASSABLE:
            return "impassable"
        how = describe(self.crossing) + (", a defile" if self.defile else "")
        return f"{'across' if self.across else 'bogged down'} ({how})"


class Shelter(NamedTuple):
    direct_fire: int
    concealment: Concealment
    spotting_shift: int

    def __str__(self) -> str:
        seen = f"spotted as {describe(self.concealment)}, shifted {signed(self.spotting_shift)}"
        return f"direct fire {signed(self.direct_fire)}; {seen}"


@rule(
    source=SECTIONS,
    example={"obstacle": "wire", "unit": "tracked"},
    notes=["Tracks that get through wire or bocage leave a gap."],
)
def cross_obstacle(play: Play, obstacle: Obstacle, unit: Kind, visibility: Light = Visibility.DAY) -> Crossed:
    """An obstacle may bar a unit, or take a breach action, or a breach and a bog check of {bog_down_target}
    or more on a d10. The table gives each for troops, guns and vehicles. A gap is a grade easier than the
    whole.
    """
    crossing = play.cell(OBSTACLE_CROSSINGS, obstacle, unit)
    bogs = crossing is Crossing.BREACH_AND_BOG_CHECK and play.run(bog_down, 0, visibility)
    defile = play.table(OBSTACLE_CROSSINGS).cell(obstacle, "defile")
    return Crossed(crossing is not Crossing.IMPASSABLE and not bogs, crossing, defile)


@rule(source="19. Anti-Tank Ditches; 20. Dragons Teeth", example={"obstacle": "ditch"})
def obstacle_shelter(
    play: Play, obstacle: Obstacle, enfilade: Annotated[bool, Input("Fired on in enfilade")] = False
) -> Shelter:
    """Troops in an anti-tank ditch count as {obstacle_crossings[ditch][position]}, for cover and for
    spotting. Among dragon's teeth they have {obstacle_crossings[dragons_teeth][cover]} cover, and are spotted
    as on a {obstacle_crossings[dragons_teeth][concealment]}.
    """
    if obstacle in play.table(TERRAIN_CHART):
        shelter = play.run(terrain_shelter, play.row(TERRAIN_CHART, obstacle))
        return Shelter(
            play.run(cover_direct_fire, Position.NONE, shelter.cover, enfilade), shelter.concealment, 0
        )
    row = play.row(OBSTACLE_CROSSINGS, obstacle)
    position = row.position or Position.NONE
    modifier = play.run(cover_direct_fire, position, row.cover or Cover.OPEN, enfilade)
    shift = play.cell(POSITION_PROPERTIES, position, "spotting")
    return Shelter(modifier, row.concealment or Concealment.OPEN, shift)


@rule(source="21. Bocage Hedgerows", example={"front": 5, "flank": 2})
def bocage_armour(
    play: Play,
    front: Annotated[Armour, Input("Front armour")],
    flank: Annotated[Armour, Input("Flank armour")],
    cutter: Annotated[bool, Input("Has a hedgerow cutter")] = False,
    from_flank: Annotated[bool, Input("Fired on from the flank")] = False,
) -> int:
    """The armour that meets direct fire as a vehicle breaches bocage: its flank, unless it has a cutter."""
    if not cutter:
        play.note("With no cutter it climbs the bank and shows its belly.")
    return front if cutter and not from_flank else flank
