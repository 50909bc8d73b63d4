"""Zombies."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

from workbench.engine import Input, Play, rule, table
from workbench.engine.wording import counted
from workbench.games.gear_krieg.attacks import DefenseModifier
from workbench.games.gear_krieg.combat import attack_modifiers
from workbench.games.gear_krieg.damage import ExtraStamina, Troopers
from workbench.games.gear_krieg.equipment.shots import Shot, shot_at_squad
from workbench.games.gear_krieg.equipment.tables import INFANTRY_GEAR
from workbench.games.gear_krieg.morale import Fanatical, Inspired, morale_test
from workbench.games.gear_krieg.quality import Quality
from workbench.games.gear_krieg.terrain import Movement, Terrain, movement_cost

ZOMBIE_PROFILE = table(
    "zombie_profile",
    "A zombie's Threat Value, Stamina, Skill, Movement Points and bare-handed attack.",
    source="Zombies",
    notes=("The price is taken as final, with no multiplier for Quality.",),
)

Mob = Annotated[int, Input("Zombies", 1, 500, usual=(1, 20))]


@dataclass(frozen=True)
class Horde:
    threat_value: int
    damage_capacity: int
    turns: int

    def __str__(self) -> str:
        arrival = counted(self.turns, "turn")
        return f"{self.threat_value} TV and {self.damage_capacity} damage points, arriving in {arrival}"


@dataclass(frozen=True)
class Mauling:
    troopers_lost: int
    retreats: bool
    panics: bool

    def __str__(self) -> str:
        return f"{self.troopers_lost} lost{', retreats' * self.retreats}{', panics' * self.panics}"


@rule(source="Zombies", example={"count": 10, "path": ["clear", "clear", "swamp"]})
def zombies(
    play: Play,
    count: Mob,
    path: Annotated[tuple[Terrain, ...], Input("Each MU of their straight line")] = (),
    armor: Annotated[Literal["none", "light", "heavy"], Input("Body armor")] = "none",
) -> Horde:
    """A zombie costs {zombie_profile[zombie][threat_value]} TV, and has Stamina
    {zombie_profile[zombie][stamina]} and {zombie_profile[zombie][movement_points]} MP. It pays a walker's
    costs over as many turns as it takes. Zombies attack the first unit of either side that they detect, never
    fail a Morale test, and are never Pinned.
    """
    zombie = play.row(ZOMBIE_PROFILE, "zombie")
    price, stamina = zombie.threat_value, zombie.stamina
    if armor != "none":
        worn = play.row(INFANTRY_GEAR, f"{armor} armor")
        price, stamina = price + worn.threat_value, stamina + worn.stamina
    points = sum(play.run(movement_cost, terrain, Movement.WALK).points for terrain in path)
    return Horde(count * price, count * stamina, math.ceil(Fraction(points, zombie.movement_points)))


def claws(play: Play, count: int) -> Shot:
    zombie = play.table(ZOMBIE_PROFILE).row("zombie")
    to_hit = play.run(attack_modifiers, accuracy=zombie.accuracy, point_blank=True)
    return Shot(zombie.skill, to_hit, zombie.damage_multiplier, firers=count)


@rule(
    source="Zombies",
    example={"count": 10, "quality": "qualified"},
    notes=[
        "The mob attacks as a squad with one weapon, which is not Anti-Infantry, at Point Blank.",
        "What Panic does is in the Rulebook. A unit that would have to surrender is destroyed.",
    ],
)
def zombie_attack(
    play: Play,
    count: Mob,
    quality: Annotated[Quality, Input("Squad's Quality")],
    troopers: Annotated[Troopers, Input("Troopers in the squad")] = 10,
    first_time: Annotated[bool, Input("Its first attack by zombies")] = True,
    defense_modifier: DefenseModifier = 0,
    fanatical: Fanatical = False,
    inspired: Inspired = False,
    extra_stamina: ExtraStamina = 0,
) -> Mauling:
    """Zombies in contact claw with Skill {zombie_profile[zombie][skill]} and Accuracy
    {zombie_profile[zombie][accuracy]:+}, at x{zombie_profile[zombie][damage_multiplier]}. The squad must then
    pass a Morale test or fall back an MU. The first time, a squad below Elite also tests for Panic.
    """
    lost = play.run(
        shot_at_squad, claws(play, count), quality, troopers, defense_modifier, extra_stamina
    ).losses.troopers_lost
    if lost >= troopers:
        return Mauling(lost, retreats=False, panics=False)

    def fails_morale() -> bool:
        return not play.run(morale_test, quality, fanatical=fanatical, inspired=inspired).passed

    may_panic = first_time and quality.name not in ("elite", "legendary")
    return Mauling(lost, retreats=fails_morale(), panics=may_panic and fails_morale())
