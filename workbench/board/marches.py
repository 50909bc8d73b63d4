"""What is found on the move: warnings along a route, and a column that marches into an ambush."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import shapely

from workbench.battlefield import Cell, HexGrid, Point, Unit, cells_along, cheapest_route
from workbench.board.courses import Course
from workbench.board.facts import tenths
from workbench.board.looks import look_facts, observers, sight_of
from workbench.board.questions import Question
from workbench.board.roles.sight import (
    AheadFacts,
    Ambush,
    AmbushFacts,
    Forewarning,
    MarcherFacts,
    MarchFacts,
    Sprung,
    ViewFacts,
)
from workbench.board.scene import Scene
from workbench.engine.wording import counted, number, percent

LONGEST_ROUTE, LONGEST_COLUMN = 100, 12


class Stop(NamedTuple):
    """A place on a route. It has an `alarm` if something may be found from there, at `towards`."""

    at: Point
    label: str
    alarm: bool = False
    towards: Point | None = None


@dataclass(frozen=True)
class Advance:
    """What a move along a route finds. `rows` is a table of it, in which a Fraction is a chance.

    The `unlisted` columns are too many for the screen.
    """

    sentence: str
    path: tuple[Point, ...]
    stops: tuple[Stop, ...] = ()
    rows: tuple[Mapping[str, object], ...] = ()
    note: str = ""
    alarm: str = ""
    question: Question[Sprung] | None = None
    unlisted: tuple[str, ...] = ()


def cell_words(scene: Scene) -> tuple[str, str]:
    return ("hex", "hexes") if isinstance(scene.field.grid, HexGrid) else ("cell", "cells")


def best_leader(scene: Scene, observer: Unit) -> Unit:
    """The observer; or, if it would never be warned of anything, a friend that would."""
    if not isinstance(role := sight_of(scene.pieces).on_the_move, Forewarning):
        return observer
    friends = (unit for unit in (observer, *observers(scene)) if unit.side == observer.side)
    return next((unit for unit in friends if _is_warned(scene, role, unit, True, True)), observer)


def advance(scene: Scene, leader: Unit, target: Unit | None, route: tuple[Cell, ...]) -> Advance:
    """A move from where the leader stands, through one or more waypoints."""
    role = sight_of(scene.pieces).on_the_move
    if isinstance(role, Forewarning):
        return _warnings(scene, role, leader, route)
    assert role is not None
    assert target is not None
    return _ambush(scene, role, leader, target, route)


def _is_warned(scene: Scene, role: Forewarning, unit: Unit, mined: bool, hidden_enemy: bool) -> bool:
    ahead = AheadFacts(scene, unit=scene.unit(unit), mined=mined, hidden_enemy=hidden_enemy)
    return bool(scene.ask(role.warns, ahead).outcome())


def _leg(course: Course, start: Cell, goal: Cell) -> tuple[Cell, ...] | None:
    """Straight there, or else by the shortest way round all that the unit cannot enter."""
    grid, steps = course.grid, course.steps
    straight = [grid.centre(start), grid.centre(goal)]
    if not course.barred(straight):
        return tuple(cells_along(grid, straight))
    barred = np.array([course.ruling(sort).cost is None for sort in steps.sorts])[steps.sort_of]
    closed = zip(steps.left[barred].tolist(), steps.entered[barred].tolist(), strict=True)
    costs = {(grid.cells[left], grid.cells[entered]): math.inf for left, entered in closed}
    way = cheapest_route(grid, np.ones(len(grid.cells)), start, goal, costs)
    return tuple(way.cells) if way else None


def _warnings(scene: Scene, role: Forewarning, leader: Unit, route: tuple[Cell, ...]) -> Advance:
    field, course, (word, words) = scene.field, Course(scene, scene.unit(leader)), cell_words(scene)
    cells = [field.cell(leader)]
    for waypoint in route:
        if (leg := _leg(course, cells[-1], waypoint)) is None:
            return Advance(
                f"{leader.name} has no way into {word} {waypoint}.", tuple(map(field.point, cells))
            )
        cells += leg[1:]
    cells = cells[: LONGEST_ROUTE + 1]
    path = tuple(map(field.grid.centre, cells))
    lurking = {field.cell(unit) for unit in field.units if unit.hidden and unit.side != leader.side}
    rows, stops = [], []
    for step, cell in enumerate(cells[1:], 1):
        mined = any(mines.side != leader.side for mines in field.mines_in(cell))
        there = [thing for thing, is_there in (("mine", mined), ("hidden unit", cell in lurking)) if is_there]
        sensed = [
            thing for thing in there if _is_warned(scene, role, leader, thing == "mine", thing != "mine")
        ]
        holds = (sensed or there or ["nothing"])[0]
        rows.append({"step": step, word: cell, "holds": holds, "warned": bool(sensed)})
        if sensed:
            stops.append(Stop(path[step - 1], f"{holds} ahead", True, path[step]))
    met = next((row for row in rows if row["holds"] != "nothing"), None)
    if met is None:
        sentence = f"{leader.name} meets nothing hidden in {counted(len(rows), word, words)}."
    elif met["warned"]:
        sentence = f"{leader.name} is warned of a {met['holds']} just before it enters {word} {met[word]}."
    else:
        sentence = f"{leader.name} gets no warning of the {met['holds']} in {word} {met[word]}."
    note = "No die is rolled. After a warning, the unit may turn aside or drive on."
    return Advance(sentence, path, tuple(stops), tuple(rows), note, "Warned here")


def _column(scene: Scene, role: Ambush, leader: Unit) -> list[MarcherFacts]:
    """Each follows the nearest friend ahead of it."""

    def marcher(unit: Unit, gap: float) -> MarcherFacts:
        facts = vars(scene.unit(unit)).items()
        return MarcherFacts(
            scene, gap=tenths(gap), **{key: fact for key, fact in facts if key not in ("_scene", "_read")}
        )

    others = [unit for unit in observers(scene) if unit.side == leader.side and unit.name != leader.name]
    column = [marcher(leader, 0.0)]
    while others and len(column) < LONGEST_COLUMN:
        nearest = min(others, key=lambda unit: math.dist(unit.at, column[-1]._at))
        others.remove(nearest)
        following = marcher(nearest, math.dist(nearest.at, column[-1]._at))
        column += [following] if scene.ask(role.follows, following).outcome() else []
    return column


def _ambush(scene: Scene, role: Ambush, leader: Unit, target: Unit, route: tuple[Cell, ...]) -> Advance:
    field, sees = scene.field, sight_of(scene.pieces).sees
    column, path = _column(scene, role, leader), (leader.at, *map(field.grid.centre, route))
    trail = shapely.LineString([*(unit._at for unit in column[:0:-1]), *path])
    behind = list(accumulate(unit.gap for unit in column))
    course = Course(scene, scene.unit(leader))
    if course.allowance != 0 and (barred := course.barred(path)):
        return Advance(f"{barred[1]}.", path)
    length, cost, _ = course.travel(path)
    march = {"leader": course.unit, "route_length": tenths(cost if math.isfinite(cost) else length)}
    halts = [scene.map_units(halt) for halt in scene.ask(role.halts, MarchFacts(scene, **march)).outcome()]
    reached = course.distances_bought(path, halts)

    def place(along: float) -> Point:
        point = trail.interpolate(max(behind[-1] + along, 0))
        return point.x, point.y

    def view(unit: MarcherFacts, along: float, distance: float) -> ViewFacts:
        line = look_facts(scene, replace(unit._unit, at=place(distance)), target)
        in_sight = bool(scene.ask(sees, line).odds().chance(bool))
        return ViewFacts(scene, along=along, distance=line.banded_distance, in_sight=in_sight)

    views = [
        [view(unit, halt - back, distance - back) for unit, back in zip(column, behind, strict=True)]
        for halt, distance in zip(halts, reached, strict=True)
    ]
    waiting = (
        unit for unit in observers(scene) if unit == target or (unit.hidden and unit.side == target.side)
    )
    facts = AmbushFacts(
        scene,
        **march,
        column=tuple(column),
        target=scene.unit(target),
        ambushers=tuple(map(scene.unit, waiting)),
        views=tuple(view for turn in views for view in turn),
    )
    question = scene.ask(role.springs, facts)
    odds = question.odds()

    def by(turn: float, how: str) -> Fraction:
        return Fraction(odds.chance(lambda sprung: sprung.how == how and sprung.turn <= turn))

    rows, stops = [], []
    for turn, (distance, seen) in enumerate(zip(reached, views, strict=True), 1):
        spotted, early = by(turn, "spotted"), by(turn, "early")
        now, hidden = spotted - by(turn - 1, "spotted"), 1 - spotted - early
        chance = now and now / (now + hidden)
        tries = sum(view.in_sight for view in seen) if turn < len(halts) else 0
        rows.append(
            {"turn": turn, "inches": round(float(scene.length(distance).to("in")), 1)}
            | {"tries": tries, "spots_this_turn": chance}
            | {"spotted_by_now": spotted, "sprung_early": early, "still_hidden": hidden}
        )
        towards = target.at if chance and seen[0].in_sight else None
        stops.append(Stop(place(distance), f"Turn {turn}", bool(chance), towards))
    sentence = (
        f"The column spots {target.name} first {percent(by(math.inf, 'spotted'))} of the time, "
        f"and the ambush goes as planned {percent(by(math.inf, 'as planned'))} of the time."
    )
    note = (
        f"The column is {', '.join(unit.name for unit in column)}. The ambush is planned for the route's "
        f"end, {number(tenths(length))} {field.scale.unit} on, in {counted(len(rows), 'turn')}."
    )
    return Advance(
        sentence,
        path,
        tuple(stops),
        tuple(rows),
        note,
        "May spot from here",
        question,
        ("tries", "spots_this_turn"),
    )
