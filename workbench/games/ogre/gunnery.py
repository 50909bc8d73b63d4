"""The Fire Phase on the map: what a counter may fire, at which part of an Ogre, and to what effect."""

from typing import Annotated, NamedTuple

from workbench.board import UNHARMED, Effect, Severity
from workbench.engine import BASE_GAME, Input, Play, Row, rule
from workbench.games.ogre import traits
from workbench.games.ogre.combat import Result, State
from workbench.games.ogre.fire import Disabled, fire, may_combine, may_fire
from workbench.games.ogre.positions import Placed, shelter_of
from workbench.games.ogre.record_sheets import (
    AP_GUN,
    LOSSES,
    MISSILE,
    RACK,
    TREADS,
    Armed,
    suffered,
    treads_left,
    weapons_left,
)
from workbench.games.ogre.terrain import CLEAR, Lines, Terrain, footing
from workbench.games.ogre.treads import tread_attack
from workbench.games.ogre.units import (
    OGRE_WEAPONS,
    UnitOrWeapon,
    is_infantry,
    is_ogre,
)


class Shot(NamedTuple):
    """One weapon of an Ogre, a vehicle's gun, or all the squads of a counter."""

    firer: Annotated[Placed, Input("Firer")]
    weapon: Annotated[UnitOrWeapon, Input("Weapon")]
    distance: Annotated[int, Input("Hexes to the target", 0, usual=(0, 8))] = 1

    def __str__(self) -> str:
        return f"{self.weapon} at {self.distance}"


@rule(source="Combat", provenance=BASE_GAME, topic="combat", example={"unit": {"kind": "Mark III"}})
def ready_weapons(
    play: Play,
    unit: Armed,
    unit_ground: Terrain = CLEAR,
    unit_lines: Lines = (),
    unit_disabled: Disabled = False,
    unit_busy: traits.Busy = False,
    unit_unfinished: traits.Unfinished = False,
) -> tuple[str, ...]:
    """Each attack that a counter can make this turn. A rack needs an internal missile to fire."""
    if is_ogre(unit.kind):
        loaded = max(unit.kind.internal_missiles - unit.internal_missiles_lost, 0)
        left = weapons_left(play, unit)
        guns = {gun: min(count, loaded) if gun.name == RACK else count for gun, count in left.items()}
    else:
        guns = {unit.kind: 1, play.table(OGRE_WEAPONS)[AP_GUN]: unit.kind.ap_guns}
    state = footing(play, unit_ground, unit_lines), unit_disabled, unit_busy, unit_unfinished
    able = [gun for gun, count in guns.items() if count and play.run(may_fire, gun, 0, *state)]
    # A Superheavy's AP guns fall silent with it.
    if not is_ogre(unit.kind) and unit.kind.attack and unit.kind not in able:
        return ()
    return tuple(str(gun) for gun in able for _ in range(guns[gun]))


@rule(
    source="Attacks on Ogres",
    provenance=BASE_GAME,
    topic="combat",
    example={"unit": {"kind": "Mark III", "main_batteries_lost": 1}},
    notes=["The order is our advice: the strongest weapons, the treads, and last the AP guns and arms."],
)
def target_parts(play: Play, unit: Armed, unit_treads_lost: traits.TreadsLost = 0) -> tuple[str, ...]:
    """An attack on an Ogre must name one of the weapons that it has left, or its treads."""
    if not is_ogre(unit.kind):
        return ()
    weapons = sorted(weapons_left(play, unit), key=lambda weapon: -weapon.attack)
    guns = [str(weapon) for weapon in weapons if weapon.attack and not weapon.antipersonnel]
    treads = [TREADS] if treads_left(unit.kind, unit_treads_lost) else []
    return *guns, *treads, *(str(weapon) for weapon in weapons if str(weapon) not in guns)


@rule(source="Combat", provenance=BASE_GAME, name="_longest_range")
def longest_range(play: Play, weapon: UnitOrWeapon) -> float:
    """The hexes that a unit or a weapon can fire."""
    return float(weapon.range)


