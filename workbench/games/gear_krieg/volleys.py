"""What a unit on the map may fire in its turn."""

from collections import Counter
from typing import Annotated, NamedTuple

from workbench.engine import STAND_IN, Input, Play, Row, named_row, rule, setting, table
from workbench.games.gear_krieg.combat import Speed
from workbench.games.gear_krieg.equipment.aiming import (
    Weapon,
)
from workbench.games.gear_krieg.equipment.traits import traits_of
from workbench.games.gear_krieg.heroes.feats import InAction, Role, heroes_in_action
from workbench.games.gear_krieg.heroes.hiring import abilities_of
from workbench.games.gear_krieg.kit import equipment_of
from workbench.games.gear_krieg.scales import GroundScale, Scale, map_scale
from workbench.games.gear_krieg.targets import (
    crew_of,
)
from workbench.games.gear_krieg.traits import (
    Count,
    Headcount,
    HeroList,
    KitList,
    MusMoved,
    OwnSpeed,
    UnitQuality,
    UnitType,
    is_squad,
    is_zombie,
)
from workbench.games.gear_krieg.turn import ACTION_COSTS

CREW_ACTIONS = table(
    "crew_actions",
    "A vehicle's or a gun's Actions a turn, by the least crew.",
    source="Vehicle Datacards: Crew",
    provenance=STAND_IN,
    topic="core",
    notes=("The table is in the Rulebook alone. The Companion's Panzer IIIE has 2 Actions.",),
)


REPEAT_FIRE = setting(
    "repeat_fire",
    ["each_weapon_once", "main_gun_again"],
    "Whether a crew fires each of its weapons in turn, or spends every Action on its main gun.",
    source="Action Examples",
    provenance=STAND_IN,
)


SQUAD_FIRE = setting(
    "squad_fire",
    ["each_kind", "commonest_weapon"],
    "Whether a squad's Action fires each kind of weapon that it has, or only the one that most of it carry.",
    source="Infantry ROF",
    provenance=STAND_IN,
)
CLAWS = "Claws"


_MAIN_GUN = {"Firing": "fire_main_gun", "Reloading": "reload"}


class Firer(NamedTuple):
    kind: UnitType
    quality: UnitQuality = named_row("qualified")
    moved: MusMoved = 0
    speed: OwnSpeed = Speed.STATIONARY
    walking: bool = False
    kit: KitList = ""
    hero: HeroList = ""
    ap_rounds: bool = False
    troopers: Headcount = 10
    encumbrance: Count = 0
    crew_lost: Count = 0
    attack_penalty: Count = 0
    weapon_penalty: Count = 0
    weapons_lost: Count = 0
    sickness: Count = 0


def weapons_left(play: Play, unit: Firer) -> list[Row]:
    """One entry for each weapon. Of a squad, those with the commonest weapon fall first."""
    carried = equipment_of(play, unit.kind, unit.kit)
    weapons = [item for item, number in carried for _ in range(number) if _is_fired(item)]
    if not is_squad(unit.kind):
        return weapons[unit.weapons_lost :]
    while len(weapons) > unit.troopers:
        weapons.remove(Counter(weapons).most_common(1)[0][0])
    return weapons


def _is_fired(item: Row) -> bool:
    """Explosives are set by hand."""
    return "damage_multiplier" in item.cells and "fumble_kills" not in item.cells


def hero_in(play: Play, unit: Firer) -> InAction:
    if not unit.hero:
        return InAction(unit.quality.skill)
    lone = Role.ALONE if unit.troopers == 1 else Role.FIRES_WITH_SQUAD
    role = lone if is_squad(unit.kind) else Role.VEHICLE_CREW
    return play.run(heroes_in_action, unit.quality, abilities_of(play, unit.hero), role, unit.quality.skill)


@rule(source="Vehicle Datacards: Crew; Heroic Abilities", topic="core", example={"unit": {"kind": "T34/76A"}})
def unit_actions(play: Play, unit: Firer) -> int:
    """A squad has one Action a turn. A lone crewman has {crew_actions[1][actions]}, a crew of 2-3 has
    {crew_actions[2][actions]}, of 4-7 {crew_actions[4][actions]}, and a larger one
    {crew_actions[8][actions]}. A Two Fisted Hero in a crew adds {heroic_abilities[Two Fisted][actions]}.
    """
    if is_squad(unit.kind):
        return 1 + hero_in(play, unit).actions
    crew = max(1, crew_of(play, unit.kind) - unit.crew_lost)
    terms = {"Crew": int(play.row_from(CREW_ACTIONS, crew).actions), "Hero": hero_in(play, unit).actions}
    return play.add("Actions", terms)


@rule(
    source="Action Examples; Reloading Vehicle Weapons; Weapon Characteristics",
    topic="core",
    example={"weapon": "5cm Pak 38", "scale": "skirmish"},
    notes=["A main gun is any that has no ROF and is not an infantry weapon."],
)
def weapon_actions(play: Play, weapon: Weapon, scale: Scale = Scale.TACTICAL) -> int:
    """A shot takes {action_costs[fire][tactical]: Action | Actions}, or a Power-hungry weapon's rating. In a
    Skirmish a main gun takes {action_costs[reload][skirmish]} more to reload.
    """
    if "heavy" in weapon.cells or weapon.rof:
        terms = {"Firing": play.cell(ACTION_COSTS, "fire", scale)}
    else:
        terms = {deed: play.cell(ACTION_COSTS, row, scale) for deed, row in _MAIN_GUN.items()}
    return int(max(play.add("Actions", terms), traits_of(play, weapon).get("PH", 0)))


@rule(
    source="Action Examples; Infantry ROF; Weapon Characteristics",
    topic="core",
    example={"unit": {"kind": "T34/76A"}},
    notes=[
        "A crew takes extra Actions, at their penalty, only if its first weapon needs more than it has.",
    ],
)
def unit_weapons(
    play: Play,
    unit: Firer,
    unit_pinned: Annotated[Count, Input("Pinned markers")] = 0,
    unit_actions_lost: Annotated[Count, Input("Stunned")] = 0,
    unit_shaken: Annotated[Count, Input("Actions forgone this turn")] = 0,
    ground_scale: GroundScale = None,
) -> tuple[str, ...]:
    """A crew spends its Actions on {repeat_fire: each weapon in turn, main gun first | its main gun}. A
    squad's Action fires {squad_fire: each kind of weapon that it has | its commonest weapon}.
    """
    actions = play.run(unit_actions, unit) - unit_actions_lost - unit_shaken
    if actions <= 0 or unit_pinned or (unit_shaken and is_squad(unit.kind)):
        return ()
    if is_zombie(unit.kind):
        return (CLAWS,)
    weapons = weapons_left(play, unit)
    if is_squad(unit.kind):
        kinds = Counter(map(str, weapons))
        if len(kinds) > 1 and play.setting(SQUAD_FIRE) == "commonest_weapon":
            return (kinds.most_common(1)[0][0],) * actions
        return tuple(kinds) * actions
    if play.setting(REPEAT_FIRE) == "main_gun_again":
        weapons = weapons[:1] * actions
    fired: list[str] = []
    for weapon in weapons:
        cost = play.run(weapon_actions, weapon, map_scale(play, ground_scale))
        if cost <= actions or not fired:
            fired.append(str(weapon))
            actions -= cost
    return tuple(fired)
