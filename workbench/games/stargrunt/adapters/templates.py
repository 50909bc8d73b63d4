"""One artillery round: a shell's burst, or a fuel-air blast that blast walls cut short."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache
from typing import Annotated, ClassVar

from workbench.adapters.base import remembered
from workbench.adapters.templates import (
    UNHARMED,
    Aim,
    Briefing,
    Effect,
    Landing,
    SetUp,
    Severity,
    Shot,
    TemplateAdapter,
    Victim,
    Zone,
    circle,
)
from workbench.battlefield import Coverage
from workbench.engine import Input, Ruleset, inches
from workbench.engine.names import folded
from workbench.engine.wording import Chance, counted
from workbench.games.stargrunt import GAME, artillery, explosives
from workbench.games.stargrunt.adapters.forces import (
    BLAST_WALL,
    Force,
    is_enclosure,
    make_unit,
    outpost_road,
    terrain_row,
)
from workbench.games.stargrunt.artillery import HOURS, Burst, Delivery, OpenSights, Specialist, Warhead
from workbench.games.stargrunt.casualties import Casualties
from workbench.games.stargrunt.dice import Leadership, Quality
from workbench.games.stargrunt.explosives import Atmosphere, BlastEffect, Troops
from workbench.games.stargrunt.vehicles import Damage

_OPENING = (
    ("squad", "Observers", "Blue", (21, 27), 60),
    ("squad", "Assault squad", "Blue", (29, 19), 90),
    ("squad", "Gate guard", "Red", (40, 21.5), 270),
    ("APC", "APC", "Red", (47.5, 22), 260),
    ("squad", "Behind the wall", "Red", (43.2, 14.3), 270),
    ("Truck", "Truck", "Red", (55, 18.5), 255),
    ("squad", "Hill post", "Red", (46, 33), 300),
)


class Round(StrEnum):
    FUEL_AIR = auto()
    GENERAL_PURPOSE = auto()
    ANTI_PERSONNEL = auto()
    ANTI_ARMOUR = auto()


@dataclass(frozen=True)
class FireMission:
    warhead: Annotated[Round, Input("Warhead")]
    delivery: Delivery
    atmosphere: Annotated[Atmosphere, Input("Atmosphere")]
    quality: Annotated[Quality, Input("Caller's quality")]
    leadership: Annotated[Leadership, Input("Caller's Leadership")]
    specialist: Specialist
    open_sights: OpenSights


class Artillery(TemplateAdapter[FireMission]):
    options = FireMission
    example: ClassVar[Mapping[str, object]] = {
        "warhead": Round.FUEL_AIR,
        "delivery": "large",
        "atmosphere": "normal",
        "quality": "regular",
        "leadership": 2,
        "specialist": False,
        "open_sights": False,
    }

    def set_ups(self) -> dict[str, SetUp]:
        return {"Outpost road": _opening()}

    def uses(self, name: str, options: FireMission) -> bool:
        return name != "atmosphere" or options.warhead is Round.FUEL_AIR

    def coverage(self, options: FireMission) -> Coverage:
        return Coverage.HALF

    def zones(self, shot: Shot[FireMission]) -> list[Zone]:
        field, options, inch = shot.field, shot.options, shot.field.scale.to_units(inches(1))
        if options.warhead is not Round.FUEL_AIR:
            return [Zone("burst", circle(next(iter(self._bursts(options))).radius * inch))]
        area = self.rules[explosives.fae_blast_area]
        walls = frozenset(each.kind for each in field.features if folded(each.kind) == folded(BLAST_WALL))
        if area(0, options.delivery, between="blast_wall").caught:
            walls = frozenset()
        rooms = frozenset(k for k in {a.kind for a in field.areas} if k and is_enclosure(self.rules, k))
        indoors, beyond = (area(0, options.delivery, True, between).radius for between in ("nothing", "wall"))
        confined = beyond < indoors
        return [
            Zone("fuel-air blast", circle(area(0, options.delivery).radius * inch), walls),
            Zone(
                "enclosed blast",
                circle(indoors * inch),
                walls | rooms if confined else walls,
                rooms,
                confined,
            ),
        ]

    def _bursts(self, options: FireMission) -> Mapping[Burst, Chance]:
        return self.rules[artillery.artillery_strike].odds(
            options.quality, options.leadership, options.delivery, options.specialist, options.open_sights
        )

    def landings(self, shot: Shot[FireMission]) -> list[Landing]:
        return self._landings(shot.options, shot.field.scale.to_units(inches(1)))

    @remembered
    def _landings(self, options: FireMission, inch: float) -> list[Landing]:
        bursts = self._bursts(options).items()
        return [Landing((each.offset[0] * inch, each.offset[1] * inch), chance) for each, chance in bursts]

    def effects(
        self, victim: Victim, zone: str, roll: Hashable, options: FireMission
    ) -> Mapping[Effect, Chance]:
        force, rules = Force(self.rules, victim.unit), self.rules
        if options.warhead is Round.FUEL_AIR:
            if rules[explosives.fae_impact_die](options.atmosphere) is None:
                return {UNHARMED: 1}
            if force.is_squad:
                hurt = rules[explosives.fae_vs_squad].odds(force.figures, force.armour, options.atmosphere)
                return hurt.map(lambda each: _on_a_squad(each, force.figures))
            inside = (Troops(force.figures, force.armour),)
            crew = (force.hatches, options.atmosphere, force.quality, force.leadership)
            blast = rules[explosives.fae_vs_point_target]
            return blast.odds(force.target, force.weakest_armour_class, inside, *crew).map(_on_a_hull)
        warhead = Warhead(options.warhead)
        if force.is_squad:
            cover = terrain_row(rules, victim.ground).cover
            shelled = rules[artillery.artillery_vs_infantry]
            hurt = shelled.odds(force.figures, force.armour, warhead, cover, force.in_position)
            return hurt.map(lambda each: _on_a_squad(each, force.figures))
        struck = rules[artillery.artillery_vs_point_target]
        damage = struck.odds(force.weakest_armour_class, warhead, force.open_topped)
        return damage.map(lambda each: _on_a_hull(BlastEffect(each)))

    def briefing(self, shot: Shot[FireMission]) -> Briefing:
        options = shot.options
        working = [f'One round, with a burst of radius {next(iter(self._bursts(options))).radius}".']
        if options.warhead is Round.FUEL_AIR:
            die = self.rules[explosives.fae_impact_die](options.atmosphere)
            working += [
                f"The impact die is a D{die}, and cover does not count." if die else "A vacuum has no blast.",
                "A blast wall shelters those behind it. A round that lands in a building reaches farther.",
            ]
        working.append("A squad is taken as wholly in or out. Casualties are the wounded and the killed.")
        return Briefing(tuple(working), directions=f"A miss goes in one of {HOURS} directions, as on a D12.")


ADAPTER = Artillery


def _on_a_squad(casualties: Casualties, figures: int) -> Effect:
    if not (count := casualties.wounded + casualties.killed):
        return Effect(Severity.AFFECTED, 0, "suppressed only")
    if count == figures:
        return Effect(Severity.LOST, 0, "all casualties")
    return Effect(Severity.HARMED, count, counted(count, "casualty", "casualties"))


def _on_a_hull(blast: BlastEffect) -> Effect:
    if blast.target is Damage.DESTROYED:
        return Effect(Severity.LOST, 0, "destroyed")
    if blast.target is Damage.DISABLED:
        return Effect(Severity.HARMED, 2, "disabled")
    if blast.wounded or blast.killed:
        return Effect(Severity.HARMED, 1, "casualties inside")
    return Effect(Severity.HARMED, 0, "systems hit") if blast.systems_hit else UNHARMED


@cache
def _opening() -> SetUp:
    rules = Ruleset(GAME)
    units = tuple(make_unit(rules, kind, name, side, at, facing=to) for kind, name, side, at, to in _OPENING)
    return SetUp(replace(outpost_road(), sides=("Blue", "Red"), units=units), Aim((43.5, 19.5)))