@rule(source="Ogre record sheets", provenance=BASE_GAME, topic="combat", example={"weapon": MISSILE})
def spend_shot(play: Play, weapon: Annotated[UnitOrWeapon, Input("Weapon")]) -> Effect:
    """An external missile fires once, and each shot from a rack uses up an internal one."""
    if weapon.name == RACK:
        return UNHARMED.adding(internal_missiles_lost=1)
    return UNHARMED.adding(missiles_lost=1) if weapon.name == MISSILE else UNHARMED


@rule(
    source="Combat; Attacks on Ogres",
    provenance=BASE_GAME,
    topic="combat",
    example={
        "shots": [{"firer": {"kind": "Heavy Tank"}, "weapon": "Heavy Tank"}],
        "target": {"kind": "Mark III"},
        "part": "Main Battery",
    },
    notes=[
        "The other counters in the target's hex take spillover, which has a rule of its own.",
        "Where a hex's fieldworks cannot hold all its counters, they take shelter in the order of their "
        "names.",
    ],
)
def open_fire(
    play: Play,
    shots: Annotated[tuple[Shot, ...], Input("Shots that combine", 1, 60)],
    target: Annotated[Placed, Input("Target")],
    part: Annotated[str, Input("Part, if an Ogre", help="A weapon, or the treads")] = TREADS,
    firers: Annotated[int, Input("Units that fire", 1, 60, usual=(1, 4))] = 1,
) -> Effect:
    """Counters attack another from where they stand.

    Any number may combine, except on treads. A counter of infantry can be attacked by AP guns once a turn.
    """
    full, halved = attackers_in(play, shots)
    kinds = tuple(dict.fromkeys(shot.firer.kind for shot in shots))
    play.require(play.run(may_combine, kinds, firers))
    ground = footing(play, target.ground, target.lines)
    if is_ogre(target.kind) and part in (TREADS, ""):
        play.require(len(shots) == 1, "Attackers cannot combine against treads.")
        loss = play.run(
            tread_attack,
            shots[0].weapon,
            target.kind,
            terrain=ground,
            squads=len(full + halved),
            halved=bool(halved),
            unfinished=target.unfinished,
        )
        return suffered(State.UNHARMED, treads_lost=loss.lost)
    entrenched, in_revetment = shelter_of(play, target)
    if is_ogre(target.kind):
        play.require(part in LOSSES, f"An Ogre has no part called {part}.")
        hit = play.run(
            fire,
            full,
            play.table(OGRE_WEAPONS)[part],
            ground,
            revetment=in_revetment,
            ogre=target.kind,
            halved=halved,
            unfinished=target.unfinished,
        )
        return _shot_off(part) if hit.state is State.DESTROYED else UNHARMED
    strafes = is_infantry(target.kind) and any(shot.weapon.cells.get("antipersonnel") for shot in shots)
    play.require(not (strafes and target.strafed), "AP guns have attacked this counter already.")
    state_of_target = target.squads, entrenched, in_revetment, target.disabled
    hit = play.run(fire, full, target.kind, ground, *state_of_target, halved=halved)
    effect = UNHARMED if hit.result is Result.NE else suffered(hit.state, hit.squads_lost)
    return effect.setting(strafed=True) if strafes and effect.severity is not Severity.LOST else effect


def attackers_in(play: Play, shots: tuple[Shot, ...]) -> tuple[tuple[Row, ...], tuple[Row, ...]]:
    """Those at full strength, and those at half. They are sorted, so that equal attacks share an answer."""
    full: list[Row] = []
    halved: list[Row] = []
    for firer, weapon, distance in shots:
        ground = footing(play, firer.ground, firer.lines)
        play.require(
            play.run(may_fire, weapon, distance, ground, firer.disabled, firer.busy, firer.unfinished)
        )
        (halved if firer.disabled else full).extend([weapon] * (firer.squads if is_infantry(weapon) else 1))
    return tuple(sorted(full, key=str)), tuple(sorted(halved, key=str))


def _shot_off(weapon: str) -> Effect:
    """A rack takes an internal missile with it."""
    effect = Effect(Severity.HARMED, f"{weapon} destroyed").adding(**{LOSSES[weapon]: 1})
    return effect.adding(internal_missiles_lost=1) if weapon == RACK else effect
