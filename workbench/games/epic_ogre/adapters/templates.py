"""A tacnuke centered on its target, or a barrage put down anywhere in range."""

import math
from collections.abc import Hashable, Mapping, Sequence
from contextvars import Context
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Annotated, ClassVar

from workbench.adapters.base import remembered
from workbench.adapters.templates import (
    NOBODY,
    UNHARMED,
    Aim,
    Aiming,
    Briefing,
    Effect,
    Landing,
    NoAttackError,
    SetUp,
    Severity,
    Shot,
    TemplateAdapter,
    Victim,
    Zone,
    circle,
)
from workbench.battlefield import Battlefield, Coverage, Point, Unit, bearing
from workbench.engine import Input, Length, Odds, Row, Ruleset, centimetres
from workbench.engine.wording import Chance, counted, describe, number
from workbench.games.epic_ogre import GAME, combat, templates
from workbench.games.epic_ogre.adapters import forces
from workbench.games.epic_ogre.barrages import barrage
from workbench.games.epic_ogre.damage import Fate, suffer_hits
from workbench.games.epic_ogre.tacnukes import spillover
from workbench.games.epic_ogre.templates import SCATTER_BEARINGS, TACNUKE_TEMPLATES, Drift
from workbench.games.epic_ogre.units import WEAPON_STATS

_STRIKE = "strike zone"
_EFFECTS = {
    Fate.UNHARMED: UNHARMED,
    Fate.LOCATION_HIT: Effect(Severity.HARMED, 0, "location hit"),
    Fate.DISABLED: Effect(Severity.HARMED, 1, "disabled"),
    Fate.DESTROYED: Effect(Severity.LOST, 0, "destroyed"),
}
_OPENING = (
    ("Mk III Ogre", "Mk III Ogre", "Blue", (16, 30), 90),
    ("Basilisk", "Basilisk", "Blue", (7, 53), 70),
    ("Battlesuit", "Battlesuits", "Blue", (37, 31.4), 90),
    ("Leman Russ", "Russ", "Red", (48, 31.6), 270),
    ("Guard Tactical", "Guards", "Red", (42, 39.5), 270),
    ("Rhino", "Rhino", "Red", (53.4, 31.4), 270),
    ("Predator", "Predator", "Red", (72, 31.4), 270),
    ("Devastator", "Devastators", "Red", (47, 10), 250),
)


@dataclass(frozen=True)
class Fire:
    weapon: Annotated[str, Input("Weapon", help="A tacnuke, or a gun that fires barrages.")]
    firer: Annotated[str, Input("Fired from", help="Range and scatter are measured from this unit.")]
    guns: Annotated[int, Input("Guns in the battery", 1, 30, usual=(1, 6))]
    indirect: Annotated[bool, Input("Indirect fire")]
    observer: Annotated[bool, Input("Forward observer")]


