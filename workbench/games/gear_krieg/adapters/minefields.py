"""Gear Krieg's minefields, by the square MU, at either scale."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial
from typing import Annotated, Any, NamedTuple

from workbench.adapters.minefields import (
    Bill,
    Course,
    Encounter,
    Fate,
    MinefieldAdapter,
    Opening,
    Purchase,
    Way,
    outcomes_of,
)
from workbench.battlefield import Battlefield, Cell, Minefield, Point, Unit, load_map
from workbench.engine import Input, Ruleset, Verdict, allowed, refused
from workbench.engine.errors import IllegalError, InputError
from workbench.engine.names import in_words
from workbench.engine.wording import counted, number, percent
from workbench.engine.writing.kinds import Switch
from workbench.games.gear_krieg import GAME
from workbench.games.gear_krieg.adapters.forces import Force, crossroads, scale_of, terrain_row
from workbench.games.gear_krieg.damage import Points, Troopers
from workbench.games.gear_krieg.dice import Skill
from workbench.games.gear_krieg.mines import attacks, clearing, laying, routes
from workbench.games.gear_krieg.mines.attacks import Hull, Target
from workbench.games.gear_krieg.mines.routes import MinedArea, Mines
from workbench.games.gear_krieg.scales import Scale

_MINES, _UNIT, _CREWS = "Mines to lay", "More: getting through", "More: the minelayers"
_MINE_OPTIONS = ("booby_trapped", "remote", "jumping")
_GETS_THROUGH = ("unharmed", "damaged", "cleared")


@dataclass(frozen=True)
class Options:
    mine: Annotated[laying.Mine, Input("Type", group=_MINES)]
    booby_trapped: Annotated[laying.BoobyTrapped, Input(group=_MINES)] = False
    remote: Annotated[laying.Remote, Input(group=_MINES)] = False
    jumping: Annotated[bool, Input(group=_MINES)] = False
    known: Annotated[bool, Input("Known to both sides", group=_MINES)] = False
    moved: Annotated[
        int, Input("MUs moved a turn", 1, 999, usual=(1, 12), help="At most its Top Speed.", group=_UNIT)
    ] = 5
    sweeper_rating: Annotated[clearing.SweeperRating, Input(help="0 if it has none.", group=_UNIT)] = 2
    shelling: Annotated[
        Points,
        Input("Shelling damage", step=5, help="Points to each mined square on the route.", group=_UNIT),
    ] = 20
    laying_skill: Annotated[Skill, Input("Squad's Skill", group=_CREWS)] = 2
    laid_by_engineers: Annotated[laying.Engineers, Input(group=_CREWS)] = True
    workers: Annotated[Troopers, Input("At work, out of ten", 1, 10, usual=(1, 10), group=_CREWS)] = 10
    leadership: Annotated[attacks.Leadership, Input("Remote operator's Leadership", group=_CREWS)] = 2
    radio: Annotated[attacks.Radio, Input(group=_CREWS)] = 0


@cache
def _mined_crossroads() -> Battlefield:
    pieces = load_map(GAME.data_folder / "crossroads_minefields.json").battlefield
    return replace(crossroads(), sides=pieces.sides, units=pieces.units, minefields=pieces.minefields)


class _Square(NamedTuple):
    area: MinedArea
    hidden: bool


class _Course(Course[_Square]):
    def __init__(self, rules: Ruleset, field: Battlefield, unit: Unit) -> None:
        super().__init__(field)
        self._terrain, self._rules, self._unit = cache(partial(terrain_row, rules)), rules, unit

    def may_enter(self, terrain: str) -> Verdict:
        if (row := self._terrain(terrain)).amphibious_only and not self._unit.trait("amphibious"):
            return refused(f"Only Amphibious units may enter {row}.")
        return super().may_enter(terrain)

    def met(self, left: Cell | None, entered: Cell) -> Iterator[_Square]:
        if laid := self.field.mines_in(entered):
            mines = tuple(_mines(self._rules, each) for each in laid)
            area = MinedArea(mines, self._terrain(self.terrain_in(entered)))
            yield _Square(area, any(each.hidden for each in laid))

    def along(self, path: Sequence[Point]) -> list[Encounter[_Square]]:
        # A square attacks once a turn and is cleared once, however often the route comes back to it.
        return list(dict.fromkeys(super().along(path)))


class GearKriegMinefields(MinefieldAdapter[Options, _Square]):
    options = Options
    currency = "TV", "TV"

    def opening(self) -> Opening:
        return Opening(_mined_crossroads(), "German", "Sappers", route=((15.7, 8.5),), budget=100)

    def applies(self, option: str, unit: Unit | None, options: Options) -> bool:
        if option in ("moved", "sweeper_rating"):
            return unit is not None and not Force(self.rules, unit).is_squad
        return True

    def brush(self, field: Battlefield, cell: Cell, options: Options) -> Minefield:
        chosen = tuple((name, True) for name in _MINE_OPTIONS if getattr(options, name))
        return Minefield(str(options.mine), frozenset([cell]), options=chosen, hidden=not options.known)

    def may_lay(self, field: Battlefield, mines: Minefield, options: Options) -> Verdict:
        try:
            self._laying_time(field, mines, options)
        except IllegalError as error:
            return refused(str(error))
        return allowed("Mines can be made for any ground.")

    def bill(self, field: Battlefield, minefields: Sequence[Minefield], options: Options) -> Bill:
        purchases, times = [], []
        for each in minefields:
            mines, area = _mines(self.rules, each), len(each.cells)
            chosen = {name: getattr(mines, name) for name in _MINE_OPTIONS}
            cost = self.rules[laying.minefield_cost](
                mines.mine, area, **chosen, known=not each.hidden, scale=self._scale(field)
            )
            purchase = Purchase(in_words(mines) + ", known" * (not each.hidden), area, cost)
            try:
                times.append(time := self._laying_time(field, each, options))
                purchases.append(replace(purchase, turns=time.turns, laying=str(time)))
            except IllegalError:
                purchases.append(replace(purchase, laying="not by this squad"))
        total = laying.LayingTime(
            sum((each.minutes for each in times), Fraction()), sum(each.turns for each in times)
        )
        return Bill(tuple(purchases), str(total) if len(times) == len(purchases) else "")

    def may_move(self, unit: Unit) -> Verdict:
        force = Force(self.rules, unit)
        try:
            if not force.is_squad:
                _hull(force)
        except InputError as error:
            return refused(str(error))
        return super().may_move(unit)

    def course(self, field: Battlefield, unit: Unit, options: Options) -> _Course:
        return _Course(self.rules, field, unit)

    def crossing(self, unit: Unit, met: tuple[_Square, ...], options: Options) -> Way:
        force, areas = Force(self.rules, unit), tuple(each.area for each in met)
        way = self._cross("cross", force, areas, options)
        working = [self._about_attack(force, mines, options) for mines in _types_in(areas)]
        if any(each.hidden for each in met):
            noticed = self.rules[attacks.mine_detection].odds(_target(force)).chance(True)
            how_often = f"{percent(noticed)} of the time if unhurt" if noticed else "only if they hurt it"
            working.append(f"It notices hidden mines {how_often}.")
        return replace(way, working=(*working, *way.working))

    def breaches(self, unit: Unit, met: tuple[_Square, ...], options: Options) -> Sequence[Way]:
        force, areas = Force(self.rules, unit), tuple(each.area for each in met)
        lane = self._lift(force, areas) if force.is_squad else self._sweep(force, areas, options)
        return [lane, self._shell(force, areas, options)] if options.shelling else [lane]

    def _cross(self, name: str, force: Force, areas: tuple[MinedArea, ...], options: Options) -> Way:
        operator = {"leadership": options.leadership, "radio": options.radio}
        if force.is_squad:
            walk = self.rules[routes.infantry_mine_crossing].odds(
                areas, force.skill, force.damage_capacity, **operator
            )
            lost = walk.map(lambda each: force.harm(each.damage).troopers_lost).mean()
            working = (f"It loses {number(round(float(lost), 1))} of {force.troopers} troopers on average.",)
            return Way(name, outcomes_of(walk, lambda each: _meaning(each.result, each.damage > 0)), working)
        hull = _hull(force)
        drive = self.rules[routes.vehicle_mine_crossing].odds(
            areas, force.skill, hull.armor, hull.maneuver, hull.movement_points, options.moved, **operator
        )
        working = (f"It starts with {hull}. Maneuver and speed modify its defense; hits go to Movement.",)
        return Way(name, outcomes_of(drive, lambda each: _meaning(each.result, each.hull != hull)), working)

    def _lift(self, force: Force, areas: tuple[MinedArea, ...]) -> Way:
        odds = self.rules[routes.infantry_mine_lane].odds(
            areas, force.skill, force.engineers, force.damage_capacity
        )
        skill = "its own Skill" if force.engineers else "the Skill of untrained hands"
        working = (f"It tests {skill} until each square is clear; a failure sets off a mine.",)
        return Way(
            "clear a lane", outcomes_of(odds, lambda each: _meaning(each.result, each.damage > 0)), working
        )

    def _sweep(self, force: Force, areas: tuple[MinedArea, ...], options: Options) -> Way:
        if not options.sweeper_rating:
            return Way("clear a lane", working=("A vehicle needs Minesweeping Equipment to clear mines.",))
        hull = _hull(force)
        odds = self.rules[routes.vehicle_mine_lane].odds(
            areas, force.skill, options.sweeper_rating, hull.armor, hull.maneuver, hull.movement_points
        )
        working = (
            f"It stands in each square and tests Piloting +{options.sweeper_rating} until that is clear.",
        )
        return Way(
            "clear a lane", outcomes_of(odds, lambda each: _meaning(each.result, each.hull != hull)), working
        )

    def _shell(self, force: Force, areas: tuple[MinedArea, ...], options: Options) -> Way:
        after, working = [], []
        for area in areas:
            left = []
            for mines in area.mines:
                shelled = self.rules[clearing.artillery_mine_clearing](
                    mines.mine, options.shelling, area.terrain, mines.thinned
                )
                working.append(f"{in_words(mines)} after {counted(options.shelling, 'point')}: {shelled}.")
                left += [] if shelled.cleared else [replace(mines, thinned=shelled.thinned)]
            if left:
                after.append(MinedArea(tuple(left), terrain_row(self.rules, shelled.terrain)))
        return replace(
            self._cross("shell, then cross", force, tuple(after), options),
            working=tuple(dict.fromkeys(working)),
        )

    def _about_attack(self, force: Force, mines: Mines, options: Options) -> str:
        figures: dict[str, Any] = {"jumping": mines.jumping, "thinned": mines.thinned}
        if not force.is_squad:
            figures |= {"maneuver": force.maneuver, "moved": min(options.moved, _hull(force).movement_points)}
        attack = self.rules[attacks.minefield_attack].odds(mines.mine, _target(force), force.skill, **figures)
        listed = mines.mine.vs_infantry if force.is_squad else mines.mine.vs_vehicles
        return (
            f"{in_words(mines)}: Skill {force.skill} against Threshold {listed}, "
            f"at x{mines.mine.damage_multiplier}. "
            f"{'A full detonation' if mines.remote else 'Each square'} hits "
            f"{percent(attack.chance(lambda each: each.points > 0))} of the time."
        )

    def _laying_time(self, field: Battlefield, each: Minefield, options: Options) -> laying.LayingTime:
        mines = _mines(self.rules, each)
        return self.rules[laying.mine_laying_time](
            mines.mine,
            len(each.cells),
            options.laying_skill,
            options.laid_by_engineers,
            options.workers,
            jumping=mines.jumping,
            scale=self._scale(field),
        )

    def _scale(self, field: Battlefield) -> Scale:
        if field.grid.spacing != 1:
            raise InputError(
                f"Mines go by the square MU, so cell_size must be 1, not {number(field.grid.spacing)}."
            )
        return scale_of(self.rules, field)


def _mines(rules: Ruleset, minefield: Minefield) -> Mines:
    mine = rules[laying.MINEFIELD_TYPES].row(minefield.kind, "type of mine on the map:")
    return Mines(mine, *(Switch().read(minefield.option(name, False), name) for name in _MINE_OPTIONS))


def _types_in(areas: Sequence[MinedArea]) -> list[Mines]:
    return list(dict.fromkeys(mines for area in areas for mines in area.mines))


def _target(force: Force) -> Target:
    return Target.INFANTRY if force.is_squad else Target.VEHICLE


def _hull(force: Force) -> Hull:
    column = f"{force.movement}_top"
    if force.card is None or not (top_speed := force.card[column]):
        raise InputError(f"{force.unit.name} needs the {column} of {force.kind} in vehicle_datacards.")
    return Hull(force.armor, force.maneuver, int(top_speed))


def _meaning(result: str, harmed: bool) -> tuple[Fate, str]:
    if result not in _GETS_THROUGH:
        return Fate.STOPPED, result.replace("_", " ")
    return (Fate.HARMED, "damaged") if harmed else (Fate.UNHARMED, "unharmed")


ADAPTER = GearKriegMinefields
