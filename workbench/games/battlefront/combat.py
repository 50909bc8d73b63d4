"""The base game's fire roll and close combat. Their bands are stand-ins."""

from enum import StrEnum
from typing import Annotated

from workbench.engine import BASE_GAME, STAND_IN, Input, Play, rule, table
from workbench.games.battlefront.units import DIE, DISCIPLINE_RATINGS, Discipline, Grade, Modifier, rating

Strength = Annotated[
    int, Input("Weapon strength", -10, 20, usual=(-3, 8), help="From the card, at this range.")
]
Armour = Annotated[int, Input("Target's armour", 0, 20, usual=(0, 10))]
TargetGrade = Annotated[Grade, Input("Target's discipline")]
CloseCombatRating = Annotated[int, Input("Close combat rating", -10, 20, usual=(0, 8))]


class FireResult(StrEnum):
    """Mildest first."""

    NO_EFFECT = "no_effect"
    SUPPRESSED = "suppressed"
    DISORDERED = "disordered"
    KNOCKED_OUT = "knocked_out"


class CloseCombatResult(StrEnum):
    """Worst for the attacker first."""

    ATTACKER_KNOCKED_OUT = "attacker_knocked_out"
    ATTACKER_FALLS_BACK = "attacker_falls_back"
    DEFENDER_FALLS_BACK = "defender_falls_back"
    DEFENDER_KNOCKED_OUT = "defender_knocked_out"


FIRE_RESULTS = table(
    "fire_results",
    "The least modified fire roll for each result. Anything lower has no effect.",
    source="Fire Combat",
    provenance=STAND_IN,
    notes=("The text fixes the results, their order, and that a modified 11 can knock out.",),
)
CLOSE_COMBAT_RESULTS = table(
    "close_combat_results",
    "The least margin of the attacker's roll over the defender's for each result. "
    "Anything lower knocks the attacker out.",
    source="Close Combat",
    provenance=STAND_IN,
)


@rule(source="Fire Combat", provenance=BASE_GAME, example={"strength": 1})
def fire_score(
    play: Play,
    strength: Strength,
    modifier: Modifier = 0,
    discipline: TargetGrade = Discipline.EXPERIENCED,
    armour: Armour = 0,
) -> int:
    """The fire roll is a d10, plus the weapon's strength and the modifiers, less armour. It takes
    {discipline_ratings[elite][under_fire]:+} against an elite target,
    {discipline_ratings[veteran][under_fire]:+} against a veteran, {discipline_ratings[trained][under_fire]:+}
    against a trained one and {discipline_ratings[raw][under_fire]:+} against a raw one.
    """
    under_fire = play.cell(DISCIPLINE_RATINGS, discipline, "under_fire")
    terms = {"Strength": strength, "Armour": -armour, "Modifiers": modifier, "Discipline": under_fire}
    return int(play.add("Fire roll", {"Die": play.d(DIE, "Fire"), **terms}))


@rule(source="Fire Combat", provenance=BASE_GAME, example={"total": 8})
def fire_result(play: Play, total: Annotated[int, Input("Modified fire roll", usual=(1, 14))]) -> FireResult:
    """A modified fire roll suppresses on {fire_results[suppressed][at_least]} or more, disorders on
    {fire_results[disordered][at_least]}, and knocks out on {fire_results[knocked_out][at_least]}.
    """
    return FireResult(_band(play, FIRE_RESULTS.name, total) or FireResult.NO_EFFECT)


def _band(play: Play, bands: str, score: int) -> str | None:
    reached = [row for row in play.table(bands) if score >= row.at_least]
    return str(play.row(bands, reached[-1].name)) if reached else None


@rule(source="Fire Combat", provenance=BASE_GAME, example={"strength": 1, "modifier": -1})
def fire_combat(
    play: Play,
    strength: Strength,
    modifier: Modifier = 0,
    discipline: TargetGrade = Discipline.EXPERIENCED,
    armour: Armour = 0,
) -> FireResult:
    """Roll a d10, add the weapon's strength and the modifiers, and take off armour. It suppresses on
    {fire_results[suppressed][at_least]} or more, disorders on {fire_results[disordered][at_least]}, and
    knocks out on {fire_results[knocked_out][at_least]}.
    """
    return play.run(fire_result, play.run(fire_score, strength, modifier, discipline, armour))


@rule(source="Close Combat", provenance=BASE_GAME, example={"strength": 3})
def close_combat_score(
    play: Play,
    strength: CloseCombatRating,
    modifier: Modifier = 0,
    discipline: Grade = Discipline.EXPERIENCED,
) -> int:
    """A side's score in close combat is a d10, its rating, its modifiers and its discipline:
    {discipline_ratings[elite][rating]:+} if elite, {discipline_ratings[veteran][rating]:+} if veteran,
    {discipline_ratings[trained][rating]:+} if trained and {discipline_ratings[raw][rating]:+} if raw.
    """
    terms = {"Rating": strength, "Modifiers": modifier, "Discipline": rating(play, discipline)}
    return play.add("Score", {"Die": play.d(DIE, "Close combat"), **terms})


@rule(source="Close Combat", provenance=BASE_GAME, example={"attacker": 4, "defender": 3})
def close_combat(
    play: Play,
    attacker: Annotated[CloseCombatRating, Input("Attacker's rating")],
    defender: Annotated[CloseCombatRating, Input("Defender's rating")],
    attacker_modifier: Annotated[Modifier, Input("Attacker's modifiers")] = 0,
    defender_modifier: Annotated[Modifier, Input("Defender's modifiers")] = 0,
    attacker_discipline: Annotated[Grade, Input("Attacker's discipline")] = Discipline.EXPERIENCED,
    defender_discipline: Annotated[Grade, Input("Defender's discipline")] = Discipline.EXPERIENCED,
) -> CloseCombatResult:
    """Each side adds its rating, modifiers and discipline to a d10. On a margin of
    {close_combat_results[defender_knocked_out][at_least]:+} or more for the attacker, the defender is knocked
    out, and on {close_combat_results[defender_falls_back][at_least]:+} it falls back. Down to
    {close_combat_results[attacker_falls_back][at_least]:+} the attacker falls back, and below that it is
    knocked out.
    """
    attack = play.run(close_combat_score, attacker, attacker_modifier, attacker_discipline)
    defence = play.run(close_combat_score, defender, defender_modifier, defender_discipline)
    margin = play.add("Margin", {"Attacker": attack, "Defender": -defence})
    found = _band(play, CLOSE_COMBAT_RESULTS.name, margin)
    return CloseCombatResult(found or CloseCombatResult.ATTACKER_KNOCKED_OUT)
