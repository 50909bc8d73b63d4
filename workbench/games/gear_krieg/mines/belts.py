"""A unit on the map and a belt of mines: crossing it, clearing a lane, and shelling it first."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, NamedTuple

from workbench.board import Crossing, Effect, Severity
from workbench.engine import Input, Play, named_row, rule
from workbench.engine.wording import counted
from workbench.games.gear_krieg import targets
from workbench.games.gear_krieg.combat import Speed
from workbench.games.gear_krieg.damage import Armor, ExtraStamina, Points, squad_damage_capacity
from workbench.games.gear_krieg.engineering.wire import wire_clearing
from workbench.games.gear_krieg.harm import unit_damage
from workbench.games.gear_krieg.heroes.hiring import abilities_of, ability_bonus
from workbench.games.gear_krieg.mines.attacks import Hull, Leadership, Operator, Radio
from workbench.games.gear_krieg.mines.clearing import SweeperRating, artillery_mine_clearing
from workbench.games.gear_krieg.mines.fields import CREWS, LaidMines
from workbench.games.gear_krieg.mines.jobs import Job, Modifiers, squad_job, sweeper_job
from workbench.games.gear_krieg.mines.lanes import infantry_mine_lane, vehicle_mine_lane
from workbench.games.gear_krieg.mines.routes import (
    MinedArea,
    Mines,
    infantry_mine_crossing,
    vehicle_mine_crossing,
)
from workbench.games.gear_krieg.movement import Mover, movement_points
from workbench.games.gear_krieg.steps import Markers
from workbench.games.gear_krieg.terrain import TERRAIN_COSTS, Terrain
from workbench.games.gear_krieg.traits import (
    Count,
    Headcount,
    HeroList,
    KitList,
    UnitQuality,
    UnitType,
    is_engineer,
    is_gun,
    is_squad,
)

WIRE = "barbed wire"
_UNIT = "More: getting through"


class Unit(NamedTuple):
    kind: UnitType
    quality: UnitQuality = named_row("qualified")
    walking: bool = False
    hero: HeroList = ""
    troopers: Headcount = 10
    extra_stamina: ExtraStamina = 0
    wounds: Count = 0
    armor: Armor | None = None
    armor_lost: Count = 0
    mp_lost: Count = 0
    maneuver_lost: Count = 0
    encumbrance: Count = 0
    kit: KitList = ""
    sickness: Count = 0

    @property
    def target(self) -> targets.Target:
        return targets.Target(ground=named_row("clear"), **self._asdict())

    def __str__(self) -> str:
        losses = {"wounds": self.wounds, "Armor lost": self.armor_lost, "MP lost": self.mp_lost}
        state = [f"{name} {count}" for name, count in losses.items() if count]
        size = [counted(self.troopers, "trooper")] if is_squad(self.kind) else []
        return ", ".join([f"{self.quality} {self.kind}", *size, *state])


class Square(NamedTuple):
    """Squares of one `number` are one square MU, entered again."""

    number: Annotated[int, Input("Square's number", 0, 999_999, usual=(1, 9))] = 0
    mines: Annotated[tuple[LaidMines, ...], Input("Types in it", 0, 10, usual=(1, 2))] = (LaidMines(),)
    ground: Terrain = named_row("clear")
    markers: Markers = ()

    @property
    def wire(self) -> list[int]:
        """The damage that each span of barbed wire in it has taken."""
        return [marker.damage for marker in self.markers if marker.kind == WIRE]

    def __str__(self) -> str:
        return " and ".join([*map(str, self.mines), *(WIRE for _ in self.wire)])


Route = Annotated[tuple[Square, ...], Input("Mined squares, in order", 0, 1000, usual=(1, 3))]
Pace = Annotated[
    int, Input("MUs moved a turn", 1, 999, usual=(1, 12), help="At most its Top Speed.", group=_UNIT)
]
Rating = Annotated[SweeperRating, Input(help="0 if it has none.", group=_UNIT)]
Shelling = Annotated[
    Points, Input("Shelling damage", step=5, help="Points to each mined square on the route.", group=_UNIT)
]
OperatorsLeadership = Annotated[Leadership, Input("Remote operator's Leadership", group=CREWS)]
OperatorsRadio = Annotated[Radio, Input(group=CREWS)]
OperatorMoves = Annotated[Operator, Input(group=CREWS)]

_SQUAD = {"unit": {"kind": "engineers"}, "sites": [{"number": 1}]}


def capacity_of(play: Play, unit: Unit) -> int:
    """The damage points that a squad can still take."""
    extra = targets.stamina_bonus(play, unit.target)
    return max(play.run(squad_damage_capacity, unit.quality, unit.troopers, extra) - unit.wounds, 1)


def hull_of(play: Play, unit: Unit) -> Hull:
    play.require(not is_gun(unit.kind), "a towed gun cannot move.")
    speed = targets.movement_left(play, unit.kind, unit.walking, unit.mp_lost)
    play.require(speed, "the vehicle has no Movement Points.")
    armor = unit.kind.armor if unit.armor is None else unit.armor
    return Hull(max(armor - unit.armor_lost, 0), unit.kind.maneuver - unit.maneuver_lost, speed)


def modifiers_of(play: Play, unit: Unit, fields: Iterable[Mines] = ()) -> Modifiers:
    """A reinforced front is looked up only where one of these fields could burst against it."""
    hindrance, reinforced = targets.hindrance(play, unit.target), 0
    if not is_squad(unit.kind) and any(mines.jumping for mines in fields):
        reinforced = max(play.run(targets.unit_armor, unit.target) - hull_of(play, unit).armor, 0)
    hero = ability_bonus(abilities_of(play, unit.hero), "defense")
    return Modifiers(test=hindrance, defense=hindrance + hero, reinforced=reinforced)


def _fields(areas: tuple[MinedArea, ...]) -> list[Mines]:
    return [mines for area in areas for mines in area.mines]


def squad_after(play: Play, unit: Unit, damage: int) -> Crossing:
    effect = play.run(unit_damage, unit.target, damage)
    if effect.severity is Severity.LOST:
        return Crossing(effect, stopped=True, lost=unit.troopers, of="trooper")
    lost = unit.troopers - int(dict(effect.sets).get("troopers", unit.troopers))
    return Crossing(replace(effect, name="damaged") if damage else effect, lost=lost, of="trooper")


def vehicle_after(fresh: Hull, hull: Hull) -> Crossing:
    if hull.destroyed:
        return Crossing(Effect(Severity.LOST, "destroyed", leaves="wreck"), stopped=True)
    if hull == fresh:
        return Crossing()
    effect = Effect(Severity.HARMED, "immobilized" if hull.stopped else "damaged").adding(
        armor_lost=fresh.armor - hull.armor,
        maneuver_lost=fresh.maneuver - hull.maneuver,
        mp_lost=fresh.movement_points - hull.movement_points,
    )
    return Crossing(effect, stopped=hull.stopped)


def _areas(sites: Route) -> tuple[MinedArea, ...]:
    """Each square once, less any remote mines whose operator is on the unit's own side."""
    areas = (
        MinedArea(
            tuple(laid.mines for laid in site.mines if not (laid.remote and laid.friendly)), site.ground
        )
        for site in {site.number: site for site in sites}.values()
    )
    return tuple(area for area in areas if area.mines)


