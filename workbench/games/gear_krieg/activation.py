"""The turn on the map: who acts first, what a unit recovers from, and what it is worth."""

import math
from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.board import UNHARMED, Action, Effect, Phase, Player, Severity
from workbench.engine import STAND_IN, Input, Play, Row, Verdict, allowed, named_row, refused, rule, setting
from workbench.engine.errors import UnknownNameError
from workbench.games.gear_krieg.artillery.payloads import artillery_pinning
from workbench.games.gear_krieg.combat import Speed
from workbench.games.gear_krieg.command.initiative import Side, advanced_initiative, leader_setup
from workbench.games.gear_krieg.equipment.aiming import WEAPON_TABLES
from workbench.games.gear_krieg.heroes.hiring import abilities_of, hero_unit_cost
from workbench.games.gear_krieg.hidden import CAMOUFLAGE_COST
from workbench.games.gear_krieg.infantry.costs import Carried, infantry_cost, kit_of
from workbench.games.gear_krieg.infantry.snipers import SNIPER_LEVELS
from workbench.games.gear_krieg.infantry.zombies import ZOMBIE_PROFILE, zombies
from workbench.games.gear_krieg.kit import equipment_of, unit_hindrance
from workbench.games.gear_krieg.movement import Mover, movement_points
from workbench.games.gear_krieg.quality import QUALITY_LEVELS
from workbench.games.gear_krieg.traits import (
    Count,
    Headcount,
    HeroList,
    KitList,
    MusMoved,
    OwnSpeed,
    PinnedDown,
    UnitQuality,
    UnitType,
    is_engineer,
    is_sniper,
    is_squad,
    is_vehicle,
    is_zombie,
)

LEFT_OUT = (
    "Command Points, Combat Groups and Reaction Fire",
    "Morale, except under snipers, zombies and shellfire; a near miss pins nobody",
    "Fire Arcs, ammunition, co-axial sighting and changes of mode or speed",
    "Ramming, satchel charges, tank riders, passengers, air strikes and rocket flight",
    "Calls for fire, which are all heard at once, and the clearing of smoke",
    "Combat drugs, and Heroes' own wounds and luck",
    "Acquiring targets, and blasts that knock vehicles over, in a Skirmish",
)
MARKERS_REMOVED = setting(
    "pinned_markers_a_turn",
    1,
    "The Pinned markers that a squad sheds in a turn of doing nothing. Pinning is in the Rulebook alone.",
    source="Mobility Devices",
    provenance=STAND_IN,
    low=1,
    high=10,
)

_ACTIVATION = Action.RECOVER, Action.MOVE, Action.WORK, Action.SHELL, Action.FIRE


class Leader(NamedTuple):
    quality: UnitQuality


Force = Annotated[tuple[Leader, ...], Input(high=500)]
Pinned = Annotated[Count, Input("Pinned markers")]


@rule(
    source="The Combat Turn; Advanced Initiative",
    topic="core",
    example={"first_units": [{"quality": "veteran"}], "second_units": [{"quality": "qualified"}]},
    notes=[
        "Each side's best unit leads it, neither leader spends an Action, and the winner goes first.",
        "Each unit is a Combat Group of its own.",
    ],
)
def order_of_play(
    play: Play,
    first_units: Force,
    second_units: Force,
    initiative: Annotated[
        bool, Input("Roll for initiative", help="If not, the first side always leads.")
    ] = True,
) -> tuple[Phase, ...]:
    """The sides roll for initiative, and then take turns to activate a unit, which moves and acts."""
    player = Player.FIRST
    if initiative and first_units and second_units:
        best = (
            max((unit.quality for unit in force), key=lambda row: row.skill)
            for force in (first_units, second_units)
        )
        ours, theirs = (play.run(leader_setup, quality) for quality in best)
        leaders = ours.leadership, ours.tactics, theirs.leadership, theirs.tactics
        if play.run(advanced_initiative, *leaders, False, False).winner == Side.ENEMY:
            player = Player.SECOND
    return (Phase("Activation", player, _ACTIVATION, alternates=True),)


class Waiting(NamedTuple):
    """A unit as its last turn, and the enemy's fire since, have left it."""

    kind: UnitType
    quality: UnitQuality = named_row("qualified")
    kit: KitList = ""
    troopers: Headcount = 10
    encumbrance: Count = 0
    sickness: Count = 0
    speed: OwnSpeed = Speed.STATIONARY
    moved: MusMoved = 0
    pinned: Pinned = 0
    pinned_down: PinnedDown = False
    actions_lost: Annotated[Count, Input("Stunned")] = 0


