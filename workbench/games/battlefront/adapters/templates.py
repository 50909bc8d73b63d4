"""A machine gun's grazing fire, shelling, and flares."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache
from typing import Annotated, ClassVar

import numpy as np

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
)
from workbench.battlefield import Battlefield, Coverage, Point, Template, Unit
from workbench.battlefield.grids import turned
from workbench.engine import Input, Length, Ruleset, inches, millimetres
from workbench.engine.wording import Chance, describe, signed
from workbench.games.battlefront import GAME, grazing, lights
from workbench.games.battlefront.adapters.forces import Force, bocage_village, make_unit, terrain_row
from workbench.games.battlefront.combat import FireResult, Strength
from workbench.games.battlefront.cover import indirect_fire
from workbench.games.battlefront.lights import TEMPLATE_SIZES, TemplateSize
from workbench.games.battlefront.terrain import Density
from workbench.games.battlefront.units import BASE_SIZES
from workbench.games.battlefront.visibility import Light, Visibility

_OPENING = (
    ("infantry", "1 Section", "Red", (8.2, 8.2), 90),
    ("infantry", "2 Section", "Red", (4.9, 9.9), 90),
    ("infantry", "3 Section", "Red", (8.3, 12.4), 80),
    ("commander", "Platoon HQ", "Red", (5.4, 13.9), 80),
    ("infantry", "Outpost", "Blue", (11.3, 13.4), 270),
    ("observer", "Observer", "Blue", (19.9, 8.5), 270),
)


class Attack(StrEnum):
    GRAZING_FIRE = auto()
    SHELLING = auto()
    INDIRECT_FLARE = auto()
    DIRECT_FLARE = auto()


@dataclass(frozen=True)
class Fire:
    attack: Annotated[Attack, Input("Attack")]
    gun: Annotated[str, Input("Gun", help="A medium or heavy machine gun.")]
    strength: Strength
    visibility: Light
    template: Annotated[TemplateSize, Input("Weapon's template")]
    factor: Annotated[Strength, Input("Indirect fire factor", usual=(-2, 4), help="With any concentration.")]


_USED_BY = {
    "gun": (Attack.GRAZING_FIRE,),
    "strength": (Attack.GRAZING_FIRE,),
    "visibility": (Attack.GRAZING_FIRE,),
    "template": (Attack.SHELLING, Attack.INDIRECT_FLARE),
    "factor": (Attack.SHELLING,),
}


class Templates(TemplateAdapter[Fire]):
    options = Fire
    example: ClassVar[Mapping[str, object]] = {
        "attack": Attack.GRAZING_FIRE,
        "gun": "MG 42",
        "strength": 1,
        "visibility": Visibility.DAY,
        "template": TemplateSize.LARGE,
        "factor": 1,
    }

    def set_ups(self) -> dict[str, SetUp]:
        return {"Bocage village": _opening()}

    def choices(self, field: Battlefield, side: str) -> dict[str, Sequence[str]]:
        return {"gun": [u.name for u in field.units if u.side == side and u.kind.lower() in ("mmg", "hmg")]}

    def uses(self, name: str, options: Fire) -> bool:
        return options.attack in _USED_BY.get(name, Attack)

    def aiming(self, options: Fire) -> Aiming:
        return Aiming.PIVOTS if options.attack is Attack.GRAZING_FIRE else Aiming.FREE

    def coverage(self, options: Fire) -> Coverage:
        return Coverage.CENTRE

    def harmless(self, options: Fire) -> str:
        return "lights" if options.attack in (Attack.INDIRECT_FLARE, Attack.DIRECT_FLARE) else ""

    def _gun(self, shot: Shot[Fire]) -> Unit:
        if shot.options.gun == NOBODY:
            raise NoAttackError(f"Grazing fire needs a gun: put a {shot.side} MMG or HMG on the map.")
        return shot.field.unit(shot.options.gun)

    def origin(self, shot: Shot[Fire]) -> Point:
        """The gun's front aiming point."""
        gun = self._gun(shot)
        ahead = shot.field.scale.to_units(gun.base.depth or gun.base.width) / 2
        x, y = (turned(np.array([0, ahead]), gun.facing) + gun.at).round(9).tolist()
        return x, y

    def arc(self, shot: Shot[Fire]) -> tuple[float, float]:
        if shot.options.attack is not Attack.GRAZING_FIRE:
            return 0, 180
        return self._gun(shot).facing, self.rules.setting(grazing.GRAZING_ARC.name)

    def zones(self, shot: Shot[Fire]) -> list[Zone]:
        field, units = shot.field, shot.field.scale.to_units
        if shot.options.attack is not Attack.GRAZING_FIRE:
            half = units(self._side(shot.options)) / 2
            square = Template.polygon([(-half, -half), (half, -half), (half, half), (-half, half)])
            return [Zone(describe(shot.options.attack), square)]
        base = units(millimetres(self.rules[BASE_SIZES].cell("troops", "width")))
        narrow_first = self.rules.setting(grazing.GRAZING_ORIENTATION.name) == "narrow_at_gun"
        near, far = (base, 2 * base) if narrow_first else (2 * base, base)
        length = units(self.rules.setting(grazing.GRAZING_LENGTH.name))
        rows = {kind: terrain_row(self.rules, kind) for kind in {area.kind for area in field.areas} if kind}
        dense = frozenset(k for k, row in rows.items() if row.concealment == Density.DENSE and not row.linear)
        return [Zone("grazing fire", Template.trapezoid(near, far, length), dense, spares=shot.options.gun)]

    def _flare(self, options: Fire) -> lights.Flare:
        method = "direct" if options.attack is Attack.DIRECT_FLARE else "indirect"
        return self.rules[lights.flares](method, template=options.template)

    def _side(self, options: Fire) -> Length:
        if options.attack is Attack.SHELLING:
            return inches(self.rules[TEMPLATE_SIZES].cell(options.template, "inches"))
        return self._flare(options).side

    def landings(self, shot: Shot[Fire]) -> list[Landing]:
        if shot.options.attack is Attack.GRAZING_FIRE:
            gun = Force(self.rules, self._gun(shot))
            verdict = self.rules[grazing.grazing_eligibility](
                gun.kind, gun.position, "start_of_enemy_manoeuvre"
            )
            if not verdict:
                raise NoAttackError(f"{gun.unit.name} cannot graze: {verdict.reason}")
        return [Landing()]

    def effects(self, victim: Victim, zone: str, roll: Hashable, options: Fire) -> Mapping[Effect, Chance]:
        if self.harmless(options):
            return {Effect(Severity.AFFECTED, 0, "lit"): 1}
        force, ground = Force(self.rules, victim.unit), terrain_row(self.rules, victim.ground)
        if options.attack is Attack.SHELLING:
            shelled = self.rules[indirect_fire]
            results = shelled.odds(
                options.factor, force.position, ground.cover, force.discipline, force.level
            )
        else:
            results = self.rules[grazing.grazing_attack].odds(
                options.strength,
                starts_inside=True,
                terrain=ground.cover,
                position=force.position,
                visibility=options.visibility,
                armour=force.armour,
                discipline=force.discipline_in(options.visibility),
                flat=ground.name == "flat_open_ground",
            )
        return results.map(_effect)

    def briefing(self, shot: Shot[Fire]) -> Briefing:
        options = shot.options
        if self.harmless(options):
            working = [f"The flare lights {self._flare(options)}."]
        elif options.attack is Attack.SHELLING:
            working = [
                f"Each unit under the square of {self._side(options)} takes a d10 "
                f"{signed(options.factor)}, with its cover. The call for fire is taken as answered."
            ]
        else:
            modifier = self.rules.setting(grazing.GRAZING_MODIFIER.name)
            working = [
                f"Each unit in the template takes a d10 {signed(options.strength)} for strength and "
                f"{signed(modifier)} for grazing, with its cover.",
                "Hedges crossed and enfilade are not counted.",
                f"The template turns {self.arc(shot)[1]}° either way. Dense terrain stops it, "
                "but a base that touches the near edge is still attacked.",
            ]
        return Briefing((*working, "A base's centre stands for its aiming points."))


ADAPTER = Templates


def _effect(result: FireResult) -> Effect:
    if result is FireResult.NO_EFFECT:
        return UNHARMED
    severity = Severity.LOST if result is FireResult.KNOCKED_OUT else Severity.HARMED
    return Effect(severity, list(FireResult).index(result), describe(result))


@cache
def _opening() -> SetUp:
    rules = Ruleset(GAME)
    gun = make_unit(rules, "mmg", "MG 42", "Blue", (12, 6.8), facing=250, position="improved")
    units = (make_unit(rules, kind, name, side, at, facing=to) for kind, name, side, at, to in _OPENING)
    return SetUp(replace(bocage_village(), sides=("Blue", "Red"), units=(gun, *units)), Aim((8.2, 9.0), 252))
