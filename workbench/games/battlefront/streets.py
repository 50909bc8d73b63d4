"""Streets and town roads, and what rubble does to them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

from workbench.engine import Input, Play, Worked, rule, setting, table
from workbench.games.battlefront.cover import Cover
from workbench.games.battlefront.units import Kind

SECTION = "13. Lanes, Streets, Roads and Rubble"

_SPEEDS = {"troop_speed": Fraction, "vehicle_speed": Fraction}
STREET_EFFECTS = table(
    "street_effects",
    "A street's speeds, bog-down check, concealment and cover, by the strips of rubble in it.",
    source=SECTION,
    holds=_SPEEDS,
    notes=("One strip does not halve a vehicle's speed again. Blank cells follow the base game's rubble.",),
    topic="terrain",
)
ROAD_EFFECTS = table(
    "road_effects",
    "A town road's speeds, bog-down check, concealment and cover, by the strips of rubble in it.",
    source=SECTION,
    holds=_SPEEDS,
    notes=("The text calls streets open ground here. We take that as a slip for roads.",),
    topic="terrain",
)
NARROW_STREET = setting(
    "narrow_street",
    ["one_strip", "two_strips"],
    "How much rubble blocks a narrow street, which counts as partly blocked from the start.",
    source=SECTION,
)


@dataclass(frozen=True)
class TownWay:
    """`speed` is a share of the unit's own. A blocked way is rubble, and its other fields are None."""

    blocked: bool
    speed: Fraction | None = None
    bog_check: bool | None = None
    defile: bool | None = None
    concealment: str | None = None
    cover: str | None = None

    def __str__(self) -> str:
        if self.blocked:
            return "blocked: it counts as rubble"
        pace = "full speed" if self.speed == 1 else f"{self.speed} speed"
        hazards = ["a bog-down check"] * bool(self.bog_check) + ["a defile"] * bool(self.defile)
        return ", ".join([pace, *hazards, "no cover" if self.cover == Cover.OPEN else f"{self.cover} cover"])


@rule(
    source=SECTION,
    example={"way": "street", "unit": "tracked", "strips": 1},
    notes=[
        "A narrow street counts as partly blocked. It is closed by {narrow_street: a single strip | a pair "
        "of strips}."
    ],
    worked=[
        Worked(
            "One strip in a street",
            {"way": "street", "unit": "troops", "strips": 1},
            gives={"defile": True, "blocked": False},
            disagrees="The text says that the strip makes it a defile, but a street always is one.",
        ),
        Worked(
            "A strip on each side", {"way": "street", "unit": "troops", "strips": 2}, gives={"blocked": True}
        ),
    ],
    topic="terrain",
)
def town_way(
    play: Play,
    way: Annotated[Literal["street", "narrow_street", "road"], Input("Way")],
    unit: Kind,
    strips: Annotated[int, Input("Strips of rubble", 0, 2)] = 0,
) -> TownWay:
    """A vehicle's speed is multiplied by {street_effects[0][vehicle_speed]} in a street, and by
    {road_effects[0][vehicle_speed]} on a town road. One strip of rubble makes a road a street, and
    {street_effects[1][vehicle_bog_check]: gives a street a | gives a street no} bog check for vehicles. A
    second strip turns either to rubble.
    """
    if way == "narrow_street" and (not strips or play.setting(NARROW_STREET) == "one_strip"):
        strips += 1
    row = play.row_from(ROAD_EFFECTS if way == "road" else STREET_EFFECTS, strips)
    if row.blocked:
        return TownWay(blocked=True)
    return TownWay(
        blocked=False,
        speed=row.vehicle_speed if unit.is_vehicle else row.troop_speed,
        bog_check=unit.is_vehicle and row.vehicle_bog_check,
        defile=row.defile,
        concealment=row.concealment,
        cover=row.cover,
    )
