"""Battlefront's minefields. Each `Minefield` on the map is one section, rounded to whole cells."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Annotated

from workbench.adapters.minefields import (
    Bill,
    Course,
    Fate,
    MinefieldAdapter,
    Opening,
    Outcome,
    Purchase,
    Way,
    block_at,
    outcomes_of,
)
from workbench.battlefield import Battlefield, Cell, Minefield, Unit
from workbench.engine import Input, Verdict, allowed, millimetres, refused
from workbench.engine.errors import IllegalError
from workbench.engine.wording import counted, describe, percent
from workbench.engine.writing.kinds import Choice, Switch
from workbench.games.battlefront.adapters.forces import Force, bocage_village, make_unit, terrain_row
from workbench.games.battlefront.engineering import Factor, Fire
from workbench.games.battlefront.mines import breaching, fields, passage
from workbench.games.battlefront.mines.breaching import Clearing
from workbench.games.battlefront.mines.fields import Density, Layers, MinedGround, Mines
from workbench.games.battlefront.mines.fields import Minefield as Section
from workbench.games.battlefront.mines.passage import Passage
from workbench.games.battlefront.units import BASE_SIZES, Discipline, Grade

_MINES, _PARTY, _MORE = "Sections to lay", "More: the breaching party", "More: laying"
_TYPES, _DENSITIES = Choice(tuple(Mines)), Choice(tuple(Density))
_GROUND = {
    "stone_building": MinedGround.BUILT_UP,
    "wooden_building": MinedGround.BUILT_UP,
    "marsh": MinedGround.MARSH,
    "water": MinedGround.STREAM,
    "stream": MinedGround.STREAM,
    "street": MinedGround.PAVED_ROAD,
    "road": MinedGround.PAVED_ROAD,
}
_ORDERS = {
    "rapid advance": "rush across",
    describe(Clearing.MARKING): "follow a marked lane",
    describe(Clearing.MARKING_BY_ENGINEERS): "follow the engineers' lane",
    describe(Clearing.LINE_CHARGE): "follow a line charge",
    describe(Clearing.FLAIL): "follow a flail",
    describe(Clearing.CONGER): "follow a Conger",
    describe(Clearing.SHELLING): "shell, then cross",
}


class Lie(StrEnum):
    UP_AND_DOWN = auto()
    ACROSS = auto()


@dataclass(frozen=True)
class Options:
    mine: Annotated[Mines, Input("Type", group=_MINES)] = Mines.MIXED
    density: Annotated[Density, Input(group=_MINES)] = Density.NORMAL
    lie: Annotated[Lie, Input("Long side runs", group=_MINES)] = Lie.UP_AND_DOWN
    surface_laid: Annotated[bool, Input("Surface laid", help="Buried mines are hidden.", group=_MINES)] = (
        False
    )
    during_play: Annotated[bool, Input("Laid during play", group=_MORE)] = False
    stands: Annotated[Layers, Input(group=_MORE)] = 3
    paved: Annotated[bool, Input("Roads are paved", group=_MORE)] = True
    discipline: Annotated[Grade, Input(group=_PARTY)] = Discipline.EXPERIENCED
    fire: Annotated[Fire, Input(group=_PARTY)] = None
    factor: Annotated[Factor, Input(group=_PARTY)] = 2


def _section(mines: Minefield) -> Section:
    return Section(
        _TYPES.read(mines.kind, "A minefield on the map"),
        _DENSITIES.read(mines.option("density", Density.NORMAL), "A minefield's density"),
        surface_laid=Switch().read(mines.option("surface_laid", False), "surface_laid"),
    )


def _on_the_map(section: Section, cells: frozenset[Cell], side: str = "") -> Minefield:
    """A dummy counts as hidden, so that no player's copy of the map says what it is."""
    if section.mines is Mines.DUMMY:
        return Minefield(section.mines.value, cells, side, hidden=True)
    options = ("density", section.density.value), ("surface_laid", section.surface_laid)
    return Minefield(section.mines.value, cells, side, options, section.is_buried)


class _Course(Course[Section]):
    def met(self, left: Cell | None, entered: Cell) -> Iterator[Section]:
        return map(_section, self.newly_entered(left, entered))


