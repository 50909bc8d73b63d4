"""Concrete bunkers and other forts: attacking the garrison, and attacking the walls."""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from workbench.engine import (
    STAND_IN,
    Input,
    Play,
    Row,
    Verdict,
    allowed,
    inches,
    refused,
    rule,
    setting,
    table,
)
from workbench.engine.wording import describe
from workbench.games.battlefront.combat import (
    CloseCombatRating,
    CloseCombatResult,
    FireResult,
    Strength,
    close_combat,
    fire_combat,
)
from workbench.games.battlefront.engineering import Distance
from workbench.games.battlefront.lights import illumination
from workbench.games.battlefront.night import NightTrained, night_discipline
from workbench.games.battlefront.units import Discipline, Grade, Modifier
from workbench.games.battlefront.visibility import Light, Visibility

SECTION = "24. Fortifications"
POINT_BLANK = inches(1)

FORT_SETUP = table(
    "fort_setup",
    "Each fort's armour: its soundness, its strength when attacked, and its garrison's cover.",
    source=SECTION,
    notes=(
        "The text gives larger works a range of armour. The names for its steps are ours.",
        "A fort is placed before the game, with a note of the arcs in which it can fire and be seen.",
        "A bunker is either a fort or a pill-box on the cover tables, never both.",
    ),
)
FORT_RANGE = setting("fort_range", inches(5), "The longest range for fire at a fort itself.", source=SECTION)
RUBBLE_ARMOUR = setting("fort_rubble_armour", 1, "The armour at which a worn fort is rubble.", source=SECTION)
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
Lit = Annotated[bool, Input("Lit by a flare or fire")]
Range = Annotated[Distance, Input("Range")]
SoftStrength = Annotated[
    Strength,
    Input(help="Against troops, guns and soft vehicles; for a bazooka or the like, against vehicles."),
]


def armour_left(play: Play, fort: Row, lost: int) -> int:
    armour: int = fort.armour - lost
    play.require(not lost or armour > play.setting(RUBBLE_ARMOUR), "the fort is rubble already.")
    return armour


def _in_this_light(play: Play, modifier: int, visibility: Visibility, lit: bool) -> int:
    darkness = play.run(illumination, visibility, lit).direct_fire
    return play.add("Modifiers", {"Darkness": darkness, "Other": modifier})


def attack_walls(
    play: Play, fort: Row, lost: int, strength: int, modifier: int, wears: bool, fells: bool = True
) -> FortDamage:
    """One attack on the walls, which have a discipline rating of 0."""
    armour = armour_left(play, fort, lost)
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
    visibility: Light = Visibility.DAY,
    target_lit: Lit = False,
    night_trained: NightTrained = False,
    indirect: Annotated[bool, Input("Indirect fire")] = False,
) -> FireResult:
    """Direct or indirect fire at a garrison takes the fort's armour off the roll: {fort_setup[log
    bunker][armour]} for a log bunker, {fort_setup[small concrete bunker][armour]} for a small concrete one,
    and from {fort_setup[large fort][armour]} to {fort_setup[strongest fort][armour]} for larger works.
    """
    modifier = modifier if indirect else _in_this_light(play, modifier, visibility, target_lit)
    discipline = play.run(night_discipline, visibility, discipline, night_trained)
    return play.run(fire_combat, strength, modifier, discipline, armour_left(play, fort, armour_lost))


@rule(source=SECTION, example={"fort": "small concrete bunker", "attacker": "engineers"})
def fort_in_close_combat(play: Play, fort: Fort, attacker: Stormer, armour_lost: Lost = 0) -> int:
    """A garrison's close combat rating is its fort's armour. Only engineers, assault troops, a flamethrower
    vehicle or an AVRE may storm it.
    """
    play.require(
        attacker is not Stormer.OTHER,
        "it takes engineers, assault troops, a flamethrower vehicle or an AVRE.",
    )
    return armour_left(play, fort, armour_lost)


@rule(
    source=SECTION,
    example={"fort": "small concrete bunker", "attacker": "engineers", "rating": 4},
    notes=[
        "A garrison that starts a close combat gains nothing from its fort, and fights as any other unit."
    ],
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
    """To fire at a fort itself, a weapon must be at least as strong as its armour, and within {fort_range}.
    The fort must be spotted, and a vehicle must be emplaced. Indirect fire is useless, and dive bombers need
    the scenario's leave.
    """
    armour = armour_left(play, fort, armour_lost)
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
    notes=["Enfilade gives no bonus. The firer is taken to be emplaced, and to have spotted the fort."],
)
def attack_fort(
    play: Play,
    fort: Fort,
    strength: SoftStrength,
    modifier: Modifier = 0,
    distance: Range = POINT_BLANK,
    armour_lost: Lost = 0,
    visibility: Light = Visibility.DAY,
    target_lit: Lit = False,
) -> FortDamage:
    """Fire at a fort from within {fort_range}, with its armour off the roll. A knock-out, on
    {fire_results[knocked_out][at_least]} or more, destroys it with its garrison. A lesser result falls on the
    garrison alone.
    """
    play.require(play.run(fort_attack_legality, fort, strength, distance=distance, armour_lost=armour_lost))
    return attack_walls(
        play, fort, armour_lost, strength, _in_this_light(play, modifier, visibility, target_lit), wears=False
    )


@rule(
    source=SECTION,
    example={"fort": "large fort"},
)
def avre_vs_fort(
    play: Play,
    fort: Fort,
    modifier: Modifier = 0,
    distance: Range = POINT_BLANK,
    armour_lost: Lost = 0,
    visibility: Light = Visibility.DAY,
    target_lit: Lit = False,
) -> FortDamage:
    """An AVRE fires at strength {avre_strength}, and any effect also strips a point of armour. At armour
    {fort_rubble_armour} the fort is rubble, but its garrison lives{avre_kill_or_erode: , unless that shot was
    a knock-out | , even if that shot was a knock-out}.
    """
    strength = play.setting(AVRE_STRENGTH)
    play.require(play.run(fort_attack_legality, fort, strength, distance=distance, armour_lost=armour_lost))
    return attack_walls(
        play, fort, armour_lost, strength, _in_this_light(play, modifier, visibility, target_lit), wears=True
    )
