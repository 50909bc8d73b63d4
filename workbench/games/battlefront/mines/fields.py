"""What a minefield is, where it may lie, how long it takes to lay, and when it is seen."""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from workbench.engine import Input, Length, Play, Verdict, Worked, allowed, inches, refused, rule, setting
from workbench.engine.wording import counted, describe
from workbench.games.battlefront.engineering import engineering_progress
from workbench.games.battlefront.ladder import Concealment, TargetClass
from workbench.games.battlefront.positions import Flat, Position
from workbench.games.battlefront.spotting import Screen, spot
from workbench.games.battlefront.visibility import Light, Visibility

RULES = "15. Minefield Rules"
LAYING = "16. Laying Mines"
CLEARING = "17. Clearing Mines"


class Mines(StrEnum):
    MIXED = auto()
    ANTI_TANK = auto()
    ANTI_PERSONNEL = auto()
    DUMMY = auto()


class Density(StrEnum):
    """Thinnest first."""

    SCATTERED = auto()
    NORMAL = auto()
    DENSE = auto()


class Lane(StrEnum):
    """A marked lane still holds mines. A cleared one takes a breach action; a Conger's blown one is free."""

    NONE = auto()
    MARKED = auto()
    CLEARED = auto()
    BLOWN = auto()


class MinedGround(StrEnum):
    OPEN = auto()
    CONCEALING = auto()
    PAVED_ROAD = auto()
    BUILT_UP = auto()
    MARSH = auto()
    STREAM = auto()


class Minefield(NamedTuple):
    """One section, 60 mm wide and 30 mm deep."""

    mines: Mines = Mines.MIXED
    density: Density = Density.NORMAL
    anti_tank_density: Annotated[
        Density | None, Input("Anti-tank density", help="For a mixed field whose two densities differ.")
    ] = None
    surface_laid: bool = False
    lane: Lane = Lane.NONE

    @property
    def densities(self) -> dict[Mines, Density]:
        """The density of each type of mine that it holds."""
        if self.mines is Mines.MIXED:
            return {
                Mines.ANTI_PERSONNEL: self.density,
                Mines.ANTI_TANK: self.anti_tank_density or self.density,
            }
        return {} if self.mines is Mines.DUMMY else {self.mines: self.density}

    @property
    def is_buried(self) -> bool:
        return not self.surface_laid and self.mines is not Mines.DUMMY

    def __str__(self) -> str:
        held = " and ".join(
            f"{density} {mines.replace('_', '-')}" for mines, density in self.densities.items()
        )
        lane = "" if self.lane is Lane.NONE else f", {self.lane} lane"
        return (f"{'buried' if self.is_buried else 'surface'} {held}" if held else "dummy") + lane


class Effort(NamedTuple):
    turns: int
    actions: int
    platoon_loads: int

    def __str__(self) -> str:
        loads = counted(self.platoon_loads, "platoon load")
        return f"{counted(self.turns, 'turn')}: {counted(self.actions, 'action')} and {loads} of mines"


Field = Annotated[Minefield, Input("Minefield")]
Fields = Annotated[tuple[Minefield, ...], Input("Sections, in order", 0, 200, usual=(1, 3))]
Layers = Annotated[int, Input("Engineer stands", 1, 20, usual=(1, 3))]
Ground = Annotated[MinedGround, Input("Ground", help="Concealing ground is woods, crops and the like.")]

LAYING_ACTIONS = setting(
    "mine_laying_actions", 9, "Actions to lay a section of one type of mine.", source=LAYING, low=1, high=50
)
DUMMY_ACTIONS = setting(
    "dummy_laying_actions", 5, "Actions to make a dummy section.", source=LAYING, low=1, high=50
)
MOST_LAYERS = setting(
    "mine_laying_stands", 3, "The most stands that may lay one section.", source=LAYING, low=1, high=20
)