class Blasts(TemplateAdapter[Fire]):
    options = Fire
    example: ClassVar[Mapping[str, object]] = {
        "weapon": "Medium Tacnuke",
        "firer": "Mk III Ogre",
        "guns": 3,
        "indirect": True,
        "observer": False,
    }

    def set_ups(self) -> dict[str, SetUp]:
        return {"Bridge town": _opening()}

    def choices(self, field: Battlefield, side: str) -> dict[str, Sequence[str]]:
        return {"weapon": self._weapons, "firer": [unit.name for unit in field.units if unit.side == side]}

    @cached_property
    def _weapons(self) -> list[str]:
        # Listing them is no part of any answer, so it must not flag their stand-ins.
        rows = self.rules[WEAPON_STATS]
        return Context().run(lambda: [row.name for row in rows if row.template or row.barrage_points])

    def _weapon(self, options: Fire) -> Row:
        return self.rules[WEAPON_STATS].row(options.weapon)

    def uses(self, name: str, options: Fire) -> bool:
        if name == "observer" and not options.indirect:
            return False
        return name not in ("guns", "indirect", "observer") or not self._weapon(options).template

    def aiming(self, options: Fire) -> Aiming:
        return Aiming.ON_TARGET if self._weapon(options).template else Aiming.FREE

    def coverage(self, options: Fire) -> Coverage:
        return Coverage.TOUCH if self._weapon(options).template else Coverage.HALF

    def _firer(self, shot: Shot[Fire]) -> Unit:
        if shot.options.firer == NOBODY:
            raise NoAttackError(f"Nobody can fire: put a {shot.side} unit on the map.")
        return shot.field.unit(shot.options.firer)

    def reach(self, shot: Shot[Fire]) -> tuple[Point, float]:
        return self._firer(shot).at, shot.field.scale.to_units(centimetres(self._weapon(shot.options).range))

    def _distance(self, shot: Shot[Fire]) -> Length:
        return forces.length_of(shot.field, math.dist(self._firer(shot).at, shot.aim.at))

    def zones(self, shot: Shot[Fire]) -> list[Zone]:
        weapon, units = self._weapon(shot.options), shot.field.scale.to_units
        if not weapon.template:
            return [Zone("barrage", circle(units(self.rules[templates.ranging_fire](weapon, 0).radius)))]
        radii = self.rules[TACNUKE_TEMPLATES].row(weapon.template)
        return [
            Zone(_STRIKE, circle(units(centimetres(radii.strike_radius)))),
            Zone("spillover", circle(units(centimetres(radii.spillover_radius)))),
        ]

    def landings(self, shot: Shot[Fire]) -> list[Landing]:
        weapon, unit = self._weapon(shot.options), shot.field.scale.to_units(centimetres(1))
        if not weapon.template:
            drifts = self._barrage_drifts(shot.options.indirect, shot.options.observer)
            return [Landing((drift.real * unit, drift.imag * unit), chance) for drift, chance in drifts]
        distance = self._distance(shot)
        if short_by := self.rules[templates.ranging_fire](weapon, distance).short_by:
            raise NoAttackError(f"{shot.aim.target} is {short_by} beyond the range of the {weapon}.")
        hits = self.rules[combat.roll_to_hit].odds(self._needed(shot), weapon.attack_dice)
        landings = [Landing(chance=chance, roll=count) for count, chance in hits.items() if count]
        if miss := hits.get(0, 0):
            angle = math.radians(bearing(self._firer(shot).at, shot.aim.at))
            turn = complex(math.cos(angle), math.sin(angle)) * unit
            for drift, chance in self._drifts(weapon, distance):
                offset = drift * turn
                landings.append(Landing((offset.real, offset.imag), miss * chance, roll=0))
        return landings

    @remembered
    def _drifts(self, weapon: Row, distance: Length) -> list[tuple[complex, Chance]]:
        return _up_the_map(self.rules[templates.scatter].odds(weapon, distance))

    @remembered
    def _barrage_drifts(self, indirect: bool, observer: bool) -> list[tuple[complex, Chance]]:
        return _up_the_map(self.rules[templates.barrage_scatter].odds(indirect, observer))

    def _needed(self, shot: Shot[Fire]) -> int:
        target = shot.field.unit(shot.aim.target)
        stats, terrain = forces.stats_of(self.rules, target), forces.terrain_of(shot.field, target)
        return self.rules[combat.hit_number](self._weapon(shot.options), stats, terrain)

    def effects(self, victim: Victim, zone: str, roll: Hashable, options: Fire) -> Mapping[Effect, Chance]:
        """`roll` is the hits on a tacnuke's target."""
        rules, weapon = self.rules, self._weapon(options)
        if forces.state_of(rules, victim.unit) is forces.State.HULK:
            return {UNHARMED: 1}
        target, terrain = forces.stats_of(rules, victim.unit), forces.terrain_named(victim.ground)
        if not weapon.template:
            fates = rules[barrage].odds(weapon, target, options.guns, terrain)
        elif victim.is_target and roll:
            fates = rules[suffer_hits].odds(target, roll, weapon.save_modifier, weapon.damage_bonus)
        elif zone == _STRIKE:
            fates = rules[combat.shoot].odds(weapon, target, terrain)
        else:
            fates = rules[spillover].odds(weapon, target, terrain)
        return fates.map(_EFFECTS.__getitem__)

    def briefing(self, shot: Shot[Fire]) -> Briefing:
        weapon, options = self._weapon(shot.options), shot.options
        working = [f"The range is {describe(self._distance(shot))}, of {number(weapon.range)} cm."]
        if weapon.template:
            working += [
                f"{counted(weapon.attack_dice, 'die', 'dice')} at {self._needed(shot)}+ to hit. "
                "If all miss, the template scatters, and attacks whatever it then covers."
            ]
        else:
            working += [f"{counted(options.guns, 'gun')} of {weapon.barrage_points} barrage points each."]
        working.append("Line of sight is taken as clear. Hulks give no cover here, and buildings stand.")
        start = "the line of fire" if weapon.template else "the top of the map"
        directions = (
            f"Scatter may go any way; it is worked out over {self.rules.setting(SCATTER_BEARINGS.name)} "
            f"even directions from {start} (the setting {SCATTER_BEARINGS.name})."
        )
        return Briefing(tuple(working), directions=directions, firers=(options.firer,))


ADAPTER = Blasts


def _up_the_map(drifts: Odds[Drift]) -> list[tuple[complex, Chance]]:
    """In cm to the right and down, for fire that goes up the map."""
    return [(complex(each.right.to("cm"), -each.beyond.to("cm")), chance) for each, chance in drifts.items()]


@cache
def _opening() -> SetUp:
    rules = Ruleset(GAME)
    units = tuple(
        forces.make_unit(rules, kind, name, side, at, facing=to) for kind, name, side, at, to in _OPENING
    )
    field = replace(forces.bridge_town(), sides=("Blue", "Red"), units=units)
    return SetUp(field, Aim(field.point("Russ"), target="Russ"))
