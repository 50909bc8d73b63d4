"""Step 2A of the generator: the mission, what fulfils it, and when the game ends."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from workbench.engine import Input, Play, Worked, rule, setting, table
from workbench.engine.wording import counted, describe


class MissionType(StrEnum):
    CAPTURE = auto()
    DEFEND = auto()
    DESTROY = auto()
    DISABLE = auto()
    PROVIDE = auto()


class Objective(StrEnum):
    ALL_FORCES = auto()
    COMMUNICATIONS = auto()
    REARGUARD = auto()
    OBJECT = auto()
    TERRAIN = auto()
    VEHICLE = auto()


class TimeLimit(StrEnum):
    NONE = auto()
    RANDOM = auto()
    RANDOM_INCREASING = auto()
    UNTIL_OBJECTIVE = auto()


class Fate(StrEnum):
    """What has become of the objective."""

    INTACT = auto()
    DISABLED = auto()
    DESTROYED = auto()
    DELIVERED = auto()


MISSION_TABLE = table(
    "mission_table",
    "The mission, objective and time limit that each die gives.",
    source="Mission Design Table",
    holds={"mission": MissionType, "objective": Objective, "time_limit": TimeLimit},
    notes=("Our copy runs the table into one line. It is rebuilt in the order of the text and its example.",),
)
MISSION_GOALS = table(
    "mission_goals",
    "The turns for which an objective must be kept, and the MUs around it that must be free of the enemy.",
    source="Step 2A: Mission Design",
)
FIXED_TURNS = setting(
    "turns_before_random_end",
    5,
    "The turns played before a random time limit is rolled for.",
    source="Step 2A: Mission Design",
    high=50,
)
RANDOM_END_TIMING = setting(
    "random_end_timing",
    ["after_fixed_turns", "a_turn_later"],
    "When the first die of a Random Increasing limit is rolled: after the fixed turns, or a turn later.",
    source="Step 2A: Mission Design",
)

Gap = Annotated[float, Input(low=0, high=10_000, usual=(0, 12), step=0.5)]


@dataclass(frozen=True)
class Mission:
    mission: MissionType
    objective: Objective
    time_limit: TimeLimit

    def __str__(self) -> str:
        return f"{self.mission}: {describe(self.objective)} (time limit: {describe(self.time_limit)})"


@dataclass(frozen=True)
class Progress:
    met: bool
    reason: str

    def __bool__(self) -> bool:
        return self.met

    def __str__(self) -> str:
        return f"{'Met' if self.met else 'Not met'}: {self.reason}"


@rule(
    source="Step 2A: Mission Design",
    example={},
    worked=[
        Worked(
            "Gordon's mission",
            {},
            dice=[1, 5, 3],
            gives={"mission": "capture", "objective": "terrain", "time_limit": "random"},
        )
    ],
)
def mission_design(play: Play) -> Mission:
    """Three dice give the kind of mission, its objective and the time limit."""
    return Mission(
        play.cell(MISSION_TABLE, play.d(6, "Mission"), "mission"),
        play.cell(MISSION_TABLE, play.d(6, "Objective"), "objective"),
        play.cell(MISSION_TABLE, play.d(6, "Time limit"), "time_limit"),
    )


@rule(
    source="Step 2A: Mission Design",
    example={"mission": "capture", "turns": 2, "nearest_friend": 1, "nearest_enemy": 6},
    notes=["Either will do: keeping the objective for the full count, or having it when time runs out."],
)
def objective_check(
    play: Play,
    mission: Annotated[MissionType, Input("Mission")],
    turns: Annotated[int, Input("Turns running that it has been held or provided", 0, 100, usual=(0, 6))] = 0,
    nearest_friend: Annotated[Gap, Input("MUs to your nearest vehicle")] = 0,
    nearest_enemy: Annotated[Gap | None, Input("MUs to the enemy's nearest, if any")] = None,
    fate: Annotated[Fate, Input("The objective is")] = Fate.INTACT,
    time_is_up: Annotated[bool, Input("The time limit has run out")] = False,
) -> Progress:
    """To capture an objective, be the only side within {mission_goals[capture][radius]} MU for
    {mission_goals[capture][turns]: turn | turns}; to defend it, within {mission_goals[defend][radius]} MU for
    {mission_goals[defend][turns]}. To provide, deliver the item or keep the condition for
    {mission_goals[provide][turns]: turn | turns}. A destroyed objective is also disabled.
    """
    if mission in (MissionType.DESTROY, MissionType.DISABLE):
        enough = fate == Fate.DESTROYED or (fate == Fate.DISABLED and mission == MissionType.DISABLE)
        return Progress(enough, f"the objective is {fate}.")
    if fate == Fate.DESTROYED or (fate == Fate.DELIVERED and mission == MissionType.PROVIDE):
        return Progress(fate == Fate.DELIVERED, f"the objective is {fate}.")
    goal = play.row(MISSION_GOALS, mission)
    if goal.radius is not None:
        if nearest_friend > goal.radius:
            return Progress(False, f"you have no vehicle within {goal.radius} MU.")
        if nearest_enemy is not None and nearest_enemy <= goal.radius:
            return Progress(False, f"the enemy is within {goal.radius} MU.")
    if time_is_up and (turns or goal.radius is not None):
        return Progress(True, "you had it when time ran out.")
    return Progress(turns >= goal.turns, f"kept for {counted(turns, 'turn')} of the {goal.turns} needed.")


@rule(source="Step 2A: Mission Design", example={"limit": "random_increasing"})
def game_length(
    play: Play,
    limit: Annotated[TimeLimit, Input("Time limit")],
    objective_turn: Annotated[
        int, Input("Turn in which an objective is met", 1, 100, usual=(1, 12), help="For Until Objective.")
    ] = 5,
) -> int:
    """A Random limit is {turns_before_random_end} turns and a die more. Random Increasing rolls a die after
    {random_end_timing: the last of those turns | one turn more}, and after each that follows, against a
    number that starts at 1 and rises by one. A die that does not beat it leaves one last turn. So does
    meeting an objective.
    """
    play.require(limit != TimeLimit.NONE, "with no time limit, play ends only when a side is gone or stops.")
    if limit == TimeLimit.UNTIL_OBJECTIVE:
        return objective_turn + 1
    played = play.setting(FIXED_TURNS)
    if limit == TimeLimit.RANDOM:
        return play.add("Turns", {"Fixed": played, "Die": play.d(6, "Turns left")})
    played += play.setting(RANDOM_END_TIMING) == "a_turn_later"
    threshold = 1
    while play.passes(6, threshold + 1, f"After turn {played}, play on"):
        played, threshold = played + 1, threshold + 1
    return played + 1
