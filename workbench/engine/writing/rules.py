"""A rule in a ruleset, with all that can be asked of it."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar, cast, overload

from workbench.engine import display
from workbench.engine.errors import InputError, RuleError, WorkbenchError
from workbench.engine.prose import for_players
from workbench.engine.ruleset.figures import with_figures
from workbench.engine.solving.answers import enumerate_rule
from workbench.engine.solving.odds import Odds
from workbench.engine.solving.provenance import Provenance, watching
from workbench.engine.solving.rolling import GivenDice, RandomDice, Roller, checked_seed
from workbench.engine.solving.simulation import simulate
from workbench.engine.solving.sweeps import sweep
from workbench.engine.solving.traces import Roll
from workbench.engine.solving.weights import Weights
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.definitions import Definition, Worked, is_in_a_game, is_shipped
from workbench.engine.writing.kinds import Choice, plain
from workbench.engine.writing.misuse import refuse_inside_a_rule
from workbench.engine.writing.play import Play
from workbench.engine.writing.rankings import Sheet

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import pandas as pd

    from workbench.engine.ruleset.rulesets import Ruleset

P = ParamSpec("P")
T = TypeVar("T")


class _Help:
    """A rule's `__doc__`, worded when it is asked for, since that means reading its inputs."""

    def __get__(self, rule: "Rule[..., Any] | None", owner: type) -> str:
        if rule is None:
            return "Made by `@rule`. Ask for its `odds`, a `roll`, a `sweep`, a simulation or a `panel`."
        inputs = [
            f"    {name}: {each.label}; {each.kind.allowed}"
            + ("" if each.required else f"; by default {plain(each.default)!r}")
            + (f". {each.help}" if each.help else "")
            for name, each in rule.inputs.items()
        ]
        listed = "\n".join(["Inputs:", *inputs]) if inputs else "It has no inputs."
        return "\n\n".join(filter(None, [rule.explanation, listed, self.__get__(None, owner)]))


class Rule(Generic[P, T]):
    __doc__ = cast(str, _Help())

    def __init__(self, definition: Definition, ruleset: "Ruleset | None" = None) -> None:
        self.definition, self.bound_to = definition, ruleset

    @cached_property
    def ruleset(self) -> "Ruleset":
        from workbench.engine.ruleset.rulesets import home_of

        return self.bound_to or home_of(self.definition)

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def id(self) -> str:
        return f"{self.ruleset.game.name}.{self.name}"

    @property
    def summary(self) -> str:
        """The first paragraph of the explanation."""
        return " ".join(self.explanation.split("\n\n")[0].split())

    @cached_property
    def explanation(self) -> str:
        """The docstring, with this ruleset's own figures."""
        return for_players(with_figures(self.definition.explanation, self.ruleset))

    @property
    def provenance(self) -> Provenance:
        return self.definition.provenance

    @property
    def source(self) -> str:
        """The publication and section."""
        return self.ruleset.game.cite(self.definition.source, self.provenance)

    @property
    def notes(self) -> tuple[str, ...]:
        """How we read the text where it is in doubt."""
        return tuple(for_players(with_figures(note, self.ruleset)) for note in self.definition.notes)

    @property
    def inputs(self) -> Mapping[str, Parameter]:
        return dict(self.definition.inputs)

    @property
    def example(self) -> dict[str, Any]:
        """Sensible inputs."""
        example = {}
        for name, parameter in self.inputs.items():
            if name in self.definition.example or not parameter.required:
                example[name] = self.definition.example.get(name, parameter.default)
            else:
                samples = parameter.kind.samples(self.ruleset)
                example[name] = samples[len(samples) // 4]
        if not self.definition.shipped:
            self._check_example()
        return dict(plain(example))

    def _check_example(self) -> None:
        """A row that the example names may have been renamed since."""
        for name in self.definition.example.keys() & self.inputs.keys():
            try:
                self.inputs[name].kind.read(self.definition.example[name], name, self.ruleset)
            except WorkbenchError as error:
                code = self.definition.function.__code__
                place = f"{code.co_filename}, line {code.co_firstlineno}"
                raise RuleError(f"{place}: mend the example of {self.name}. {error}") from None

    @property
    def __signature__(self) -> inspect.Signature:
        """So that a notebook's help and completion show the inputs."""
        kind = inspect.Parameter.KEYWORD_ONLY
        return inspect.Signature(
            [
                inspect.Parameter(
                    name, kind, default=inspect.Parameter.empty if each.required else plain(each.default)
                )
                for name, each in self.inputs.items()
            ]
        )

    def odds(self, /, *args: Any, **inputs: Any) -> Odds[T]:
        """The exact chance of each outcome."""
        refuse_inside_a_rule(self.name)
        rules = self.ruleset
        with watching() as reads:
            values = self.definition.read(rules, args, inputs)
            weights = enumerate_rule(rules, self.definition, values)
        return Odds(Weights(*weights[:4], frozenset(reads)), partial(self.title_for, values), self.source)

    def __call__(self, /, *args: Any, **inputs: Any) -> T:
        """The outcome, where dice play no part."""
        odds = self.odds(*args, **inputs)
        if len(odds) != 1 or odds.leftover:
            raise InputError(f"{self.id} depends on dice. Ask for its .odds(...) or a .roll(...).")
        outcome: Any = next(iter(odds))
        return cast(T, outcome.resting_on(odds.reads) if isinstance(outcome, Sheet) else outcome)

    def roll(self, /, *args: Any, seed: Any = None, dice: Any = None, **inputs: Any) -> Roll[T]:
        """One outcome with its working: from random dice, or from the faces given, in the order rolled."""
        refuse_inside_a_rule(self.name)
        if seed is not None and dice is not None:
            raise InputError("Give either seed or dice, not both.")
        source = RandomDice(checked_seed(seed)) if dice is None else GivenDice(dice)
        roller = Roller(self.ruleset, self.definition, source, tracing=True)
        with watching() as reads:
            values = self.definition.read(self.ruleset, args, inputs)
            outcome = roller.outcome(values)
        if isinstance(source, GivenDice):
            source.check_all_used()
        steps, faces = tuple(roller.steps), tuple(roller.faces)
        return Roll(outcome, steps, faces, self.title_for(values), self.source, frozenset(reads))

    def simulate(
        self, n: int = 10_000, /, *, seed: Any = None, executor: "Executor | None" = None, **inputs: Any
    ) -> Odds[T]:
        """Estimate the odds from `n` rolls. `.interval(outcome)` says how far off each chance may be."""
        refuse_inside_a_rule(self.name)
        if "n" in inputs and "n" not in self.inputs:
            n = inputs.pop("n")
        return simulate(self, n, checked_seed(seed), executor, inputs)

    def sweep(self, /, *, executor: "Executor | None" = None, **inputs: Any) -> "pd.DataFrame":
        """The odds for every combination of the inputs that are given several values, a row an outcome."""
        return sweep(self, executor, inputs)

    def panel(self, /, **inputs: Any) -> Any:
        """Controls for the inputs, and a live chart of the odds."""
        return display.rule_panel(self, inputs)

    def title_for(self, inputs: Mapping[str, Any]) -> str:
        heading = self.definition.heading(inputs)
        return f"{self.ruleset.name}: {heading}" if self.ruleset.is_variant else heading

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rule) and (self.definition, self.ruleset) == (
            other.definition,
            other.ruleset,
        )

    def __hash__(self) -> int:
        return hash(self.definition)

    def __repr__(self) -> str:
        return display.as_text(self)

    def _repr_html_(self) -> str:
        return display.as_html(self)


