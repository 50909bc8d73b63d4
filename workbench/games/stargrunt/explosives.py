"""Fuel-air explosives (FAEs), against troops in the open and against vehicles and buildings."""

from enum import StrEnum, auto
from typing import Annotated, Literal, NamedTuple

from workbench.engine import STAND_IN, Input, Play, Row, Worked, rule, setting, table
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
)
from workbench.games.stargrunt.dice import DIE_SIZES, DIE_TYPES, DieType, Grade, Inches, Leadership, Quality
from workbench.games.stargrunt.sealing import AIRTIGHT_TARGET, vehicle_sealed
from workbench.games.stargrunt.vehicles import (
    ArmourClass,
    Damage,
    MinorHit,
    armour_roll,
    damage_from,
    non_penetrating_hit,
)

_GENERAL, _INFANTRY = "Fuel-Air Explosives: General Rules", "FAEs Versus Infantry"
_SEALED, _OPEN = "FAEs Versus Sealed Point Targets", "FAEs Versus Open Point Targets"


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
OPEN_TARGET_PENALTY = setting(
    "open_target_penalty", 2, "Armour classes that an open target loses.", source=_OPEN, high=5
)
OPEN_TARGET_SECOND_CASUALTIES = setting(
    "open_target_second_casualties",
    False,
    "Whether those in an open target that is wrecked also take the base game's casualty roll.",
    source=_OPEN,
)
FAE_WEAPON_SIZE = setting(
    "fae_weapon_size",
    1,
    "The weapon size that occupants must beat in that second roll.",
    source="Vehicle occupants",
    provenance=STAND_IN,
    high=5,
)


class Troops(NamedTuple):
    figures: Figures
    armour: Armour


Occupants = Annotated[tuple[Troops, ...], Input("Occupants", 0, 4)]
WeakestArmour = Annotated[ArmourClass, Input("Weakest armour class")]
AllSuited = Annotated[bool, Input("All wear sealed suits", help="As they must in crushing air.")]


class BlastArea(NamedTuple):
    radius: int
    caught: bool

    def __str__(self) -> str:
        return f'{"caught in" if self.caught else "safe from"} a blast of radius {number(self.radius)}"'


class BlastEffect(NamedTuple):
    target: Damage
    systems_hit: bool = False
    wounded: int = 0
    killed: int = 0

    def __str__(self) -> str:
        losses = f"; {Casualties(self.wounded, self.killed)}" if self.wounded or self.killed else ""
        return f"{self.target}{', systems hit' if self.systems_hit else ''}{losses}"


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
) -> Wound:
    """One figure rolls armour against the blast, ignoring cover. Without a sealed rigid suit its armour is a
    D{unsealed_armour}. A higher impact wounds, and more than double kills.
    """
    return play.run(impact_vs_armour, impact, armour if sealed_suit else play.setting(UNSEALED_ARMOUR))


def _blast_on(
    play: Play, troops: tuple[Troops, ...], impact: DieType, all_suited: bool, wreck_size: int = 0
) -> Casualties:
    def fate(armour: Row) -> Wound:
        wound = play.run(fae_vs_infantry, armour.die, all_suited or armour.sealed_suit, impact)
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
    return _blast_on(
        play, (Troops(figures, armour),), impact, play.cell(FAE_IMPACT, atmosphere, "all_suited")
    )


def _structure(play: Play, armour_class: int, impact: int) -> tuple[Damage, bool]:
    """The damage, and whether there is a systems hit, which a suspension hit counts as."""
    damage = damage_from(play.d(impact, "Impact"), play.run(armour_roll, armour_class))
    return damage, damage is Damage.HOLDS and play.run(non_penetrating_hit) != MinorHit.NOTHING


_EXAMPLE = {"armour_class": 2, "occupants": [{"figures": 4, "armour": "partial_light"}]}
_FRESH_ROLLS = "The impact die is rolled afresh for the target and for each occupant."