@rule(
    source="Minefields in the Game",
    example=_SQUAD,
    notes=["Each square MU attacks once, however often the route comes back to it."],
)
def cross_mine_belt(
    play: Play,
    unit: Unit,
    sites: Route,
    moved: Pace = 5,
    leadership: OperatorsLeadership = 2,
    radio: OperatorsRadio = 0,
    operator: OperatorMoves = None,
) -> Crossing:
    """A squad or a vehicle goes straight through, and defends against the mines in each square."""
    areas, skill = _areas(sites), unit.quality.skill
    if is_squad(unit.kind):
        modifier, capacity = play.run(targets.unit_defense, unit.target).modifier, capacity_of(play, unit)
        walk = play.run(infantry_mine_crossing, areas, skill, capacity, leadership, radio, operator, modifier)
        return squad_after(play, unit, walk.damage)
    hull, flat_out = hull_of(play, unit), Mover(unit.kind, unit.walking, speed=Speed.TOP)
    pace = min(moved, play.run(movement_points, flat_out, unit.mp_lost))
    modifiers = modifiers_of(play, unit, _fields(areas))
    drive = play.run(
        vehicle_mine_crossing,
        areas,
        skill,
        hull.armor,
        hull.maneuver,
        hull.movement_points,
        pace,
        leadership,
        radio,
        operator,
        modifiers.defense,
        reinforced=modifiers.reinforced,
        combat_speed=not targets.loses_top_speed(play),
    )
    return vehicle_after(hull, drive.hull)


