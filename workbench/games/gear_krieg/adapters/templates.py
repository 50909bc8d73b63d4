"""A fire mission from an off-board battery, at the scale of the map."""

import math
from collections.abc import Hashable, Iterator, Mapping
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
    Ladder,
    Landing,
    SetUp,
    Severity,
    Shot,
    TemplateAdapter,
    Victim,
    Zone,
    circle,
)
from workbench.battlefield import Point, load_map
from workbench.engine import Input, Odds, Ruleset
from workbench.engine.names import in_words
from workbench.engine.wording import Chance, counted, describe, number
from workbench.games.gear_krieg import GAME
from workbench.games.gear_krieg.adapters.forces import Force, Harm, crossroads, make_unit, scale_of
from workbench.games.gear_krieg.artillery.batteries import (
    Battery,
    BatteryRange,
    Salvo,
    Sheaf,
    battery_range_band,
    open_sheaf,
)
from workbench.games.gear_krieg.artillery.missions import flight_time
from workbench.games.gear_krieg.artillery.payloads import (
    Agent,
    Payload,
    Poisoning,
    Protection,
    Screen,
    fire_mission_cost,
    gas_and_germ_effects,
    smoke_and_illumination,
)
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
from workbench.games.gear_krieg.scales import Scale

_MOST_RANGING_SHOTS = 30
_TACTICAL_UNITS = (
    ("infantry", "Observer", "Blue", (6, 3), 110),
    ("infantry", "Grenadiers", "Blue", (14.5, 11), 90),
    ("infantry", "1st Rifles", "Red", (18.6, 9.9), 270),
    ("BT-7", "BT-7", "Red", (20.4, 8.4), 270),
    ("T34/76A", "T-34", "Red", (23, 8.8), 270),
    ("Scout car", "Scout car", "Red", (23, 13), 290),
)
_SCREENS = {Agent.SMOKE: ("screens", "in smoke"), Agent.LIGHT: ("lights", "lit")}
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
    payload: Payload
    crew: Annotated[Quality, Input("Crew")]
    distance: Annotated[BatteryRange, Input("Range (Tactical MU)", help="From the battery to the aim point.")]
    ranging_shots: RangingShots
    sheaf: Annotated[Sheaf, Input("Sheaf", help="An open sheaf is wider and weaker.")]
    edge: Annotated[Edge, Input("Battery's table edge", help="Decides which arc is hit.", group="More")]
    protection: Annotated[Protection, Input("Squads' protection")]


