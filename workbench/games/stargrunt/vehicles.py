"""Point targets, which are vehicles and buildings: their armour roll, and hits that fail to get through."""

from enum import StrEnum, auto
from typing import Annotated, Literal

from workbench.engine import BASE_GAME, Input, Play, rule, setting, table
from workbench.engine.writing.settings import Setting
from workbench.games.stargrunt.dice import DIE_SIZES


class Damage(StrEnum):
    HOLDS = auto()
    DISABLED = auto()
    DESTROYED = auto()


class MinorHit(StrEnum):
    NOTHING = auto()
    SUSPENSION = auto()
    SYSTEMS = auto()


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
    """A hit that fails to penetrate rolls a D6 for what it strikes: {non_penetrating_hits[1][hit]} on a 1,
    {non_penetrating_hits[2][hit]} on a 2, {non_penetrating_hits[3][hit]} on a 3,
    {non_penetrating_hits[4][hit]} on a 4, {non_penetrating_hits[5][hit]} on a 5 and
    {non_penetrating_hits[6][hit]} on a 6.
    """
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
        Literal["summed", "multiplied"] | None,
        Input("The D12s are", help="Leave out for the supplement's way."),
    ] = None,
) -> int:
    """Against fuel-air, a vehicle or building {armour_dice: adds a D12 for each armour class | multiplies one
    D12 by its armour class}. Class 0 rolls a D6.

    Against a shell it {shell_armour_dice: multiplies | adds}, and against a gun it {gun_armour_dice:
    multiplies | adds}.
    """
    if armour_class == 0:
        return play.d(6, "Armour")
    by_the_supplement = reading is None and armour_class > 1
    dice: str | None = play.setting(ARMOUR_DICE) if by_the_supplement else reading
    if armour_class > 1 and dice == "multiplied":
        return play.d(12, f"Armour, times {armour_class}") * armour_class
    return play.total(armour_class, 12, "Armour")


def armour_roll_by(play: Play, reading: Setting[str], armour_class: int) -> int:
    """The armour roll, with its dice read as that setting has them."""
    return play.run(
        armour_roll, armour_class, "summed" if play.setting(reading) == "summed" else "multiplied"
    )


def damage_from(impact: int, armour: int) -> Damage:
    if impact > 2 * armour:
        return Damage.DESTROYED
    return Damage.DISABLED if impact > armour else Damage.HOLDS
