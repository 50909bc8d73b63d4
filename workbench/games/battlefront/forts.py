"""Concrete bunkers and other forts: attacking the garrison, and attacking the walls."""

from enum import StrEnum, auto
from math import ceil
from typing import Annotated, NamedTuple

from workbench.engine import (
    STAND_IN,
    Input,
    Play,
    Row,
    Sheet,
    Verdict,
    allowed,
    inches,
    refused,
    rule,
    setting,
    table,
)
from workbench.engine.wording import counted, describe
from workbench.games.battlefront.bridges import Lifetime, lifetimes
from workbench.games.battlefront.combat import (
    CloseCombatRating,
    CloseCombatResult,
    FireResult,
    Strength,
    close_combat,
    fire_combat,
)
from workbench.games.battlefront.engineering import CHARGE_REACH, Distance, demolition
from workbench.games.battlefront.units import Discipline, Grade, Modifier

SECTION = "24. Fortifications"
POINT_BLANK = inches(1)

FORT_SETUP = table(
    "fort_setup",
    "Each fort's armour: its soundness, its strength when attacked, and its garrison's cover.",
    source=SECTION,
    notes=(
        "The text gives larger works 4 to 6; the three names for them are ours.",
        "A fort is placed before the game, with a note of the arcs in which it can fire and be seen.",
        "A bunker is either a fort or a pill-box on the cover tables, never both.",
    ),
)
FORT_RANGE = setting("fort_range", inches(5), "The longest range for fire at a fort itself.", source=SECTION)
RUBBLE_ARMOUR = setting("fort_rubble_armour", 1, "The armour at which a worn fort is rubble.", source=SECTION)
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
AVRE_KILL_OR_ERODE = setting(
    "avre_kill_or_erode",
    ["kill", "erode"],
    "Which counts when one shot both knocks a fort out and wears it to rubble, which spares its garrison.",
    source=SECTION,
)
AVRE_STRENGTH = setting(
    "avre_strength",
    6,
    "The strength of the AVRE's petard against troops, guns and soft vehicles.",
    source="Unit card BR-13",
    provenance=STAND_IN,
    high=20,
)


class Firer(StrEnum):
    TROOPS_OR_GUN = auto()
    VEHICLE = auto()
    DIVE_BOMBER = auto()
    INDIRECT_FIRE = auto()


class Stormer(StrEnum):
    ENGINEERS = auto()
    ASSAULT_TROOPS = auto()
    FLAMETHROWER_VEHICLE = auto()
    AVRE = auto()
    OTHER = auto()


class Siege(StrEnum):
    GUNFIRE = auto()
    AVRE = auto()
    CHARGES = auto()


class FortDamage(NamedTuple):
    rubble: bool
    garrison: FireResult
    armour_lost: int

    def __str__(self) -> str:
        walls = "rubble" if self.rubble else f"stands, {self.armour_lost or 'no'} armour lost"
        return f"{walls}; garrison: {describe(self.garrison)}"


Fort = Annotated[Row, Input("Fort", table=FORT_SETUP)]
Lost = Annotated[int, Input("Armour already lost", 0, 20, usual=(0, 4))]
Garrison = Annotated[Grade, Input("Garrison's discipline")]
Charges = Annotated[int, Input("Charges set off together", 1, 12, usual=(1, 4))]
Sappers = Annotated[int, Input("Engineer stands", 1, 12, usual=(1, 3))]
Range = Annotated[Distance, Input("Range")]
SoftStrength = Annotated[
    Strength,
    Input(help="Against troops, guns and soft vehicles; for a bazooka or the like, against vehicles."),
]


def _armour(play: Play, fort: Row, lost: int) -> int:
    armour: int = fort.armour - lost
    play.require(not lost or armour > play.setting(RUBBLE_ARMOUR), "the fort is rubble already.")
    return armour


def _blast(
    play: Play, fort: Row, lost: int, strength: int, modifier: int, wears: bool, fells: bool = True
) -> FortDamage:
    """One attack on the walls, which have a discipline rating of 0."""
    armour = _armour(play, fort, lost)
    result = play.run(fire_combat, strength, modifier, Discipline.EXPERIENCED, armour)
    worn_out = wears and armour - 1 <= play.setting(RUBBLE_ARMOUR)
    if (
        result is FireResult.KNOCKED_OUT
        and worn_out
        and fells
        and play.setting(AVRE_KILL_OR_ERODE) == "erode"
    ):
        result = FireResult.DISORDERED
    if result in (FireResult.KNOCKED_OUT, FireResult.NO_EFFECT) or not wears or (worn_out and not fells):
        return FortDamage(result is FireResult.KNOCKED_OUT, result, lost)
    return FortDamage(worn_out, result, lost + 1)


@rule(
    source=SECTION,
    example={"fort": "small concrete bunker", "strength": 2},
    notes=["Artillery cannot harm the walls, but it does attack those inside."],
)
def fire_at_fort_occupants(
    play: Play,
    fort: Fort,
    strength: Strength,
    modifier: Modifier = 0,
    discipline: Garrison = Discipline.EXPERIENCED,
    armour_lost: Lost = 0,
) -> FireResult:
    """Direct or indirect fire at a garrison takes the fort's armour off the roll."""
    return play.run(fire_combat, strength, modifier, discipline, _armour(play, fort, armour_lost))


@rule(source=SECTION, example={"fort": "small concrete bunker", "attacker": "engineers"})
def fort_in_close_combat(play: Play, fort: Fort, attacker: Stormer, armour_lost: Lost = 0) -> int:
    """A garrison's close combat rating, which is its fort's armour. Only specialists may storm it."""
    play.require(
        attacker is not Stormer.OTHER,
        "it takes engineers, assault troops, a flamethrower vehicle or an AVRE.",
    )
    return _armour(play, fort, armour_lost)


