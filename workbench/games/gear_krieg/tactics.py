"""Who wins when two vehicles shoot it out."""

from typing import Annotated, NamedTuple

from workbench.board.duels import BLUE_SIDE, RED_SIDE, Fighter, FiresFirst, Opener, Victor, fight
from workbench.engine import BASE_GAME, Input, Play, rule
from workbench.games.gear_krieg.attacks import AttackModifier, DefenseModifier, attack_vehicle
from workbench.games.gear_krieg.damage import DAMAGE_LEVELS, Armor, Damage, DamageMultiplier
from workbench.games.gear_krieg.dice import Skill
from workbench.games.gear_krieg.systems import systems_damage

CrewSkill = Annotated[Skill, Input("Gunnery and Piloting")]


class _Vehicle(NamedTuple):
    skill: int
    attack: int
    defense: int
    multiplier: int
    armor: int


@rule(source="Systems Damage", provenance=BASE_GAME)
def _armor_after(play: Play, damage: Damage, armor: Armor) -> int | None:
    """The Armor left after a hit, or none if the vehicle is destroyed."""
    if damage == Damage.NONE:
        return armor
    if damage == Damage.OVERKILL or play.run(systems_damage, damage).destroyed:
        return None
    return max(armor - int(play.cell(DAMAGE_LEVELS, damage, "armor_lost")), 0)


def _fighter(play: Play, us: _Vehicle, them: _Vehicle) -> Fighter[int]:
    shot = us.skill, us.attack, them.skill, them.defense, us.multiplier
    harmful: dict[int, object] = {}

    def turn(own: int, armor: int) -> tuple[int, int | None]:
        return own, play.run(_armor_after, play.run(attack_vehicle, *shot, armor).damage, armor)

    def can_harm(own: int, armor: int) -> object:
        if armor not in harmful:
            harmful[armor] = any(hit.damage != Damage.NONE for hit in play.odds(attack_vehicle, *shot, armor))
        return harmful[armor]

    return Fighter(us.armor, turn, can_harm)


@rule(
    source="Attacks",
    provenance=BASE_GAME,
    topic="core",
    example={"blue_multiplier": 10, "blue_armor": 14, "red_multiplier": 11, "red_armor": 7},
    notes=["Each fires once a turn. Systems Damage counts only where it destroys the vehicle."],
)
def duel(
    play: Play,
    *,
    first: FiresFirst = Opener.BLUE,
    blue_skill: Annotated[CrewSkill, BLUE_SIDE] = 2,
    blue_multiplier: Annotated[DamageMultiplier, BLUE_SIDE],
    blue_armor: Annotated[Armor, BLUE_SIDE],
    red_skill: Annotated[CrewSkill, RED_SIDE] = 2,
    red_multiplier: Annotated[DamageMultiplier, RED_SIDE],
    red_armor: Annotated[Armor, RED_SIDE],
    blue_attack: Annotated[AttackModifier, Input("Blue's Attack modifier", group="More...")] = 0,
    blue_defense: Annotated[DefenseModifier, Input("Blue's Defense modifier", group="More...")] = 0,
    red_attack: Annotated[AttackModifier, Input("Red's Attack modifier", group="More...")] = 0,
    red_defense: Annotated[DefenseModifier, Input("Red's Defense modifier", group="More...")] = 0,
) -> Victor:
    """Two vehicles fire at each other in turn, until one is destroyed. Lost Armor stays lost."""
    blue = _Vehicle(blue_skill, blue_attack, blue_defense, blue_multiplier, blue_armor)
    red = _Vehicle(red_skill, red_attack, red_defense, red_multiplier, red_armor)
    return fight(play, _fighter(play, blue, red), _fighter(play, red, blue), first)
