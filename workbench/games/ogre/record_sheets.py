"""What an Ogre has left, and what an attack's outcome ticks off a counter."""

from typing import Annotated, NamedTuple

from workbench.board import UNHARMED, Effect, Severity
from workbench.engine import BASE_GAME, Input, Play, Row, Verdict, allowed, refused, rule
from workbench.engine.wording import counted
from workbench.games.ogre import traits
from workbench.games.ogre.combat import State
from workbench.games.ogre.units import OGRE_WEAPONS, UnitOrOgre, is_ogre

TREADS, MISSILE, RACK, AP_GUN = "treads", "Ogre Missile", "Missile Rack", "AP Gun"
# The trait that counts the losses of each row of `ogre_weapons`.
LOSSES = {
    "Main Battery": "main_batteries_lost",
    "Secondary Battery": "secondary_batteries_lost",
    AP_GUN: "ap_guns_lost",
    MISSILE: "missiles_lost",
    RACK: "missile_racks_lost",
    "Manipulator Arm": "arms_lost",
}

DESTROYED = Effect(Severity.LOST, "destroyed")
DISABLED = Effect(Severity.HARMED, "disabled").setting(
    disabled=True, recovery=traits.Recovery.TURN_AFTER_NEXT
)


class Arsenal(NamedTuple):
    """A unit and, if it is an Ogre, the weapons that it has lost."""

    kind: UnitOrOgre
    main_batteries_lost: traits.MainsLost = 0
    secondary_batteries_lost: traits.SecondariesLost = 0
    ap_guns_lost: traits.ApGunsLost = 0
    missiles_lost: traits.MissilesLost = 0
    missile_racks_lost: traits.RacksLost = 0
    internal_missiles_lost: traits.InternalsLost = 0
    arms_lost: traits.ArmsShotOff = 0

    def __str__(self) -> str:
        return f"damaged {self.kind}" if any(self[1:]) else str(self.kind)


Armed = Annotated[Arsenal, Input("Unit")]


def fitted(ogre: Row, weapon: str) -> int:
    """How many of a weapon the record sheet starts with."""
    return int(ogre[weapon.lower().replace(" ", "_")])


def weapons_left(play: Play, unit: Arsenal) -> dict[Row, int]:
    """How many of each weapon an Ogre still has. Other units have no such parts."""
    if not is_ogre(unit.kind):
        return {}
    weapons = play.table(OGRE_WEAPONS)
    left = {name: fitted(unit.kind, name) - getattr(unit, trait) for name, trait in LOSSES.items()}
    return {weapons[name]: count for name, count in left.items() if count > 0}


def treads_left(ogre: Row, treads_lost: int) -> int:
    return max(int(ogre.treads) - treads_lost, 0)


def suffered(state: State, squads_lost: int = 0, treads_lost: int = 0) -> Effect:
    """What it means on the map that a unit has newly come to this state, or has lost these."""
    if state is State.DESTROYED:
        return DESTROYED
    if treads_lost:
        name = f"loses {counted(treads_lost, 'tread')}"
        return Effect(Severity.HARMED, name).adding(treads_lost=treads_lost)
    if squads_lost:
        return Effect(Severity.HARMED, f"loses {counted(squads_lost, 'squad')}").adding(squads=-squads_lost)
    return DISABLED if state is State.DISABLED else UNHARMED


@rule(
    source="Attacks on Ogres",
    provenance=BASE_GAME,
    topic="combat",
    example={"unit": {"kind": "Mark I", "main_batteries_lost": 1, "ap_guns_lost": 4}, "unit_treads_lost": 18},
)
def ogre_destruction(play: Play, unit: Armed, unit_treads_lost: traits.TreadsLost = 0) -> Effect:
    """An Ogre is destroyed when it has neither a tread nor a weapon left."""
    if not is_ogre(unit.kind) or treads_left(unit.kind, unit_treads_lost):
        return UNHARMED
    if not any(weapon.attack for weapon in weapons_left(play, unit)):
        return DESTROYED
    return UNHARMED.setting(treads_lost=unit.kind.treads)


@rule(
    source="Ogre record sheets",
    provenance=BASE_GAME,
    topic="combat",
    example={"kind": "Mark III", "main_batteries_lost": 2},
)
def sheet_legality(
    play: Play,
    kind: UnitOrOgre,
    main_batteries_lost: traits.MainsLost = 0,
    secondary_batteries_lost: traits.SecondariesLost = 0,
    ap_guns_lost: traits.ApGunsLost = 0,
    missiles_lost: traits.MissilesLost = 0,
    missile_racks_lost: traits.RacksLost = 0,
    arms_lost: traits.ArmsShotOff = 0,
) -> Verdict:
    """An Ogre cannot have lost more of a weapon than its record sheet shows."""
    lost = main_batteries_lost, secondary_batteries_lost, ap_guns_lost, missiles_lost, missile_racks_lost
    for weapon, count in zip(LOSSES, (*lost, arms_lost), strict=True):
        if is_ogre(kind) and count > fitted(kind, weapon):
            return refused(
                f"A {kind} starts with {fitted(kind, weapon)} × {weapon}, and cannot lose {count}."
            )
    return allowed(f"A {kind} can be in this state.")
