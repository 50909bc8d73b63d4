"""Barbed wire: crossing it, clearing it and laying it."""

from dataclasses import dataclass
from math import ceil
from typing import Annotated

from workbench.engine import Input, Play, Worked, rule, setting, table
from workbench.engine.wording import counted
from workbench.games.gear_krieg.damage import Points, Troopers
from workbench.games.gear_krieg.dice import RollModifier, Skill, threshold_test
from workbench.games.gear_krieg.scales import GAME_SCALES, Scale, scale_conversion
from workbench.games.gear_krieg.terrain import Movement, Terrain, movement_cost

_SOURCE = "Barbed Wire"

WIRE_FIGURES = table(
    "wire_figures",
    "What barbed wire costs to cross, to clear and to lay.",
    source=_SOURCE,
    topic="engineering",
)
WIRE_THRESHOLD = setting(
    "wire_threshold",
    ["terrain_only", "with_wire"],
    "Whether the MP cost that is added to the Threshold for wire includes the wire's own.",
    source=_SOURCE,
)

WireDamage = Annotated[Points, Input("Damage to the wire so far", usual=(0, 45))]


@dataclass(frozen=True)
class WireCrossing:
    """`cost` is the Movement Points for an MU, and `wounds` the damage to one trooper."""

    moves: bool
    cost: int
    wounds: int

    def __str__(self) -> str:
        if self.moves:
            return f"moves, at {self.cost} MP an MU"
        return f"held up, and a trooper takes {self.wounds}" if self.wounds else "held up"


@dataclass(frozen=True)
class WireLeft:
    size: int
    points: int
    turns_to_cut: int | None

    def __str__(self) -> str:
        cutting = f", {counted(self.turns_to_cut, 'turn')} to cut" if self.turns_to_cut else ""
        return f"Size {self.size}, {counted(self.points, 'point')} left{cutting}" if self.size else "cleared"


@dataclass(frozen=True)
class WireOrder:
    spools: int
    threat_value: int
    kilograms: int
    turns: int

    def __str__(self) -> str:
        return (
            f"{counted(self.spools, 'spool')}: {self.threat_value} TV, {counted(self.turns, 'turn')} to lay"
        )


def _figure(play: Play, name: str) -> int:
    return int(play.table(WIRE_FIGURES).cell(name, "value"))


@rule(source=_SOURCE, topic="engineering", example={"skill": 2, "troopers": 10})
def wire_cutting(play: Play, skill: Skill, troopers: Troopers) -> int:
    """The damage that a squad does to wire in a turn: its Skill times its number."""
    return skill * troopers


@rule(
    source=_SOURCE,
    topic="engineering",
    example={"damage": 20, "skill": 2, "troopers": 10},
    notes=["A squad cuts once a turn. A vehicle rams the wire as a still vehicle of the Size that is left."],
    worked=[Worked("45 points clear an MU", {"damage": 45}, gives={"size": 0})],
)
def wire_clearing(
    play: Play,
    damage: WireDamage = 0,
    skill: Annotated[Skill, Input("Cutters' Skill")] = 2,
    troopers: Annotated[Troopers, Input("Troopers cutting")] = 10,
) -> WireLeft:
    """Wire is Size {wire_figures[size][value]}, and loses a Size for each
    {wire_figures[points_a_size][value]} damage. Cutters do their Skill times their number.
    """
    step, size = _figure(play, "points_a_size"), _figure(play, "size")
    left, cut = max(0, size * step - damage), play.run(wire_cutting, skill, troopers)
    play.note(f"The cutters do {counted(cut, 'point')} a turn.")
    return WireLeft(ceil(left / step) if left else 0, left, ceil(left / cut) if cut else None)


@rule(source=_SOURCE, topic="engineering", example={"skill": 2, "terrain": "clear"})
def wire_crossing(
    play: Play, skill: Skill, terrain: Terrain, damage: WireDamage = 0, modifier: RollModifier = 0
) -> WireCrossing:
    """Each turn a squad in wire tests against {wire_figures[threshold][value]} plus {wire_threshold: the
    terrain's cost | the cost with the wire's}, and if it passes, moves at {wire_figures[extra_mp][value]:+}
    MP. A Fumble does a die of damage to one trooper. Each Size that the wire has lost takes a point off the
    Threshold.
    """
    ground = play.run(movement_cost, terrain, Movement.INFANTRY).points
    size = play.run(wire_clearing, damage).size
    if not size:
        return WireCrossing(True, ground, 0)
    extra = _figure(play, "extra_mp")
    terms = {
        "Wire": _figure(play, "threshold"),
        "Terrain": ground,
        "Wire's MP": extra if play.setting(WIRE_THRESHOLD) == "with_wire" else 0,
        "Sizes lost": size - _figure(play, "size"),
    }
    test = play.run(threshold_test, skill, play.add("Threshold", terms), modifier)
    return WireCrossing(test.passed, ground + extra, play.d(6, "Damage to a trooper") if test.fumble else 0)


@rule(
    source=_SOURCE,
    topic="engineering",
    example={"length": 5},
    notes=["A vehicle with a pair of Manipulator Arms lays wire as one team of men does."],
    worked=[
        Worked("A span of 1 MU", {"length": 1}, gives={"spools": 15, "threat_value": 30}),
        Worked(
            "A filled square MU",
            {"length": 1, "filled": True},
            gives={"spools": 250},
            disagrees="The book says about 200 spools, but 2,500 square metres at 10 each is 250.",
        ),
    ],
)
def wire_cost(
    play: Play,
    length: Annotated[int, Input("MUs of wire", 1, 10_000, usual=(1, 20))],
    filled: Annotated[bool, Input("Fill each square MU, not just span it")] = False,
    workers: Annotated[Troopers, Input("Troopers laying it", 2, usual=(2, 16))] = 10,
    scale: Scale = Scale.TACTICAL,
) -> WireOrder:
    """A Tactical MU of wire is Size {wire_figures[size][value]}, at {wire_figures[spools_a_size][value]}
    spools a Size and {wire_figures[spool_tv][value]} TV a spool. It takes {wire_figures[men_a_spool][value]:
    man | men} {wire_figures[spool_turns][value]: Tactical turn | Tactical turns} to lay a spool.
    """
    if filled:
        spools = ceil(
            length * play.cell(GAME_SCALES, scale, "metres") ** 2 / _figure(play, "spool_square_metres")
        )
    else:
        spans = play.run(scale_conversion, length, 0, scale, Scale.TACTICAL).distance
        spools = ceil(spans * _figure(play, "size") * _figure(play, "spools_a_size"))
    teams = workers // _figure(play, "men_a_spool")
    play.require(teams, "there are too few troopers to lay a spool.")
    turns = play.run(
        scale_conversion, 0, ceil(spools / teams) * _figure(play, "spool_turns"), to_scale=scale
    ).turns
    return WireOrder(
        spools, spools * _figure(play, "spool_tv"), spools * _figure(play, "spool_kg"), ceil(turns)
    )