@overload
def rule(function: Callable[Concatenate[Play, P], T], /) -> Rule[P, T]: ...


@overload
def rule(
    *,
    source: str = ...,
    provenance: Provenance | str | None = ...,
    example: Mapping[str, Any] | None = ...,
    notes: Sequence[str] = ...,
    worked: Sequence[Worked] = ...,
    topic: str = ...,
    name: str = ...,
) -> Callable[[Callable[Concatenate[Play, P], T]], Rule[P, T]]: ...


def rule(
    function: Callable[..., Any] | None = None,
    /,
    *,
    source: str = "",
    provenance: Provenance | str | None = None,
    example: Mapping[str, Any] | None = None,
    notes: Sequence[str] = (),
    worked: Sequence[Worked] = (),
    topic: str = "",
    name: str = "",
) -> Any:
    """Make a rule of a function whose first parameter is `play` and whose docstring explains it.

    `source` is the book's section, `example` gives sensible inputs, `notes` say how doubts were read, and
    `worked` holds the book's examples. `name` defaults to the function's.
    """

    def define(function: Callable[..., Any]) -> Rule[..., Any]:
        if not inspect.isfunction(function):
            raise RuleError(f"@rule goes on a function, with any options named, not on {function!r}.")
        if inspect.isgeneratorfunction(function) or inspect.iscoroutinefunction(function):
            raise RuleError(f"{function.__name__} must give its outcome with return, without yield or async.")
        shipped = is_shipped(function)
        in_a_game = is_in_a_game(function.__module__)
        origin = provenance or (Provenance.SUPPLEMENT if in_a_game else Provenance.HOUSE_RULE)
        definition = Definition(
            function,
            name or function.__name__.replace("<lambda>", "unnamed_rule"),
            source,
            Choice(tuple(Provenance)).read(origin, "provenance"),
            dict(example or {}),
            (notes,) if isinstance(notes, str) else tuple(notes),
            tuple(worked),
            topic,
        )
        if not shipped:
            # Reading the inputs now shows a mistake in its own cell. Shipped rules wait, to load fast.
            definition.named((), dict.fromkeys(definition.inputs) | dict(definition.example))
        return Rule(definition)

    return define if function is None else define(function)
