"""Stargrunt's spotting of hidden units, and a column that marches into an ambush.

Beside those in `forces`, it reads the trait `counter`: what a hidden unit really is.
"""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Annotated, Any, Literal

import numpy as np
import shapely

from workbench.adapters.base import remembered
from workbench.adapters.detection import (
    Advance,
    Check,
    Look,
    Opening,
    RouteAdapter,
    SightAdapter,
    SightOptions,
    Stop,
    sums_in,
    tried_each_turn,
)
from workbench.adapters.sweeps import Sweep, terrain_kinds_on
from workbench.battlefield import Battlefield, Cell, Point, SightLine, SightRules, Stretch, Unit
from workbench.battlefield.types import Floats
from workbench.engine import Input, Row, Verdict, inches
from workbench.engine.errors import InputError
from workbench.engine.ruleset.rulesets import by_the_book
from workbench.engine.wording import chance_in_words, counted, describe, percent
from workbench.games.stargrunt import GAME, ambush
from workbench.games.stargrunt.adapters import forces
from workbench.games.stargrunt.adapters.forces import Force
from workbench.games.stargrunt.casualties import Cover
from workbench.games.stargrunt.detection import SENSORS, Revealed, Sensors, concealment_die, spot_counter
from workbench.games.stargrunt.dice import TROOP_QUALITY, Grade, Leadership
from workbench.games.stargrunt.sight import EDGE_DEPTH, line_of_sight

_LONGEST_COLUMN, _WIDEST_GAP, _MOST_TURNS, _FURTHEST = 12, 12, 60, 1000

# What a counter is, the observer's quality and sensors, and whether the counter is in position.
_Try = tuple[str, Grade, Sensors, bool]


@dataclass(frozen=True)
class UnitOptions:
    quality: Annotated[Grade, Input("Quality")] = Grade.REGULAR
    sensors: Annotated[Sensors, Input("Sensors")] = Sensors.EYES
    hidden: Annotated[bool, Input("Hidden, as a counter")] = False
    in_position: Annotated[bool, Input("In position")] = False
    counter: Annotated[Literal["unit", "sniper", "dummy", "mines"], Input("Really", group="More")] = "unit"
    leadership: Annotated[Leadership, Input(group="More")] = 2


