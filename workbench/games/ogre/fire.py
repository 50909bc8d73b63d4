"""Fire by named units and weapons, at a named target in its terrain."""

from collections import Counter
from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.engine import BASE_GAME, Input, Play, Row, Verdict, allowed, refused, rule
from workbench.engine.wording import counted
from workbench.games.ogre.combat import Result, State, armor_after, attack, squads_left, weapon_after
from workbench.games.ogre.defense import InRevetment, Target, check_fits_a_revetment, target_defense
from workbench.games.ogre.drones import DISABLED_ATTACK
from workbench.games.ogre.entrenchments import Entrenched
from workbench.games.ogre.terrain import CLEAR, Terrain
from workbench.games.ogre.traits import Unfinished
from workbench.games.ogre.units import (
    CounterSquads,
    OgreType,
    TerrainClass,
    UnitOrOgre,
    UnitOrWeapon,
    is_infantry,
    is_marine,
    is_weapon,
    terrain_class,
)

Attackers = Annotated[
    tuple[UnitOrWeapon, ...], Input("Attackers", 1, 100, help="Name each unit, squad or weapon that fires")
]
Halved = Annotated[
    tuple[UnitOrWeapon, ...],
    Input("Attackers at half strength", 0, 100, help="Ducklings, and disabled units that may fire"),
]
Disabled = Annotated[bool, Input("Already disabled")]
Distance = Annotated[
    int | None,
    Input("Hexes to the target", 0, usual=(0, 10), help="If given, every attacker must reach that far"),
]
Carrier = Annotated[OgreType | None, Input("Ogre, if a weapon", help="The Ogre whose weapon is the target")]


class Harm(NamedTuple):
    """A result, and the state in which it leaves the target."""

    result: Result
    state: State
    squads_lost: int = 0
    entrenched_lost: int = 0

    @property
    def meaning(self) -> str:
        if self.state is State.REDUCED:
            return (
                f"loses {counted(self.squads_lost, 'entrenched squad' if self.entrenched_lost else 'squad')}"
            )
        return (
            "still disabled" if (self.result, self.state) == (Result.NE, State.DISABLED) else self.state.value
        )

    def __str__(self) -> str:
        return f"{self.result}: {self.meaning}"


@rule(
    source="Combat",
    provenance=BASE_GAME,
    topic="combat",
    example={"attackers": ["Heavy Tank", "GEV", "GEV"]},
    notes=[
        "The attackers are taken to be in range and able to fire.",
        "An Ogre or a Superheavy in water is submerged. For one on a bridge, choose clear terrain.",
    ],
)
def attack_strength(
    play: Play,
    attackers: Attackers,
    target: Target | None = None,
    terrain: Terrain = CLEAR,
    halved: Halved = (),
) -> int | Fraction:
    """Add up the attackers' strengths. AP guns harm only infantry and targets of defense 0. Only howitzers
    and Ogre missiles reach a submerged Ogre, and at half strength.
    """
    for attacker in (*attackers, *halved):
        play.require(attacker.attack, f"The {attacker} has no attack.")
        if target:
            reason = f"The {attacker} harms only infantry and targets of defense 0."
            play.require(_pierces(attacker, target), reason)
    terms: dict[str, int | Fraction] = {}
    for group, share, remark in ((attackers, 1, ""), (halved, Fraction(1, 2), " at half strength")):
        for attacker, count in Counter(group).items():
            name = f"{count} × {attacker}" if count > 1 else str(attacker)
            terms[name + remark] = count * attacker.attack * share
    strength = play.add("Attack", terms)
    if target and terrain_class(target) is TerrainClass.OGRE:
        return strength_on_ogre(play, strength, (*attackers, *halved), terrain)
    return strength


def _pierces(attacker: Row, target: Row) -> bool:
    return not (is_weapon(attacker) and attacker.antipersonnel) or is_infantry(target) or target.defense == 0


def can_harm(attacker: Row, target: Row, terrain: Row) -> bool:
    submerged = terrain.submerges and terrain_class(target) is TerrainClass.OGRE
    return _pierces(attacker, target) and (not submerged or attacker.hits_submerged)


@rule(
    source="Combat",
    provenance=BASE_GAME,
    topic="combat",
    example={"attacker": "Missile Tank", "distance": 4},
    notes=["Nothing blocks a line of fire. For a unit on a bridge, choose clear terrain."],
)
def may_fire(
    play: Play,
    attacker: Annotated[UnitOrWeapon, Input("Attacker")],
    distance: Annotated[int, Input("Hexes to the target", 0, usual=(0, 10))],
    terrain: Annotated[Terrain, Input("Attacker's terrain")] = CLEAR,
    disabled: Annotated[bool, Input("Disabled")] = False,
    busy: Annotated[bool, Input("Has fired or worked this turn")] = False,
    unfinished: Annotated[bool, Input("On an unfinished Ogre")] = False,
) -> Verdict:
    """A unit or an Ogre's weapon fires once a turn, at anything within its range. A disabled unit fires
    {disabled_attack: only in an overrun | at half strength}. Infantry and Ogres cannot fire from water, nor
    an Ogre that is unfinished.
    """
    if not attacker.attack:
        return refused(f"The {attacker} has no attack.")
    if disabled and not is_weapon(attacker) and play.setting(DISABLED_ATTACK) == "overrun_only":
        return refused("A disabled unit fires only in an overrun.")
    if busy:
        return refused("It has one attack a turn, and an engineering task takes its place (14.02).")
    if unfinished and is_weapon(attacker):
        return refused("An Ogre cannot fire until it is assembled (14.01.2).")
    wades = terrain_class(attacker) in (TerrainClass.INFANTRY, TerrainClass.OGRE) and not is_marine(attacker)
    if terrain.submerges and wades:
        return refused("Infantry and submerged Ogres cannot fire from water.")
    away = counted(distance, "hex", "hexes")
    reach = f"The {attacker} has range {attacker.range}, and the target is {away} away."
    return Verdict(distance <= attacker.range, reach)


