"""What damage does to a unit on the map."""

from typing import Annotated

from workbench.board import UNHARMED, Effect, Severity
from workbench.engine import Input, Play, rule
from workbench.engine.wording import counted
from workbench.games.gear_krieg.attacks import SquadHit, squad_hit
from workbench.games.gear_krieg.combat import AttackFrom, Direction
from workbench.games.gear_krieg.damage import (
    Damage,
    Points,
    armor_stripped,
    damage_vs_armor,
)
from workbench.games.gear_krieg.heroes.hiring import abilities_of, has_ability
from workbench.games.gear_krieg.morale import morale_test
from workbench.games.gear_krieg.systems import (
    SYSTEM_HARMS,
    WEAPON_HARMS,
    System,
    harmed_vehicle,
    systems_damage,
)
from workbench.games.gear_krieg.targets import (
    Overhead,
    Target,
    crew_of,
    hindrance,
    movement_left,
    stamina_bonus,
    unit_armor,
    unit_shelter,
)
from workbench.games.gear_krieg.traits import (
    is_gun,
    is_squad,
    is_vehicle,
    is_zombie,
)

_ALL_WEAPONS = 99


def _after_harm(play: Play, target: Target, name: str, effect: Effect) -> Effect:
    """The effect of a hit, with its result of Systems Damage."""
    speed = movement_left(play, target.kind, target.walking, target.mp_lost) if is_vehicle(target.kind) else 0
    crew = max(1, crew_of(play, target.kind) - target.crew_lost)
    left = play.run(harmed_vehicle, play.table(SYSTEM_HARMS).row(name), speed, 0, crew)
    if left.destroyed or not left.crew:
        return _wrecked("destroyed" if left.destroyed else "crew lost")
    losses = {
        "mp_lost": speed - left.movement_points,
        "maneuver_lost": -left.maneuver,
        "crew_lost": crew - left.crew,
    }
    if name in play.table(WEAPON_HARMS):
        harm = play.table(WEAPON_HARMS).row(name)
        destroyed = _ALL_WEAPONS if harm.weapons_destroyed is None else harm.weapons_destroyed
        losses |= {
            "attack_penalty": harm.all_weapons,
            "weapon_penalty": harm.one_weapon,
            "weapons_lost": destroyed,
            "actions_lost": harm.actions_lost,
        }
        effect = effect.setting(weapon_penalty=0) if destroyed else effect
    return effect.adding(**{trait: lost for trait, lost in losses.items() if lost})


def _wrecked(name: str) -> Effect:
    return Effect(Severity.LOST, name, leaves="wreck")


@rule(
    source="Damage vs. Armor; Systems Damage",
    topic="core",
    example={"target": {"kind": "T34/76A"}, "hits": ["light"]},
    notes=[
        "Of several harms from one attack, as after a Roll Twice, only the worst is kept.",
        "Harm to a single weapon falls on the first that the unit has left, which is its main gun.",
    ],
)
def vehicle_damage(
    play: Play,
    target: Target,
    hits: Annotated[tuple[Damage, ...], Input("Level of each hit", 0, 20)],
    system_rolls: Annotated[int, Input("Systems Damage rolls a hit", 1, 5, usual=(1, 2))] = 1,
    movement_only: Annotated[bool, Input("Aimed at the Movement system")] = False,
) -> Effect:
    """What Light or Heavy Damage leaves of a vehicle or a gun: less Armor, and harm to its systems."""
    play.require(not is_squad(target.kind), "a squad has no systems to harm.")
    harmful = [level for level in hits if level != Damage.NONE]
    if not harmful:
        return UNHARMED
    worst = max(harmful, key=list(Damage).index)
    if worst == Damage.OVERKILL:
        return _wrecked(worst.label)

    aim, harms = System.MOVEMENT if movement_only else None, play.table(SYSTEM_HARMS)

    def worse(so_far: str, level: Damage) -> str:
        harm = play.run(systems_damage, level, is_gun(target.kind), aim).worst
        return max(so_far, harm, key=lambda name: harms.cell(name, "severity"))

    armor, stripped = play.run(unit_armor, target, Direction.REAR), 0
    for level in harmful:
        stripped += armor_stripped(play, level, armor - stripped)
    rolls = harmful * system_rolls
    harm = play.fold(worse, rolls, "no_effect") if len(rolls) > 1 else worse("no_effect", worst)
    return _after_harm(play, target, harm, Effect(Severity.HARMED, worst.label).adding(armor_lost=stripped))


def squad_losses(target: Target, hit: SquadHit) -> Effect:
    lost, wounds = hit.troopers_lost, hit.wounds
    if lost >= target.troopers:
        return Effect(Severity.LOST, "wiped out")
    if not lost and wounds <= target.wounds:
        return UNHARMED
    name = f"{counted(lost, 'trooper')} lost" if lost else "a trooper wounded"
    return Effect(Severity.HARMED, name).setting(troopers=target.troopers - lost, wounds=wounds)


def can_be_pinned(play: Play, unit: Target) -> bool:
    unpinnable = is_zombie(unit.kind) or has_ability(abilities_of(play, unit.hero), "Unpinnable")
    return is_squad(unit.kind) and not unpinnable


def keeps_nerve(play: Play, unit: Target) -> bool:
    """Whether it passes a Morale test, with its Hero's help and its load."""
    abilities = abilities_of(play, unit.hero)
    return play.run(
        morale_test,
        unit.quality,
        hindrance(play, unit),
        fanatical=is_zombie(unit.kind) or has_ability(abilities, "Fanatical"),
        inspired=has_ability(abilities, "Inspirational"),
    ).passed


def bunker_losses(points: int, left: int) -> Effect:
    if not points:
        return UNHARMED
    name = "bunker destroyed" if points >= left else "bunker damaged"
    return Effect(Severity.HARMED, name).adding(cover_damage=min(points, left))


@rule(
    source="Damage vs. Armor; Infantry damage",
    topic="core",
    example={"target": {"kind": "BT-7"}, "points": 15},
)
def unit_damage(
    play: Play,
    target: Target,
    points: Points,
    direction: AttackFrom = Direction.FRONT,
    overhead: Overhead = False,
    movement_only: Annotated[bool, Input("Aimed at the Movement system")] = False,
) -> Effect:
    """What one hit of so many damage points does to a unit, through its cover."""
    shelter = play.run(unit_shelter, target, direction, overhead)
    if shelter.bunker:
        return bunker_losses(points, shelter.bunker)
    points = max(0, points - shelter.protection)
    if not is_squad(target.kind):
        level = play.run(damage_vs_armor, points, play.run(unit_armor, target, direction))
        return play.run(vehicle_damage, target, (level,), movement_only=movement_only)
    if not points:
        return UNHARMED
    extra = stamina_bonus(play, target)
    return squad_losses(
        target, squad_hit(play, points, target.quality, target.troopers, extra, target.wounds)
    )


@rule(
    source="Heroic Abilities; Zombies", topic="core", example={"target": {"kind": "infantry"}, "markers": 2}
)
def pinning(
    play: Play, target: Target, markers: Annotated[int, Input("Pinned markers", 0, 10)] = 1
) -> Effect:
    """A squad takes Pinned markers, unless it is a mob of zombies or has an Unpinnable Hero."""
    if not markers or not can_be_pinned(play, target):
        return UNHARMED
    return Effect(Severity.AFFECTED, "Pinned").adding(pinned=markers)
