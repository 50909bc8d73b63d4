"""When each rule is used in play, found from the roles of the game's board that reach it."""

from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache

from workbench.analysis.compare.dependencies import Part, uses
from workbench.board.board import Board
from workbench.board.finding import find_board
from workbench.board.roles.role import Role
from workbench.board.roles.turn import Action, Phase
from workbench.engine import Ruleset


class Stage(StrEnum):
    SET_UP = "Before play"
    ORDER = "Starting a turn"
    RECOVER = "Recovery"
    MOVE = "Movement"
    WORK = "Engineering work"
    SHELL = "Area fire"
    SIGHT = "Sight"
    FIRE = "Fire"
    OTHER = "At other times"


_OF_ACTION = {
    Action.RECOVER: (Stage.RECOVER,),
    Action.MOVE: (Stage.MOVE,),
    Action.WORK: (Stage.WORK,),
    Action.SHELL: (Stage.SHELL,),
    Action.FIRE: (Stage.SIGHT, Stage.FIRE),
}
# The duties of the turn and mines roles, which are spread through a game.
_OF_DUTY = {
    Stage.SET_UP: ("points", "piece", "may_lay", "cost", "obstacle_cost"),
    Stage.ORDER: ("order",),
    Stage.RECOVER: ("recover",),
    Stage.MOVE: ("entered", "seen", "seen_within", "reach"),
    Stage.WORK: ("dig", "may_act", "lay", "search", "clear", "time", "named_by"),
    Stage.FIRE: ("outcome", "aftermath"),
}


def phases_of(rules: Ruleset) -> tuple[Phase, ...]:
    """One turn, as the example of the game's order of play has it."""
    board = find_board(rules.game)
    if board is None or board.turn.order is None:
        return ()
    order = rules[board.turn.order]
    return order.roll(**order.example, seed=0).outcome


def stages_in_order(rules: Ruleset) -> list[Stage]:
    played = [stage for phase in phases_of(rules) for action in phase.actions for stage in _OF_ACTION[action]]
    return list(dict.fromkeys([Stage.SET_UP, Stage.ORDER, *played, *Stage]))


def _duties(board: Board) -> Iterator[tuple[str, Stage]]:
    """Of two duties that reach a rule, the earlier here gives its stage."""
    roles: dict[Stage, Role | None] = {
        Stage.FIRE: board.fire,
        Stage.SIGHT: board.sight,
        Stage.MOVE: board.move,
        Stage.SHELL: board.blast,
    }
    for stage, role in roles.items():
        yield from ((duty.rule.name, stage) for duty in (role.duties() if role else ()))
    if board.mines:
        yield board.mines.crossing.name, Stage.MOVE
    spread = [*board.turn.duties(), *(board.mines.duties() if board.mines else ())]
    for stage, names in reversed(_OF_DUTY.items()):
        yield from ((duty.rule.name, stage) for duty in spread if duty.name in names)
    yield from ((duty.rule.name, Stage.WORK) for duty in spread)


@lru_cache(maxsize=16)
def stages_of(rules: Ruleset) -> dict[str, Stage]:
    """A rule goes with a duty that reaches it, of its own topic if it can; or else with what it runs."""
    board = find_board(rules.game)
    duties = list(_duties(board)) if board else []
    reaching = [(name, duty, stage) for duty, stage in duties for name in _reached(rules, duty)]

    def remoteness(name: str, duty: str) -> tuple[bool, ...]:
        is_named = Part("rule", name) in uses(rules, duty)
        return name != duty, rules.topic_of(name) != rules.topic_of(duty), not is_named

    reaching.sort(key=lambda link: remoteness(*link[:2]))
    stages = {name: stage for name, _, stage in reversed(reaching)}

    def of_what_it_runs(name: str) -> Stage:
        alike = (inner for inner in _reached(rules, name) if rules.topic_of(inner) == rules.topic_of(name))
        return next(filter(None, map(stages.get, alike)), Stage.OTHER)

    return {name: stages.get(name) or of_what_it_runs(name) for name in rules.rules}


def _reached(rules: Ruleset, name: str) -> list[str]:
    """The rule, and all that it runs, nearest first."""
    found = [name] if name in rules.rules else []
    for outer in found:
        inner = sorted(part.name for part in uses(rules, outer) if part.kind == "rule")
        found += [each for each in inner if each in rules.rules and each not in found]
    return found
