"""Passing through minefields, real and dummy."""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from workbench.engine import STAND_IN, Input, Play, rule, setting, table
from workbench.engine.wording import counted, describe
from workbench.games.battlefront.mines.fields import (
    LAYING,
    RULES,
    Field,
    Fields,
    Lane,
    Minefield,
    Mines,
    minefield_legality,
)
from workbench.games.battlefront.units import DIE, Discipline, Grade, Kind, UnitKind, rating

Engineers = Annotated[bool, Input("Combat engineers")]
Rapid = Annotated[bool, Input("Rapid advance")]


class Passage(StrEnum):
    """Worst first. Anything short of a traverse halts the unit."""

    KNOCKED_OUT = auto()
    DISORDERED = auto()
    SUPPRESSED = auto()
    TRAVERSES = auto()


class MineCrossing(NamedTuple):
    result: Passage
    sections_crossed: int

    def __str__(self) -> str:
        if self.result is Passage.TRAVERSES:
            return f"through {counted(self.sections_crossed, 'section')}"
        return f"{describe(self.result)} in section {self.sections_crossed + 1}"


MINE_PASSAGE_MODIFIERS = table(
    "mine_passage_modifiers",
    "What is added to a minefield passage roll, besides discipline.",
    source=RULES,
    notes=("The text raises the publisher's own modifiers for a marked lane and for engineers.",),
)
MINE_PASSAGE_RESULTS = table(
    "mine_passage_results",
    "The least modified passage roll for each result. Anything lower knocks the unit out.",
    source="Minefield Passage",
    provenance=STAND_IN,
    notes=("The text fixes only that a high roll traverses and that a low one can knock out.",),
)
MIXED_PASSAGE = setting(
    "mixed_passage",
    ["one_roll", "both_types"],
    "Whether a vehicle in a mixed field rolls once, against the anti-tank mines, or once for each type.",
    source=RULES,
)


def _threats(play: Play, field: Minefield, unit: UnitKind) -> list[Mines]:
    """The types of mine that the unit rolls against."""
    held = list(field.densities)
    if not unit.is_vehicle:
        return [mines for mines in held if mines is Mines.ANTI_PERSONNEL]
    if field.mines is Mines.MIXED and play.setting(MIXED_PASSAGE) == "one_roll":
        return [Mines.ANTI_TANK]
    return held


@rule(
    source=RULES,
    example={"field": {"mines": "anti_personnel", "density": "dense"}, "unit": "troops"},
    notes=[
        "Only a lane that was marked gives its bonus; an earlier plain crossing leaves none.",
        "Following a lane takes a breach action, so a rapid advance cannot use one, unless a Conger blew it.",
        "Half-tracks count as tracked.",
    ],
)
def mine_passage(
    play: Play,
    field: Field,
    unit: Kind,
    discipline: Grade = Discipline.EXPERIENCED,
    engineers: Engineers = False,
    rapid_advance: Rapid = False,
) -> Passage:
    """A unit rolls a d10 for each section, and adds discipline. It traverses on
    {mine_passage_results[traverses][at_least]} or more, is suppressed on
    {mine_passage_results[suppressed][at_least]}, disordered on {mine_passage_results[disordered][at_least]},
    and otherwise knocked out. A dense field is {mine_passage_modifiers[dense][modifier]:+}, a scattered one
    {mine_passage_modifiers[scattered][modifier]:+}, surface mines
    {mine_passage_modifiers[surface_laid][modifier]:+}, a marked lane
    {mine_passage_modifiers[marked_lane][modifier]:+}, engineers
    {mine_passage_modifiers[engineers][modifier]:+}, a rapid advance
    {mine_passage_modifiers[rapid_advance][modifier]:+}, and tracks on anti-personnel mines
    {mine_passage_modifiers[tracks_on_anti_personnel][modifier]:+}.

    Only vehicles roll for anti-tank mines. In a mixed field they roll {mixed_passage: for those alone | for
    each type}.
    """
    play.require(play.run(minefield_legality, field))
    lane = Lane.NONE if rapid_advance and field.lane is not Lane.BLOWN else field.lane
    threats = [] if lane in (Lane.CLEARED, Lane.BLOWN) else _threats(play, field, unit)
    if not threats:
        play.note("No mine here can harm this unit.")
    tracked = unit in (UnitKind.TRACKED, UnitKind.HALF_TRACKED)
    modifiers, results = play.table(MINE_PASSAGE_MODIFIERS), [Passage.TRAVERSES]
    for mines in threats:
        cases = {
            field.densities[mines].value: True,
            "surface_laid": field.surface_laid,
            "marked_lane": lane is Lane.MARKED,
            "tracks_on_anti_personnel": tracked and mines is Mines.ANTI_PERSONNEL,
            "engineers": engineers,
            "rapid_advance": rapid_advance,
        }
        terms = {
            case.replace("_", " ").capitalize(): modifiers[case].modifier for case in cases if cases[case]
        }
        die = play.d(DIE, f"Passage, {describe(mines)} mines")
        total = play.add("Passage roll", {"Die": die, **terms, "Discipline": rating(play, discipline)})
        reached = [Passage(row.name) for row in play.table(MINE_PASSAGE_RESULTS) if total >= row.at_least]
        results.append(reached[-1] if reached else Passage.KNOCKED_OUT)
    return min(results, key=list(Passage).index)


@rule(source=LAYING, example={"unit": "troops"}, notes=["The roll that exposes a dummy does no harm."])
def dummy_minefield(
    play: Play,
    unit: Kind,
    discipline: Grade = Discipline.EXPERIENCED,
    engineers: Engineers = False,
    rapid_advance: Rapid = False,
    umpire: Annotated[bool, Input("An umpire rolls in secret")] = False,
) -> bool:
    """Roll for a dummy as for a normal surface field. Anything short of a traverse, on
    {mine_passage_results[traverses][at_least]} or more, exposes it and removes it.
    """
    if umpire:
        play.note("The umpire reports a traverse, whatever the die shows.")
        return False
    seeming = Minefield(surface_laid=True)
    return (
        play.run(mine_passage, seeming, unit, discipline, engineers, rapid_advance) is not Passage.TRAVERSES
    )


@rule(
    source=RULES,
    example={
        "fields": [{"mines": "anti_tank"}, {"mines": "dummy"}, {"density": "scattered"}],
        "unit": "tracked",
    },
)
def cross_minefields(
    play: Play,
    fields: Fields,
    unit: Kind,
    discipline: Grade = Discipline.EXPERIENCED,
    engineers: Engineers = False,
    rapid_advance: Rapid = False,
) -> MineCrossing:
    """A unit rolls for passage in each section in turn. It needs {mine_passage_results[traverses][at_least]}
    or more each time, and anything less halts it.
    """

    def enter(so_far: MineCrossing) -> MineCrossing:
        field = fields[so_far.sections_crossed]
        result = play.run(mine_passage, field, unit, discipline, engineers, rapid_advance)
        return MineCrossing(result, so_far.sections_crossed + (result is Passage.TRAVERSES))

    return play.repeat(
        enter,
        MineCrossing(Passage.TRAVERSES, 0),
        until=lambda now: now.result is not Passage.TRAVERSES or now.sections_crossed == len(fields),
        label="Section",
    )
