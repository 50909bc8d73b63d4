"""How many hexes to search for mines at a time."""

from typing import Annotated, NamedTuple

from workbench.engine import Input, Play, RankedSheet, Sheet, rule
from workbench.engine.wording import Chance, counted
from workbench.games.ogre.crews import Squads, Vulcans
from workbench.games.ogre.mines import detect_mines
from workbench.games.ogre.planning import NINE_IN_TEN, Confidence

Area = Annotated[int, Input("Hexes to cover", 1, 6)]


@rule(source="14.02.3", topic="detection", example={"hexes": 6, "at_a_time": 3})
def search_turns(
    play: Play,
    hexes: Area,
    at_a_time: Annotated[Area, Input("Hexes at a time")],
    squads: Squads = 1,
    vulcans: Vulcans = 0,
) -> int:
    """The turns to search some neighboring hexes for mines, repeating each batch until it succeeds."""

    def search(left: int) -> int:
        batch = min(left, at_a_time)
        return left - batch if play.run(detect_mines, batch, squads, vulcans) else left

    return play.turns_until(search, hexes, until=lambda left: left == 0)


class SearchPlan(NamedTuple):
    at_a_time: int
    chance: Chance
    mean_turns: float
    turns_to_be_sure: int | float

    def __str__(self) -> str:
        return f"search {counted(self.at_a_time, 'hex', 'hexes')} at a time"


@rule(
    source="14.02.3",
    topic="detection",
    example={"hexes": 6, "squads": 1},
    notes=[
        "The crew searches together, {detection_pooling: pooling its dice | with only one Sapper rolling}."
        " For squads that split up, plan each one's share."
    ],
)
def search_plan(
    play: Play,
    hexes: Area = 6,
    squads: Squads = 1,
    vulcans: Vulcans = 0,
    confidence: Confidence = NINE_IN_TEN,
) -> Sheet[SearchPlan]:
    """How many hexes to search for mines at a time: every choice, the quickest on average first."""

    def plan(batch: int) -> SearchPlan:
        turns = play.odds(search_turns, hexes, batch, squads, vulcans)
        chance = play.odds(detect_mines, batch, squads, vulcans).chance(True)
        return SearchPlan(batch, chance, float(turns.mean()), turns.quantile(confidence))

    return RankedSheet(sorted(map(plan, range(1, hexes + 1)), key=lambda plan: plan.mean_turns))
