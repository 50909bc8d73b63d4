"""Entering hexes, and the help that Sappers give in bad going."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from workbench.engine import BASE_GAME, Input, Play, Row, Verdict, Worked, allowed, refused, rule, setting
from workbench.games.ogre.combat import DIE
from workbench.games.ogre.terrain import HEXSIDE_EFFECTS, TERRAIN_EFFECTS, Crossing, Hazard, Terrain
from workbench.games.ogre.units import (
    OGRE_SHEETS,
    TerrainClass,
    UnitOrOgre,
    is_infantry,
    is_marine,
    is_sapper,
    is_vulcan,
    terrain_class,
)

Guide = Annotated[UnitOrOgre | None, Input("Guide", help="A Sapper stacked with the unit")]

HAZARD_UP_TO = setting(
    "hazard_up_to",
    2,
    "The highest roll on which bad going disables a unit or leaves it stuck.",
    source="Terrain Effects Table",
    provenance=BASE_GAME,
    high=6,
)
GUIDE_BONUS = setting(
    "guide_bonus", 1, "The faces that a guide takes off a terrain risk.", source="14.04.1", high=6
)
DRONES_AS_GUIDES = setting(
    "drones_as_guides",
    False,
    "Whether a Heavy Drone can guide units. It is a Sapper, but the rule names only engineers and Vulcans.",
    source="14.04.1",
)
VULCAN_GUIDES_ITSELF = setting(
    "vulcan_guides_itself",
    False,
    "Whether a Vulcan lowers its own risk in bad going, as it does for the rest of its stack.",
    source="14.03.1 and 14.04.1",
)
SWAMP_WAIT = setting(
    "swamp_wait",
    ["counts_this_turn", "starts_next_turn"],
    "Whether the turn in which a Vulcan rolls for its wait before a swamp is the first turn waited.",
    source="14.03.1",
)


class Going(StrEnum):
    SAFE = "safe"
    DISABLED = "disabled"
    STUCK = "stuck"


class Entry(NamedTuple):
    """What a hex costs. `cost` is None where the unit cannot enter, and `barred_by` then says why."""

    cost: int | None
    ends_move: bool = False
    hazard: Hazard | None = None
    barred_by: str = ""

    def __str__(self) -> str:
        if self.cost is None:
            return f"cannot enter: {self.barred_by}"
        risk = {Hazard.DISABLE: ", and may disable it", Hazard.STUCK: ", and may leave it stuck"}
        halt = ", ends the move" if self.ends_move else ""
        return f"{self.cost} MP{halt}{risk.get(self.hazard or Hazard.STOP, '')}"


@rule(
    source="Terrain Effects Table",
    provenance=BASE_GAME,
    topic="terrain",
    example={"unit": "GEV", "terrain": "forest"},
    notes=["A unit that can move may always take one hex that it can enter, whatever the cost."],
)
def enter_hex(
    play: Play,
    unit: UnitOrOgre,
    terrain: Terrain,
    hexside: Annotated[Row | None, Input("Hexside crossed", table=HEXSIDE_EFFECTS)] = None,
    by_road: Annotated[bool, Input("Along a road or bridge")] = False,
    starts_beside: Annotated[bool, Input("Began the phase at this hexside")] = False,
    shore: Annotated[bool, Input("Crosses a shore with no beach")] = False,
) -> Entry:
    """A hex costs a unit the movement points that the Terrain Effects Table gives its class, and may end its
    move or put it at risk. Along a road it costs 1, whatever the terrain and the hexside.
    """
    kind = terrain_class(unit)
    if kind is TerrainClass.IMMOBILE or not unit.move:
        return Entry(None, barred_by=f"the {unit} cannot move")
    if by_road:
        return Entry(1)
    crossing = play.cell(HEXSIDE_EFFECTS, hexside.name, kind.value) if hexside else Crossing.FREE
    if crossing is Crossing.BARRED:
        return Entry(None, barred_by=f"the {unit} cannot cross a {hexside}")
    if crossing is Crossing.FROM_BESIDE and not starts_beside:
        return Entry(None, barred_by=f"the {unit} must begin the phase beside the {hexside}")
    if terrain.submerges and is_marine(unit):
        return Entry(1)
    cost = play.cell(TERRAIN_EFFECTS, terrain.name, f"{kind.value}_cost")
    if cost is None:
        return Entry(None, barred_by=f"{terrain} is closed to the {unit}")
    column = f"{kind.value}_hazard"
    hazard = terrain[column] if column in terrain.cells else None
    return Entry(cost, hazard is not None or (shore and kind is TerrainClass.GEV), hazard)


@rule(
    source="14.04 and 14.04.1",
    topic="terrain",
    example={"guide": "Combat Engineers"},
    notes=["The same conditions let engineers guide a GEV on its second move."],
)
def assistance_eligibility(
    play: Play,
    guide: Annotated[UnitOrOgre, Input("Guide")],
    stacked: Annotated[bool, Input("Stacked with the unit all turn")] = True,
    riding: Annotated[bool, Input("Riding a vehicle")] = False,
    busy: Annotated[bool, Input("Fires or works this turn")] = False,
) -> Verdict:
    """A Sapper guides its stack through bad going if it stays with them all turn. Engineers must be on foot,
    and give up their fire and tasks; a Vulcan need not. A Heavy Drone {drones_as_guides: can guide too |
    cannot guide}.
    """
    if not is_sapper(guide):
        return refused(f"The {guide} is not a Sapper.")
    if not (is_infantry(guide) or is_vulcan(guide) or play.setting(DRONES_AS_GUIDES)):
        return refused("A drone helps units to recover, but cannot guide them.")
    if not stacked:
        return refused("A guide must stay with the unit for the whole turn.")
    if not is_infantry(guide):
        return allowed(f"The {guide} guides its stack, and may still fire or work.")
    if riding:
        return refused("Engineers must be on foot to guide.")
    if busy:
        return refused("Engineers who guide can neither fire nor do a task that turn.")
    return allowed("The engineers guide their stack, and give up their fire.")


@rule(
    source="14.04.1",
    topic="terrain",
    example={"unit": "Heavy Tank", "terrain": "swamp", "guide": "Combat Engineers"},
    notes=[
        "A stuck unit stays so until a Vulcan frees it.",
        "A Vulcan {vulcan_guides_itself: counts | does not count} as its own guide.",
    ],
    worked=[
        Worked(
            "A guided GEV in forest",
            {"unit": "GEV", "terrain": "forest", "guide": "Vulcan"},
            dice=[2],
            gives="safe",
        ),
        Worked(
            "A guided tank in a swamp",
            {"unit": "Heavy Tank", "terrain": "swamp", "guide": "Vulcan"},
            dice=[1],
            gives="stuck",
        ),
    ],
)
def terrain_navigation(play: Play, unit: UnitOrOgre, terrain: Terrain, guide: Guide = None) -> Going:
    """Bad going disables a unit, or leaves it stuck, on a roll of {hazard_up_to} or less. A guide lowers that
    number by {guide_bonus}.

    More guides add nothing, and the unit's move still ends there.
    """
    entry = play.run(enter_hex, unit, terrain)
    play.require(entry.cost is not None, f"It cannot enter: {entry.barred_by}.")
    if entry.hazard not in (Hazard.DISABLE, Hazard.STUCK):
        return Going.SAFE
    if not guide and is_vulcan(unit) and play.setting(VULCAN_GUIDES_ITSELF):
        guide = unit
    if guide:
        play.require(play.run(assistance_eligibility, guide))
    terms = {"Unaided": play.setting(HAZARD_UP_TO), "Guide": -play.setting(GUIDE_BONUS) if guide else 0}
    if play.add("Fails on up to", terms) < play.d(DIE, "Terrain"):
        return Going.SAFE
    return Going.STUCK if entry.hazard is Hazard.STUCK else Going.DISABLED


class SwampEntry(NamedTuple):
    turns_waited: int
    stuck: bool

    def __str__(self) -> str:
        return "stuck" if self.stuck else f"safely in on turn {self.turns_waited + 1}"


@rule(
    source="14.03.1",
    topic="terrain",
    example={"prepared": True},
    notes=[
        "The wait {swamp_wait: includes the turn of the roll | starts on the turn after the roll}.",
        "The Vulcan can pull on the turn after it enters.",
    ],
)
def swamp_entry(
    play: Play, prepared: Annotated[bool, Input("Prepare the way first")] = False, guide: Guide = None
) -> SwampEntry:
    """A Vulcan drives into a swamp at once, and sticks on {hazard_up_to} or less, before any guide's help; or
    it waits as many turns as one die shows, and is safe.
    """
    if prepared:
        delay = 1 if play.setting(SWAMP_WAIT) == "starts_next_turn" else 0
        return SwampEntry(play.d(DIE, "Turns to wait") + delay, stuck=False)
    vulcan, swamp = play.table(OGRE_SHEETS)["Vulcan"], play.table(TERRAIN_EFFECTS)["swamp"]
    return SwampEntry(0, play.run(terrain_navigation, vulcan, swamp, guide) is Going.STUCK)