class Spotting(SightAdapter[SightOptions], RouteAdapter[SightOptions]):
    options, unit_options = SightOptions, UnitOptions
    questions, alarm = ("spot one unit", "ambushed column"), "May spot from here"

    def opening(self) -> Opening:
        field, rules = forces.outpost_road(), by_the_book(GAME)
        for name, at, quality in (("Point", (12.5, 22.5), "regular"), ("Rifles", (4.5, 24.0), "green")):
            field = field.add_unit(
                forces.make_unit(rules, "squad", name, "NAC", at, facing=80, quality=quality)
            )
        for name, at in (("Ambush", (33.5, 15.5)), ("Cut-off", (26.5, 28.5))):
            unit = forces.make_unit(rules, "squad", name, "ESU", at, facing=270, in_position=True)
            field = field.add_unit(replace(unit, hidden=True))
        return Opening(field, "Point", "Ambush", route=("2221", "3522"))

    def traits(self, unit: Unit) -> dict[str, Any]:
        force = Force(self.rules, unit)
        found = {name: getattr(force, name) for name in ("quality", "sensors", "leadership")}
        if unit.hidden:
            found |= {"in_position": force.in_position, "counter": self.given(unit, "counter")}
        return found | {"hidden": unit.hidden}

    def look(self, field: Battlefield, observer: Unit, target: Unit, options: SightOptions) -> Look:
        line = Sweep(field, observer, target).line(self._sight_rules(field, options))
        distance = field.distance(observer, target)
        look = Look(observer.name, target.name, Fraction(0), "", distance=distance, line=line)
        if blocked := self._blocker(line):
            return replace(look, blocker=blocked[0], reason=blocked[1].reason.rstrip("."))
        if not self._can_look(observer):
            return replace(look, reason="there is nobody there to look")
        if not target.hidden:
            return replace(
                look, chance=Fraction(1), reason="it is in sight and not hidden, so no die is rolled"
            )
        cover = forces.cover_at(self.rules, field, target)
        check = self._check(self._try(observer, target), Fraction(float(_inches(field, distance))), cover)
        return replace(
            look,
            chance=check.chance,
            reason=check.reason,
            checks=(check,),
            by_turn=tried_each_turn(check.chance) if 0 < check.chance < 1 else (),
            cover=line.stretches[-1:] if cover is not Cover.OPEN else (),
        )

    def chances(self, sweep: Sweep, options: SightOptions) -> Floats:
        sight = sweep.sight(self._sight_rules(sweep.field, options))
        clear = ~sight.blocked & self._can_look(sweep.observer)
        for kind, depth in sight.depths.items():
            if depth.any() and not self._verdict(kind):
                clear &= depth == 0
        if not sweep.target.hidden:
            return clear.astype(float)
        covers = sweep.underfoot("target", lambda at: list(Cover).index(self._cover(at.kind)))
        ranges, seen = _inches(sweep.field, sight.distances), np.zeros(len(sweep))
        given = (self._try(sweep.observer, sweep.target),)
        seen[clear] = self.answers.each(self._chance, given, ranges[clear], covers[clear])
        return seen

    def advance(
        self,
        field: Battlefield,
        leader: Unit,
        target: Unit | None,
        route: tuple[Cell, ...],
        options: SightOptions,
    ) -> Advance:
        """The turns of `complex_ambush`, with each unit's range and line of sight taken from the map."""
        assert target is not None
        mover = Force(self.rules, leader).mover
        if mover is None:
            raise InputError(f"{leader.name} cannot move: choose a squad or a vehicle to lead the column.")
        column, path = self._column(field, leader), (leader.at, *map(field.grid.centre, route))
        trail = shapely.LineString([*(unit.at for unit in column[:0:-1]), *path])
        behind = [0.0, *accumulate(math.dist(one.at, other.at) for one, other in pairwise(column))]
        inch = field.scale.to_units(inches(1))
        spring_at = Fraction(round((trail.length - behind[-1]) / inch * 10), 10)
        nerve, rules = self._nerve(field, target), self._sight_rules(field, options)
        at: int | Fraction = 0
        hidden, spotted, early = Fraction(1), Fraction(0), Fraction(0)
        rows, stops = [], []
        for turn in range(1, _MOST_TURNS + 1):
            early, hidden = early + hidden * (1 - nerve), hidden * nerve
            at = self.rules[ambush.ambush_column_move](at, spring_at, mover)
            along = behind[-1] + float(at) * inch - np.array(behind)
            places = [
                (x, y)
                for x, y in shapely.get_coordinates(shapely.line_interpolate_point(trail, along)).tolist()
            ]
            # Nobody gets a try on the turn that the lead unit reaches the chosen spot.
            lookers = list(zip(column, places, strict=True)) if at < spring_at else []
            tries = [self._marcher_spots(field, unit, place, target, rules) for unit, place in lookers]
            chance = 1 - math.prod((1 - each for each in tries), start=Fraction(1))
            spotted, hidden = spotted + hidden * chance, hidden * (1 - chance)
            rows.append(
                {"turn": turn, "inches": float(at), "tries": sum(map(bool, tries)), "spots_this_turn": chance}
                | {"spotted_by_now": spotted, "sprung_early": early, "still_hidden": hidden}
            )
            stops.append(
                Stop(places[0], f"Turn {turn}", bool(chance), target.at if tries and tries[0] else None)
            )
            if at >= spring_at:
                break
        sentence = (
            f"The column spots {target.name} first {percent(spotted)} of the time; the ambush is sprung "
            f"early {percent(early)}, and as planned {percent(hidden)}."
        )
        note = (
            f"The column is {', '.join(unit.name for unit in column)}. The ambush is planned for the route's "
            f"end, in {counted(len(rows), 'turn')}; each turn its nerve holds {chance_in_words(nerve)}."
        )
        return Advance(sentence, path, tuple(stops), tuple(rows), note)

    def _column(self, field: Battlefield, leader: Unit) -> list[Unit]:
        """Each follows the nearest friend ahead of it."""
        others = [unit for unit in field.units if unit.side == leader.side and unit is not leader]
        column, reach = [leader], field.scale.to_units(inches(_WIDEST_GAP))
        while others and len(column) < _LONGEST_COLUMN:
            nearest = min(others, key=lambda unit: math.dist(unit.at, column[-1].at))
            others.remove(nearest)
            if math.dist(nearest.at, column[-1].at) > reach:
                break
            column += [nearest] if Force(self.rules, nearest).mover and self._can_look(nearest) else []
        return column

    def _nerve(self, field: Battlefield, target: Unit) -> Fraction:
        """The chance that the target and its hidden friends all hold their fire for a turn."""
        waiting = (
            unit for unit in field.units if unit is target or (unit.hidden and unit.side == target.side)
        )
        troops = [Force(self.rules, unit) for unit in waiting if self._can_look(unit)]
        return math.prod((self._holds(each.quality, each.leadership) for each in troops), start=Fraction(1))

    @remembered
    def _holds(self, quality: Grade, leadership: int) -> Fraction:
        return Fraction(self.rules[ambush.ambush_nerve].odds(quality, leadership).chance(True))

    def _marcher_spots(
        self, field: Battlefield, unit: Unit, at: Point, target: Unit, rules: SightRules
    ) -> Fraction:
        if self._blocker(Sweep(field, replace(unit, at=at), target).line(rules)):
            return Fraction(0)
        force, cover = Force(self.rules, unit), self._cover(field.terrain(target).kind)
        distance = Fraction(float(_inches(field, math.dist(at, target.at))))
        hide = ambush.Hide(0, distance, cover, Force(self.rules, target).in_position, _FURTHEST)
        return self._ambush_spotted(ambush.Marcher(force.quality, 0, force.sensors), hide)

    @remembered
    def _ambush_spotted(self, marcher: ambush.Marcher, hide: ambush.Hide) -> Fraction:
        return Fraction(self.rules[ambush.ambush_spotting].odds(0, (marcher,), hide).chance(True))

    def _can_look(self, unit: Unit) -> bool:
        return not unit.hidden or self.given(unit, "counter") in ("unit", "sniper")

    def _try(self, observer: Unit, target: Unit) -> _Try:
        ours, theirs = Force(self.rules, observer), Force(self.rules, target)
        return self.given(target, "counter"), ours.quality, ours.sensors, theirs.in_position

    def _chance(self, attempt: _Try, distance: float, cover: float) -> Fraction:
        return 1 - self._revealed(attempt, Fraction(distance), list(Cover)[int(cover)])[Revealed.NOTHING]

    def _revealed(self, attempt: _Try, distance: Fraction, cover: Cover) -> dict[Revealed, Fraction]:
        counter, quality, sensors, in_position = attempt
        odds = self.rules[spot_counter].odds(counter, quality, distance, sensors, cover, in_position)
        return {each: Fraction(odds.chance(each)) for each in Revealed}

    @remembered
    def _check(self, attempt: _Try, distance: Fraction, cover: Cover) -> Check:
        revealed = self._revealed(attempt, distance, cover)
        chance = 1 - revealed.pop(Revealed.NOTHING)
        if chance == 1 and cover is Cover.OPEN:
            return Check("Spotting", chance, "a counter in the open is shown without a roll")
        _, quality, sensors, in_position = attempt
        hiding = self.rules[concealment_die].roll(distance, cover, in_position)
        ours = self.rules[TROOP_QUALITY].cell(quality, "die"), self.rules[SENSORS].cell(sensors, "die")
        dice = f"D{ours[0]} and D{ours[1]} against " + (
            f"D{hiding.outcome}" if hiding.outcome else "over a D12"
        )
        results = ", ".join(f"{describe(each)} {chance_in_words(c)}" for each, c in revealed.items() if c)
        return Check("Spotting", chance, f"{dice}; {results or 'nothing can be revealed'}", sums_in(hiding))

    def _sight_rules(self, field: Battlefield, options: SightOptions) -> SightRules:
        # The terrain table says what blocks. Flat kinds that do not are left out, to settle no graze.
        kinds = {kind for kind in terrain_kinds_on(field) if self._row(kind).cells["blocks_sight"]}
        kinds |= {area.kind for area in field.areas if area.height}
        edge = field.scale.to_units(inches(self.rules.setting(EDGE_DEPTH.name)))
        return SightRules(kinds, options.graze, clear_within=edge)

    def _blocker(self, line: SightLine) -> tuple[Stretch, Verdict] | None:
        for each in line.stretches:
            if each.blocks and not each.length:
                return each, Verdict(False, f"the line is blocked by the {each.kind}")
            if each.blocks:
                return each, self.rules[line_of_sight](higher_ground=True)
            if each.depth and not (verdict := self._verdict(each.kind)):
                return each, verdict
        return None

    @remembered
    def _row(self, kind: str) -> Row:
        return forces.terrain_row(self.rules, kind)

    @remembered
    def _verdict(self, kind: str) -> Verdict:
        return self.rules[line_of_sight]((self._row(kind),))

    def _cover(self, kind: str) -> Cover:
        return Cover(self._row(kind).cover)


def _inches(field: Battlefield, distances: Any) -> Floats:
    """A range on the tabletop. All between two whole inches count as the half, which no band tells apart."""
    exact = (np.asarray(distances) / field.scale.to_units(inches(1))).round(6)
    return np.asarray(np.minimum((np.floor(exact) + np.ceil(exact)) / 2, _FURTHEST))


ADAPTER = Spotting
