"""Point targets, which are vehicles and buildings: their armour roll, and hits that fail to get through."""

from enum import StrEnum, auto
from typing import Annotated, Literal

from workbench.engine import BASE_GAME, Input, Play, rule, setting, table
from workbench.games.stargrunt.dice import DIE_SIZES


class Damage(StrEnum):
    HOLDS = auto()
    DISABLED = auto()
    DESTROYED = auto()


class MinorHit(StrEnum):
    NOTHING = auto()
    SUSPENSION = auto()
    SYSTEMS = auto()


Reading = Literal["summed", "multiplied"]
ArmourClass = Annotated[int, Input("Armour class", 0, 5)]

POINT_TARGETS = table(
    "point_targets",
    "Vehicles and buildings for a battlefield: their type, front armour, suspension, size and gun.",
    source="Vehicles and buildings",
    provenance=BASE_GAME,
    notes=("The buildings' classes are the base game's. The vehicles are our own examples.",),
)
SUSPENSION = table(
    "suspension",
    "The die that each suspension rolls against a mine or a hit, and whether it is immune to hits.",
    source="Mines",
    allows={"die": DIE_SIZES},
    provenance=BASE_GAME,
)
NON_PENETRATING_HITS = table(
    "non_penetrating_hits",
    "What a hit that does not penetrate damages, on a D6.",
    source="Non-penetrating hits",
    provenance=BASE_GAME,
    holds=MinorHit,
)
ARMOUR_DICE = setting(
    "armour_dice",
    ["summed", "multiplied"],
    "Class 2 armour adds two D12s, as the supplement writes it, or doubles one, as the base game does.",
    source="FAEs Versus Sealed Point Targets",
)


@rule(source="Non-penetrating hits", provenance=BASE_GAME)
def non_penetrating_hit(play: Play) -> MinorHit:
    """A hit that fails to penetrate may still strike the suspension or knock out the systems."""
    return MinorHit(play.cell(NON_PENETRATING_HITS, play.d(6, "Non-penetrating hit"), "hit"))


@rule(source="Vehicle armour", provenance=BASE_GAME, example={"front": 3})
def weakest_armour(play: Play, front: Annotated[ArmourClass, Input("Front armour class")]) -> int:
    """A vehicle's sides, rear and top are a class below its front, but class 1 is the same all round."""
    return front - 1 if front > 1 else front


@rule(source="FAEs Versus Sealed Point Targets", example={"armour_class": 2})
def armour_roll(
    play: Play,
    armour_class: ArmourClass,
    reading: Annotated[
        Reading | None,
        Input("The D12s are", help="Leave out for the supplement's way."),
    ] = None,
) -> int:
    """A point target rolls a D12 for each armour class. Class 0 rolls a D6."""
    if armour_class == 0:
        return play.d(6, "Armour")
    if armour_class > 1 and (reading or play.setting(ARMOUR_DICE)) == "multiplied":
        return play.d(12, f"Armour, times {armour_class}") * armour_class
    return play.total(armour_class, 12, "Armour")


def damage_from(impact: int, armour: int) -> Damage:
    if impact > 2 * armour:
        return Damage.DESTROYED
    return Damage.DISABLED if impact > armour else Damage.HOLDS