class Artillery(TemplateAdapter[FireMission]):
    options = FireMission
    example: ClassVar[Mapping[str, object]] = {
        "battery": "15cm Kanone",
        "payload": "high_explosive",
        "crew": "qualified",
        "distance": 40,
        "ranging_shots": 4,
        "sheaf": Sheaf.CONVERGED,
        "edge": Edge.LEFT,
        "protection": Protection.NONE,
    }

    def set_ups(self) -> dict[str, SetUp]:
        return _set_ups()

    def uses(self, name: str, options: FireMission) -> bool:
        return name != "protection" or options.payload.effect in (Agent.GAS, Agent.GERMS)

    def harmless(self, options: FireMission) -> str:
        return _SCREENS[options.payload.effect][0] if options.payload.effect in _SCREENS else ""

    def zones(self, shot: Shot[FireMission]) -> list[Zone]:
        options, scale = shot.options, scale_of(self.rules, shot.field)
        if self.harmless(options):
            return [Zone(str(options.payload.effect), circle(self._screen(options, scale).radius))]
        radii = self._radii(options, scale)
        # A cloud is as thick at its edge as in its middle.
        if options.payload.effect != Agent.BLAST:
            return [Zone("cloud", circle(radii.secondary))]
        if radii.secondary <= radii.primary:
            return [Zone("blast", circle(radii.primary))]
        return [Zone("primary blast zone", circle(radii.primary)), Zone(_SECONDARY, circle(radii.secondary))]

    def landings(self, shot: Shot[FireMission]) -> list[Landing]:
        return self._landings(shot.options, scale_of(self.rules, shot.field), bool(shot.friends))

    @remembered
    def _landings(self, options: FireMission, scale: Scale, has_friends: bool) -> list[Landing]:
        self._cost(options)  # Refuses a load that the battery cannot fire.
        landings = []
        for attack, chance in self._attack(options).items():
            drifts, for_another_friend = (
                self.rules[artillery_deviation].odds(attack.deviation, attack.fumble, friend, scale)
                for friend in ((0, 90) if has_friends and attack.fumble else (None, None))
            )
            homes = dict(drifts) != dict(for_another_friend)
            for drift, share in drifts.items():
                offset = _step((0, 0), float(drift.distance), drift.bearing)
                landings.append(Landing(offset, chance * share, "Fumble" * attack.fumble, attack, homes))
        return landings

    def effects(
        self, victim: Victim, zone: str, roll: Hashable, options: FireMission
    ) -> Mapping[Effect, Chance]:
        assert isinstance(roll, ArtilleryAttack)
        if self.harmless(options):
            return {Effect(Severity.AFFECTED, 0, _SCREENS[options.payload.effect][1]): 1}
        target = Force(self.rules, victim.unit)
        points = self.rules[artillery_damage].odds(
            damage_multiplier=self._salvo(options).damage_multiplier,
            total=roll.total,
            on_target=roll.deviation == 0,
            defense_skill=target.skill,
            maneuver=target.maneuver,
            moved=None if target.is_squad else target.moved,
            direction=target.direction_of(_step(victim.unit.at, 1, 90 * list(Edge).index(options.edge))),
            zone=BlastZone.SECONDARY if zone == _SECONDARY else BlastZone.PRIMARY,
        )
        if options.payload.effect == Agent.BLAST:
            return points.map(lambda each: _effect(target.harm(each)))
        protection = options.protection if target.is_squad else Protection.CLOSED_VEHICLE
        poison = self.rules[gas_and_germ_effects]
        return points.map(lambda each: _sickness(poison(options.payload, each, protection)))

    def briefing(self, shot: Shot[FireMission]) -> Briefing:
        return self._briefing(shot.options, scale_of(self.rules, shot.field))

    @remembered
    def _briefing(self, options: FireMission, scale: Scale) -> Briefing:
        chances = self._on_target(options.crew.skill, self._band(options), options.battery.accuracy)
        needed = next((shots for shots, chance in chances.items() if chance), None)
        advice = "No ranging shots can bring it on target"
        if needed is not None:
            advice = f"To land on target it needs {counted(needed, 'ranging shot')}"
        ladder = Ladder("On target, by ranging shots", chances, options.ranging_shots)
        directions = "A miss goes in one of the six directions of the scatter diagram."
        return Briefing(tuple(self._working(options, scale)), advice, ladder, directions)

    @remembered
    def _on_target(self, gunnery: int, band: Band, accuracy: int) -> dict[int, Chance]:
        """By the number of ranging shots."""
        attack = self.rules[artillery_attack]
        return {
            shots: attack.odds(gunnery, band, shots, accuracy).chance(lambda each: each.deviation == 0)
            for shots in range(_MOST_RANGING_SHOTS + 1)
        }

    def _working(self, options: FireMission, scale: Scale) -> Iterator[str]:
        threshold = self.rules.setting(ARTILLERY_THRESHOLD.name)
        yield (
            f"{number(options.distance)} MU is {in_words(self._band(options))} range. "
            f"The crew rolls {counted(options.crew.skill, 'die', 'dice')} against {threshold}."
        )
        roll = self.rules[artillery_attack].roll(**self._gunnery(options), seed=0)
        yield from (step.text for step in roll.steps if step.kind == "sum" and step.label == "Modifier")
        radii = self._radii(options, scale)
        reach = radii if options.payload.effect == Agent.BLAST else f"a cloud of {number(radii.secondary)} MU"
        yield (
            f"{in_words(describe(options.sheaf))} sheaf: {self._salvo(options)}. At {in_words(scale)} scale, "
            f"{self._screen(options, scale) if self.harmless(options) else reach}."
        )
        yield f"The mission costs {self._cost(options)} TV."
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

    def _radii(self, options: FireMission, scale: Scale) -> BlastRadii:
        return self.rules[blast_radii](self._salvo(options).area_effect + options.payload.extra_area, scale)

    def _screen(self, options: FireMission, scale: Scale) -> Screen:
        return self.rules[smoke_and_illumination](options.battery, options.payload, options.sheaf, scale)

    def _cost(self, options: FireMission) -> int:
        return self.rules[fire_mission_cost](options.battery, options.payload, options.crew)


ADAPTER = Artillery


def _step(start: Point, distance: float, degrees: float) -> Point:
    angle = math.radians(degrees)
    return round(start[0] + distance * math.sin(angle), 9), round(start[1] - distance * math.cos(angle), 9)


def _effect(harm: Harm) -> Effect:
    if not harm.harmed:
        return UNHARMED
    severity = Severity.LOST if harm.destroyed else Severity.HARMED
    return Effect(severity, harm.troopers_lost + list(Damage).index(harm.damage), str(harm))


def _sickness(poisoning: Poisoning) -> Effect:
    if poisoning == Poisoning():
        return UNHARMED
    return Effect(
        Severity.LOST if poisoning.casualty else Severity.HARMED, -poisoning.penalty, str(poisoning)
    )


@cache
def _set_ups() -> dict[str, SetUp]:
    """Skirmish comes first, since only there does a blast have two zones."""
    skirmish, rules = load_map(GAME.data_folder / "column_at_the_crossroads.json").battlefield, Ruleset(GAME)
    units = tuple(
        make_unit(rules, kind, name, side, at, facing=to) for kind, name, side, at, to in _TACTICAL_UNITS
    )
    return {
        "Skirmish": SetUp(skirmish, Aim((31.5, 13.0))),
        "Tactical": SetUp(replace(crossroads(), sides=("Blue", "Red"), units=units), Aim((19.3, 8.9))),
    }
