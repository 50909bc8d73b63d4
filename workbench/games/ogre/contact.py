"""A counter that moves into an enemy's hex on the map."""

from typing import Annotated

from workbench.board import UNHARMED, Clash
from workbench.engine import BASE_GAME, Input, Play, rule, setting
from workbench.games.ogre import traits
from workbench.games.ogre.combat import State
from workbench.games.ogre.drones import VulcanDistance, drone_supervision
from workbench.games.ogre.engineering import Armament, finish_ogre
from workbench.games.ogre.entrenchments import Entrenched
from workbench.games.ogre.fire import Disabled
from workbench.games.ogre.maneuver import movement_points
from workbench.games.ogre.positions import Ahead, Placed, shelter_of
from workbench.games.ogre.ramming import entrenched_vs_ogre, ram, ram_by_armor
from workbench.games.ogre.record_sheets import AP_GUN, DESTROYED, Armed, Arsenal, suffered, weapons_left
from workbench.games.ogre.revetments import Revetment
from workbench.games.ogre.terrain import CLEAR, Lines, Terrain, footing
from workbench.games.ogre.units import CounterSquads, is_drone, is_infantry, is_ogre, is_sapper, is_vulcan

RAMS_PER_TURN = setting(
    "rams_per_turn",
    2,
    "The rams allowed in a turn. One on an Ogre takes them all.",
    source="Ramming",
    provenance=BASE_GAME,
    high=9,
)


@rule(
    source="Ramming",
    provenance=BASE_GAME,
    topic="combat",
    example={"unit": {"kind": "Mark III"}, "target": {"kind": "Heavy Tank"}},
    notes=["This is for games that use ramming, not overruns."],
)
def enter_enemy_hex(
    play: Play,
    unit: Armed,
    target: Annotated[Armed, Input("Enemy")],
    unit_rams: traits.Rams = 0,
    unit_squads: CounterSquads = 1,
    target_squads: Annotated[CounterSquads, Input("Enemy's squads")] = 1,
    target_entrenched: Entrenched = 0,
    target_disabled: Disabled = False,
    target_stuck: traits.Stuck = False,
    target_treads_lost: traits.TreadsLost = 0,
    target_ground: Terrain = CLEAR,
    target_lines: Lines = (),
    target_revetment: Revetment | None = None,
    target_ahead: Ahead = (),
    target_unfinished: traits.Unfinished = False,
    unit_vulcan_distance: VulcanDistance = None,
) -> Clash:
    """An Ogre that enters an enemy's hex cuts down infantry with its AP guns, and rams anything else. It has
    {rams_per_turn: ram | rams} a turn, and one on an Ogre takes them all.

    Armor may ram too. A Sapper may plant a charge on a crippled Ogre, and a drone needs a Vulcan near it for
    that.
    """
    mover, victim, ground = unit.kind, target.kind, footing(play, target_ground, target_lines)
    if (
        is_ogre(victim)
        and is_sapper(mover)
        and (not is_ogre(mover) or _armament(play, target) is not Armament.HEAVIER)
    ):
        if is_drone(mover):
            play.require(play.run(drone_supervision, 0, unit_vulcan_distance))
        move = play.run(
            movement_points,
            victim,
            unit_treads_lost=target_treads_lost,
            unit_stuck=target_stuck,
            unit_unfinished=target_unfinished,
        )
        return _plant_charge(play, unit, unit_squads, target, mobile=move > 0)
    entrenched, in_revetment = shelter_of(
        play,
        Placed(
            victim,
            target_squads,
            entrenched=target_entrenched,
            revetment=target_revetment,
            ahead=target_ahead,
        ),
    )
    if is_ogre(mover) and is_infantry(victim):
        guns = sum(count for weapon, count in weapons_left(play, unit).items() if weapon.name == AP_GUN)
        lost = play.run(entrenched_vs_ogre, target_squads, entrenched, ap_guns=guns, terrain=ground)
        return Clash(
            UNHARMED, DESTROYED if lost == target_squads else suffered(State.UNHARMED, lost), goes_on=True
        )
    most = play.setting(RAMS_PER_TURN)
    rams = max(most, 1) if is_ogre(victim) else 1
    play.require(unit_rams + rams <= most, "It has no ram left this turn.")
    if not is_ogre(mover):
        crash = play.run(
            ram_by_armor, mover, victim, ground, target_squads, target_disabled, entrenched, in_revetment
        )
        harm = suffered(crash.state, crash.squads_lost, crash.treads_lost)
        return Clash(suffered(crash.rammer).adding(rams=rams), harm, goes_on=False)
    rammed = play.run(ram, victim, mover, target_disabled or target_stuck)
    paid = suffered(State.UNHARMED, treads_lost=rammed.treads_paid).adding(rams=rams)
    return Clash(paid, suffered(rammed.state, treads_lost=rammed.treads_lost), goes_on=not is_ogre(victim))


def _armament(play: Play, ogre: Arsenal) -> Armament:
    weapons = [weapon for weapon in weapons_left(play, ogre) if weapon.attack]
    if not weapons:
        return Armament.DISARMED
    return Armament.AP_ONLY if all(weapon.antipersonnel for weapon in weapons) else Armament.HEAVIER


def _plant_charge(play: Play, sapper: Arsenal, squads: int, ogre: Arsenal, mobile: bool) -> Clash:
    done = play.run(
        finish_ogre,
        squads=squads if is_infantry(sapper.kind) else 0,
        vulcans=int(is_vulcan(sapper.kind)),
        drones=int(is_drone(sapper.kind)),
        weapons=_armament(play, ogre),
        mobile=mobile,
        arms_lost=sapper.arms_lost,
        just_entered=True,
    )
    return Clash(UNHARMED.setting(busy=True), DESTROYED if done else UNHARMED, goes_on=False)
