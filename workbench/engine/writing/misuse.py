"""The usual slips in writing a rule, and what to say about each."""

import dataclasses
import re
from contextvars import ContextVar

from workbench.engine.errors import RuleError, WorkbenchError
from workbench.engine.names import unknown

# The name of the user's own rule that is running, if one is.
running_rule: ContextVar[str] = ContextVar("running_rule", default="")

_CHANGING_A_TUPLE = re.compile(
    r"^'tuple' object (does not support item|doesn't support item|has no attribute)|can't set attribute"
)
_CALLING_A_RESULT = re.compile(r"^'(int|bool)' object is not callable")
_LENGTH_AND_NUMBER = re.compile(
    r"'Length' and '(int|float|Fraction)'|'(int|float|Fraction)' and 'Length'|no attribute 'millimetres'"
)


def refuse_inside_a_rule(asked: str) -> None:
    """Only `play.run` lets the engine see another rule's dice, and swap in a house rule for it."""
    if caller := running_rule.get():
        raise RuleError(
            f"{caller} asks {asked} directly. Inside a rule, get the outcome of another "
            f"with play.run({asked}, ...)."
        )


def explained(error: AttributeError | TypeError, rule_name: str) -> WorkbenchError | None:
    """A clearer error for one that a rule's code raised, if it is a known slip."""
    from workbench.engine.writing.play import Play

    if isinstance(error, WorkbenchError):
        return None
    if isinstance(error, dataclasses.FrozenInstanceError) or _CHANGING_A_TUPLE.search(str(error)):
        return RuleError(
            f"{rule_name} tried to change a frozen value ({error}). Inputs and states are frozen: "
            "make a new one, with + or dataclasses.replace."
        )
    if isinstance(error, AttributeError) and isinstance(error.obj, Play):
        offered = [name for name in dir(Play) if not name.startswith("_")]
        nearest = unknown("method of play:", error.name, offered)
        return RuleError(f"{nearest} One die is play.d(6), and the sum of two is play.total(2, 6).")
    if _CALLING_A_RESULT.search(str(error)):
        return not_a_function(None, rule_name)
    if _LENGTH_AND_NUMBER.search(str(error)):
        return RuleError(f'{rule_name} mixes a length with a number. Give the unit, as in distance.to("in").')
    return None


def unfrozen(outcome: object, rule_name: str) -> RuleError:
    if isinstance(outcome, list | set):
        remedy = "Use a tuple: tuple(...)."
    elif isinstance(outcome, dict) or dataclasses.is_dataclass(outcome):
        remedy = "Use a NamedTuple, or a @dataclass(frozen=True), with tuples in place of lists."
    else:
        remedy = "Use a bool, number, string, enum, tuple or frozen record, with no list inside it."
    return RuleError(
        f"{rule_name} gave a {type(outcome).__name__} that can be changed, but outcomes and states "
        f"must be frozen. {remedy}"
    )


def not_a_function(given: object, rule_name: str) -> RuleError:
    return RuleError(
        f"{rule_name} gave {'a value' if given is None else repr(given)} where a function is needed. "
        "Put lambda before it, as in play.tries(lambda: play.d(6) == 6) or until=lambda left: left <= 0."
    )
