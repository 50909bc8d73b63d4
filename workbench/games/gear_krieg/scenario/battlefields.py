"""Steps 2B and 2C of the generator: where the battle is fought, and whether a map fits."""

from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.engine import Input, Play, Row, Verdict, Worked, allowed, refused, rule, table
from workbench.engine.wording import describe, percent
from workbench.games.gear_krieg.terrain import Terrain


class Theater(StrEnum):
    EUROPE = auto()
    NORTH_AFRICA = auto()
    FAR_EAST = auto()

    @property
    def label(self) -> str:
        return self.replace("_", " ").title()


THEATER_LOCATIONS = table(
    "theater_locations", "The theater that each die gives.", source="Location Table", holds=Theater
)
THEATER_LANDSCAPES = table(
    "theater_landscapes", "The landscape that each die gives, by theater.", source="Terrain Table"
)
THEATER_CONDITIONS = table(
    "theater_conditions",
    "The light or weather that each die gives, by theater.",
    source="External Condition Table",
)
LANDSCAPES = table(
    "landscapes",
    "The least share of a map that each landscape's terrain must cover, and what will do instead.",
    source="Step 2B: Location",
    notes=(
        "Jungle can be rolled but is never described, so it borrows Woodland's share. Rural has none.",
        "Broken Ground asks for rocky hills and outcrops, which we take as rough ground and slopes.",
    ),
)

ChosenTheater = Annotated[Theater | None, Input("Theater, if not rolled")]


@dataclass(frozen=True)
class Location:
    theater: Theater
    landscape: str
    condition: str

    def __str__(self) -> str:
        return f"{self.theater.label}: {self.landscape}, {self.condition}".replace("_", " ")


class Patch(NamedTuple):
    """One unbroken stretch of terrain."""

    terrain: Terrain
    area: Annotated[int | Fraction, Input("Area, in any one unit", 0, usual=(0, 100))] = 10


@rule(
    source="Location Table; Terrain Table; External Condition Table",
    example={},
    worked=[
        Worked(
            "Gordon's battlefield",
            {},
            dice=[3, 2, 5],
            gives={"theater": "north_africa", "landscape": "desert", "condition": "sandstorm"},
        )
    ],
)
def battlefield_roll(play: Play, theater: ChosenTheater = None) -> Location:
    """One die picks the theater, a second its landscape, and a third the light or weather."""
    where: Theater = theater or play.cell(THEATER_LOCATIONS, play.d(6, "Theater"), "theater")
    landscape = play.cell(THEATER_LANDSCAPES, play.d(6, "Terrain"), where)
    return Location(where, landscape, play.cell(THEATER_CONDITIONS, play.d(6, "Conditions"), where))


def terrain_needed(landscape: Row) -> str:
    """A landscape's requirement in words."""
    if landscape.percent is None or landscape.terrain is None:
        return "any mix of terrain"
    ways = {
        f"{landscape.percent}% {landscape.terrain}{' in one piece' * bool(landscape.in_one_piece)}": True,
        f"{landscape.or_water_percent}% water": landscape.or_water_percent,
        f"{landscape.or_elevation_levels} elevation levels": landscape.or_elevation_levels,
    }
    return "at least " + ", or ".join(way for way, offered in ways.items() if offered).replace("_", " ")


@rule(
    source="Step 2B: Location",
    example={
        "landscape": "woodland",
        "patches": [{"terrain": "woods", "area": 45}, {"terrain": "clear", "area": 55}],
    },
    notes=["Count roads and bridges as clear: they are no part of a town's share."],
)
def terrain_mix_check(
    play: Play,
    landscape: Annotated[Row, Input("Landscape", table=LANDSCAPES)],
    patches: Annotated[tuple[Patch, ...], Input("Each unbroken patch of the map", 1, 10_000)],
    elevation_levels: Annotated[int, Input("Elevation levels", 1, 100, usual=(1, 5))] = 1,
) -> Verdict:
    """A map counts as desert with {landscapes[desert][percent]}% of its terrain, broken ground with
    {landscapes[broken_ground][percent]}%, mountains with {landscapes[mountains][percent]}%, woodland with
    {landscapes[woodland][percent]}%, jungle with {landscapes[jungle][percent]}%, swamp with
    {landscapes[swamp][percent]}%, coast with {landscapes[coastal][percent]}% and town with
    {landscapes[urban][percent]}%.
    """
    whole = sum(patch.area for patch in patches)
    play.require(whole > 0, "the map has no area.")
    needs = f"{describe(landscape).replace('_', ' ')} needs {terrain_needed(landscape)}"
    if landscape.percent is None or landscape.terrain is None:
        return allowed(f"{needs}.")

    def covered(terrains: str, in_one_piece: bool = False) -> Fraction:
        areas = [Fraction(patch.area) for patch in patches if patch.terrain.name in terrains.split(" or ")]
        return (max(areas, default=Fraction(0)) if in_one_piece else sum(areas, Fraction(0))) / whole

    found = covered(landscape.terrain, landscape.in_one_piece)
    if 100 * found >= landscape.percent:
        return allowed(f"{needs}, and the map has {percent(found)}.")
    if landscape.or_water_percent and 100 * covered("water") >= landscape.or_water_percent:
        return allowed(f"{needs}, and the map is {percent(covered('water'))} water.")
    if landscape.or_elevation_levels and elevation_levels >= landscape.or_elevation_levels:
        return allowed(f"{needs}, and the map has {elevation_levels} levels.")
    return refused(f"{needs}, but the map has {percent(found)}.")
