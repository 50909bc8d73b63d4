"""One artillery round on the table: its template, where it falls, and what it does to each unit under it."""

from dataclasses import replace
from enum import StrEnum, auto
from typing import Annotated, Literal, NamedTuple

from workbench.board import UNHARMED, Effect, Landing, Pattern, Severity, Zone
from workbench.engine import BASE_GAME, Input, Play, Row, inches, named_row, rule, table
from workbench.games.stargrunt.artillery import (
    HOURS,
    Delivery,
    OpenSights,
    Size,
    Specialist,
    Warhead,
    artillery_strike,
    artillery_vs_infantry,
    shell_on_point_target,
)
from workbench.games.stargrunt.blast_targets import BlastEffect, fae_vs_point_target
from workbench.games.stargrunt.casualties import TERRAIN, Armour, Casualties, Figures, InPosition
from workbench.games.stargrunt.dice import Grade, Leadership, Quality
from workbench.games.stargrunt.explosives import (
    Atmosphere,
    Troops,
    fae_blast_area,
    fae_impact_die,
    fae_vs_squad,
)
from workbench.games.stargrunt.morale import MOST_MARKERS, harm_to_point_target, harm_to_squad
from workbench.games.stargrunt.sealing import AIRTIGHT_TARGET
from workbench.games.stargrunt.traits import UnitType, is_squad
from workbench.games.stargrunt.vehicles import POINT_TARGETS, ArmourClass, Damage, MinorHit, weakest_armour

_SOURCE = "Artillery; Fuel-Air Explosives"
_BLAST_WALL = "blast wall"

ENCLOSURES = table(
    "enclosures",
    "The kinds of ground that are enclosed spaces, and the building that a squad in each is taken to hold.",
    source="Fuel-Air Explosives: General Rules; FAEs and Point Targets",
    topic="templates",
)


class Round(StrEnum):
    FUEL_AIR = auto()
    GENERAL_PURPOSE = auto()
    ANTI_PERSONNEL = auto()
    ANTI_ARMOUR = auto()


Load = Annotated[Round, Input("Warhead")]


class Shelled(NamedTuple):
    """A squad, or a vehicle or building with those inside it."""

    kind: UnitType
    figures: Figures = 8
    armour: Armour = named_row("partial_light")
    ground: Annotated[Row, Input("Ground", table=TERRAIN)] = named_row("clear")
    in_position: InPosition = False
    armour_class: Annotated[ArmourClass, Input("Front armour class")] = 0
    hatches: Annotated[Literal["unknown", "closed", "open"], Input("Hatches and doors")] = "unknown"
    quality: Quality = Grade.REGULAR
    leadership: Leadership = 2
    suppression: Annotated[int, Input("Suppression markers", 0, MOST_MARKERS)] = 0


@rule(source=_SOURCE, topic="templates", notes=["A squad is taken as wholly in the burst, or wholly out."])
def burst_template(play: Play, warhead: Load = Round.FUEL_AIR, delivery: Delivery = Size.LARGE) -> Pattern:
    """One round covers a radius of {burst_radius[small][inches]} inches if small,
    {burst_radius[medium][inches]} if medium, {burst_radius[large][inches]} if large and
    {burst_radius[very_large][inches]} if very large. A fuel-air round that bursts indoors reaches double
    that.
    """
    if warhead is not Round.FUEL_AIR:
        radius = play.odds(artillery_strike, Grade.REGULAR, 2, delivery).likeliest.radius
        play.note(f'One round, with a burst of radius {radius}".')
        return Pattern((Zone("burst", inches(radius)),), covers="half")

    def walls(enclosed: bool) -> tuple[str, ...]:
        return () if play.run(fae_blast_area, 0, delivery, enclosed, "blast_wall").caught else (_BLAST_WALL,)

    outdoors = play.run(fae_blast_area, 0, delivery).radius
    indoors = play.run(fae_blast_area, 0, delivery, True).radius
    confined = play.run(fae_blast_area, 0, delivery, True, "wall").radius < indoors
    rooms = tuple(row.name for row in play.table(ENCLOSURES))
    play.note(f'One round, with a blast of radius {outdoors}", or {indoors}" if it bursts in a building.')
    play.note(f"A blast wall stops {'either' if walls(False) else 'only the one in a building'}.")
    stops = walls(True) + (rooms if confined else ())
    zones = (
        Zone("fuel-air blast", inches(outdoors), stopped_by=walls(False), bursting_outside=rooms),
        Zone("enclosed blast", inches(outdoors), stopped_by=walls(True), bursting_in=rooms),
        Zone("enclosed blast", inches(indoors), stopped_by=stops, bursting_in=rooms, confined=confined),
    )
    return Pattern(zones if confined else zones[::2], covers="half")


