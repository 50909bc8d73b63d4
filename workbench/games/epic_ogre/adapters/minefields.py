"""Epic Ogre's minefields, and the craters, rubble and wrecks that hold up a road."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby, product
from typing import Annotated, Literal

from workbench.adapters.minefields import (
    Bill,
    Fate,
    MinefieldAdapter,
    Opening,
    Outcome,
    Purchase,
    Way,
    block_at,
)
from workbench.battlefield import Battlefield, Cell, Minefield, Unit
from workbench.engine import Input, Length, Row, Verdict, allowed, centimetres, refused
from workbench.engine.wording import Chance, counted, describe, percent
from workbench.games.epic_ogre import clearing, damage, engineering, mines, roads
from workbench.games.epic_ogre.adapters import forces
from workbench.games.epic_ogre.adapters.road_blocks import (
    CRATER,
    MINEFIELD,
    Obstacle,
    RoadCourse,
    Stretch,
    Wreckage,
    kind_of,
    road_cells,
)

Meaning = tuple[Fate, str]
# What is left on a stretch after some work, with its chance.
Work = Callable[[Stretch], Mapping[Stretch, Chance]]

_LAY = "To lay"
_UNHARMED = Fate.UNHARMED, "unharmed"
_FATES = {damage.Fate.UNHARMED: Fate.UNHARMED, damage.Fate.LOCATION_HIT: Fate.HARMED}
_ENDINGS = {
    roads.Way.STOPPED: (Fate.STOPPED, "blocked"),
    roads.Way.OFF_THE_BRIDGE: (Fate.HARMED, "drops off the bridge"),
}
_RUBBLE_MARKER, _USUAL_WIDTH = centimetres(2), centimetres(6)
_MOST_WAYS = 5


@dataclass(frozen=True)
class Options:
    obstacle: Annotated[Literal["minefield", "road crater", "road rubble"], Input("Type", group=_LAY)] = (
        "minefield"
    )
    width: Annotated[
        Length,
        Input("Field's width", 1, 30, usual=(2, 12), step=1, unit="cm", help="Yours to choose.", group=_LAY),
    ] = _USUAL_WIDTH
    known: Annotated[bool, Input("Known to both sides", group=_LAY)] = False


class EpicOgreMinefields(MinefieldAdapter[Options, Obstacle]):
    options = Options
    currency = "field", "fields"
    in_pieces = True

    def opening(self) -> Opening:
        field = replace(forces.bridge_town(), sides=("Imperium", "Combine"))
        for kind, name, side, at, state in [
            ("Leman Russ", "Leman Russ", "Imperium", (17, 30.6), "active"),
            ("Baneblade", "Baneblade", "Imperium", (6, 28.9), "active"),
            ("Combat Engineer", "Engineers", "Imperium", (26, 37), "active"),
            ("Heavy Tank", "Hulk", "Combine", (34, 31.4), "hulk"),
        ]:
            field = field.add_unit(forces.make_unit(self.rules, kind, name, side, at, facing=90, state=state))
        laid = [
            *((cell, Options()) for cell in ("4332", "4932", "4920", "4338")),
            ("3732", Options("road rubble")),
            ("5732", Options("road crater")),
        ]
        pieces = tuple(replace(self.brush(field, *each), side="Combine") for each in laid)
        return Opening(
            replace(field, minefields=pieces), "Combine", "Leman Russ", ((31, 31.4), (68, 31.4)), 6
        )

    def applies(self, option: str, unit: Unit | None, options: Options) -> bool:
        return option == "obstacle" or options.obstacle == MINEFIELD

    def brush(self, field: Battlefield, cell: Cell, options: Options) -> Minefield:
        if options.obstacle == MINEFIELD:
            cells = block_at(field, cell, options.width, options.width)
            return Minefield(MINEFIELD, cells, hidden=not options.known)
        width = (
            self.rules.setting(engineering.CRATER_DIAMETER.name)
            if options.obstacle == CRATER
            else _RUBBLE_MARKER
        )
        return Minefield(options.obstacle, block_at(field, cell, width, width))

    def may_lay(self, field: Battlefield, mines: Minefield, options: Options) -> Verdict:
        if mines.kind != MINEFIELD and mines.cells.isdisjoint(road_cells(field)):
            return refused("There is no road there.")
        return allowed("No source forbids mines on any ground.")

    def bill(self, field: Battlefield, minefields: Sequence[Minefield], options: Options) -> Bill:
        purchases = []
        for kind, count in Counter(map(kind_of, minefields)).items():
            cells = sum(len(each.cells) for each in minefields if kind_of(each) == kind)
            purchase = Purchase(counted(count, kind, kind + "s" * (kind in (MINEFIELD, CRATER))), cells)
            if kind == CRATER:
                turns = count * self.rules[engineering.crater_road]().turn
                laying = f"{counted(count, 'charge')} and {counted(turns, 'quiet turn')}"
                purchase = replace(purchase, turns=turns, laying=laying)
            purchases.append(replace(purchase, cost=count) if kind == MINEFIELD else purchase)
        note = "No source gives minefields a cost, a size or a laying time, so they are only counted."
        return Bill(tuple(purchases), note=note)

    def may_move(self, unit: Unit) -> Verdict:
        if (state := forces.state_of(self.rules, unit)) != forces.State.ACTIVE:
            return refused(f"{unit.name} is {'a ' * (state == forces.State.HULK)}{state}, and cannot move.")
        return super().may_move(unit)

    def course(self, field: Battlefield, unit: Unit, options: Options) -> RoadCourse:
        return RoadCourse(self.rules, field, unit)

    def crossing(self, unit: Unit, met: tuple[Obstacle, ...], options: Options) -> Way:
        stats, working = forces.stats_of(self.rules, unit), []
        for each in dict.fromkeys(met):
            if each is None:
                harm = 1 - self.rules[mines.minefield_attack].odds(stats)[damage.Fate.UNHARMED]
                working.append(
                    f"{counted(met.count(None), 'minefield')}: each harms it {percent(harm)} of the time."
                )
            else:
                things = [
                    *(it.name for it in each.wrecks),
                    *["rubble"] * each.rubble,
                    *["crater"] * each.cratered,
                ]
                where = " on the bridge" * each.on_bridge
                working.append(f"Past {' and '.join(things)}{where}: {self._passage(stats, each)}.")
        return Way(
            "cross", self._outcomes(stats, met, lambda stretch: {stretch: Fraction(1)}), tuple(working)
        )

    def breaches(self, unit: Unit, met: tuple[Obstacle, ...], options: Options) -> Sequence[Way]:
        stats = forces.stats_of(self.rules, unit)
        blocks = [each for each in met if each and self._is_blocked(each)]
        ways = [*self._clear_wrecks(stats, met, blocks), *self._clear_rubble(stats, met, blocks)]
        ways = sorted(ways, key=lambda way: -way.gets_through)[:_MOST_WAYS]
        return ways + [Way("clear mines", working=("No source gives a way to clear mines.",))] * (None in met)

    def _clear_wrecks(self, stats: Row, met: Sequence[Obstacle], blocks: Sequence[Stretch]) -> Iterator[Way]:
        chances: dict[tuple[str, str], dict[Wreckage, Chance]] = defaultdict(dict)
        remarks = {}
        for block in blocks:
            for wreck in block.wrecks:
                for way in self.rules[clearing.ways_to_clear_road](
                    wreck.stats, block.helpers, wreck.state, block.on_bridge
                ):
                    if way.chance:
                        chances[way.who, way.way][wreck], remarks[way.who, way.way] = way.chance, way.remark
        for (who, how), cleared in chances.items():
            name = (
                "clear it by hand"
                if how.endswith("by hand")
                else f"have {who} {how}" + " it" * (how == "shove")
            )
            outcomes = self._outcomes(stats, met, _one_try_each(cleared))
            yield Way(name, outcomes, (remarks[who, how],), "one try at each wreck")

    def _clear_rubble(self, stats: Row, met: Sequence[Obstacle], blocks: Sequence[Stretch]) -> Iterator[Way]:
        if not (heaps := [each for each in blocks if each.rubble]):
            return
        if not (engineers := sum(each.engineer for each in heaps[0].helpers)):
            yield Way("dig out the rubble", working=("Only Combat Engineers remove rubble.",))
            return
        turns = sum(self.rules[clearing.remove_rubble](each.rubble, engineers) for each in heaps)
        outcomes = self._outcomes(stats, met, lambda stretch: {stretch._replace(rubble=0): Fraction(1)})
        yield Way("dig out the rubble", outcomes, takes=counted(turns, "turn"))

    def _is_blocked(self, stretch: Stretch) -> bool:
        return self.rules[roads.road_blocked](_sizes(stretch), stretch.rubble, stretch.highway)

    def _passage(self, stats: Row, on: Stretch) -> roads.Passage:
        return self.rules[roads.road_passage](
            stats, _sizes(on), on.rubble, on.cratered, on.highway, on.roadside, on.on_bridge
        )

    def _outcomes(self, stats: Row, met: Sequence[Obstacle], work: Work) -> tuple[Outcome, ...]:
        """Each obstacle in turn tries those whom none has stopped."""
        so_far: Mapping[Meaning, Chance] = {_UNHARMED: Fraction(1)}
        for stage in self._stages(stats, met, work):
            after: dict[Meaning, Chance] = defaultdict(Fraction)
            for (before, reached), (meaning, chance) in product(so_far.items(), stage):
                stays = before[0] is Fate.STOPPED or meaning == _UNHARMED
                after[before if stays else meaning] += reached * chance
            so_far = after
        outcomes = (Outcome(*meaning, chance) for meaning, chance in so_far.items() if chance)
        return tuple(sorted(outcomes, key=lambda each: list(Fate).index(each.fate)))

    def _stages(
        self, stats: Row, met: Sequence[Obstacle], work: Work
    ) -> Iterator[list[tuple[Meaning, Chance]]]:
        for obstacle, run in groupby(met):
            if obstacle is None:
                odds = self.rules[mines.cross_minefields].odds(stats, len(list(run)))
                yield [((_FATES.get(fate, Fate.STOPPED), describe(fate)), p) for fate, p in odds.items()]
            else:
                left = work(obstacle).items()
                yield [(_ENDINGS.get(self._passage(stats, each).way, _UNHARMED), p) for each, p in left]


def _sizes(stretch: Stretch) -> list[int]:
    return [each.stats.size for each in stretch.wrecks]


def _one_try_each(cleared: Mapping[Wreckage, Chance]) -> Work:
    def work(stretch: Stretch) -> dict[Stretch, Chance]:
        left = {}
        for gone in product((True, False), repeat=len(stretch.wrecks)):
            tries = list(zip(stretch.wrecks, gone, strict=True))
            chances = (cleared.get(wreck, 0) if went else 1 - cleared.get(wreck, 0) for wreck, went in tries)
            if chance := math.prod(chances, start=Fraction(1)):
                left[stretch._replace(wrecks=tuple(wreck for wreck, went in tries if not went))] = chance
        return left

    return work


ADAPTER = EpicOgreMinefields
