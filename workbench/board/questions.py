"""A rule with its inputs filled in from the map: all that a panel or a playtest ever asks."""

from collections.abc import Hashable
from typing import Generic, NamedTuple, Protocol, TypeVar

from workbench.engine import Odds, Rule
from workbench.engine.solving.cache import memoised
from workbench.engine.solving.traces import Roll

T = TypeVar("T")


class Question(NamedTuple, Generic[T]):
    """Equal questions have equal answers, so a map need ask only once for each distinct set of facts."""

    rule: Rule[..., T]
    inputs: tuple[tuple[str, Hashable], ...]

    def odds(self) -> Odds[T]:
        return self.rule.odds(**dict(self.inputs))

    def outcome(self) -> T:
        """The answer of a rule that rolls no dice."""
        return self.rule(**dict(self.inputs))

    def roll(self, seed: int | str) -> Roll[T]:
        return self.rule.roll(seed=seed, **dict(self.inputs))


@memoised()
def settled(question: Question[T]) -> T:
    """The outcome of a rule that rolls no dice, remembered."""
    return question.outcome()


class Draw(Protocol):
    """Settles a question by chance, as a playtest does. It raises `IllegalError` if the rule refuses."""

    def __call__(self, question: Question[T], /) -> T: ...