@rule(
    source=_SEALED,
    example=_EXAMPLE,
    notes=[_FRESH_ROLLS, "As in the base game, an impact of more than double the armour destroys."],
    worked=[
        Worked(
            "Armour 3/2 rolls 2D12 (our rolls)",
            {"armour_class": 2},
            dice=[10, 4, 5],
            gives={"target": "disabled"},
        )
    ],
)
def fae_vs_sealed_target(
    play: Play,
    armour_class: WeakestArmour,
    impact: ImpactDie = 10,
    occupants: Occupants = (),
    all_suited: AllSuited = False,
) -> BlastEffect:
    """A sealed target rolls its weakest armour against the impact die. If the armour holds, roll for a
    non-penetrating hit, and count a suspension hit as a systems hit. If not, the target is disabled or
    destroyed, and those inside face the blast.
    """
    damage, systems_hit = play.merge(lambda: _structure(play, armour_class, impact))
    if damage is Damage.HOLDS:
        return BlastEffect(damage, systems_hit)
    return BlastEffect(damage, systems_hit, *_blast_on(play, occupants, impact, all_suited))


@rule(
    source=_OPEN,
    example=_EXAMPLE,
    notes=[_FRESH_ROLLS],
    worked=[
        Worked(
            "Class 5 rolls 3D12 (our rolls)",
            {"armour_class": 5},
            dice=[10, 1, 1, 2],
            gives={"target": "destroyed"},
        ),
        Worked(
            "Armour 3/2 rolls a D6 (our rolls)",
            {"armour_class": 2},
            dice=[7, 6],
            gives={"target": "disabled"},
        ),
        Worked(
            "The NSL bunker rolls a D12 (our rolls)",
            {"armour_class": 3},
            dice=[10, 12, 3],
            gives={"target": "holds"},
        ),
    ],
)
def fae_vs_open_target(
    play: Play,
    armour_class: WeakestArmour,
    impact: ImpactDie = 10,
    occupants: Occupants = (),
    all_suited: AllSuited = False,
) -> BlastEffect:
    """An open target shelters nobody: all inside face the blast. It rolls its weakest armour
    {open_target_penalty: class | classes} lower, and at worst as class 0.

    If it is wrecked, those inside {open_target_second_casualties: also take | do not also take} the base
    game's casualty roll.
    """
    reduced = play.add("Armour class", {"Weakest": armour_class, "Open": -play.setting(OPEN_TARGET_PENALTY)})
    damage, systems_hit = play.merge(lambda: _structure(play, max(0, reduced), impact))
    wreck_size = 0
    if occupants and damage is not Damage.HOLDS and play.setting(OPEN_TARGET_SECOND_CASUALTIES):
        wreck_size = play.setting(FAE_WEAPON_SIZE) * (2 if damage is Damage.DESTROYED else 1)
    return BlastEffect(damage, systems_hit, *_blast_on(play, occupants, impact, all_suited, wreck_size))


@rule(
    source="FAEs and Point Targets",
    example={"target": "apc", **_EXAMPLE, "armour_class": 1},
    notes=["The procedures name the impact die of Earth's air. We use that of the atmosphere at hand."],
)
def fae_vs_point_target(
    play: Play,
    target: Annotated[Row, Input("Target", table=AIRTIGHT_TARGET)],
    armour_class: WeakestArmour,
    occupants: Occupants = (),
    hatches: Annotated[Literal["unknown", "closed", "open"], Input("Hatches and doors")] = "unknown",
    atmosphere: Atmosphere = Atmosphere.NORMAL,
    quality: Annotated[Quality, Input("Crew quality")] = Grade.REGULAR,
    leadership: Leadership = 2,
) -> BlastEffect:
    """A vehicle or building is sealed against a blast only if it is airtight and shut. If its hatches are
    unknown, a vehicle's crew rolls for them, and a building is taken to be shut.
    """
    impact = play.run(fae_impact_die, atmosphere)
    if impact is None:
        return BlastEffect(Damage.HOLDS)
    sealed = target.airtight and hatches != "open"
    if sealed and target.vehicle and hatches == "unknown":
        sealed = play.run(vehicle_sealed, quality, leadership)
    procedure = fae_vs_sealed_target if sealed else fae_vs_open_target
    return play.run(
        procedure, armour_class, impact, occupants, play.cell(FAE_IMPACT, atmosphere, "all_suited")
    )
