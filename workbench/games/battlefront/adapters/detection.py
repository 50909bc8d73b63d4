"""Battlefront's spotting ladder, by day and night and from upper floors, for the detection panel.

Beside those in `forces`, it reads the trait `lit`: whether a flare or a fire lights the unit.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Any

import numpy as np

from workbench.adapters.base import remembered
from workbench.adapters.detection import Check, Ladder, Look, Opening, SightAdapter, SightOptions, sums_in
from workbench.adapters.sweeps import Sweep
from workbench.battlefield import Battlefield, SightLine, Stretch, Unit
from workbench.battlefield.types import Floats
from workbench.engine import Input, Length, Ruleset, Verdict, inches
from workbench.engine.errors import InputError
from workbench.engine.ruleset.rulesets import by_the_book
from workbench.engine.wording import describe, number
from workbench.games.battlefront import GAME
from workbench.games.battlefront.adapters import forces
from workbench.games.battlefront.adapters.forces import Force
from workbench.games.battlefront.adapters.sight import HIGHEST_LEVEL, STREET, Lines, Surveyor
from workbench.games.battlefront.buildings import Level, spot_over_buildings
from workbench.games.battlefront.ladder import DENSE_LIMIT, SPOTTING_LADDER, Concealment, spotting_range
from workbench.games.battlefront.positions import Position
from workbench.games.battlefront.sight_lines import concealment_on_line
from workbench.games.battlefront.sneaking import Action
from workbench.games.battlefront.spotting import Screen, spot
from workbench.games.battlefront.terrain import TERRAIN_CHART, Density
from workbench.games.battlefront.units import UnitKind
from workbench.games.battlefront.visibility import Light, Visibility

_FLAT = "flat_open_ground"

# The inputs of `spot` that are the same for every line.
_Given = tuple[tuple[str, Any], ...]


@dataclass(frozen=True)
class Options(SightOptions):
    visibility: Light = Visibility.DAY
    screen: Annotated[Screen, Input("Across the line", group="More")] = Screen.NOTHING


@dataclass(frozen=True)
class UnitOptions:
    level: Annotated[Level, Input("Building level", usual=(0, 3))] = 0
    action: Annotated[Action, Input("Action")] = Action.NONE
    lit: Annotated[bool, Input("Lit by a flare or fire")] = False
    fired: Annotated[bool, Input("Has fired", group="More")] = False
    second_action: Annotated[Action, Input("Second action", group="More")] = Action.NONE
    position: Annotated[Position, Input("Position", group="More")] = Position.NONE


class Spotting(SightAdapter[Options]):
    options, unit_options = Options, UnitOptions

    def __init__(self, rules: Ruleset) -> None:
        super().__init__(rules)
        self._survey = Surveyor(rules)

    def opening(self) -> Opening:
        field, rules = forces.bocage_village(), by_the_book(GAME)
        for unit in (
            forces.make_unit(rules, "observer", "Lookout", "German", (19.9, 8.5), facing=270, level=3),
            forces.make_unit(rules, "medium_gun", "PaK 40", "German", (21.5, 11.3), facing=290),
            forces.make_unit(rules, "tank", "Sherman", "British", (9.5, 5.5), facing=100, action="move"),
            forces.make_unit(rules, "infantry", "Rifles", "British", (13.2, 3.0), facing=120, action="sneak"),
        ):
            field = field.add_unit(unit)
        return Opening(field, "Lookout", "Sherman")

    def traits(self, unit: Unit) -> dict[str, Any]:
        force = Force(self.rules, unit)
        found = {name: getattr(force, name) for name in ("action", "second_action", "fired", "position")}
        upstairs = {"level": force.level} if force.unit_kind is UnitKind.TROOPS else {}
        return found | upstairs | {"lit": self.given(unit, "lit")}

    def with_trait(self, field: Battlefield, unit: Unit, name: str, value: Any) -> Battlefield:
        if name == "level":
            building = self._survey.building_at(field, unit)
            levels = forces.building_of(building).levels if building else (0,)
            if value not in levels:
                allowed = " or ".join(map(str, levels))
                raise InputError(
                    f"{unit.name} cannot be on level {value}: where it stands, only on {allowed}."
                )
        return super().with_trait(field, unit, name, value)

    def look(self, field: Battlefield, observer: Unit, target: Unit, options: Options) -> Look:
        sweep = Sweep(field, observer, target)
        lines = self._survey.lines(sweep, options.graze)
        line, distance = self._survey.line(sweep, lines, options.graze), float(lines.distances[0])
        look = Look(observer.name, target.name, Fraction(0), "", distance=distance, line=line)
        if blocked := self._blocker(sweep, lines, line, options):
            return replace(look, blocker=blocked[0], reason=blocked[1])
        inputs = self._inputs(self._given(sweep, options), *(each[0] for each in _situations(lines)))
        assert inputs is not None
        measured = inches(float(_inches(field, lines.distances)[0]))
        roll = self.rules[spot].roll(measured, **inputs, across_street=bool(lines.across_street[0]))
        found, sums = roll.outcome, sums_in(roll)
        reason, ladder = found.reason.rstrip("."), None
        if sums:
            concealment = inputs["concealment"]
            if inputs["in_street"] and concealment is not Concealment.DENSE_DEEP:
                concealment = Concealment.DENSE_EDGE
            size = describe(inputs["target"])
            reason = (
                f"a {size} target ({describe(concealment)}) is seen within {found.within}; range {measured}"
            )
            ladder = self._ladder(self.rules[spotting_range](inputs["target"], concealment), found.within)
        sums = tuple(each for each in sums if each.terms or each is sums[-1])
        check = Check("Spotting", Fraction(found.spotted), reason, sums, ladder)
        onward = self._survey.line(sweep, lines, options.graze, to_the_target=True).stretches
        cover = tuple(
            each for each in onward if each.kind != Density.OPEN and (each.depth or not each.length)
        )
        remark = f"within {found.within}" if ladder else ""
        return replace(look, chance=check.chance, reason=reason, checks=(check,), cover=cover, remark=remark)

    def chances(self, sweep: Sweep, options: Options) -> Floats:
        lines, given = self._survey.lines(sweep, options.graze), self._given(sweep, options)
        ranges = _inches(sweep.field, lines.distances)
        clear = ~lines.over_a_crest & (self.answers.each(self._clears, (), lines.roof, *_heights(lines)) > 0)
        within = self.answers.each(self._within, (given,), *_situations(lines))
        across_street = lines.across_street & (within >= 0) & (options.screen is not Screen.FIRE)
        return (clear & ((ranges <= within) | across_street)).astype(float)

    def _blocker(
        self, sweep: Sweep, lines: Lines, line: SightLine, options: Options
    ) -> tuple[Stretch, str] | None:
        """The nearest thing that stops sight both ways."""
        found = [(line.blocker, "higher ground blocks the line")] if line.blocker else []
        if (roof := int(lines.roof[0])) >= 0 and not (
            over := self._over(roof, *(h[0] for h in _heights(lines)))
        ):
            found.append((self._survey.roof_between(sweep, roof, options.graze), over.reason.rstrip(".")))
        dense = [each for each in line.stretches if each.kind == Density.DENSE]
        if self._inputs((), *(each[0] for each in _situations(lines))) is None:
            first = next(
                (each for each in dense if not each.length), line.stretches[0] if line.stretches else None
            )
            found += [(first, "a dense hedge blocks the line")] if first else []
        deep = [each for each in dense if each.depth]
        if deep and not lines.across_street[0]:
            limit = self.rules.setting(DENSE_LIMIT.name)
            if inches(float(_inches(sweep.field, lines.distances)[0])) > limit:
                found.append((deep[0], f"sight through dense concealment ends at {limit}"))
        return min(found, key=lambda each: each[0].start, default=None)

    def _given(self, sweep: Sweep, options: Options) -> _Given:
        given = Force(self.rules, sweep.target).as_target | {
            "visibility": options.visibility,
            "screen": options.screen,
            "target_lit": self.given(sweep.target, "lit"),
            "spotter_lit": self.given(sweep.observer, "lit"),
        }
        return tuple(given.items())

    def _inputs(self, given: _Given, *situation: float) -> dict[str, Any] | None:
        """Those of `spot`, for one row of `_situations`; None where the terrain blocks the line."""
        terrain, lining, through, across, spotter_level, target_level = map(int, situation)
        row, densities = list(self.rules[TERRAIN_CHART])[terrain], list(Density)
        on_line = densities[lining], densities[through], densities[across]
        if (concealment := self.rules[concealment_on_line](row, *on_line)) is None:
            return None
        return dict(given) | {
            "concealment": concealment,
            "spotter_level": spotter_level,
            "target_level": target_level,
            "in_street": row.name == STREET,
            "flat": row.name == _FLAT,
        }

    def _within(self, given: _Given, *situation: float) -> float:
        inputs = self._inputs(given, *situation)
        return -1 if inputs is None else float(self.rules[spot](inches(0), **inputs).within.to("in"))

    def _over(self, roof: float, spotter: float, target: float) -> Verdict:
        return self.rules[spot_over_buildings](int(spotter), int(roof), int(target))

    def _clears(self, roof: float, spotter: float, target: float) -> bool:
        return roof < 0 or bool(self._over(roof, spotter, target))

    @remembered
    def _ladder(self, start: Length, end: Length) -> Ladder:
        ends = start.to("in"), end.to("in")
        rungs = sorted({*(rung.cells["inches"] for rung in self.rules[SPOTTING_LADDER]), *ends})
        return Ladder("Inches", tuple(map(number, rungs)), rungs.index(ends[0]), rungs.index(ends[1]))


def _situations(lines: Lines) -> tuple[Floats, ...]:
    """A hill lifts the spotter by as much as it stands above the target's ground."""
    spotter_level = np.clip(lines.levels[0] + lines.elevations[0] - lines.elevations[1], 0, HIGHEST_LEVEL)
    return lines.terrain, lines.lining, lines.through, lines.across, spotter_level, lines.levels[1]


def _heights(lines: Lines) -> list[Floats]:
    return [
        np.minimum(level + ground, HIGHEST_LEVEL)
        for level, ground in zip(lines.levels, lines.elevations, strict=True)
    ]


def _inches(field: Battlefield, distances: Floats) -> Floats:
    """To a tenth, which is as fine as a tape reads."""
    return (distances / field.scale.to_units(inches(1))).round(1)


ADAPTER = Spotting