@rule(
    source="Mobility Devices; Psychological Damage; Systems Damage",
    topic="core",
    example={"unit": {"kind": "infantry", "pinned": 2}},
)
def start_of_activation(play: Play, unit: Waiting) -> Effect:
    """A unit's last move is forgotten, and it tries to recover. A squad with Pinned markers does nothing, and
    sheds {pinned_markers_a_turn}. One that is Pinned by shellfire needs a Leadership roll of
    {artillery_pinning_threshold} to move again. A stunned crew loses
    {weapon_harms[crew_stunned][actions_lost]: Action | Actions}.

    Zombies who did not move put that turn's Movement Points toward their next MU.
    """
    name = "stays Pinned" if unit.pinned else "loses an Action" if unit.actions_lost else UNHARMED.name
    idle, changes = bool(unit.pinned), {}
    if unit.pinned_down:
        load = unit.kit, unit.troopers, unit.encumbrance, unit.sickness
        modifier = play.run(unit_hindrance, unit.kind, unit.quality, *load)
        test = play.run(artillery_pinning, unit.quality.skill, 1, already_pinned=True, modifier=modifier)
        name, idle, changes = str(test), idle or not test.may_fire, {"pinned_down": test.pinned}
    ready = Effect(Severity.UNHARMED, name).setting(
        moved=0,
        speed=Speed.TOP if unit.speed == Speed.TOP else Speed.STATIONARY,
        shaken=idle + unit.actions_lost,
        pinned=max(0, unit.pinned - play.setting(MARKERS_REMOVED)) if unit.pinned else 0,
        actions_lost=0,
        rof_used=0,
        **changes,
    )
    if is_zombie(unit.kind) and not unit.moved:
        return ready.adding(mp_saved=play.cell(ZOMBIE_PROFILE, "zombie", "movement_points"))
    return ready


@rule(
    source="Advanced Detection Modifiers",
    topic="core",
    example={"weapon": "Light MG"},
)
def record_shot(
    play: Play,
    weapon: Annotated[str, Input("Weapon")],
    unit_rof_used: Annotated[Count, Input("ROF used so far")] = 0,
) -> Effect:
    """Note the ROF that a unit has used, which makes it easier to see."""
    tables = map(play.table, WEAPON_TABLES)
    rof = next((table.cell(weapon, "rof") for table in tables if weapon in table), 0)
    return Effect(Severity.UNHARMED, "fired").setting(rof_used=max(rof, unit_rof_used))


@rule(source="Mobility Devices; Zombies", topic="core", example={"unit_kind": "engineers"})
def unit_may_act(
    play: Play,
    unit_kind: UnitType,
    unit_pinned: Pinned = 0,
    unit_shaken: Annotated[Count, Input("Actions forgone this turn")] = 0,
) -> bool:
    """Whether a unit can work or call for fire. A squad with Pinned markers cannot, nor can zombies."""
    return not (is_zombie(unit_kind) or unit_pinned or (unit_shaken and is_squad(unit_kind)))


@rule(
    source="Vehicle Datacards: Threat Value; Infantry Cost; Figuring the Cost",
    topic="core",
    example={"unit_kind": "German Rifle Squad"},
    notes=["A Hero has his unit's Quality. In a squad, he carries the first item of its kit."],
)
def unit_value(
    play: Play,
    unit_kind: UnitType,
    unit_quality: UnitQuality = named_row("qualified"),
    unit_kit: KitList = "",
    unit_hero: HeroList = "",
    unit_camouflaged: Annotated[bool, Input("Camouflaged")] = False,
) -> int:
    """A whole unit's Threat Value: the price of its card or its kit, times its Quality, with any Hero.
    Camouflage adds {camouflage_cost}.
    """
    price = _price(play, unit_kind, unit_quality, unit_kit, abilities_of(play, unit_hero))
    return price + (play.setting(CAMOUFLAGE_COST) if unit_camouflaged else 0)


def _price(play: Play, kind: Row, quality: Row, listed: str, abilities: tuple[Row, ...]) -> int:
    if abilities and is_vehicle(kind):
        return play.run(hero_unit_cost, quality, abilities, vehicle=kind, crew_quality=quality).threat_value
    if not is_squad(kind):
        return math.ceil(Fraction(kind.threat_value * quality.multiplier))
    if is_zombie(kind):
        return play.run(zombies, kind.troopers).threat_value
    kit, hero = equipment_of(play, kind, listed), 0
    if abilities and kit:
        (his, number), *rest = kit
        hero = play.run(hero_unit_cost, quality, abilities, kit=(Carried(his),)).threat_value
        kit = (Carried(his, number - 1), *rest) if number > 1 else tuple(rest)
    if is_sniper(kind):
        levels = play.table(QUALITY_LEVELS).rows
        level = levels.index(quality) + play.setting(SNIPER_LEVELS)
        quality = levels[min(level, len(levels) - 1)]
    return hero + play.run(infantry_cost, kit, quality, is_engineer(kind))


@rule(source="Hit and Fade to Black", topic="core", example={"unit_kind": "infantry", "unit_troopers": 7})
def headcount(play: Play, unit_kind: UnitType, unit_troopers: Headcount = 10) -> int:
    """The troopers in a squad, for a victory that counts casualties. Any other unit counts as one."""
    return unit_troopers if is_squad(unit_kind) else 1


@rule(source="Dose of Lead", topic="core", example={"unit": {"kind": "BT-7"}, "unit_mp_lost": 5})
def mobile_units(
    play: Play, unit: Mover, unit_mp_lost: Annotated[Count, Input("Movement Points lost")] = 0
) -> int:
    """1 for a unit that can still move, and 0 for one that cannot, for a victory that counts the disabled."""
    return int(play.run(movement_points, unit, unit_mp_lost) > 0)


@rule(
    source="Infantry Weapons & Equipment Summary; Heroic Abilities",
    topic="core",
    example={"kit": "SMG; 7 Rifle"},
)
def unit_check(play: Play, kit: KitList = "", hero: HeroList = "") -> Verdict:
    """A unit's kit and its Hero's abilities must all be in the tables."""
    try:
        kit_of(play, kit)
        abilities_of(play, hero)
    except UnknownNameError as error:
        return refused(str(error))
    return allowed("all is in the tables.")
