"""An attack on one counter of a stack, and its spillover on the rest of the hex."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, ClassVar, NamedTuple

from workbench.adapters.base import remembered
from workbench.adapters.templates import (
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
from workbench.battlefield import Battlefield, Template, Unit
from workbench.engine import Input, Row, Ruleset
from workbench.engine.wording import Chance, counted, number
from workbench.games.ogre import GAME, fire
from workbench.games.ogre.adapters import forces
from workbench.games.ogre.combat import Result, State, odds_column
from workbench.games.ogre.spillover import SPILLOVER_STRENGTH, Stacked, fire_on_stacked
from workbench.games.ogre.terrain import TERRAIN_EFFECTS
from workbench.games.ogre.units import OGRE_WEAPONS, is_ogre

EVERYONE = "all in range"
_OPENING = (
    ("Howitzer", "Howitzer", "Blue", "0206", 1),
    ("Missile Tank", "Missile Tank", "Blue", "0604", 1),
    ("Heavy Tank", "Vanguard", "Blue", "0708", 1),
    ("Heavy Tank", "Heavy Tank", "Red", "0806", 1),
    ("GEV", "GEV", "Red", "0806", 1),
    ("Infantry", "Infantry", "Red", "0806", 2),
    ("Infantry", "Garrison", "Red", "0803", 3),
    ("Light Tank", "Light Tank", "Red", "1004", 1),
    ("Mark III", "Mark III", "Red", "1305", 1),
)


@dataclass(frozen=True)
class Attack:
    firer: Annotated[str, Input("Fired by", help="One unit, or all that can reach, in one attack.")]
    missiles: Annotated[bool, Input("Ogres fire their missiles", group="More")]
    part: Annotated[Row, Input("On an Ogre, hit its", table=OGRE_WEAPONS, group="More")]


class _Volley(NamedTuple):
    attackers: tuple[Row, ...]
    target: Stacked
    ogre: Row | None
    terrain: Row


class Spillover(TemplateAdapter[Attack]):
    options = Attack
    example: ClassVar[Mapping[str, object]] = {"firer": EVERYONE, "missiles": False, "part": "Main Battery"}

    def set_ups(self) -> dict[str, SetUp]:
        return {"River line": _opening()}

    def choices(self, field: Battlefield, side: str) -> dict[str, Sequence[str]]:
        return {"firer": [EVERYONE, *(unit.name for unit in field.units if unit.side == side)]}

    def aiming(self, options: Attack) -> Aiming:
        return Aiming.ON_TARGET

    def coverage(self, options: Attack) -> None:
        return None

    def zones(self, shot: Shot[Attack]) -> list[Zone]:
        field, at = shot.field, shot.aim.at
        return [Zone("target hex", Template.of_cells(field.grid, [field.cell(at)], at))]

    def landings(self, shot: Shot[Attack]) -> list[Landing]:
        return [Landing(roll=self._volley(shot)[0])]

    def _volley(self, shot: Shot[Attack]) -> tuple[_Volley, tuple[str, ...]]:
        """The attack, and the names of those who join in it."""
        field, options, unit = shot.field, shot.options, shot.field.unit(shot.aim.target)
        target, ogre, terrain = self._counter(unit), None, self._terrain(field, unit)
        if is_ogre(target.unit):
            target, ogre = Stacked(options.part), target.unit
            if not _count(ogre, options.part):
                raise NoAttackError(f"A {ogre} has no {options.part}: choose another weapon under More.")
        guns = {}
        for firer in shot.friends:
            if options.firer in (EVERYONE, firer.name):
                hexes = int(field.distance(firer, unit))
                guns[firer.name] = [
                    gun
                    for gun in self._guns(firer.kind, forces.squads_of(self.rules, firer), options.missiles)
                    if 0 < hexes <= gun.range
                    and fire.can_harm(gun, target.unit, terrain)
                    and self.rules[fire.may_fire](gun, hexes, self._terrain(field, firer))
                ]
        if not (attackers := tuple(gun for each in guns.values() for gun in each)):
            who = f"No {shot.side} unit can" if options.firer == EVERYONE else f"{options.firer} cannot"
            raise NoAttackError(f"{who} reach and harm {unit.name}.")
        return _Volley(attackers, target, ogre, terrain), tuple(name for name in guns if guns[name])

    @remembered
    def _guns(self, kind: str, squads: int, missiles: bool) -> list[Row]:
        row = forces.stats_of(self.rules, Unit(kind, "any", (0, 0), kind))
        if not is_ogre(row):
            return [row] * (squads or 1)
        weapons = (each for each in self.rules[OGRE_WEAPONS] if missiles or "missile" not in _column(each))
        return [weapon for weapon in weapons for _ in range(_count(row, weapon))]

    def _terrain(self, field: Battlefield, unit: Unit) -> Row:
        terrain = forces.terrain_of(self.rules, field, unit)
        on_a_bridge = terrain.submerges and (forces.has_road(field, unit) or forces.has_rail(field, unit))
        return self.rules[TERRAIN_EFFECTS].row("clear") if on_a_bridge else terrain

    def _counter(self, unit: Unit) -> Stacked:
        squads = forces.squads_of(self.rules, unit) or 1
        return Stacked(forces.stats_of(self.rules, unit), squads)

    def effects(self, victim: Victim, zone: str, roll: Hashable, options: Attack) -> Mapping[Effect, Chance]:
        assert isinstance(roll, _Volley)
        attackers, target, ogre, terrain = roll
        if not victim.is_target:
            stack = (target, self._counter(victim.unit))
            return self.rules[fire_on_stacked].odds(attackers, stack, 2, terrain).map(_effect)
        odds = self.rules[fire.fire].odds(attackers, target.unit, terrain, *target[1:], ogre)
        if ogre is None:
            return odds.map(_effect)
        wrecked = Effect(Severity.HARMED, 0, f"{target.unit} destroyed")
        return odds.map(lambda each: wrecked if each.state is State.DESTROYED else UNHARMED)

    def briefing(self, shot: Shot[Attack]) -> Briefing:
        volley, firers = self._volley(shot)
        return Briefing(tuple(self._working(volley, firers)), firers=firers)

    def _working(self, volley: _Volley, firers: tuple[str, ...]) -> Iterator[str]:
        attackers, target, _, terrain = volley
        strength = self.rules[fire.attack_strength](attackers, target.unit, terrain)
        defense = self.rules[fire.target_defense](target.unit, terrain, target.squads)
        yield f"{', '.join(firers)}: attack {number(strength)} from {counted(len(attackers), 'gun')}."
        column = self.rules[odds_column](strength, defense)
        odds = f"the result is always {column}" if isinstance(column, Result) else f"the odds are {column}"
        yield f"{target} has defense {number(defense)} in {terrain} terrain, so {odds}."
        spilt = strength * self.rules.setting(SPILLOVER_STRENGTH.name)
        yield f"Others in the hex take spillover at strength {number(spilt)}, one result milder."


ADAPTER = Spillover


def _column(weapon: Row) -> str:
    return str(weapon).lower().replace(" ", "_")


def _count(ogre: Row, weapon: Row) -> int:
    return int(ogre.cells.get(_column(weapon), 0))


def _effect(effect: fire.Effect) -> Effect:
    if effect.result is Result.NE or effect.state is State.UNHARMED:
        return UNHARMED
    severity = Severity.LOST if effect.state is State.DESTROYED else Severity.HARMED
    return Effect(severity, 0, effect.meaning)


@cache
def _opening() -> SetUp:
    field, rules = forces.river_line(), Ruleset(GAME)
    units = tuple(
        forces.make_unit(
            rules, kind, name, side, field.point(cell), squads=squads, facing=120 if side == "Blue" else 300
        )
        for kind, name, side, cell, squads in _OPENING
    )
    return SetUp(
        replace(field, sides=("Blue", "Red"), units=units), Aim(field.point("0806"), 0, "Heavy Tank")
    )
