"""What a unit on the map carries, and what that does for it."""

from dataclasses import dataclass
from typing import Annotated

from workbench.engine import Input, Play, Row, rule
from workbench.engine.errors import InputError, UnknownNameError
from workbench.engine.wording import signed
from workbench.games.gear_krieg.infantry.costs import Carried, kit_of
from workbench.games.gear_krieg.infantry.squads import encumbrance
from workbench.games.gear_krieg.traits import (
    Count,
    Headcount,
    KitList,
    UnitQuality,
    UnitType,
    is_gun,
    is_squad,
)
from workbench.games.gear_krieg.vehicles import VEHICLE_ARMAMENT

_LEFT_ON_LANDING = ("Parachute", "Paraglider")


@dataclass(frozen=True)
class Outfit:
    """`stamina` is each trooper's damage points from body armor, and `encumbrance` the points of his load."""

    stamina: int = 0
    encumbrance: int = 0
    binoculars: bool = False

    def __str__(self) -> str:
        glasses = ", binoculars" if self.binoculars else ""
        return f"damage points {signed(self.stamina)}, Encumbrance {self.encumbrance}{glasses}"


def equipment_of(play: Play, kind: Row, kit: str = "") -> tuple[Carried, ...]:
    """A unit's weapons and gear: those listed for it, or else those of its kind."""
    if kit or is_squad(kind):
        return kit_of(play, kit or kind.kit)
    if is_gun(kind):
        return (Carried(kind),)
    armament = play.table(VEHICLE_ARMAMENT)
    try:
        return kit_of(play, armament.cell(kind, "weapons") if kind in armament else kind.weapons)
    except UnknownNameError as error:
        raise InputError(
            f"The weapons of the {kind} are not all in the weapon tables. {error} List them in the unit's "
            "kit or in the table of vehicle armament, and add any new one to the table of vehicle weapons."
        ) from None


def _listed(play: Play, kind: Row, kit: str) -> tuple[Carried, ...]:
    """Read without flagging a guessed kit, whose weapons have no bearing on its gear."""
    return kit_of(play, kit or kind.cells.get("kit"))


def gear_of(play: Play, kind: Row, kit: str) -> dict[str, Row]:
    """A squad's gear by name."""
    return {str(item): item for item, _ in _listed(play, kind, kit)} if is_squad(kind) else {}


@rule(
    source="Encumbrance; Detection Devices; Personal Protection",
    topic="infantry",
    example={"kind": "infantry", "kit": "10 Rifle; 10 Light Armor; Binoculars"},
    notes=["Parachutes and paragliders are left where the squad lands."],
)
def unit_outfit(play: Play, kind: UnitType, kit: KitList = "", troopers: Headcount = 10) -> Outfit:
    """What a unit's kit does for it. Armor and load count for a squad if most of its troopers have them.

    One pair of binoculars serves the whole unit.
    """
    listed = _listed(play, kind, kit)
    worn = [
        item
        for item, number in listed
        if is_squad(kind)
        and (2 * number > troopers or item.cells.get("factor"))
        and item.name not in _LEFT_ON_LANDING
    ]
    return Outfit(
        stamina=max((item.stamina or 0 for item in worn if "stamina" in item.cells), default=0),
        encumbrance=sum(item.encumbrance for item in worn if "encumbrance" in item.cells),
        binoculars=any(item.name == "Binoculars" for item, _ in listed),
    )


@rule(
    source="Encumbrance; Artillery Attacks",
    topic="infantry",
    example={"kind": "infantry", "quality": "qualified", "kit": "10 Rifle; 10 Heavy Armor"},
)
def unit_hindrance(
    play: Play,
    kind: UnitType,
    quality: UnitQuality,
    kit: KitList = "",
    troopers: Headcount = 10,
    other: Annotated[Count, Input("Encumbrance besides its kit")] = 0,
    sickness: Annotated[Count, Input("Penalty from germs")] = 0,
) -> int:
    """The modifier to all of a unit's rolls, from its load and from germs."""
    points = other + play.run(unit_outfit, kind, kit, troopers).encumbrance
    load = play.run(encumbrance, quality, (), points) if points else 0
    return play.add("To all rolls", {"Encumbrance": load, "Sickness": -sickness})
