"""Fuel-air explosives against vehicles and buildings, sealed or open."""

from typing import Annotated, Literal, NamedTuple

from workbench.engine import STAND_IN, Input, Play, Row, Worked, rule, setting
from workbench.games.stargrunt.casualties import (
    Casualties,
    ImpactDie,
)
from workbench.games.stargrunt.dice import Grade, Leadership, Quality
from workbench.games.stargrunt.explosives import FAE_IMPACT, Atmosphere, Troops, blast_on, fae_impact_die
from workbench.games.stargrunt.sealing import AIRTIGHT_TARGET, vehicle_sealed
from workbench.games.stargrunt.vehicles import (
    ArmourClass,
    Damage,
    MinorHit,
    armour_roll,
    damage_from,
    non_penetrating_hit,
)

_SEALED, _OPEN = "FAEs Versus Sealed Point Targets", "FAEs Versus Open Point Targets"
FIXED_D10 = setting(
    "fixed_d10",
    False,
    "Whether a vehicle or building faces the impact die of Earth's air in any atmosphere, as it is printed.",
    source=_SEALED,
)
SHARED_IMPACT_ROLL = setting(
    "shared_impact_roll",
    False,
    "Whether one roll of the impact die serves for a vehicle or building and for everyone inside it.",
    source=_SEALED,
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
Occupants = Annotated[tuple[Troops, ...], Input("Occupants", 0, 4)]
WeakestArmour = Annotated[ArmourClass, Input("Weakest armour class")]
AllSuited = Annotated[bool, Input("All wear sealed suits", help="As they must in crushing air.")]


class BlastEffect(NamedTuple):
    target: Damage
    systems_hit: bool = False
    wounded: int = 0
    killed: int = 0

    def __str__(self) -> str:
        losses = f"; {Casualties(self.wounded, self.killed)}" if self.wounded or self.killed else ""
        return f"{self.target}{', systems hit' if self.systems_hit else ''}{losses}"


def _shared_roll(play: Play, impact: int, occupants: Occupants) -> int | None:
    if not occupants or not play.setting(SHARED_IMPACT_ROLL):
        return None
    return play.d(impact, "Impact")


def _structure(play: Play, armour_class: int, impact: int, shared: int | None) -> tuple[Damage, bool]:
    """The damage, and whether there is a systems hit, which a suspension hit counts as."""
    damage = damage_from(shared or play.d(impact, "Impact"), play.run(armour_roll, armour_class))
    return damage, damage is Damage.HOLDS and play.run(non_penetrating_hit) != MinorHit.NOTHING


_EXAMPLE = {"armour_class": 2, "occupants": [{"figures": 4, "armour": "partial_light"}]}
_IMPACT_ROLLS = (
    "The impact die is rolled {shared_impact_roll: once for the target and all inside | afresh for the "
    "target and for each occupant}."
)


@rule(
    source=_SEALED,
    topic="explosives",
    example=_EXAMPLE,
    notes=[_IMPACT_ROLLS, "As in the base game, an impact of more than double the armour destroys."],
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
    shared = _shared_roll(play, impact, occupants)
    damage, systems_hit = play.merge(lambda: _structure(play, armour_class, impact, shared))
    if damage is Damage.HOLDS:
        return BlastEffect(damage, systems_hit)
    return BlastEffect(
        damage, systems_hit, *blast_on(play, occupants, impact, all_suited, impact_roll=shared)
    )


@rule(
    source=_OPEN,
    topic="explosives",
    example=_EXAMPLE,
    notes=[_IMPACT_ROLLS],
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
    shared = _shared_roll(play, impact, occupants)
    damage, systems_hit = play.merge(lambda: _structure(play, max(0, reduced), impact, shared))
    wreck_size = 0
    if occupants and damage is not Damage.HOLDS and play.setting(OPEN_TARGET_SECOND_CASUALTIES):
        wreck_size = play.setting(FAE_WEAPON_SIZE) * (2 if damage is Damage.DESTROYED else 1)
    return BlastEffect(
        damage, systems_hit, *blast_on(play, occupants, impact, all_suited, wreck_size, shared)
    )


@rule(
    source="FAEs and Point Targets",
    topic="explosives",
    example={"target": "apc", **_EXAMPLE, "armour_class": 1},
    notes=[
        "The procedures name the impact die of Earth's air. We use {fixed_d10: it in any air | that of the "
        "air at hand}."
    ],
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
    if atmosphere is not Atmosphere.NORMAL and play.setting(FIXED_D10):
        impact = play.run(fae_impact_die) or impact
    sealed = target.airtight and hatches != "open"
    if sealed and target.vehicle and hatches == "unknown":
        sealed = play.run(vehicle_sealed, quality, leadership)
    procedure = fae_vs_sealed_target if sealed else fae_vs_open_target
    return play.run(
        procedure, armour_class, impact, occupants, play.cell(FAE_IMPACT, atmosphere, "all_suited")
    )