@rule(
    source=SECTION,
    example={"fort": "small concrete bunker", "attacker": "engineers", "rating": 4},
    notes=["A garrison that starts a close combat gains nothing from its fort: use `close_combat`."],
)
def assault_fort(
    play: Play,
    fort: Fort,
    attacker: Stormer,
    rating: CloseCombatRating,
    attacker_modifier: Annotated[Modifier, Input("Attacker's modifiers")] = 0,
    garrison_modifier: Annotated[Modifier, Input("Garrison's modifiers")] = 0,
    attacker_discipline: Annotated[Grade, Input("Attacker's discipline")] = Discipline.EXPERIENCED,
    garrison_discipline: Garrison = Discipline.EXPERIENCED,
    armour_lost: Lost = 0,
) -> CloseCombatResult:
    """Storm a fort. Only specialists may, and the garrison fights with the fort's armour as its rating."""
    armour = play.run(fort_in_close_combat, fort, attacker, armour_lost)
    return play.run(
        close_combat,
        rating,
        armour,
        attacker_modifier,
        garrison_modifier,
        attacker_discipline,
        garrison_discipline,
    )


@rule(
    source=SECTION,
    example={"fort": "large fort", "strength": 3},
    notes=["Of the limits on direct fire, a dive bomber keeps only that on strength."],
)
def fort_attack_legality(
    play: Play,
    fort: Fort,
    strength: SoftStrength,
    firer: Firer = Firer.VEHICLE,
    distance: Range = POINT_BLANK,
    emplaced: Annotated[bool, Input("The vehicle is emplaced")] = True,
    spotted: Annotated[bool, Input("The fort is spotted, not just suspected")] = True,
    in_arc: Annotated[bool, Input("The fort can be seen from this angle")] = True,
    bombing_allowed: Annotated[bool, Input("The scenario allows dive bombing")] = False,
    armour_lost: Lost = 0,
) -> Verdict:
    """May this weapon fire at the fort itself?"""
    armour = _armour(play, fort, armour_lost)
    if firer is Firer.INDIRECT_FIRE:
        return refused("indirect fire cannot harm a fort.")
    if strength < armour:
        return refused(f"a strength of {strength} cannot harm armour {armour}.")
    if firer is Firer.DIVE_BOMBER:
        return Verdict(bombing_allowed, "dive bombers attack a fort only where the scenario says so.")
    if distance > (reach := play.setting(FORT_RANGE)):
        return refused(f"a weak point can be hit only within {reach}.")
    if not in_arc:
        return refused("the fort cannot be seen from this angle.")
    if not spotted:
        return refused("the fort must be spotted, not just suspected.")
    if firer is Firer.VEHICLE and not emplaced:
        return refused("a vehicle must be emplaced to fire at a fort.")
    return allowed("it fires with no bonus for enfilade.")


@rule(
    source=SECTION,
    example={"fort": "small concrete bunker", "strength": 4},
    notes=["Enfilade gives no bonus. `fort_attack_legality` checks the firer's position."],
)
def attack_fort(
    play: Play,
    fort: Fort,
    strength: SoftStrength,
    modifier: Modifier = 0,
    distance: Range = POINT_BLANK,
    armour_lost: Lost = 0,
) -> FortDamage:
    """Fire at a fort. A knock-out destroys it with its garrison; less falls on the garrison alone."""
    play.require(play.run(fort_attack_legality, fort, strength, distance=distance, armour_lost=armour_lost))
    return _blast(play, fort, armour_lost, strength, modifier, wears=False)


@rule(
    source=SECTION,
    example={"fort": "large fort"},
)
def avre_vs_fort(
    play: Play, fort: Fort, modifier: Modifier = 0, distance: Range = POINT_BLANK, armour_lost: Lost = 0
) -> FortDamage:
    """An AVRE's shot with any effect also strips 1 armour. At armour 1 the fort falls, but its men live."""
    strength = play.setting(AVRE_STRENGTH)
    play.require(play.run(fort_attack_legality, fort, strength, distance=distance, armour_lost=armour_lost))
    return _blast(play, fort, armour_lost, strength, modifier, wears=True)


def _charge_strength(play: Play, charges: int) -> int:
    terms = {"First": play.setting(CHARGE_STRENGTH), "Further": (charges - 1) * play.setting(EXTRA_CHARGE)}
    return play.add("Charges", terms)


def _charges_can_harm(play: Play, strength: int, armour: int) -> bool:
    return strength >= armour or not play.setting(FORT_CHARGE_MINIMUM)


@rule(
    source=SECTION,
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
    """Set off charges on a fort. They attack at 4, plus 2 for each extra, and wear its armour down."""
    reach, strength = play.setting(CHARGE_REACH), _charge_strength(play, charges)
    play.require(distance <= reach, f"the engineers must come within {reach} of the fort.")
    play.require(
        _charges_can_harm(play, strength, _armour(play, fort, armour_lost)), "the charges are too weak."
    )
    separately = charges > 1 and play.setting(FORT_CHARGE_DUD) == "one_each"
    live = (
        play.sum_of(charges, lambda: play.run(demolition)) if separately else charges * play.run(demolition)
    )
    if not live:
        return FortDamage(False, FireResult.NO_EFFECT, armour_lost)
    strength = strength if live == charges else _charge_strength(play, live)
    return _blast(play, fort, armour_lost, strength, 0, wears=True, fells=play.setting(FORT_CHARGE_RUBBLE))


@rule(
    source=SECTION,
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
    """How many turns does it take to turn a fort to rubble, unopposed?"""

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
    """How long does a fort last against a gun, an AVRE, and charges in batches of each size?"""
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