@rule(source="Combat", provenance=BASE_GAME, topic="combat", example={"firers": ["Ninja", "Heavy Tank"]})
def may_combine(
    play: Play,
    firers: Annotated[tuple[UnitOrOgre, ...], Input("Units that fire", 1, 100)],
    units: Annotated[int, Input("How many in all", 1, usual=(1, 4), help="If a kind is named only once")] = 1,
) -> Verdict:
    """Any units may combine their fire, except that a Ninja joins with no other."""
    if max(len(firers), units) > 1 and any(firer.name == "Ninja" for firer in firers):
        return refused("A Ninja cannot combine its fire with another unit's.")
    return allowed("They may add their strengths.")


def check_range(play: Play, attackers: tuple[Row, ...], distance: int | None) -> None:
    if distance is not None:
        for attacker in dict.fromkeys(attackers):
            play.require(play.run(may_fire, attacker, distance))


def strength_on_ogre(
    play: Play, strength: int | Fraction, attackers: tuple[Row, ...], terrain: Row
) -> int | Fraction:
    if not terrain.submerges:
        return strength
    for attacker in attackers:
        play.require(attacker.hits_submerged, f"The {attacker} cannot reach a target under water.")
    play.note("The target is under water, which halves the attack.")
    return Fraction(strength, 2)


@rule(
    source="Combat",
    provenance=BASE_GAME,
    topic="combat",
    example={"result": "D", "target": "Infantry", "squads": 3},
    notes=["The order in which entrenched squads are lost is that of 14.02.5."],
)
def attack_effect(
    play: Play,
    result: Annotated[Result, Input("Result")],
    target: Target,
    squads: CounterSquads = 1,
    entrenched: Entrenched = 0,
    disabled: Disabled = False,
) -> Harm:
    """An X destroys its target. A D disables armor, or destroys it if it is disabled already; takes one squad
    from infantry, the entrenched ones last; and does nothing to an Ogre's weapon.
    """
    if is_weapon(target):
        return Harm(result, weapon_after(State.UNHARMED, result))
    if not is_infantry(target):
        return Harm(result, armor_after(State.DISABLED if disabled else State.UNHARMED, result))
    lost = squads - squads_left(squads, result)
    state = State.DESTROYED if lost == squads else State.REDUCED if lost else State.UNHARMED
    exposed = max(squads - entrenched, 0)
    return Harm(result, state, lost, max(lost - exposed, 0))


@rule(
    source="Combat",
    provenance=BASE_GAME,
    topic="combat",
    example={"attackers": ["Heavy Tank", "GEV"], "target": "Infantry", "squads": 2, "terrain": "forest"},
    notes=["An attack on treads has a rule of its own."],
)
def fire(
    play: Play,
    attackers: Attackers,
    target: Target,
    terrain: Terrain = CLEAR,
    squads: CounterSquads = 1,
    entrenched: Entrenched = 0,
    revetment: InRevetment = False,
    disabled: Disabled = False,
    ogre: Carrier = None,
    distance: Distance = None,
    halved: Halved = (),
    unfinished: Annotated[Unfinished, Input("The Ogre is not yet assembled")] = False,
) -> Harm:
    """Units and Ogre weapons combine in one attack on a unit, an infantry counter or an Ogre's weapon.

    Naming the Ogre that carries a weapon brings in its size, and its modifier to the die:
    {ogre_sheets[Ninja][to_be_hit]:+} for a Ninja.
    """
    check_range(play, (*attackers, *halved), distance)
    strength = play.run(attack_strength, attackers, target, terrain, halved)
    defense = play.run(target_defense, target, terrain, squads, entrenched, revetment)
    if ogre and is_weapon(target):
        # A weapon that a house rule added is on no record sheet, so any Ogre may have it.
        carried = ogre.cells.get(target.name.lower().replace(" ", "_"), 1)
        play.require(carried, f"A {ogre} has no {target}.")
        if revetment:
            check_fits_a_revetment(play, ogre)
    result = play.run(attack, strength, defense, die_modifier(target, ogre))
    if unfinished and is_weapon(target):
        result = play.run(unfinished_result, result)
    return play.run(attack_effect, result, target, squads, entrenched, disabled)


@rule(source="14.01.2", topic="combat", example={"result": "D"})
def unfinished_result(play: Play, result: Annotated[Result, Input("Result")]) -> Result:
    """Against an Ogre that is still being assembled, a D counts as an X."""
    if result is not Result.D:
        return result
    play.note("Against an unfinished Ogre, D counts as X (14.01.2).")
    return Result.X


def die_modifier(target: Row, ogre: Row | None) -> int:
    return int(ogre.to_be_hit) if ogre and is_weapon(target) else 0
