"""Whether to combine fire or to split it."""

from collections import Counter
from functools import cache
from itertools import permutations
from typing import Annotated, NamedTuple

from workbench.board.duels import groupings
from workbench.engine import BASE_GAME, Input, Play, RankedSheet, Row, rule
from workbench.engine.errors import TooLargeError
from workbench.engine.wording import Chance, percent
from workbench.games.ogre.combat import Result, State, odds_column
from workbench.games.ogre.defense import InRevetment, Target, target_defense
from workbench.games.ogre.entrenchments import Entrenched
from workbench.games.ogre.fire import Attackers, Carrier, attack_strength, fire
from workbench.games.ogre.terrain import CLEAR, Terrain
from workbench.games.ogre.units import CounterSquads, is_infantry

Way = tuple[tuple[Row, ...], ...]


class Plan(NamedTuple):
    way: str
    destroyed_chance: Chance
    harmed_chance: Chance
    odds: str

    def __str__(self) -> str:
        return f"{self.way}: destroyed {percent(self.destroyed_chance)}"


def _named(group: tuple[Row, ...]) -> str:
    return " + ".join(f"{n} × {gun}" if n > 1 else str(gun) for gun, n in Counter(group).items())


def _has_ap_gun(group: tuple[Row, ...]) -> bool:
    return any(attacker.cells.get("antipersonnel") for attacker in group)


@rule(
    source="Combat",
    provenance=BASE_GAME,
    topic="combat",
    example={"groups": [["Heavy Tank"], ["GEV", "GEV"]], "target": "Heavy Tank"},
    notes=["The attacks all come before the target can recover."],
)
def fire_in_turn(
    play: Play,
    groups: Annotated[tuple[Attackers, ...], Input("Attacks, in order", 1, 16)],
    target: Target,
    terrain: Terrain = CLEAR,
    squads: CounterSquads = 1,
    entrenched: Entrenched = 0,
    revetment: InRevetment = False,
    ogre: Carrier = None,
) -> State:
    """Groups of attackers fire at one target, one after another. AP guns get one attack on infantry."""
    strafes = sum(map(_has_ap_gun, groups)) if is_infantry(target) else 0
    play.require(strafes <= 1, "AP guns may attack a counter of infantry only once a turn.")

    def take(before: tuple[State, int], group: tuple[Row, ...]) -> tuple[State, int]:
        state, left = before
        if state is State.DESTROYED:
            return before
        effect = play.run(
            fire,
            group,
            target,
            terrain,
            left,
            entrenched,
            revetment,
            disabled=state is State.DISABLED,
            ogre=ogre,
        )
        return before if effect.state is State.UNHARMED else (effect.state, left - effect.squads_lost)

    return play.fold(take, groups, (State.UNHARMED, squads))[0]


def _in_best_order(
    play: Play, ways: list[Way], target: Row, terrain: Row, squads: int, entrenched: int, revetment: bool
) -> list[Way]:
    """Groups that have the same odds against any number of squads are one, which leaves few orders to try."""
    first_with: dict[object, tuple[Row, ...]] = {}

    @cache
    def like(group: tuple[Row, ...]) -> tuple[Row, ...]:
        odds = (
            play.odds(fire, group, target, terrain, left + 1, entrenched, revetment) for left in range(squads)
        )
        return first_with.setdefault((_has_ap_gun(group), *(tuple(shot.items()) for shot in odds)), group)

    @cache
    def kills(way: Way) -> Chance:
        return play.odds(fire_in_turn, way, target, terrain, squads, entrenched, revetment)[State.DESTROYED]

    return [max(permutations(way), key=lambda order: kills(tuple(map(like, order)))) for way in ways]


@rule(
    source="Combat",
    provenance=BASE_GAME,
    topic="combat",
    example={"attackers": ["GEV"] * 4, "target": "Main Battery"},
    notes=[
        "Each plan is fixed before the first roll. The odds shown are against the unharmed target.",
        "Order matters only against several squads, whose defense falls as they are lost.",
        "Where the orders are too many to list, each grouping is given once, in its best order.",
    ],
)
def attack_plans(
    play: Play,
    attackers: Annotated[Attackers, Input(high=16)],
    target: Target,
    terrain: Terrain = CLEAR,
    squads: CounterSquads = 1,
    entrenched: Entrenched = 0,
    revetment: InRevetment = False,
    ogre: Carrier = None,
) -> RankedSheet[Plan]:
    """Every legal way to combine or split some attackers' fire on a target, the likeliest kill first."""
    defense = play.run(target_defense, target, terrain, squads, entrenched, revetment)

    @cache
    def column(group: tuple[Row, ...]) -> str:
        strength = play.odds(attack_strength, group, target, terrain).likeliest
        found = play.odds(odds_column, strength, defense).likeliest
        return f"sure {found}" if isinstance(found, Result) else found

    def plan(groups: Way) -> Plan:
        odds = play.odds(fire_in_turn, groups, target, terrain, squads, entrenched, revetment, ogre)
        way = ", then ".join(map(_named, groups))
        return Plan(way, odds[State.DESTROYED], 1 - odds[State.UNHARMED], ", ".join(map(column, groups)))

    def is_legal(way: Way) -> bool:
        return not is_infantry(target) or sum(map(_has_ap_gun, way)) <= 1

    try:
        legal = list(filter(is_legal, groupings(attackers, ordered=is_infantry(target) and squads > 1)))
    except TooLargeError:
        legal = _in_best_order(
            play, list(filter(is_legal, groupings(attackers))), target, terrain, squads, entrenched, revetment
        )
    return RankedSheet(sorted(map(plan, legal), key=lambda way: (-way.destroyed_chance, -way.harmed_chance)))