class BattlefrontMinefields(MinefieldAdapter[Options, Section]):
    options = Options
    currency = "section", "sections"
    in_pieces = True

    def opening(self) -> Opening:
        field = replace(bocage_village(), sides=("British", "German"))
        for kind, name, at in [
            ("tank", "Sherman", (2.5, 10.8)),
            ("engineers", "Sappers", (4.5, 13.9)),
            ("infantry", "Rifles", (3.5, 3.5)),
        ]:
            field = field.add_unit(make_unit(self.rules, kind, name, "British", at, facing=90))
        mixed, dense = Section(), Section(Mines.ANTI_TANK, Density.DENSE)
        on_the_road = Section(Mines.ANTI_TANK, surface_laid=True)
        belt = [
            mixed,
            mixed,
            Section(Mines.DUMMY),
            mixed,
            on_the_road,
            on_the_road,
            dense,
            mixed,
            mixed,
            dense,
        ]
        laid = [(each, f"08{2 * n + 1:02} 08{2 * n + 2:02}") for n, each in enumerate(belt)]
        laid.append((Section(Mines.MIXED, Density.SCATTERED, surface_laid=True), "0710 0711"))
        sections = tuple(_on_the_map(each, frozenset(cells.split()), "German") for each, cells in laid)
        return Opening(replace(field, minefields=sections), "German", "Sherman", ((11.6, 10.1),), budget=14)

    def applies(self, option: str, unit: Unit | None, options: Options) -> bool:
        return options.mine is not Mines.DUMMY or option not in ("density", "surface_laid")

    def seen_by(self, field: Battlefield, side: str | None) -> Battlefield:
        """An enemy's dummy passes for a normal surface field."""
        seeming = (
            _on_the_map(Section(surface_laid=True), each.cells, each.side)
            if each.side != side and each.kind.casefold() == Mines.DUMMY
            else each
            for each in field.minefields
        )
        return replace(field, minefields=tuple(seeming)).seen_by(side)

    def brush(self, field: Battlefield, cell: Cell, options: Options) -> Minefield:
        base = self.rules[BASE_SIZES].row("minefield")
        sides = (base.width, base.depth) if options.lie is Lie.ACROSS else (base.depth, base.width)
        cells = block_at(field, cell, *map(millimetres, sides))
        return _on_the_map(Section(options.mine, options.density, surface_laid=options.surface_laid), cells)

    def may_lay(self, field: Battlefield, mines: Minefield, options: Options) -> Verdict:
        for cell in sorted(mines.cells):
            if field.mines_in(cell):
                return refused(f"It would overlap the section in {cell}.")
            for kind in (
                field.terrain(field.grid.centre(cell)).kind,
                *(each.kind for each in field.features_in(cell)),
            ):
                name = str(terrain_row(self.rules, kind))
                ground = (
                    _GROUND.get(name, MinedGround.OPEN)
                    if options.paved or name != "road"
                    else MinedGround.OPEN
                )
                if not (
                    verdict := self.rules[fields.minefield_legality](
                        _section(mines), ground, options.during_play
                    )
                ):
                    return verdict
        return allowed("This ground can take the section.")

    def bill(self, field: Battlefield, minefields: Sequence[Minefield], options: Options) -> Bill:
        alike: dict[Section, list[Minefield]] = defaultdict(list)
        for each in minefields:
            alike[_section(each)].append(each)
        purchases = []
        for section, laid in alike.items():
            purchase = Purchase(_named(section), sum(len(each.cells) for each in laid), len(laid))
            if not self.rules[fields.minefield_legality](section, during_play=True):
                purchases.append(replace(purchase, laying="only before the game"))
                continue
            try:
                effort = self.rules[fields.minefield_effort]([section] * len(laid), options.stands)
                purchases.append(replace(purchase, turns=effort.turns, laying=str(effort)))
            except IllegalError:
                purchases.append(replace(purchase, laying="not by so many stands"))
        turns = sum(each.turns or 0 for each in purchases)
        laying = f"{counted(turns, 'turn')} for those that can be laid in play" if turns else ""
        return Bill(tuple(purchases), laying, "The rules give sections no price, so they are only counted.")

    def course(self, field: Battlefield, unit: Unit, options: Options) -> _Course:
        return _Course(field)

    def crossing(self, unit: Unit, met: tuple[Section, ...], options: Options) -> Way:
        force, working = Force(self.rules, unit), []
        who = force.unit_kind, force.discipline, force.engineers
        for section in dict.fromkeys(met):
            if section.mines is Mines.DUMMY:
                exposed = self.rules[passage.dummy_minefield].odds(*who).chance(True)
                working.append(f"A dummy does no harm, and is exposed {percent(exposed)} of the time.")
            else:
                through = self.rules[passage.mine_passage].odds(section, *who)[Passage.TRAVERSES]
                working.append(f"{_named(section)}: it traverses a section {percent(through)} of the time.")
        odds = self.rules[passage.cross_minefields].odds(met, *who).marginal("result")
        return Way("cross", outcomes_of(odds, _meaning), tuple(working))

    def breaches(self, unit: Unit, met: tuple[Section, ...], options: Options) -> Sequence[Way]:
        force, ways = Force(self.rules, unit), []
        party = breaching.Party(options.discipline, options.fire, options.factor)
        for each in self.rules[breaching.ways_through_mines](
            met, force.unit_kind, discipline=force.discipline, engineers=force.engineers, party=party
        ):
            if each.way in _ORDERS:
                outcomes = (
                    Outcome(Fate.UNHARMED, "traverses", each.through_chance),
                    Outcome(Fate.STOPPED, "held up", 1 - each.through_chance - each.loss_chance),
                    Outcome(Fate.STOPPED, "a unit lost", each.loss_chance),
                )
                takes = f"{counted(round(each.turns, 1), 'turn')} on average" * bool(each.turns)
                ways.append(Way(_ORDERS[each.way], tuple(it for it in outcomes if it.chance), takes=takes))
        return ways


def _named(section: Section) -> str:
    if section.mines is Mines.DUMMY:
        return "Dummy"
    return (
        f"{'Buried' if section.is_buried else 'Surface'} {section.mines.replace('_', '-')}, {section.density}"
    )


def _meaning(result: Passage) -> tuple[Fate, str]:
    return Fate.UNHARMED if result is Passage.TRAVERSES else Fate.STOPPED, describe(result)


ADAPTER = BattlefrontMinefields
