"""Whether to combine fire, and who wins when two units shoot it out."""

from collections import Counter
from fractions import Fraction
from functools import cache
from typing import Annotated, Literal, NamedTuple

from workbench.board.duels import (
    BLUE_SIDE,
    RED_SIDE,
    Fighter,
    FiresFirst,
    Opener,
    Victor,
    fight,
    groupings,
)
from workbench.engine import BASE_GAME, Input, Play, RankedSheet, Row, rule
from workbench.engine.wording import Chance, percent
from workbench.games.ogre.combat import Result, State, attack_sequence, odds_column
from workbench.games.ogre.fire import (
    Attackers,
    Target,
    attack_strength,
    can_harm,
    fire,
    may_fire,
    target_defense,
)
from workbench.games.ogre.terrain import CLEAR, Terrain
from workbench.games.ogre.units import CounterSquads, UnitType, is_infantry, is_weapon

# A disabled unit misses its next turn, and recovers at the start of the one after.
TURNS_TO_RECOVER = 2


class Plan(NamedTuple):
    way: str
    destroyed_chance: Chance
    harmed_chance: Chance
    odds: str

    def __str__(self) -> str:
        return f"{self.way}: destroyed {percent(self.destroyed_chance)}"


def _named(group: tuple[Row, ...]) -> str:
    return " + ".join(f"{n} × {each}" if n > 1 else str(each) for each, n in Counter(group).items())


@rule(
    source="Combat",
    provenance=BASE_GAME,
    topic="combat",
    example={"attackers": ["GEV"] * 4, "target": "Main Battery"},
    notes=[
        "Each plan is fixed before the first roll. The odds shown are against the unharmed target.",
        "Order matters only against several squads, whose defense falls as they are lost.",
    ],
)
def attack_plans(
    play: Play,
    attackers: Annotated[Attackers, Input(high=16)],
    target: Target,
    terrain: Terrain = CLEAR,
    squads: CounterSquads = 1,
) -> RankedSheet[Plan]:
    """Every way to combine or split some attackers' fire on one target, the likeliest to destroy it first."""
    defense = play.run(target_defense, target, terrain, squads)
    kind: Literal["armor", "ogre_weapon", "infantry"] = (
        "infantry" if is_infantry(target) else "ogre_weapon" if is_weapon(target) else "armor"
    )

    @cache
    def strength(group: tuple[Row, ...]) -> int | Fraction:
        return play.odds(attack_strength, group, target, terrain).likeliest

    def column(attack: int | Fraction) -> str:
        found = play.odds(odds_column, attack, defense).likeliest
        return f"sure {found}" if isinstance(found, Result) else found

    def plan(groups: tuple[tuple[Row, ...], ...]) -> Plan:
        attacks = tuple(map(strength, groups))
        odds = play.odds(attack_sequence, attacks, defense, kind, squads)
        way = ", then ".join(map(_named, groups))
        return Plan(way, odds[State.DESTROYED], 1 - odds[State.UNHARMED], ", ".join(map(column, attacks)))

    plans = map(plan, groupings(attackers, ordered=kind == "infantry" and squads > 1))
    return RankedSheet(sorted(plans, key=lambda each: (-each.destroyed_chance, -each.harmed_chance)))


class _Condition(NamedTuple):
    squads: int
    turns_to_recover: int = 0


def _fighter(
    play: Play, unit: Row, squads: int, ground: Row, enemy: Row, cover: Row, distance: int
) -> Fighter[_Condition]:
    can_fire = play.run(may_fire, unit, distance, ground) and can_harm(unit, enemy, cover)

    def turn(own: _Condition, foe: _Condition) -> tuple[_Condition, _Condition | None]:
        own = _Condition(own.squads, max(own.turns_to_recover - 1, 0))
        if own.turns_to_recover or not can_fire:
            return own, foe
        effect = play.run(
            fire, (unit,) * own.squads, enemy, cover, foe.squads, disabled=foe.turns_to_recover > 0
        )
        if effect.state == State.DESTROYED:
            return own, None
        newly_disabled = effect.state == State.DISABLED and not foe.turns_to_recover
        wait = TURNS_TO_RECOVER if newly_disabled else foe.turns_to_recover
        return own, _Condition(foe.squads - effect.squads_lost, wait)

    def is_a_threat(own: _Condition, foe: _Condition) -> object:
        return can_fire and play.odds(fire, (unit,) * own.squads, enemy, cover, foe.squads).chance(
            lambda effect: effect.state != State.UNHARMED
        )

    return Fighter(_Condition(squads if is_infantry(unit) else 1), turn, is_a_threat)


@rule(
    source="Combat",
    provenance=BASE_GAME,
    topic="combat",
    example={"blue": "Heavy Tank", "red": "Missile Tank"},
    notes=["Neither unit moves, and a counter's squads always combine their fire."],
)
def duel(
    play: Play,
    blue: Annotated[UnitType, BLUE_SIDE],
    red: Annotated[UnitType, RED_SIDE],
    first: FiresFirst = Opener.BLUE,
    distance: Annotated[int, Input("Hexes apart", 1, usual=(1, 8))] = 1,
    blue_terrain: Annotated[Terrain, BLUE_SIDE] = CLEAR,
    red_terrain: Annotated[Terrain, RED_SIDE] = CLEAR,
    blue_squads: Annotated[CounterSquads, BLUE_SIDE] = 1,
    red_squads: Annotated[CounterSquads, RED_SIDE] = 1,
) -> Victor:
    """Two units fire at each other in turn, until one is destroyed.

    A disabled unit misses its next turn, so its enemy has one more shot while a second D would destroy it.
    """
    return fight(
        play,
        _fighter(play, blue, blue_squads, blue_terrain, red, red_terrain, distance),
        _fighter(play, red, red_squads, red_terrain, blue, blue_terrain, distance),
        first,
    )
