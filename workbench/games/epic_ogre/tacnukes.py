"""What a tacnuke does to its target, and to those nearby."""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from workbench.engine import Input, Length, Play, Row, Sheet, centimetres, rule, setting
from workbench.engine.wording import Chance, counted, describe
from workbench.games.epic_ogre.buildings import InBuildingOn, Level, OnLevel
from workbench.games.epic_ogre.combat import (
    Firer,
    FirerTerrain,
    HulkSize,
    hit_number,
    roll_to_hit,
)
from workbench.games.epic_ogre.damage import Fate, ToDisable
from workbench.games.epic_ogre.tacnuke_zones import (
    fate_in_zone,
    suffer_in_zone,
    with_collapse,
    worst,
    zone_hits,
)
from workbench.games.epic_ogre.templates import (
    ZERO,
    Beyond,
    Drift,
    InSight,
    Right,
    Zone,
    ranging_fire,
    scatter,
    tacnuke_crater,
    tacnuke_template,
)
from workbench.games.epic_ogre.terrain import Ground, Terrain
from workbench.games.epic_ogre.units import Range, Target, UnitType, Weapon
from workbench.games.epic_ogre.water import can_reach

_USUAL_RANGE = centimetres(25)
_ON_TARGET = Drift()
_EXAMPLE = {"weapon": "Medium Tacnuke", "target": "Leman Russ"}
SCATTER_EFFECT = setting(
    "scatter_effect",
    ["one_template", "each_die"],
    "Whether a tacnuke scatters once, if every die misses, or each missed die scatters as a shot of its own.",
    source="Scatter",
)


class Neighbor(NamedTuple):
    """A unit of either side, placed from the target's center as the firer sees it."""

    unit: UnitType
    right: Right = ZERO
    beyond: Beyond = ZERO
    terrain: Ground = Terrain.OPEN
    level: OnLevel = Level.GROUND
    hulk_size: HulkSize = 0
    in_sight: InSight = True

    def __str__(self) -> str:
        return f"{self.unit} ({Drift(self.right, self.beyond)})"


class Crater(StrEnum):
    NONE = auto()
    AT_TARGET = auto()
    ELSEWHERE = auto()


class Blast(NamedTuple):
    target: Fate
    neighbors: tuple[Fate, ...]
    scattered: bool
    crater: Crater

    def __str__(self) -> str:
        others = f"; others {', '.join(map(describe, self.neighbors))}" if self.neighbors else ""
        return f"{'scatters' if self.scattered else 'hits'}: target {describe(self.target)}{others}"


class Risk(NamedTuple):
    unit: str
    zone_if_on_target: Zone
    destroyed_chance: Chance
    disabled_chance: Chance
    location_hit_chance: Chance
    unharmed_chance: Chance


class Round(NamedTuple):
    """The hits on a tacnuke's target, and the templates that stray. `split` shots have one die each."""

    hits: int = 0
    strays: int = 0
    short_by: Length = ZERO
    split: bool = False

    def __str__(self) -> str:
        if self.short_by:
            return f"falls {self.short_by} short"
        return f"{counted(self.hits, 'hit')}, {counted(self.strays, 'stray template')}"


class Hits(NamedTuple):
    """The hits on one unit, by the part of the template that they come from."""

    strike: int = 0
    spillover: int = 0

    def __str__(self) -> str:
        return f"{counted(self.strike, 'hit')} at full strength, {self.spillover} by spillover"


