"""One look or one search, with the working that the game's rules gave for it."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

import shapely

from workbench.battlefield import Battlefield, Cell, SightLine, Stretch, Unit, sight_line
from workbench.board.pieces import Pieces
from workbench.board.questions import Question
from workbench.board.roles.role import AnyRule
from workbench.board.roles.sight import BUILDING, HIGHER_GROUND, Ladder, LookFacts, SearchFacts, Seen, Sight
from workbench.board.scene import Scene
from workbench.engine.errors import InputError
from workbench.engine.names import folded, in_words
from workbench.engine.solving.cache import memoised
from workbench.engine.solving.traces import Step
from workbench.engine.wording import Chance, chance_in_words, describe

T = TypeVar("T")
TURNS_SHOWN = 6
_HAIR = 1e-4


class Sum(NamedTuple):
    label: str
    terms: tuple[tuple[str, float], ...]
    total: float


class Check(NamedTuple):
    """One part of the working, such as eyes or sensors."""

    means: str
    reason: str
    sums: tuple[Sum, ...] = ()
    notes: tuple[str, ...] = ()
    ladder: Ladder | None = None


@dataclass(frozen=True)
class Look:
    """One unit's attempt to find another, or to search some cells.

    `question` is the rule that decided it, with its facts, of which `earlier` worked some out. `chance` is
    for this turn. `cover` and `blocker` are the parts of `line` that hindered or stopped it.
    """

    observer: str
    target: str
    question: Question[object]
    chance: Chance
    reason: str
    checks: tuple[Check, ...] = ()
    remark: str = ""
    distance: float | None = None
    line: SightLine | None = None
    cover: tuple[Stretch, ...] = ()
    blocker: Stretch | None = None
    earlier: tuple[Question[object], ...] = ()

    @property
    def by_turn(self) -> tuple[Chance, ...]:
        """The chance of success by the end of each turn, where dice decide or it is a search."""
        if self.line and self.chance in (0, 1):
            return ()
        return tuple(1 - (1 - self.chance) ** turn for turn in range(1, TURNS_SHOWN + 1))


class Opening(NamedTuple):
    """A worked situation: who looks, at which unit or cells, and the waypoints of any route."""

    battlefield: Battlefield
    observer: str = ""
    target: str = ""
    cells: tuple[Cell, ...] = ()
    route: tuple[Cell, ...] = ()


def sight_of(pieces: Pieces) -> Sight:
    if pieces.board.sight is None:
        raise InputError(f"{pieces.rules.game.title} has no rules for sight.")
    return pieces.board.sight


def opening(pieces: Pieces) -> Opening:
    saved = pieces.map_file(sight_of(pieces).opening or pieces.board.map)
    observer, target = (saved.inputs.get(end, "") for end in ("observer", "target"))
    cells, route = (tuple(saved.inputs.get(name, ())) for name in ("cells", "route"))
    return Opening(saved.battlefield, observer, target, cells, route)


def observers(scene: Scene) -> list[Unit]:
    """The units that may look, or in a game of searches, search."""
    units = [unit for unit in scene.field.units if unit.symbol != "marker"]
    if searching := sight_of(scene.pieces).area_search:
        return [unit for unit in units if scene.ask(searching.takes_part, scene.unit(unit)).outcome()]
    return units


def look_facts(scene: Scene, observer: Unit, target: Unit) -> LookFacts:
    ours, theirs = scene.unit(observer), scene.unit(target)
    return scene.line(LookFacts, ours, theirs, observer=ours, target=theirs)


def look(scene: Scene, observer: Unit, target: Unit) -> Look:
    """One way only."""
    role, facts = sight_of(scene.pieces), look_facts(scene, observer, target)
    rule = role.rule_for(target.hidden)
    question, line = scene.ask(rule, facts), facts._line
    chance, seen = _verdict(question)
    if blocker := None if chance else _blocker(scene, facts, seen):
        seen = seen if seen.blocked_by else replace(seen, reason="the line is blocked")
    earlier = tuple(scene.ask(step, facts) for step in dict.fromkeys(_steps_towards(scene, role, rule)))
    has_working = seen.blocked_by not in (HIGHER_GROUND, BUILDING)
    checks = _checks(role, earlier, question, seen) if has_working else ()
    remark = seen.remark
    if chance and role.cover:
        covering = scene.ask(role.cover, facts)
        remark = f"{to_hit:+} to hit" if (to_hit := covering.outcome()) else remark
        checks += _checks(role, [], covering, Seen(True, remark if to_hit else "none"))
    found = Look(observer.name, target.name, question, chance, seen.reason, checks, remark, earlier=earlier)
    return replace(found, distance=facts.distance, line=line, cover=_cover(scene, facts), blocker=blocker)


def search(scene: Scene, observer: Unit, cells: tuple[Cell, ...]) -> Look:
    role = sight_of(scene.pieces)
    assert role.area_search is not None
    question = scene.ask(
        role.area_search.finds, SearchFacts(scene, unit=scene.unit(observer), cells=len(cells))
    )
    chance, seen = _verdict(question)
    return Look(
        observer.name, " ".join(cells), question, chance, seen.reason, _checks(role, [], question, seen)
    )


def _verdict(question: Question[object]) -> tuple[Chance, Seen]:
    """The chance of success, and one outcome that speaks for them all."""
    odds = question.odds()
    chance = odds.chance(bool)
    telling = [outcome for outcome in odds if bool(outcome) == bool(chance)]
    if not isinstance(first := telling[0], Seen):
        return chance, Seen(bool(chance), question.rule.summary.rstrip(".") or describe(first))
    if len(telling) == 1:
        return chance, first
    reasons = (f"{getattr(seen, 'reason', seen)} {chance_in_words(odds[seen])}" for seen in telling)
    return chance, replace(first, reason=", ".join(reasons))


def _steps_towards(scene: Scene, role: Sight, rule: AnyRule) -> Iterator[AnyRule]:
    """The rules whose outcomes are facts of this one, earliest first."""
    for step in role.works_out:
        if step.name in scene.binding(rule, LookFacts)[1].facts:
            yield from _steps_towards(scene, role, step)
            yield step


@memoised(most=1024)
def _steps(question: Question[T]) -> tuple[Step, ...]:
    return question.roll(0).steps


def _checks(
    role: Sight, earlier: Iterable[Question[object]], question: Question[T], seen: Seen
) -> tuple[Check, ...]:
    usual = role.headings.get(question.rule.name, "Sight")
    steps = [step for asked in earlier for step in _steps(asked) if step.kind != "sum" or step.terms]
    parts: dict[str, list[Step]] = {usual: steps}
    reasons = {usual: seen.reason}
    for heading, step in _headed(_steps(question), role.headings, usual):
        if step.kind == "die":
            break  # What follows holds for this one roll only.
        parts.setdefault(heading, []).append(step)
        if step.kind == "result" and role.headings.get(step.label) == heading != usual:
            reasons[heading] = getattr(step.value, "reason", describe(step.value))
    return tuple(
        Check(
            heading,
            reasons.get(heading, ""),
            _sums(steps),
            tuple(step.text for step in steps if step.kind == "note"),
            seen.ladder if heading == usual else None,
        )
        for heading, steps in parts.items()
    )


def _sums(steps: list[Step]) -> tuple[Sum, ...]:
    """Of sums that share a label, all but the last go by the name of the rule that made them."""
    sums, makers = list[Sum](), dict[int, str]()
    for step in reversed(steps):
        if step.kind == "result":
            makers[step.depth + 1] = in_words(step.label)
        elif step.kind == "sum":
            is_repeated = any(later.label == step.label for later in sums)
            label = makers.get(step.depth, step.label) if is_repeated else step.label
            sums.append(Sum(label, step.terms, step.value))
    return tuple(sums[::-1])


def _headed(steps: tuple[Step, ...], headings: Mapping[str, str], usual: str) -> list[tuple[str, Step]]:
    """Each step with the heading of the rule that it is inside. A rule's result follows its steps."""
    headed, heading, depth = [], usual, math.inf
    for step in reversed(steps):
        if step.kind == "result" and step.label in headings:
            heading, depth = headings[step.label], step.depth
        elif step.depth <= depth:
            heading, depth = usual, math.inf
        headed.append((heading, step))
    return headed[::-1]