def _sweeper(play: Play, unit: Unit, rating: int) -> Hull:
    play.require(rating, "a vehicle needs Minesweeping Equipment to clear mines.")
    return hull_of(play, unit)


@rule(source="Clearing Minefields", example=_SQUAD)
def clear_mine_lane(play: Play, unit: Unit, sites: Route, sweeper_rating: Rating = 2) -> Crossing:
    """The unit stands in each square in turn, and tests until that is clear. A failure sets off a mine."""
    areas, skill = _areas(sites), unit.quality.skill
    modifiers = modifiers_of(play, unit, _fields(areas))
    if is_squad(unit.kind):
        lane = play.run(
            infantry_mine_lane, areas, skill, is_engineer(unit.kind), capacity_of(play, unit), modifiers
        )
        return squad_after(play, unit, lane.damage)
    hull = _sweeper(play, unit, sweeper_rating)
    swept = play.run(
        vehicle_mine_lane,
        areas,
        skill,
        sweeper_rating,
        hull.armor,
        hull.maneuver,
        hull.movement_points,
        modifiers,
    )
    return vehicle_after(hull, swept.hull)


def squad_job_on(play: Play, unit: Unit, mines: Mines) -> Job[int]:
    crew = unit.quality.skill, is_engineer(unit.kind)
    capacity = capacity_of(play, unit)
    return squad_job(
        play,
        mines.mine,
        *crew,
        mines.booby_trapped,
        capacity,
        mines.thinned,
        mines.lifted,
        modifiers_of(play, unit),
    )


def sweeper_job_on(play: Play, unit: Unit, mines: Mines, rating: int) -> Job[Hull]:
    hull, skill = _sweeper(play, unit, rating), unit.quality.skill
    return sweeper_job(
        play,
        mines.mine,
        skill,
        rating,
        hull,
        0,
        mines.jumping,
        mines.thinned,
        mines.lifted,
        modifiers_of(play, unit, [mines]),
    )


@rule(source="Clearing Minefields")
def _turns_on_square(play: Play, unit: Unit, mines: Mines, rating: int) -> int:
    """The turns until a unit has cleared one type of mine from a square, or is stopped."""
    if is_squad(unit.kind):
        return squad_job_on(play, unit, mines).turns(play, "infantry")
    return sweeper_job_on(play, unit, mines, rating).turns(play, "vehicle")


@rule(
    source="Clearing Minefields",
    example=_SQUAD,
    notes=["A squad cuts any wire too. Each square is timed as if the unit came to it fresh."],
)
def mine_lane_turns(play: Play, unit: Unit, sites: Route, sweeper_rating: Rating = 2) -> float:
    """How many turns a unit spends on a lane, on average, until each square is clear or it is stopped."""
    fields = _fields(_areas(sites))
    lifting = sum(float(play.odds(_turns_on_square, unit, mines, sweeper_rating).mean()) for mines in fields)
    spans = [damage for site in dict.fromkeys(sites) for damage in site.wire] if is_squad(unit.kind) else []
    cuts = (play.run(wire_clearing, damage, unit.quality.skill, unit.troopers) for damage in spans)
    return lifting + sum(wire.turns_to_cut or 0 for wire in cuts)


@rule(
    source="Clearing Minefields: Artillery Fire",
    example=_SQUAD,
    notes=["Every square on the route takes the damage: the shells' accuracy is not rolled."],
)
def cross_shelled_belt(
    play: Play,
    unit: Unit,
    sites: Route,
    moved: Pace = 5,
    shelling: Shelling = 20,
    leadership: OperatorsLeadership = 2,
    radio: OperatorsRadio = 0,
    operator: OperatorMoves = None,
) -> Crossing:
    """Each {mine_shelling_damage} points of shellfire lower the Thresholds in a square by a point, and the
    unit then crosses.
    """
    play.require(shelling, "no shells fall on it.")

    def shelled(site: Square) -> Square:
        left, ground = [], site.ground
        for laid in site.mines:
            after = play.run(artillery_mine_clearing, laid.kind, shelling, site.ground, laid.thinned)
            left += [] if after.cleared else [laid._replace(thinned=after.thinned)]
            ground = play.table(TERRAIN_COSTS).row(after.terrain)
        return site._replace(mines=tuple(left), ground=ground)

    return play.run(cross_mine_belt, unit, tuple(map(shelled, sites)), moved, leadership, radio, operator)