@rule(source="Using the Templates; Scatter; Ranging Fire", topic="templates", example=_EXAMPLE)
def tacnuke_round(
    play: Play,
    weapon: Weapon,
    target: Target,
    terrain: Ground = Terrain.OPEN,
    distance: Range = _USUAL_RANGE,
    hulk_size: HulkSize = 0,
    firer: Firer = None,
    firer_terrain: FirerTerrain = Terrain.OPEN,
) -> Round:
    """A tacnuke rolls to hit its target. {scatter_effect: If every die misses, the template scatters | Each
    die that misses scatters as a shot of its own}. A shot that is out of range falls short.
    """
    play.require(weapon.template, f"the {weapon} is not a tacnuke.")
    play.require(can_reach(play, target, terrain, "direct", firer, firer_terrain))
    if short_by := play.run(ranging_fire, weapon, distance).short_by:
        play.note(f"The target is {short_by} out of range, so the smallest template falls that far short.")
        return Round(short_by=short_by)
    needed = play.run(hit_number, weapon, target, terrain, hulk_size)
    hits = play.run(roll_to_hit, needed, weapon.attack_dice)
    if weapon.attack_dice > 1 and play.setting(SCATTER_EFFECT) == "each_die":
        return Round(hits, weapon.attack_dice - hits, split=True)
    return Round(hits, 0 if hits else 1)


def _zone_of(play: Play, weapon: Row, near: Neighbor, at: Drift = _ON_TARGET, short: bool = False) -> Zone:
    right, beyond = near.right - at.right, near.beyond - at.beyond
    return play.run(tacnuke_template, weapon, near.unit, right, beyond, short, near.in_sight)


def _off_target(
    play: Play, weapon: Row, distance: Length, fired: Round, units: tuple[Neighbor, ...]
) -> tuple[Zone, ...]:
    """The zone of each unit under a template that scatters, or falls short."""

    def land() -> tuple[Zone, ...]:
        short = bool(fired.short_by)
        at = Drift(beyond=ZERO - fired.short_by) if short else play.run(scatter, weapon, distance)
        return tuple(_zone_of(play, weapon, near, at, short) for near in units)

    return play.merge(land)


def _templates_off_target(fired: Round) -> int:
    # A shot that falls short by more than this cannot be near any unit that a rule is told of.
    return int(fired.short_by < centimetres(100)) if fired.short_by else fired.strays


@rule(source="Using the Templates; Scatter", topic="templates", example=_EXAMPLE)
def tacnuke_hits(
    play: Play,
    weapon: Weapon,
    target: Target,
    terrain: Ground = Terrain.OPEN,
    distance: Range = _USUAL_RANGE,
    hulk_size: HulkSize = 0,
    firer: Firer = None,
    firer_terrain: FirerTerrain = Terrain.OPEN,
) -> Hits:
    """The hits on a tacnuke's target, before saves. A template that scatters may still cover it."""
    fired = play.run(tacnuke_round, weapon, target, terrain, distance, hulk_size, firer, firer_terrain)

    def stray(so_far: Hits) -> Hits:
        (zone,) = _off_target(play, weapon, distance, fired, (Neighbor(target),))
        hits = zone_hits(play, weapon, target, zone, terrain, hulk_size, 1 if fired.split else None)
        if zone == Zone.SPILLOVER:
            return so_far._replace(spillover=so_far.spillover + hits)
        return so_far._replace(strike=so_far.strike + hits)

    return play.repeat(stray, Hits(fired.hits), limit=_templates_off_target(fired), label="Stray template")


