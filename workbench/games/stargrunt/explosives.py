"""Fuel-air explosives (FAEs): their blast, and what it does to troops."""

from enum import StrEnum, auto
from typing import Annotated, Literal, NamedTuple

from workbench.engine import Input, Play, Row, Worked, rule, setting, table
from workbench.engine.wording import number
from workbench.games.stargrunt.artillery import BURST_RADIUS, Delivery, Size, occupant_in_wreck
from workbench.games.stargrunt.casualties import (
    Armour,
    ArmourDie,
    Casualties,
    Figures,
    ImpactDie,
    Wound,
    casualties_among,
    impact_vs_armour,
    worsened,
    wound_from,
)
from workbench.games.stargrunt.dice import DIE_SIZES, DIE_TYPES, DieType, Inches

_GENERAL, _INFANTRY = "Fuel-Air Explosives: General Rules", "FAEs Versus Infantry"


class Atmosphere(StrEnum):
    VACUUM = auto()
    MARTIAN = auto()
    THIN = auto()
    NORMAL = auto()
    DENSE = auto()
    CRUSHING = auto()


FAE_IMPACT = table(
    "fae_impact",
    "A fuel-air blast's impact die in each atmosphere, and whether everyone there wears a sealed suit.",
    source=_GENERAL,
    allows={"first_named": DIE_SIZES, "second_named": DIE_SIZES},
    notes=("Where the text offers a choice of dice, a setting picks the column.",),
)
ATMOSPHERE_CHOICES = setting(
    "atmosphere_choices",
    ["first_named", "second_named"],
    "Which impact die Martian air and crushing air give, of the two that the text names for each.",
    source=_GENERAL,
)
ENCLOSED_BLAST = setting(
    "enclosed_blast",
    ["through_walls", "inside_only"],
    "Whether the doubled reach of an enclosed blast passes ordinary walls.",
    source=_GENERAL,
)
BLAST_WALLS = setting(
    "blast_walls",
    ["enclosed_blasts", "every_blast"],
    "What a blast wall stops: only a blast in an enclosed space, as the text has it, or one outdoors too.",
    source=_GENERAL,
)
UNSEALED_ARMOUR = setting(
    "unsealed_armour", list(DIE_TYPES), "The armour die of troops without sealed suits.", source=_INFANTRY
)


class Troops(NamedTuple):
    figures: Figures
    armour: Armour


class BlastArea(NamedTuple):
    radius: int
    caught: bool

    def __str__(self) -> str:
        return f'{"caught in" if self.caught else "safe from"} a blast of radius {number(self.radius)}"'


@rule(source=_GENERAL, example={"distance": 6, "enclosed": True})
def fae_blast_area(
    play: Play,
    distance: Annotated[Inches, Input("Inches from the burst", usual=(0, 24))] = 0,
    delivery: Delivery = Size.MEDIUM,
    enclosed: Annotated[bool, Input("It bursts in an enclosed space")] = False,
    between: Annotated[Literal["nothing", "wall", "blast_wall"], Input("In between")] = "nothing",
) -> BlastArea:
    """A fuel-air blast has a shell's radius: {burst_radius[small][inches]} inches if small,
    {burst_radius[medium][inches]} if medium, {burst_radius[large][inches]} if large and
    {burst_radius[very_large][inches]} if very large. In a building or cave that is doubled, {enclosed_blast:
    even through ordinary walls | but only within its walls}. A blast wall stops {blast_walls: only such an
    enclosed blast | any blast}.
    """
    radius = play.cell(BURST_RADIUS, delivery, "inches")
    if enclosed and (between != "wall" or play.setting(ENCLOSED_BLAST) == "through_walls"):
        radius *= 2
    stopped = between == "blast_wall" and (enclosed or play.setting(BLAST_WALLS) == "every_blast")
    return BlastArea(radius, distance <= radius and not stopped)


@rule(source=_GENERAL, example={"atmosphere": "thin"})
def fae_impact_die(play: Play, atmosphere: Atmosphere = Atmosphere.NORMAL) -> DieType | None:
    """The blast's impact die is a D{fae_impact[normal][first_named]} in Earth's air, a
    D{fae_impact[thin][first_named]} in thin air and a D{fae_impact[dense][first_named]} in dense. Martian air
    gives a D{fae_impact[martian][first_named]} or D{fae_impact[martian][second_named]}, and crushing air a
    D{fae_impact[crushing][first_named]} or D{fae_impact[crushing][second_named]}: use the
    {atmosphere_choices: first | second} of each. In a vacuum there is no blast.
    """
    die: DieType | None = play.cell(FAE_IMPACT, atmosphere, play.setting(ATMOSPHERE_CHOICES))
    return die


@rule(
    source=_INFANTRY,
    example={"armour": 8},
    worked=[
        Worked(
            "Power armour keeps its D12 (our rolls)",
            {"armour": 12, "sealed_suit": True},
            dice=[10, 12],
            gives="unharmed",
        ),
        Worked(
            "Panzergrenadiers keep a D8 (our rolls)",
            {"armour": 8, "sealed_suit": True},
            dice=[10, 8],
            gives="wounded",
        ),
        Worked("Jagers have a D4 (our rolls)", {"armour": 6}, dice=[10, 4], gives="killed"),
    ],
)
def fae_vs_infantry(
    play: Play,
    armour: ArmourDie,
    sealed_suit: Annotated[bool, Input("Sealed rigid suit, or Phalon")] = False,
    impact: ImpactDie = 10,
    impact_roll: Annotated[int | None, Input("Impact, if already rolled", 1, 12)] = None,
) -> Wound:
    """One figure rolls armour against the blast, ignoring cover. Without a sealed rigid suit its armour is a
    D{unsealed_armour}. A higher impact wounds, and more than double kills.
    """
    die = armour if sealed_suit else play.setting(UNSEALED_ARMOUR)
    if impact_roll is None:
        return play.run(impact_vs_armour, impact, die)
    play.require(impact_roll <= impact, f"a D{impact} cannot roll {impact_roll}.")
    return wound_from(impact_roll, play.d(die, "Armour"))


def blast_on(
    play: Play,
    troops: tuple[Troops, ...],
    impact: DieType,
    all_suited: bool,
    wreck_size: int = 0,
    impact_roll: int | None = None,
) -> Casualties:
    def fate(armour: Row) -> Wound:
        wound = play.run(fae_vs_infantry, armour.die, all_suited or armour.sealed_suit, impact, impact_roll)
        return worsened(wound, play.run(occupant_in_wreck, armour.die, wreck_size)) if wreck_size else wound

    return casualties_among(play, [group.armour for group in troops for _ in range(group.figures)], fate)


@rule(source=_INFANTRY, example={"figures": 6, "armour": "partial_light"})
def fae_vs_squad(
    play: Play,
    figures: Annotated[Figures, Input("Figures in the blast")],
    armour: Armour,
    atmosphere: Atmosphere = Atmosphere.NORMAL,
) -> Casualties:
    """Every figure in a fuel-air blast rolls for itself, with no cover. One without a sealed suit has a
    D{unsealed_armour} for armour, except in crushing air, where all are suited.
    """
    impact = play.run(fae_impact_die, atmosphere)
    if impact is None:
        return Casualties()
    return blast_on(play, (Troops(figures, armour),), impact, play.cell(FAE_IMPACT, atmosphere, "all_suited"))
