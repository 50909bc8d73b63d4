"""What destroyed units leave behind."""

from itertools import accumulate
from typing import Annotated, NamedTuple

from workbench.engine import Input, Play, Worked, rule, setting
from workbench.engine.wording import counted
from workbench.games.epic_ogre.overruns import Caf, Loser, overrun
from workbench.games.epic_ogre.units import DIE, Size, Type, UnitType

HULK_SAVE = setting("hulk_save", 6, "A hulk's save against an overrun.", source="Destroyed Units", low=1)
HULK_REMOVAL = setting(
    "hulk_removal", 5, "The roll that removes a hulk which failed that save.", source="Destroyed Units", low=1
)
HULK_OVERRUN = setting(
    "hulk_overrun",
    ["no_contest", "contest_first"],
    "Whether a vehicle must first win the overrun's contest against a hulk, which has a CAF of 0.",
    source="Destroyed Units",
)
HULK_COVER_STEP = setting(
    "hulk_cover_step", 1, "The to-hit penalty of a hulk; doubled for small units.", source="Hulks as Cover"
)
HULK_COVER_HALF = setting(
    "hulk_cover_half",
    ["exact", "rounded_down"],
    "How an odd Size is halved, to see whether a hulk gives its better cover.",
    source="Hulks as Cover",
)


class Shelter(NamedTuple):
    """How many of the units fit behind the hulk, and the to-hit modifier against them."""

    sheltered: int
    to_hit: int

    def __str__(self) -> str:
        return f"{counted(self.sheltered, 'unit')} at {self.to_hit} to hit" if self.sheltered else "no cover"


@rule(
    source="Destroyed Units; Crushing Units; GEVs",
    example={"unit": "Rhino"},
    notes=["The book calls Size 1 the only exception, but states the others outright in their own rules."],
)
def leaves_hulk(
    play: Play,
    unit: UnitType,
    crushed: Annotated[bool, Input("Crushed in a ram")] = False,
    on_water: Annotated[bool, Input("On water")] = False,
) -> bool:
    """A destroyed unit stays as a hulk. Size 1 units, crushed ones and GEVs on water do not."""
    sinks = on_water and unit.type == Type.GEV
    return unit.size > 1 and not crushed and not sinks


@rule(
    source="Destroyed Units",
    notes=[
        "{hulk_overrun: There is no contest | The vehicle must first win the usual contest}, and a hulk "
        "does the vehicle no harm."
    ],
)
def overrun_hulk(play: Play, vehicle_caf: Annotated[Caf, Input("Vehicle's CAF")] = 0) -> bool:
    """An overrun removes a hulk that fails a save of {hulk_save} or more, and then only on a roll of
    {hulk_removal} or more.
    """
    contested = play.setting(HULK_OVERRUN) == "contest_first"
    if contested and play.run(overrun, vehicle_caf, 0).loser != Loser.INFANTRY:
        return False
    if play.passes(DIE, play.setting(HULK_SAVE), "The hulk saves"):
        return False
    return play.passes(DIE, play.setting(HULK_REMOVAL), "Removal")


@rule(
    source="Hulks as Cover",
    example={"hulk_size": 8, "sizes": [2, 1]},
    notes=[
        "Half of an odd Size is {hulk_cover_half: kept exact | rounded down}.",
        "Units take shelter in the order given. From the first that does not fit, they get nothing.",
    ],
    worked=[
        Worked(
            "Four GEVs behind an Ogre",
            {"hulk_size": 8, "sizes": [2, 2, 2, 2]},
            gives={"sheltered": 4, "to_hit": -1},
        )
    ],
)
def hulk_cover(
    play: Play,
    hulk_size: Annotated[Size, Input("Hulk's Size")],
    sizes: Annotated[tuple[Size, ...], Input("Sizes of the units behind it", 1, 20)],
) -> Shelter:
    """A hulk covers units whose Sizes add up to no more than its own, and takes {hulk_cover_step} from rolls
    to hit them. If they come to under half its Size, the cover is doubled.
    """
    totals = [total for total in accumulate(sizes) if total <= hulk_size]
    if not totals or hulk_size == 1:
        return Shelter(0, 0)
    half = hulk_size / 2 if play.setting(HULK_COVER_HALF) == "exact" else hulk_size // 2
    return Shelter(len(totals), -play.setting(HULK_COVER_STEP) * (2 if totals[-1] < half else 1))