def _markers_on(scene: Scene, line: SightLine) -> Iterator[Stretch]:
    """Smoke and fire."""
    tape = shapely.LineString([line.start, line.end])
    for marker in scene.markers:
        kind = scene.pieces.marker_kind(marker.kind)
        if kind.look in ("smoke", "fire") and line.length:
            ends = shapely.get_coordinates(tape.intersection(shapely.Point(marker.at).buffer(marker.radius)))
            if along := [math.dist(line.start, point) for point in ends]:
                yield Stretch(kind.name, min(along), max(along), 0, 0, max(along) - min(along), False)


def _cover(scene: Scene, facts: LookFacts) -> tuple[Stretch, ...]:
    """The target's own edge of its cover is drawn too, though the line's facts leave it out."""
    line, rules, kinds = facts._line, scene.sight_rules, scene.cover_kinds - scene.building_kinds
    if rules.margins[1]:
        onward = replace(rules, clear_within=rules.margins[0], clear_at="start")
        line = sight_line(scene.sight_field, facts.observer._unit, facts.target._unit, onward)
    terrain = (part for part in line.stretches if part.kind in kinds and (part.depth or not part.length))
    return *terrain, *_markers_on(scene, line)


def _blocker(scene: Scene, facts: LookFacts, seen: Seen) -> Stretch | None:
    """Where on the line the thing lies that the rule said was in the way."""
    line = facts._line
    if seen.blocked_by in ("", HIGHER_GROUND):
        return line.blocker if seen.blocked_by or scene.line_rules.solid else None
    if seen.blocked_by == BUILDING:
        near, far = (float(facts._sweep.indoors(end).way_out[0]) for end in ("observer", "target"))
        between = (
            replace(part, start=max(part.start, near))
            for part in line.stretches
            if part.kind in scene.building_kinds
            and min(part.end, line.length - far) > max(part.start, near) + _HAIR
        )
        return max(between, key=lambda part: (part.depth > 0, part.height), default=None)
    for part in (*line.stretches, *_markers_on(scene, line)):
        is_area = part.length and part in line.stretches
        kind = scene.pieces.terrain_named(part.kind) if is_area else part.kind
        if folded(kind) == folded(seen.blocked_by) and (part.depth or not part.length):
            return part
    return None
