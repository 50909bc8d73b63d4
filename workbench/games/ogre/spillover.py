"""Spillover: what an attack does to the other counters in its target's hex."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.engine import BASE_GAME, Input, Play, Row, Sheet, rule, setting
from workbench.engine.wording import Chance, counted, number, percent
from workbench.games.ogre.combat import Result, State, Strength, attack
from workbench.games.ogre.defense import InRevetment, target_defense
from workbench.games.ogre.entrenchments import Entrenched
from workbench.games.ogre.fire import (
    Attackers,
    Carrier,
    Disabled,
    Halved,
    Harm,
    attack_effect,
    attack_strength,
    can_harm,
    fire,
)
from workbench.games.ogre.revetments import revetment_defense
from workbench.games.ogre.terrain import CLEAR, Terrain
from workbench.games.ogre.units import (
    OGRE_SHEETS,
    OGRE_WEAPONS,
    UNIT_STATS,
    CounterSquads,
    is_infantry,
    is_ogre,
    is_weapon,
)

AnyTarget = Annotated[Row, Input("Unit", table=(UNIT_STATS, OGRE_SHEETS, OGRE_WEAPONS))]

SPILLOVER_STRENGTH = setting(
    "spillover_strength",
    Fraction(1, 2),
    "The share of an attack's strength that spills over.",
    source="7.12",
    provenance=BASE_GAME,
    high=1,
)
MILDER = {Result.X: Result.D, Result.D: Result.NE, Result.NE: Result.NE}


class Stacked(NamedTuple):
    """One counter of a stack."""

    unit: AnyTarget
    squads: CounterSquads = 1
    entrenched: Entrenched = 0
    revetment: InRevetment = False
    disabled: Disabled = False

    def __str__(self) -> str:
        return f"{self.unit} ({counted(self.squads, 'squad')})" if is_infantry(self.unit) else str(self.unit)


Stack = Annotated[tuple[Stacked, ...], Input("Stack, target first", 1, 15)]
STACK_EXAMPLE = {
    "attackers": ["Howitzer"],
    "stack": [{"unit": "Heavy Tank"}, {"unit": "Light GEV"}, {"unit": "Infantry", "squads": 2}],
}


@rule(
    source="7.12",
    provenance=BASE_GAME,
    topic="combat",
    example={"strength": 6, "target": "GEV"},
    notes=["There is no spillover in an overrun, nor on the firer. Riders share their vehicle's result."],
)
def spillover(
    play: Play,
    strength: Annotated[Strength, Input("Strength of the main attack")],
    target: AnyTarget,
    terrain: Terrain = CLEAR,
    squads: CounterSquads = 1,
    entrenched: Entrenched = 0,
    revetment: InRevetment = False,
    disabled: Disabled = False,
) -> Harm:
    """A counter that shares the target's hex is attacked at {spillover_strength} times the attack's strength,
    and the result is one step milder: an X counts as a D, and a D as nothing. Ogres are immune.
    """
    if is_ogre(target) or is_weapon(target):
        play.note("Spillover does nothing to an Ogre.")
        return Harm(Result.NE, State.UNHARMED)
    defense = play.run(target_defense, target, terrain, squads, entrenched, revetment)
    if target.spillover_defense > target.defense:
        play.note(f"Against spillover, a {target} has a defense of at least {target.spillover_defense}.")
        least = target.spillover_defense
        defense = max(defense, play.run(revetment_defense, least) if revetment else least)
    spilt = strength * play.setting(SPILLOVER_STRENGTH)
    play.note(f"It takes spillover at strength {number(spilt)}, one result milder.")
    rolled = play.run(attack, spilt, defense)
    if rolled is not Result.NE:
        play.note(f"As spillover, {rolled} counts as {MILDER[rolled]}.")
    return play.run(attack_effect, MILDER[rolled], target, squads, entrenched, disabled)


@rule(
    source="7.12",
    provenance=BASE_GAME,
    topic="combat",
    example=STACK_EXAMPLE | {"place": 2},
    notes=["We leave out of the spillover any weapon that could not harm that counter directly."],
)
def fire_on_stacked(
    play: Play,
    attackers: Attackers,
    stack: Stack,
    place: Annotated[int, Input("Counter to follow", 1, 15, usual=(1, 5))] = 1,
    terrain: Terrain = CLEAR,
    halved: Halved = (),
    ogre: Carrier = None,
) -> Harm:
    """What becomes of one counter when the first of its stack is attacked.

    The first takes the attack itself, and each of the others takes spillover.
    """
    play.require(place <= len(stack), f"The stack has only {counted(len(stack), 'counter')}.")
    play.require(not is_ogre(stack[0].unit), "To attack an Ogre, name one of its weapons as the target.")
    unit = stack[place - 1].unit
    if place == 1:
        return play.run(fire, attackers, unit, terrain, *stack[0][1:], ogre=ogre, halved=halved)
    play.odds(attack_strength, attackers, stack[0].unit, terrain, halved)  # Refuses an illegal attack.
    full, half = (
        tuple(gun for gun in guns if not is_ogre(unit) and can_harm(gun, unit, terrain))
        for guns in (attackers, halved)
    )
    strength = play.run(attack_strength, full, unit, terrain, half) if full or half else 0
    return play.run(spillover, strength, unit, terrain, *stack[place - 1][1:])


class Risk(NamedTuple):
    """`harmed_chance` is that of being newly disabled or losing a squad, short of destruction."""

    counter: str
    takes: str
    harmed_chance: Chance
    destroyed_chance: Chance

    def __str__(self) -> str:
        return f"{self.counter}: destroyed {percent(self.destroyed_chance)}"


@rule(source="7.12", provenance=BASE_GAME, topic="combat", example=STACK_EXAMPLE)
def stack_risks(
    play: Play, attackers: Attackers, stack: Stack, terrain: Terrain = CLEAR, ogre: Carrier = None
) -> Sheet[Risk]:
    """Each counter's chances when the first of a stack is attacked. Each is rolled for separately."""

    def risk(place: int, counter: Stacked) -> Risk:
        odds = play.odds(fire_on_stacked, attackers, stack, place, terrain, ogre=ogre)
        harmed = odds.chance(lambda it: it.result is Result.D and it.state in (State.REDUCED, State.DISABLED))
        destroyed = odds.chance(lambda it: it.state is State.DESTROYED)
        return Risk(str(counter), "the attack" if place == 1 else "spillover", harmed, destroyed)

    return Sheet(risk(place, counter) for place, counter in enumerate(stack, 1))
