"""A whole scenario, rolled at once."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Annotated

from workbench.engine import Input, Play, Sheet, Worked, rule
from workbench.engine.names import in_words
from workbench.engine.wording import counted, describe, fields_of
from workbench.games.gear_krieg.scenario.battlefields import (
    LANDSCAPES,
    ChosenTheater,
    Theater,
    battlefield_roll,
    terrain_needed,
)
from workbench.games.gear_krieg.scenario.missions import (
    MISSION_GOALS,
    MissionType,
    Objective,
    TimeLimit,
    game_length,
    mission_design,
)
from workbench.games.gear_krieg.scenario.subplots import subplot_in_words, subplot_roll
from workbench.games.gear_krieg.scenario.weather import EXTERNAL_CONDITIONS, weather_effects


class Part(StrEnum):
    MISSION = auto()
    TIME_LIMIT = auto()
    TERRAIN = auto()
    WEATHER = auto()
    YOUR_SUBPLOT = auto()
    ENEMY_SUBPLOT = auto()


_FIELDS = {
    Part.MISSION: ("mission", "objective"),
    Part.TIME_LIMIT: ("time_limit",),
    Part.TERRAIN: ("theater", "landscape"),
    Part.WEATHER: ("theater", "condition"),
}
_OBJECTIVES = {
    Objective.ALL_FORCES: "every unit of the side",
    Objective.COMMUNICATIONS: "a working radio on at least one vehicle",
    Objective.REARGUARD: "the rearguard's own table edge, by which attackers try to leave",
    Objective.OBJECT: "something that a man or a walker can carry",
    Objective.TERRAIN: "one feature of the map",
    Objective.VEHICLE: "one particular vehicle",
}


@dataclass(frozen=True)
class Scenario:
    """A part that was not rolled is None."""

    mission: MissionType | None = None
    objective: Objective | None = None
    time_limit: TimeLimit | None = None
    theater: Theater | None = None
    landscape: str | None = None
    condition: str | None = None
    your_subplot: str | None = None
    enemy_subplot: str | None = None

    def __str__(self) -> str:
        place = [each for each in (self.landscape, self.condition) if each]
        parts = [
            self.mission and f"{self.mission}: {self.objective}",
            self.time_limit and f"time limit: {self.time_limit}",
            self.theater and f"{self.theater.label}: {', '.join(place)}",
            self.your_subplot and f"your Subplot: {self.your_subplot}",
            self.enemy_subplot and f"the enemy's: {self.enemy_subplot}",
        ]
        return "; ".join(filter(None, parts)).replace("_", " ")


@dataclass(frozen=True)
class Line:
    """One line of a briefing."""

    item: str
    details: str

    def __str__(self) -> str:
        return f"{self.item}: {self.details.removesuffix('.')}"


@rule(
    source="Scenario Generator",
    example={"parts": ("weather",)},
    notes=[
        "All the parts make millions of scenarios: roll them whole, and ask the odds of only a few parts.",
        "If the enemy has a mission of his own, or buys more Subplots, roll those by their own rules.",
    ],
    worked=[
        Worked(
            "Gordon's scenario",
            {"parts": ("mission", "time_limit", "terrain", "weather", "your_subplot")},
            dice=[1, 5, 3, 3, 2, 5, 3, 2],
            gives={"objective": "terrain", "condition": "sandstorm", "your_subplot": "corrupted_supplies"},
        )
    ],
)
def random_scenario(
    play: Play,
    parts: Annotated[tuple[Part, ...], Input("Parts to roll", 1, len(Part))] = tuple(Part),
    theater: ChosenTheater = None,
) -> Scenario:
    """Roll a scenario: its mission, time limit, theater, terrain and weather, and a Subplot for each side."""
    wanted = {name for part in parts for name in _FIELDS.get(part, ())}

    def with_wanted(so_far: Scenario, record: object) -> Scenario:
        return replace(so_far, **{name: value for name, value in fields_of(record).items() if name in wanted})

    rolled = Scenario()
    if wanted & {"mission", "time_limit"}:
        rolled = play.merge(lambda: with_wanted(rolled, play.run(mission_design)))
    if "theater" in wanted:
        rolled = play.merge(lambda: with_wanted(rolled, play.run(battlefield_roll, theater)))
    yours = play.run(subplot_roll, free=True) if Part.YOUR_SUBPLOT in parts else None
    theirs = play.run(subplot_roll, free=True) if Part.ENEMY_SUBPLOT in parts else None
    return replace(rolled, your_subplot=yours, enemy_subplot=theirs)


def condition_in_words(play: Play, name: str) -> str:
    condition = play.table(EXTERNAL_CONDITIONS).row(name)
    depth = condition.mus_per_obscurement
    effect = play.run(weather_effects, condition, depth or 0)
    return f"{in_words(name)}: {effect}{f' for each {depth} MU' if depth else ''}."


def _mission_in_words(play: Play, mission: MissionType, objective: Objective) -> str:
    goal = play.table(MISSION_GOALS).row(mission)
    radius = f" (within {goal.radius} MU)" if goal.radius else ""
    turns = f" for {counted(goal.turns, 'turn')}" if goal.turns else ""
    return f"{in_words(mission)}. {goal.goal}{radius}{turns}. Objective: {_OBJECTIVES[objective]}."


def _limit_in_words(play: Play, limit: TimeLimit) -> str:
    if limit == TimeLimit.NONE:
        return "None: play until a side is destroyed or leaves."
    if limit == TimeLimit.UNTIL_OBJECTIVE:
        return "One more turn once either side meets its objective."
    turns = play.odds(game_length, limit)
    return f"{in_words(limit)}: {min(turns)} to {max(turns)} turns, rolled during play."


@rule(source="Scenario Generator", example={"number": 1942})
def scenario_briefing(
    play: Play,
    number: Annotated[
        int, Input("Scenario number", 0, usual=(1, 9999), help="Any number: it seeds the dice.")
    ],
    theater: ChosenTheater = None,
    your_extra_subplots: Annotated[int, Input("Subplots that you bought", 0, 9, usual=(0, 3))] = 0,
    enemy_extra_subplots: Annotated[int, Input("Subplots that the enemy bought", 0, 9, usual=(0, 3))] = 0,
) -> Sheet[Line]:
    """The whole scenario rolled from this number as a seed, with each part explained."""
    rolled = fields_of(play.seeded(number, random_scenario, theater=theater))
    landscape = play.table(LANDSCAPES).row(rolled["landscape"])
    lines = [
        Line("Mission", _mission_in_words(play, rolled["mission"], rolled["objective"])),
        Line("Time limit", _limit_in_words(play, rolled["time_limit"])),
        Line("Theater", describe(rolled["theater"]).title()),
        Line("Terrain", f"{in_words(landscape)}: {terrain_needed(landscape)}."),
        Line("Conditions", condition_in_words(play, rolled["condition"])),
    ]
    sides = {Part.YOUR_SUBPLOT: your_extra_subplots, Part.ENEMY_SUBPLOT: enemy_extra_subplots}
    for side, (part, extras) in enumerate(sides.items()):
        # A seed for each bought Subplot, so that buying another changes nothing else.
        bought = [play.seeded(100 * number + 10 * side + each + 1, subplot_roll) for each in range(extras)]
        for name in (rolled[part], *bought):
            lines.append(Line(in_words(part), f"{in_words(name)}. {subplot_in_words(play, name)}"))
    return Sheet(lines)
