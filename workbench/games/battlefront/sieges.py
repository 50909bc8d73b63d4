"""Blowing forts up, and how long they last against each kind of attack."""

from enum import StrEnum, auto
from math import ceil
from typing import Annotated

from workbench.engine import Input, Play, Sheet, rule, setting
from workbench.engine.wording import counted
from workbench.games.battlefront.bridges import Lifetime, lifetimes
from workbench.games.battlefront.combat import FireResult
from workbench.games.battlefront.engineering import CHARGE_REACH, Distance, demolition
from workbench.games.battlefront.forts import (
    AVRE_STRENGTH,
    POINT_BLANK,
    SECTION,
    Fort,
    FortDamage,
    Lost,
    SoftStrength,
    armour_left,
    attack_fort,
    attack_walls,
    avre_vs_fort,
    fort_attack_legality,
)

CHARGE_STRENGTH = setting(
    "fort_charge_strength", 4, "One charge's attack on a fort.", source=SECTION, high=20
)
EXTRA_CHARGE = setting("fort_extra_charge", 2, "What each further charge adds.", source=SECTION, high=20)
FORT_CHARGE_MINIMUM = setting(
    "fort_charge_minimum",
    False,
    "Whether charges, like guns, must be at least as strong as a fort's armour to harm it.",
    source=SECTION,
)
FORT_CHARGE_DUD = setting(
    "fort_charge_dud",
    ["one_roll", "one_each"],
    "Whether charges that are set off together make one demolition roll, or one each.",
    source=SECTION,
)
FORT_CHARGE_RUBBLE = setting(
    "fort_charge_rubble",
    True,
    "Whether charges, like the AVRE, turn a fort to rubble once they have worn it down.",
    source=SECTION,
)


class Siege(StrEnum):
    GUNFIRE = auto()
    AVRE = auto()
    CHARGES = auto()


Charges = Annotated[int, Input("Charges set off together", 1, 12, usual=(1, 4))]
Sappers = Annotated[int, Input("Engineer stands", 1, 12, usual=(1, 3))]


def _charge_strength(play: Play, charges: int) -> int:
    terms = {"First": play.setting(CHARGE_STRENGTH), "Further": (charges - 1) * play.setting(EXTRA_CHARGE)}
    return play.add("Charges", terms)


def _charges_can_harm(play: Play, strength: int, armour: int) -> bool:
    return strength >= armour or not play.setting(FORT_CHARGE_MINIMUM)


@rule(
    source=SECTION,
    topic="forts",
    example={"fort": "large fort", "charges": 2},
    notes=["All the charges that are ready go off together, and strip one point at most."],
)
def demolish_fort(
    play: Play,
    fort: Fort,
    charges: Charges = 1,
    distance: Annotated[Distance, Input("Engineers' distance from the fort")] = POINT_BLANK,
    armour_lost: Lost = 0,
) -> FortDamage:
    """Engineers set charges from within {charge_reach}. They go off on a d10 of {demolition_target} or more,
    with {fort_charge_dud: one roll for all | a roll for each}. They attack at {fort_charge_strength}, plus
    {fort_extra_charge} for each after the first, less the fort's armour, which they {fort_charge_minimum:
    must | need not} match. Any effect also strips a point of armour, {fort_charge_rubble: and at | but they
    cannot bring it down to} {fort_rubble_armour}{fort_charge_rubble: , the fort is rubble | }.
    """
    reach, strength = play.setting(CHARGE_REACH), _charge_strength(play, charges)
    play.require(distance <= reach, f"the engineers must come within {reach} of the fort.")
    play.require(
        _charges_can_harm(play, strength, armour_left(play, fort, armour_lost)), "the charges are too weak."
    )
    separately = charges > 1 and play.setting(FORT_CHARGE_DUD) == "one_each"
    live = (
        play.sum_of(charges, lambda: play.run(demolition)) if separately else charges * play.run(demolition)
    )
    if not live:
        return FortDamage(False, FireResult.NO_EFFECT, armour_lost)
    strength = strength if live == charges else _charge_strength(play, live)
    return attack_walls(
        play, fort, armour_lost, strength, 0, wears=True, fells=play.setting(FORT_CHARGE_RUBBLE)
    )


@rule(
    source=SECTION,
    topic="forts",
    example={"fort": "strong fort", "attack": "avre"},
    notes=["Guns fire once a turn. A stand sets a charge a turn, and the blast takes another."],
)
def reduce_fort(
    play: Play,
    fort: Fort,
    attack: Siege,
    strength: SoftStrength = 4,
    charges: Charges = 1,
    stands: Sappers = 1,
) -> int:
    """A fort is attacked again and again, unopposed, until it is knocked out or worn down to armour
    {fort_rubble_armour}. The answer is the turns that this takes.
    """

    def strike(armour_lost: int | None) -> int | None:
        lost = armour_lost or 0
        if attack is Siege.GUNFIRE:
            damage = play.run(attack_fort, fort, strength, armour_lost=lost)
        elif attack is Siege.AVRE:
            damage = play.run(avre_vs_fort, fort, armour_lost=lost)
        else:
            damage = play.run(demolish_fort, fort, charges, armour_lost=lost)
        return None if damage.rubble else damage.armour_lost

    whole: int | None = 0
    attacks = play.turns_until(strike, whole, until=lambda lost: lost is None, label="Attack")
    if attack is not Siege.CHARGES:
        return attacks
    return attacks * play.add("Turns for each blast", {"Preparing": ceil(charges / stands), "Firing": 1})


@rule(
    source=SECTION,
    topic="forts",
    example={"fort": "large fort"},
    notes=["Each attack is unopposed. One that is not allowed, or can never work, is left out."],
)
def fort_lifetime(
    play: Play,
    fort: Fort,
    strength: Annotated[SoftStrength, Input("Gun's strength")] = 4,
    stands: Sappers = 1,
    most_charges: Annotated[Charges, Input("Most charges at once")] = 4,
) -> Sheet[Lifetime]:
    """The turns that a fort lasts against a gun, an AVRE, and charges in batches of each size."""
    attacks = {}
    if play.run(fort_attack_legality, fort, strength):
        attacks[f"gun of strength {strength}"] = play.odds(reduce_fort, fort, Siege.GUNFIRE, strength)
    if play.run(fort_attack_legality, fort, play.setting(AVRE_STRENGTH)):
        attacks["AVRE"] = play.odds(reduce_fort, fort, Siege.AVRE)
    for charges in range(1, most_charges + 1):
        if _charges_can_harm(play, _charge_strength(play, charges), fort.armour):
            turns = play.odds(reduce_fort, fort, Siege.CHARGES, charges=charges, stands=stands)
            attacks[f"{counted(charges, 'charge')} at a time"] = turns
    return lifetimes(attacks)
