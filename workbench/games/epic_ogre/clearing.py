"""Opening a blocked road: by fire, by shoving, and by hand."""

import math
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.engine import (
    STAND_IN,
    Input,
    Length,
    Play,
    RankedSheet,
    Row,
    Sheet,
    Verdict,
    Worked,
    allowed,
    centimetres,
    refused,
    rule,
    setting,
)
from workbench.engine.errors import IllegalError
from workbench.engine.wording import Chance, counted
from workbench.games.epic_ogre.barrages import barrage_hits
from workbench.games.epic_ogre.combat import hit_number, roll_to_hit
from workbench.games.epic_ogre.damage import Fate
from workbench.games.epic_ogre.hulks import overrun_hulk
from workbench.games.epic_ogre.overruns import can_overrun
from workbench.games.epic_ogre.roads import OnBridge, Rubble
from workbench.games.epic_ogre.tacnukes import tacnuke_hits
from workbench.games.epic_ogre.terrain import Ground, Terrain
from workbench.games.epic_ogre.units import (
    SIZE_TABLE,
    Distance,
    Size,
    UnitType,
    Weapon,
    is_infantry,
    weapons_of,
)
from workbench.games.epic_ogre.water import can_reach
from workbench.games.epic_ogre.weapons import KnownRange, fire_weapon, range_of_shot

_BY_HAND, _SHOVING = "Infantry and Engineers Clearing Roads", "Clearing Roads by Shoving"
_ADJACENT, _USUAL_SHOVE = centimetres(0), centimetres(3)


class Wreck(StrEnum):
    HULK = auto()
    DISABLED_FRIEND = auto()
    DISABLED_ENEMY = auto()


class Clearance(NamedTuple):
    who: str
    way: str
    chance: Chance
    remark: str


Squads = Annotated[int, Input("Squads", 0, 50, usual=(0, 15))]
Obstacle = Annotated[UnitType, Input("Wreck")]
WreckState = Annotated[Wreck, Input("It is a")]
WreckSize = Annotated[Size, Input("Wreck's Size")]

SHOVE_SIZE_GAP = setting(
    "shove_size_gap",
    2,
    "How many Sizes smaller a shoved unit must be. The book gives no number.",
    source=_SHOVING,
    provenance=STAND_IN,
    high=8,
)
SHOVE_COST = setting("shove_cost", 2, "Movement spent for each cm of a shove.", source=_SHOVING)
BRIDGE_SHOVE_COST = setting("bridge_shove_cost", 3, "Movement for each cm off a bridge.", source=_SHOVING)
ENGINEER_WORTH = setting("engineer_worth", 3, "The squads that one of engineers counts as.", source=_BY_HAND)
WRECK_REACH = setting("wreck_reach", centimetres(5), "How near a wreck squads must begin.", source=_BY_HAND)
WHO_MOVES_WRECKS = setting(
    "who_moves_wrecks",
    ["battlesuits_and_engineers", "any_infantry"],
    "Whether infantry without power armor may help to move a wreck.",
    source=_BY_HAND,
)


@rule(
    source="Clearing Roads by Fire",
    topic="roads",
    example={"weapon": "Twin Lascannon", "wreck": "Leman Russ"},
    notes=["A disabled enemy that fails its save is removed, and leaves no hulk."],
)
def clear_by_fire(
    play: Play,
    weapon: Weapon,
    wreck: Obstacle,
    state: WreckState = Wreck.HULK,
    distance: KnownRange = None,
    terrain: Ground = Terrain.OPEN,
) -> bool:
    """Any hit clears a hulk or a disabled friend from the road, with no save. A disabled enemy has its usual
    save.
    """
    if state == Wreck.DISABLED_ENEMY:
        return play.run(fire_weapon, weapon, wreck, terrain, distance) != Fate.UNHARMED
    distance = range_of_shot(play, weapon, wreck, distance)
    if weapon.template:
        return any(play.run(tacnuke_hits, weapon, wreck, terrain, distance))
    if not weapon.attack_dice:
        return play.run(barrage_hits, weapon, wreck, 1, terrain) > 0
    play.require(can_reach(play, wreck, terrain))
    return play.run(roll_to_hit, play.run(hit_number, weapon, wreck, terrain), weapon.attack_dice) > 0


@rule(source=_SHOVING, topic="roads", example={"size": 5, "target_size": 2})
def shove(
    play: Play,
    size: Size,
    target_size: WreckSize,
    distance: Annotated[Distance, Input("Distance shoved", usual=(0, 10))] = _USUAL_SHOVE,
    off_bridge: Annotated[bool, Input("Off a bridge")] = False,
) -> Length:
    """A unit may shove one that is at least {shove_size_gap: Size} smaller. That costs {shove_cost} times the
    distance shoved, or {bridge_shove_cost} times off a bridge. It is not a ram.
    """
    play.require(
        size - target_size >= play.setting(SHOVE_SIZE_GAP),
        f"Size {size} is too small to shove Size {target_size}.",
    )
    return distance * play.setting(BRIDGE_SHOVE_COST if off_bridge else SHOVE_COST)