@rule(source="Artillery", provenance=BASE_GAME, topic="templates")
def fall_of_round(
    play: Play,
    delivery: Delivery = Size.LARGE,
    quality: Annotated[Quality, Input("Caller's quality")] = Grade.REGULAR,
    leadership: Annotated[Leadership, Input("Caller's Leadership")] = 2,
    specialist: Specialist = False,
    open_sights: OpenSights = False,
) -> Landing:
    """Where the round comes down on the table, whose top is twelve o'clock."""
    play.note(f"A miss goes in one of {HOURS} directions, as on a D12.")
    burst = play.run(artillery_strike, quality, leadership, delivery, specialist, open_sights)
    return Landing(inches(burst.deviation), 360 * burst.clock // HOURS % 360)


@rule(
    source=_SOURCE,
    topic="templates",
    example={"unit": {"kind": "squad", "figures": 4}},
    notes=[
        "Casualties are the wounded and the killed.",
        "A squad in a bunker has its doors shut, unless it is marked otherwise.",
    ],
)
def burst_on_unit(
    play: Play,
    unit: Shelled,
    warhead: Load = Round.FUEL_AIR,
    atmosphere: Annotated[Atmosphere, Input("Atmosphere")] = Atmosphere.NORMAL,
) -> Effect:
    """What a round does to a unit under it. Cover counts against shells, and only a seal against fuel-air."""
    if warhead is Round.FUEL_AIR:
        if (die := play.run(fae_impact_die, atmosphere)) is None:
            play.note("A vacuum has no blast.")
            return UNHARMED
        play.note(f"The impact die is a D{die}, and cover does not count.")
    if is_squad(unit.kind):
        hurt = play.merge(lambda: _squad_casualties(play, unit, warhead, atmosphere))
        effect = play.run(harm_to_squad, unit.figures, *hurt, True, unit.suppression, True)
        names = {Severity.AFFECTED: "suppressed only", Severity.LOST: "all casualties"}
        return replace(effect, name=names.get(effect.severity, effect.name), rank=sum(hurt))
    kind = play.row(AIRTIGHT_TARGET, unit.kind.type)
    weakest = play.run(weakest_armour, unit.armour_class) if kind.vehicle else unit.armour_class
    if warhead is not Round.FUEL_AIR:
        struck = play.run(shell_on_point_target, unit.kind, weakest, Warhead(warhead))
        return play.run(harm_to_point_target, struck.target, struck.hit)
    blast = _fuel_air_on(play, unit, kind, weakest, atmosphere)
    effect = play.run(
        harm_to_point_target, blast.target, MinorHit.SYSTEMS if blast.systems_hit else MinorHit.NOTHING
    )
    if blast.target is not Damage.HOLDS or not (lost := blast.wounded + blast.killed):
        return effect
    if lost == unit.figures:
        return Effect(Severity.LOST, "all casualties")
    return replace(effect, severity=Severity.HARMED, name="casualties inside", rank=1).adding(figures=-lost)


def _squad_casualties(play: Play, squad: Shelled, warhead: Round, atmosphere: Atmosphere) -> Casualties:
    if warhead is not Round.FUEL_AIR:
        cover = squad.ground.cover
        return play.run(
            artillery_vs_infantry, squad.figures, squad.armour, Warhead(warhead), cover, squad.in_position
        )
    if squad.ground.name not in play.table(ENCLOSURES):
        return play.run(fae_vs_squad, squad.figures, squad.armour, atmosphere)
    building = play.row(POINT_TARGETS, play.cell(ENCLOSURES, squad.ground.name, "structure"))
    kind = play.row(AIRTIGHT_TARGET, building.type)
    blast = _fuel_air_on(play, squad, kind, building.armour_class, atmosphere)
    return Casualties(blast.wounded, blast.killed)


def _fuel_air_on(play: Play, unit: Shelled, kind: Row, weakest: int, atmosphere: Atmosphere) -> BlastEffect:
    inside = (Troops(unit.figures, unit.armour),)
    return play.run(
        fae_vs_point_target, kind, weakest, inside, unit.hatches, atmosphere, unit.quality, unit.leadership
    )
