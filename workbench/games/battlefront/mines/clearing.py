"""One attempt on one section: marking a lane, flailing and shelling."""

from enum import StrEnum, auto
from typing import NamedTuple

from workbench.engine import Play, rule, setting
from workbench.engine.wording import describe
from workbench.games.battlefront.engineering import Factor, shelling_wrecks
from workbench.games.battlefront.mines.fields import CLEARING, Density, Field, Lane, Minefield, Mines
from workbench.games.battlefront.mines.passage import Engineers, Passage, mine_passage
from workbench.games.battlefront.positions import Position
from workbench.games.battlefront.units import Discipline, Grade, UnitKind

SHELLED_MIXED_FIELD = setting(
    "shelled_mixed_field",
    ["both_drop", "one_drops"],
    "Whether a knock-out by shelling thins both types of mine in a mixed field, or only one.",
    source=CLEARING,
)


class Marking(NamedTuple):
    marked: bool
    result: Passage

    def __str__(self) -> str:
        return "lane marked" if self.marked else f"{describe(self.result)}, no lane"


class Flailing(StrEnum):
    """A tank whose flail is damaged also halts, disordered."""

    LANE_CLEARED = auto()
    FLAIL_DAMAGED = auto()


def can_be_thinned(field: Minefield) -> bool:
    """A dummy is shelled as the normal surface field that it seems to be."""
    return bool(set(field.densities.values() or [field.density]) - {Density.SCATTERED})


def thinned(play: Play, field: Minefield) -> Minefield:
    """The field one grade thinner, but no thinner than scattered."""

    def thinner(density: Density) -> Density:
        return list(Density)[max(list(Density).index(density) - 1, 0)]

    if field.mines is Mines.DUMMY:
        return field._replace(density=Density.SCATTERED)
    if field.mines is Mines.MIXED and play.setting(SHELLED_MIXED_FIELD) == "one_drops":
        personnel, tank = field.density, field.densities[Mines.ANTI_TANK]
        if list(Density).index(personnel) > list(Density).index(tank):
            personnel = thinner(personnel)
        else:
            tank = thinner(tank)
        return field._replace(density=personnel, anti_tank_density=None if tank is personnel else tank)
    anti_tank = thinner(field.anti_tank_density) if field.anti_tank_density else None
    return field._replace(density=thinner(field.density), anti_tank_density=anti_tank)


@rule(
    source=CLEARING,
    example={"field": {}, "engineers": True},
    notes=[
        "The engineers' bonus is the passage modifier, and counts once.",
        "Troops do not roll for anti-tank mines, so they always mark a lane through those.",
    ],
)
def mark_mine_lane(
    play: Play, field: Field, discipline: Grade = Discipline.EXPERIENCED, engineers: Engineers = False
) -> Marking:
    """Troops take a breach action and roll for passage, with {mine_passage_modifiers[engineers][modifier]:+}
    if they are engineers. On {mine_passage_results[traverses][at_least]} or more they mark a lane, which
    gives those who follow {mine_passage_modifiers[marked_lane][modifier]:+}.
    """
    result = play.run(mine_passage, field, UnitKind.TROOPS, discipline, engineers)
    return Marking(result is Passage.TRAVERSES, result)


@rule(
    source=CLEARING,
    example={"field": {"mines": "anti_tank", "density": "dense"}},
    notes=[
        "It {special_vehicles[flail_working][may_fire]: may | may not} fire while it flails.",
        "One engineering action discards a damaged flail, which leaves an ordinary tank.",
    ],
)
def flail_tank(play: Play, field: Field, discipline: Grade = Discipline.EXPERIENCED) -> Flailing:
    """A flail tank moves at {special_vehicles[flail_working][share_of_speed]} times its speed, and clears a
    lane on a passage roll of {mine_passage_results[disordered][at_least]} or more. Anything lower wrecks the
    flail, and halts the tank disordered.
    """
    result = play.run(mine_passage, field, UnitKind.TRACKED, discipline)
    return Flailing.FLAIL_DAMAGED if result is Passage.KNOCKED_OUT else Flailing.LANE_CLEARED


@rule(
    source=CLEARING,
    example={"field": {"mines": "anti_tank", "density": "dense"}, "factor": 2},
    notes=[
        "In a mixed field {shelled_mixed_field: both densities drop together | one density drops. We take "
        "the thicker, or the anti-tank mines if they are equal}."
    ],
)
def shell_minefield(play: Play, field: Field, factor: Factor) -> Minefield:
    """Shell a section as dug-in troops, at {indirect_fire_cover[dug_in][outside]:+}. A knock-out, on
    {fire_results[knocked_out][at_least]} or more, thins it by one grade, but never below scattered.
    """
    if not can_be_thinned(field):
        play.note("There is nothing here that shelling can thin.")
        return field
    return thinned(play, field) if shelling_wrecks(play, Position.DUG_IN, factor) else field


def is_open(field: Minefield) -> bool:
    return field.lane in (Lane.CLEARED, Lane.BLOWN)