@rule(
    source=_BY_HAND,
    topic="roads",
    example={"size": 4, "battlesuits": 3, "engineers": 1},
    worked=[
        Worked("One engineer squad and a Rhino", {"size": 2, "engineers": 1}, gives={"allowed": True}),
        Worked("Three and a Shadowsword", {"size": 5, "engineers": 3}, gives={"allowed": True}),
    ],
)
def infantry_clear_road(
    play: Play,
    size: WreckSize,
    battlesuits: Annotated[Squads, Input("Power-armored squads")] = 0,
    engineers: Annotated[Squads, Input("Engineer squads")] = 0,
    others: Annotated[Squads, Input("Other squads")] = 0,
    distance: Annotated[Distance, Input("Starting distance", usual=(0, 10))] = _ADJACENT,
) -> Verdict:
    """{who_moves_wrecks: Power-armored squads and engineers | Any squads} that begin within {wreck_reach}
    move a wreck to the roadside. It takes {size_table[2][squads_to_move]} for Size 2,
    {size_table[3][squads_to_move]} for Size 3, {size_table[4][squads_to_move]} for Size 4,
    {size_table[5][squads_to_move]} for Size 5 and {size_table[6][squads_to_move]} for Size 6. Each engineer
    squad counts as {engineer_worth}.

    The Size Table says which wrecks need at least one engineer squad.
    """
    wreck = play.row(SIZE_TABLE, size)
    if wreck.squads_to_move is None:
        return refused(f"Infantry cannot move Size {size}.")
    if distance > (reach := play.setting(WRECK_REACH)):
        return refused(f"The squads must begin within {reach}.")
    if not engineers and wreck.needs_engineers:
        return refused(f"Size {size} needs at least one engineer squad.")
    terms = {
        "Power-armored": battlesuits,
        "Engineers": engineers * play.setting(ENGINEER_WORTH),
        "Others": others if play.setting(WHO_MOVES_WRECKS) == "any_infantry" else 0,
    }
    strength = play.add("Squads", terms)
    count = f"They count as {counted(strength, 'squad')}, and Size {size} needs {wreck.squads_to_move}."
    return allowed(count) if strength >= wreck.squads_to_move else refused(count)


@rule(source="Damage to Roads", topic="roads", example={"markers": 3, "engineers": 2})
def remove_rubble(
    play: Play, markers: Rubble, engineers: Annotated[Squads, Input("Engineer squads")] = 1
) -> int:
    """The stationary turns needed to clear rubble, at one marker a turn for each engineer squad beside it."""
    play.require(engineers, "only Combat Engineers remove rubble.")
    return math.ceil(Fraction(markers, engineers))


def _ways_for(play: Play, unit: Row, wreck: Row, state: Wreck, on_bridge: bool) -> Iterator[Clearance]:
    for weapon in dict.fromkeys(weapons_of(play, unit)):
        chance = play.odds(clear_by_fire, weapon, wreck, state).chance(True)
        yield Clearance(str(unit), f"fire {weapon}", chance, f"Within {weapon.range} cm.")
    if not can_overrun(unit):
        return
    with suppress(IllegalError):
        cost = play.odds(shove, unit.size, wreck.size, centimetres(1), on_bridge).likeliest
        yield Clearance(str(unit), "shove", Fraction(1), f"Each cm costs {cost} of movement.")
    if state == Wreck.HULK:
        yield Clearance(
            str(unit), "overrun", play.odds(overrun_hulk, unit.caf).chance(True), "On Charge orders."
        )


@rule(
    source=f"Clearing Roads by Fire; {_SHOVING}; {_BY_HAND}",
    topic="roads",
    example={"wreck": "Land Raider", "units": ["Baneblade", "Predator", "Combat Engineer"]},
)
def ways_to_clear_road(
    play: Play,
    wreck: Obstacle,
    units: Annotated[tuple[UnitType, ...], Input("Units at hand", 1, 40)],
    state: WreckState = Wreck.HULK,
    on_bridge: OnBridge = False,
) -> Sheet[Clearance]:
    """Who can clear this wreck from the road? Every way open to these units this turn, surest first."""
    ways = [way for unit in dict.fromkeys(units) for way in _ways_for(play, unit, wreck, state, on_bridge)]
    if squads := [unit for unit in units if is_infantry(unit)]:
        engineers = sum(unit.engineer for unit in squads)
        suits = sum(not unit.engineer and unit.power_armor for unit in squads)
        verdict = play.run(infantry_clear_road, wreck.size, suits, engineers, len(squads) - suits - engineers)
        ways.append(
            Clearance("All the infantry", "move it by hand", Fraction(verdict.allowed), verdict.reason)
        )
    return RankedSheet(sorted(ways, key=lambda way: -way.chance))