@rule(
    source="Tacnukes; Using the Templates; Scatter; Ranging Fire; Craters",
    topic="templates",
    example=_EXAMPLE | {"neighbors": [{"unit": "Rhino", "right": 4}]},
    notes=[
        "A template that scatters or falls short attacks all under it afresh, the target too.",
        "A stand may die with its building. We roll for the building once for each stand.",
        "Scatter is worked out over {scatter_bearings} directions.",
    ],
)
def tacnuke_attack(
    play: Play,
    weapon: Weapon,
    target: Target,
    terrain: Ground = Terrain.OPEN,
    distance: Range = _USUAL_RANGE,
    neighbors: Annotated[tuple[Neighbor, ...], Input("Units nearby", 0, 4)] = (),
    hulk_size: HulkSize = 0,
    firer: Firer = None,
    firer_terrain: FirerTerrain = Terrain.OPEN,
    to_disable: ToDisable = False,
    level: InBuildingOn = Level.GROUND,
) -> Blast:
    """Fire a tacnuke centered on its target: strike zone, spillover, scatter on a miss, and the crater."""
    fired = play.run(tacnuke_round, weapon, target, terrain, distance, hulk_size, firer, firer_terrain)
    units = Neighbor(target, terrain=terrain, level=level, hulk_size=hulk_size), *neighbors

    def caught(place: int, zone: Zone, dice: int | None, hits: int = 0) -> Fate:
        """The target is at place 0, and alone may have `hits` on it already."""
        near, aimed = units[place], place == 0
        if hits:
            fate = suffer_in_zone(play, weapon, target, hits, zone, to_disable=to_disable)
        else:
            fate = fate_in_zone(
                play, weapon, near.unit, zone, near.terrain, near.hulk_size, dice, to_disable and aimed
            )
        return with_collapse(play, fate, weapon, near.unit, zone, near.terrain, near.level, aimed, dice)

    def on_target() -> tuple[Fate, ...]:
        dice = fired.hits if fired.split else None
        fates = [caught(0, Zone.STRIKE, dice, fired.hits)]
        for place, near in enumerate(neighbors, 1):
            fates.append(caught(place, _zone_of(play, weapon, near), dice))
        return tuple(fates)

    def stray(so_far: tuple[Fate, ...]) -> tuple[Fate, ...]:
        zones, dice = _off_target(play, weapon, distance, fired, units), 1 if fired.split else None
        return tuple(worst(so_far[place], caught(place, zone, dice)) for place, zone in enumerate(zones))

    start = play.merge(on_target) if fired.hits else (Fate.UNHARMED,) * len(units)
    fates = play.repeat(stray, start, limit=_templates_off_target(fired), label="Stray template")
    craters = (
        play.run(ranging_fire, weapon, distance).crater
        if fired.short_by
        else play.run(tacnuke_crater, weapon)
    )
    crater = Crater.NONE if not craters else Crater.AT_TARGET if fired.hits else Crater.ELSEWHERE
    return Blast(fates[0], fates[1:], not fired.hits, crater)


@rule(
    source="Friendly Fire Isn't",
    topic="templates",
    example=_EXAMPLE | {"friend": {"unit": "Guard Tactical", "beyond": -5}},
)
def friendly_spillover(
    play: Play,
    weapon: Weapon,
    target: Target,
    friend: Annotated[Neighbor, Input("Friendly unit")],
    terrain: Annotated[Ground, Input("Target's terrain")] = Terrain.OPEN,
    distance: Range = _USUAL_RANGE,
) -> Fate:
    """What a tacnuke does to a friend near its target, scatter included. Friends get no favors."""
    return play.run(tacnuke_attack, weapon, target, terrain, distance, (friend,)).neighbors[0]


@rule(
    source="Using the Templates; Spillover Fire; Scatter",
    topic="templates",
    example=_EXAMPLE
    | {"neighbors": [{"unit": "Rhino", "right": 2}, {"unit": "Guard Tactical", "beyond": -5}]},
)
def tacnuke_risks(
    play: Play,
    weapon: Weapon,
    target: Target,
    neighbors: Annotated[tuple[Neighbor, ...], Input("Units nearby", 0, 30)] = (),
    terrain: Annotated[Ground, Input("Target's terrain")] = Terrain.OPEN,
    distance: Range = _USUAL_RANGE,
) -> Sheet[Risk]:
    """Each unit's prospects under one tacnuke, over every way that it may hit or scatter."""
    worst_first = list(reversed(Fate))
    fates = play.odds(tacnuke_attack, weapon, target, terrain, distance).marginal("target")
    risks = [Risk(f"{target} (target)", Zone.STRIKE, *(fates.get(fate, 0) for fate in worst_first))]
    for near in neighbors:
        fates = play.odds(friendly_spillover, weapon, target, near, terrain, distance)
        zone = _zone_of(play, weapon, near)
        risks.append(Risk(str(near), zone, *(fates.get(fate, 0) for fate in worst_first)))
    return Sheet(risks)
