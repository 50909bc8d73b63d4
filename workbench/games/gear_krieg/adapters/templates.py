"""A fire mission from an off-board battery, at the scale of the map."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from typing import Annotated, ClassVar

from workbench.adapters.base import remembered
from workbench.adapters.templates import (
    UNHARMED,
    Aim,
    Briefing,
    Effect,
    Ladder,
    Landing,
    Severity,
    TemplateAdapter,
    Zone,
)
from workbench.battlefield import Battlefield, Point, Template, Unit, bearing, load_map
from workbench.battlefield.checked import TOLERANCE
from workbench.engine import Input, Odds
from workbench.engine.names import in_words
from workbench.engine.wording import Chance, counted, describe, number
from workbench.games.gear_krieg import GAME
from workbench.games.gear_krieg.adapters.forces import Force, Harm, scale_of
from workbench.games.gear_krieg.artillery.batteries import (
    Battery,
    BatteryRange,
    Salvo,
    Sheaf,
    battery_range_band,
    open_sheaf,
)
from workbench.games.gear_krieg.artillery.missions import flight_time
from workbench.games.gear_krieg.artillery.salvos import (
    ARTILLERY_THRESHOLD,
    ArtilleryAttack,
    RangingShots,
    artillery_attack,
    artillery_damage,
    artillery_deviation,
)
from workbench.games.gear_krieg.blast import BlastRadii, BlastZone, blast_radii
from workbench.games.gear_krieg.combat import Band
from workbench.games.gear_krieg.damage import Damage
from workbench.games.gear_krieg.quality import Quality

_MOST_RANGING_SHOTS = 30
_OPENING_AIM = Aim((31.5, 13.0))
_SECONDARY = "secondary blast zone"


class Edge(StrEnum):
    """In clockwise order."""

    TOP = auto()
    RIGHT = auto()
    BOTTOM = auto()
    LEFT = auto()


@dataclass(frozen=True)
class FireMission:
    battery: Battery
    crew: Annotated[Quality, Input("Crew")]
    distance: Annotated[BatteryRange, Input("Range (Tactical MU)", help="From the battery to the aim point.")]
    ranging_shots: RangingShots
    sheaf: Annotated[Sheaf, Input("Sheaf", help="An open sheaf is wider and weaker.")]
    edge: Annotated[Edge, Input("Battery's table edge", help="Decides which arc is hit.", group="More")]


class Artillery(TemplateAdapter[FireMission]):
    options = FireMission
    example: ClassVar[Mapping[str, object]] = {
        "battery": "15cm Kanone",
        "crew": "qualified",
        "distance": 40,
        "ranging_shots": 4,
        "sheaf": Sheaf.CONVERGED,
        "edge": Edge.LEFT,
    }

    def battlefield(self) -> Battlefield:
        return _opening_map()

    def opening_aim(self, field: Battlefield, side: str) -> Aim:
        return _OPENING_AIM if field == _opening_map() else super().opening_aim(field, side)

    def zones(self, field: Battlefield, aim: Aim, options: FireMission) -> list[Zone]:
        radii = self._radii(field, options)
        if radii.secondary <= radii.primary:
            return [Zone("blast", _circle(radii.primary))]
        return [
            Zone("primary blast zone", _circle(radii.primary)),
            Zone(_SECONDARY, _circle(radii.secondary)),
        ]

    def landings(self, field: Battlefield, aim: Aim, side: str, options: FireMission) -> list[Landing]:
        friends = [unit.at for unit in field.units if unit.side == side]
        nearest = min(friends, key=lambda at: math.dist(at, aim.at), default=None)
        towards = None if nearest is None or nearest == aim.at else bearing(aim.at, nearest)
        scale, landings = scale_of(self.rules, field), []
        for attack, chance in self._attack(options).items():
            friend = towards if attack.fumble else None
            drifts = self.rules[artillery_deviation].odds(attack.deviation, attack.fumble, friend, scale)
            for drift, share in drifts.items():
                spot = Aim(_step(aim.at, float(drift.distance), drift.bearing)) if drift.distance else aim
                landings.append(Landing(spot, chance * share, "Fumble" * attack.fumble, attack))
        return landings

    def effects(
        self, field: Battlefield, unit: Unit, zone: Zone, landing: Landing, options: FireMission
    ) -> Mapping[Effect, Chance]:
        assert isinstance(landing.roll, ArtilleryAttack)
        blast_zone = BlastZone.SECONDARY if zone.name == _SECONDARY else BlastZone.PRIMARY
        return self._shelled(unit, blast_zone, landing.roll, self._salvo(options), options.edge)

    @remembered
    def _shelled(
        self, unit: Unit, zone: BlastZone, attack: ArtilleryAttack, salvo: Salvo, edge: Edge
    ) -> Odds[Effect]:
        target = Force(self.rules, unit)
        points = self.rules[artillery_damage].odds(
            damage_multiplier=salvo.damage_multiplier,
            total=attack.total,
            on_target=attack.deviation == 0,
            defense_skill=target.skill,
            maneuver=target.maneuver,
            moved=None if target.is_squad else target.moved,
            direction=target.direction_of(_step(unit.at, 1, 90 * list(Edge).index(edge))),
            zone=zone,
        )
        return points.map(lambda each: _effect(target.harm(each)))

    def briefing(self, field: Battlefield, aim: Aim, options: FireMission) -> Briefing:
        chances = self._on_target(options.crew.skill, self._band(options), options.battery.accuracy)
        needed = next((shots for shots, chance in chances.items() if chance), None)
        advice = "No hit is possible, even with ranging shots."
        if needed is not None:
            advice = f"No hit is possible: the crew needs {counted(needed, 'ranging shot')}."
        ladder = Ladder("On target, by ranging shots", chances, options.ranging_shots)
        return Briefing(tuple(self._working(field, options)), advice, ladder)

    @remembered
    def _on_target(self, gunnery: int, band: Band, accuracy: int) -> dict[int, Chance]:
        """By the number of ranging shots."""
        attack = self.rules[artillery_attack]
        return {
            shots: attack.odds(gunnery, band, shots, accuracy).chance(lambda each: each.deviation == 0)
            for shots in range(_MOST_RANGING_SHOTS + 1)
        }

    def _working(self, field: Battlefield, options: FireMission) -> Iterator[str]:
        scale, threshold = scale_of(self.rules, field), self.rules.setting(ARTILLERY_THRESHOLD.name)
        yield (
            f"{number(options.distance)} MU is {in_words(self._band(options))} range. "
            f"The crew rolls {counted(options.crew.skill, 'die', 'dice')} against {threshold}."
        )
        roll = self.rules[artillery_attack].roll(**self._gunnery(options), seed=0)
        yield from (step.text for step in roll.steps if step.kind == "sum" and step.label == "Modifier")
        yield (
            f"{in_words(describe(options.sheaf))} sheaf: {self._salvo(options)}. "
            f"At {in_words(scale)} scale, {self._radii(field, options)}."
        )
        if turns := self.rules[flight_time](options.distance, scale):
            yield f"The shells fly for {counted(turns, 'turn')}."
        yield "The call is taken as heard, and every unit as fresh. Pinning and knockdown are not counted."

    def _band(self, options: FireMission) -> Band:
        return self.rules[battery_range_band](options.battery, options.distance)

    def _gunnery(self, options: FireMission) -> dict[str, object]:
        return {
            "gunnery": options.crew.skill,
            "band": self._band(options),
            "ranging_shots": options.ranging_shots,
            "accuracy": options.battery.accuracy,
        }

    def _attack(self, options: FireMission) -> Odds[ArtilleryAttack]:
        return self.rules[artillery_attack].odds(**self._gunnery(options))

    @remembered
    def _salvo(self, options: FireMission) -> Salvo:
        return self.rules[open_sheaf](options.battery, options.sheaf)

    def _radii(self, field: Battlefield, options: FireMission) -> BlastRadii:
        return self.rules[blast_radii](self._salvo(options).area_effect, scale_of(self.rules, field))


ADAPTER = Artillery


@cache
def _circle(radius: float) -> Template:
    """A radius of 0 is the point of impact itself."""
    return Template.circle(max(float(radius), TOLERANCE))


def _step(start: Point, distance: float, degrees: float) -> Point:
    angle = math.radians(degrees)
    return round(start[0] + distance * math.sin(angle), 9), round(start[1] - distance * math.cos(angle), 9)


def _effect(harm: Harm) -> Effect:
    if not harm.harmed:
        return UNHARMED
    severity = Severity.LOST if harm.destroyed else Severity.HARMED
    return Effect(severity, harm.troopers_lost + list(Damage).index(harm.damage), str(harm))


@cache
def _opening_map() -> Battlefield:
    """A Skirmish table, since only there does a blast have two zones."""
    return load_map(GAME.data_folder / "column_at_the_crossroads.json").battlefield