@rule(
    source=f"{RULES}; {LAYING}",
    example={"field": {"mines": "anti_tank", "density": "dense"}, "ground": "paved_road"},
    notes=[
        "A mixed field states two densities, which may be equal.",
        "A dummy passes for a normal surface field, yet may be laid during play.",
    ],
)
def minefield_legality(
    play: Play,
    field: Field,
    ground: Ground = MinedGround.OPEN,
    during_play: Annotated[bool, Input("Laid during play")] = False,
) -> Verdict:
    """No mines may lie in a built-up area, a marsh or a stream, and none may be buried on a paved road. A
    mixed field may not be dense. A field that is laid during play must be scattered and surface laid.
    """
    densities = set(field.densities.values())
    if ground in (MinedGround.BUILT_UP, MinedGround.MARSH, MinedGround.STREAM):
        return refused(f"{describe(ground).replace(' ', '-')} terrain cannot be mined.")
    if field.is_buried and ground is MinedGround.PAVED_ROAD:
        return refused("mines on a paved road must be surface laid.")
    if field.mines is Mines.MIXED and Density.DENSE in densities:
        return refused("neither type of mine in a mixed field may be dense.")
    if during_play and field.is_buried:
        return refused("mines can be buried only before the game.")
    if during_play and densities - {Density.SCATTERED}:
        return refused("a field laid during play must be scattered.")
    return allowed(f"this ground can take a {field} field.")


@rule(
    source=LAYING,
    example={"stands": 2},
    worked=[
        Worked("One stand", {"stands": 1}, gives=9),
        Worked("Two stands", {"stands": 2}, gives=5),
        Worked("Three stands", {"stands": 3}, gives=3),
    ],
)
def lay_minefield(play: Play, stands: Layers, dummy: bool = False) -> int:
    """A scattered surface section of one type takes {mine_laying_actions: engineering action | engineering
    actions}, and a dummy {dummy_laying_actions}. Up to {mine_laying_stands: stand | stands} may share the
    work, each doing one action a turn.
    """
    most = play.setting(MOST_LAYERS)
    play.require(stands <= most, f"at most {counted(most, 'stand')} may work on one minefield.")
    return play.run(engineering_progress, play.setting(DUMMY_ACTIONS if dummy else LAYING_ACTIONS), stands)


@rule(
    source=LAYING,
    example={"fields": [{"density": "scattered", "surface_laid": True}, {"mines": "dummy"}], "stands": 3},
    notes=["A platoon usually carries the mines for one section of one type."],
)
def minefield_effort(play: Play, fields: Fields, stands: Layers = 3) -> Effort:
    """Sections are laid one after another, at {mine_laying_actions: action | actions} for each type of mine
    and {dummy_laying_actions} for a dummy. A mixed one is laid twice.
    """
    for field in fields:
        play.require(play.run(minefield_legality, field, MinedGround.OPEN, True))
    loads = sum(len(field.densities) for field in fields)
    dummies = sum(field.mines is Mines.DUMMY for field in fields)
    turns = loads * play.run(lay_minefield, stands) + dummies * play.run(lay_minefield, stands, True)
    return Effort(turns, loads * play.setting(LAYING_ACTIONS) + dummies * play.setting(DUMMY_ACTIONS), loads)


@rule(
    source=LAYING,
    example={"field": {"surface_laid": True}},
    notes=["Spotting a field reveals its size, and makes it no safer."],
)
def spot_minefield(
    play: Play,
    field: Field,
    ground: Ground = MinedGround.OPEN,
    visibility: Light = Visibility.DAY,
    higher: Annotated[bool, Input("The spotter is higher")] = False,
    lit: Annotated[bool, Input("Lit by a flare or fire")] = False,
    spotter_lit: Annotated[bool, Input("Spotter lit by a flare or fire")] = False,
    screen: Annotated[Screen, Input("Across the line")] = Screen.NOTHING,
    flat: Flat = False,
) -> Length:
    """A surface field counts as dug-in troops for spotting: at a dense edge if it lies in the open, and
    otherwise deep in it. A buried field is never spotted.
    """
    if field.is_buried:
        play.note("Buried mines are found only by setting them off.")
        return inches(0)
    in_open = ground in (MinedGround.OPEN, MinedGround.PAVED_ROAD)
    sighting = play.run(
        spot,
        inches(0),
        TargetClass.TROOPS,
        Concealment.DENSE_EDGE if in_open else Concealment.DENSE_DEEP,
        position=Position.DUG_IN,
        visibility=visibility,
        target_lit=lit,
        spotter_lit=spotter_lit,
        spotter_level=int(higher),
        screen=screen,
        flat=flat,
    )
    return sighting.within
