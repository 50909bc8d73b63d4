"""An Ogre's treads: shooting them away, and the speed that is left."""

import math
from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.engine import BASE_GAME, STAND_IN, Input, Play, Row, named_row, rule, setting
from workbench.engine.wording import counted
from workbench.games.ogre.combat import Result, attack
from workbench.games.ogre.defense import check_occupiable
from workbench.games.ogre.fire import (
    Distance,
    attack_strength,
    check_range,
    strength_on_ogre,
    unfinished_result,
)
from workbench.games.ogre.terrain import CLEAR, Terrain
from workbench.games.ogre.traits import Unfinished
from workbench.games.ogre.units import CounterSquads, OgreType, UnitOrWeapon, is_infantry, is_weapon

Attacker = Annotated[UnitOrWeapon, Input("Attacker")]
TreadsLeft = Annotated[int | None, Input("Treads left", 0, usual=(0, 72), help="All of them, if not given")]
MARK_III = named_row("Mark III")

TREAD_ATTACK_SQUADS = setting(
    "tread_attack_squads",
    3,
    "How many squads in one hex may fire at treads as a single attacker.",
    source="Attacks on Ogres",
    provenance=STAND_IN,
    low=1,
    high=3,
)
UNPRINTED_STEPS = setting(
    "unprinted_tread_steps",
    ["equal_steps", "at_the_last_tread"],
    "How an Ogre other than a Mark III or Mark V slows as it loses treads. We lack their sheets' steps.",
    source="Ogre record sheets",
    provenance=STAND_IN,
)


class TreadLoss(NamedTuple):
    """A result, the treads that it takes, and the Ogre's treads and move afterwards."""

    result: Result
    lost: int
    left: int
    move: int

    @property
    def meaning(self) -> str:
        return f"loses {counted(self.lost, 'tread')}" if self.lost else "unharmed"

    def __str__(self) -> str:
        return f"{self.result}: {self.meaning}, move {self.move}"


@rule(
    source="Ogre record sheets",
    provenance=BASE_GAME,
    topic="combat",
    example={"ogre": "Mark III", "treads": 30},
    notes=[
        "Those are the printed steps of the Mark III and Mark V. We take it that other Ogres "
        "{unprinted_tread_steps: slow alike | keep their whole move until the last tread}."
    ],
)
def ogre_move(play: Play, ogre: OgreType, treads: TreadsLeft = None) -> int:
    """An Ogre's move falls in equal steps with its treads, to 0 when the last is gone."""
    left = _treads_left(play, ogre, treads)
    unprinted = ogre.name not in ("Mark III", "Mark V") and 0 < left < ogre.treads
    if unprinted and play.setting(UNPRINTED_STEPS) == "at_the_last_tread":
        return int(ogre.move)
    return math.ceil(Fraction(left * ogre.move, ogre.treads or 1))


def _treads_left(play: Play, ogre: Row, treads: int | None) -> int:
    left = ogre.treads if treads is None else treads
    play.require(left <= ogre.treads, f"A {ogre} has only {ogre.treads} treads.")
    return int(left)


@rule(
    source="Attacks on Ogres",
    provenance=BASE_GAME,
    topic="combat",
    example={"attacker": "Heavy Tank", "ogre": "Mark III", "treads": 32},
    notes=[
        "The base game gives the roll for a town outright. We read it on the table, so that a changed "
        "table reaches it.",
        "We round a halved strength down to whole treads.",
    ],
)
def tread_attack(
    play: Play,
    attacker: Attacker,
    ogre: OgreType = MARK_III,
    treads: TreadsLeft = None,
    terrain: Terrain = CLEAR,
    squads: CounterSquads = 1,
    distance: Distance = None,
    halved: Annotated[bool, Input("Attacker at half strength")] = False,
    unfinished: Annotated[Unfinished, Input("The Ogre is not yet assembled")] = False,
) -> TreadLoss:
    """One attacker fires at an Ogre's treads, at 1-1 whatever its strength, or
    1-{terrain_effects[town][other_defense]} in a town. An X takes as many treads as the attack has strength,
    and a D does nothing. Up to {tread_attack_squads: squad} in one hex may fire as one attacker.
    """
    check_occupiable(play, terrain)
    check_range(play, (attacker,), distance)
    play.require(attacker.attack, f"The {attacker} has no attack.")
    play.require(not (is_weapon(attacker) and attacker.antipersonnel), f"The {attacker} cannot harm treads.")
    firing = squads if is_infantry(attacker) else 1
    if firing > 1:
        most = play.setting(TREAD_ATTACK_SQUADS)
        play.require(firing <= most, f"At most {counted(most, 'squad')} may fire at treads as one.")
    left = _treads_left(play, ogre, treads)
    play.require(left, f"The {ogre} has no treads left.")
    attackers = (attacker,) * firing
    strength = play.run(attack_strength, () if halved else attackers, halved=attackers if halved else ())
    strength = strength_on_ogre(play, strength, attackers, terrain)
    result = play.run(attack, 1, terrain.other_defense, ogre.to_be_hit)
    if unfinished:
        result = play.run(unfinished_result, result)
    lost = min(math.floor(strength), left) if result is Result.X else 0
    return TreadLoss(result, lost, left - lost, play.run(ogre_move, ogre, left - lost))
