"""A rule as it was written: its function, its explanation and its inputs, apart from any ruleset."""

import importlib
import inspect
import pickle
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar

from workbench.engine.errors import InputError
from workbench.engine.names import in_words
from workbench.engine.ruleset.blame import blamed
from workbench.engine.solving.provenance import USER_CODE, Provenance, Read, reads_so_far, record_all
from workbench.engine.wording import describe
from workbench.engine.writing.compound_kinds import Parameter, bind
from workbench.engine.writing.inputs import inputs_of
from workbench.engine.writing.misuse import explained, running_rule

if TYPE_CHECKING:
    from workbench.engine.ruleset.rulesets import Ruleset
    from workbench.engine.writing.play import Play

T = TypeVar("T")

GAMES_PACKAGE = "workbench.games"
OWN_GAMES_PACKAGE = "_workbench_own_game_"

_inside_cloudpickle = ContextVar("inside_cloudpickle", default=False)


@dataclass(frozen=True)
class Worked:
    """One of the book's own examples, ready to replay.

    `gives` is the rule's outcome, or a dict of some of its fields. Where the book prints something else,
    `disagrees` says what, and why.
    """

    title: str
    inputs: Mapping[str, Any]
    _: KW_ONLY
    gives: Any
    dice: Sequence[Any] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    disagrees: str = ""


@dataclass(frozen=True, eq=False, repr=False)
class Definition:
    function: Callable[..., Any]
    name: str
    source: str
    provenance: Provenance
    example: Mapping[str, Any]
    notes: tuple[str, ...]
    worked: tuple[Worked, ...]
    topic: str

    @cached_property
    def shipped(self) -> bool:
        return is_shipped(self.function)

    @cached_property
    def inspects_types(self) -> bool:
        """Whether its code, or a function that it names, could tell a real int from one that poses as it."""
        functions, codes = [self.function], set()
        for function in functions:
            nested = [function.__code__]
            for code in nested:
                nested += [inner for inner in code.co_consts if inspect.iscode(inner)]
            codes.update(nested)
            names = {name for code in nested for name in code.co_names}
            if names & {"type", "id"}:
                return True
            named = [
                *map(function.__globals__.get, names),
                *inspect.getclosurevars(function).nonlocals.values(),
            ]
            functions += [each for each in named if inspect.isfunction(each) and each.__code__ not in codes]
        return False

    @property
    def module(self) -> str:
        return self.function.__module__

    @cached_property
    def title(self) -> str:
        return in_words(self.name.lstrip("_"))

    @property
    def explanation(self) -> str:
        return inspect.getdoc(self.function) or ""

    @cached_property
    def inputs(self) -> dict[str, Parameter]:
        return inputs_of(self.function, self.name)

    @cached_property
    def _defaults(self) -> dict[str, Any]:
        return {name: parameter.default for name, parameter in self.inputs.items()}

    @cached_property
    def _required(self) -> frozenset[str]:
        return frozenset(name for name, parameter in self.inputs.items() if parameter.required)

    def named(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
        """Every input by name, unconverted."""
        given = dict(zip(self.inputs, args, strict=False))
        given.update(kwargs)
        if len(given) < len(args) + len(kwargs):
            raise InputError(
                f"{self.name} takes each of these inputs once: {', '.join(self.inputs) or 'none'}."
            )
        values = self._defaults | given
        is_complete = len(values) == len(self.inputs) and self._required <= given.keys()
        return values if is_complete else bind(self.inputs, given, self.name)

    def convert(self, rules: "Ruleset", args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
        """Inputs in their proper types. Ranges are for players, so one rule may pass another any size."""
        inputs, values = self.inputs, self.named(args, kwargs)
        return {name: inputs[name].kind.convert(value, name, rules) for name, value in values.items()}

    def read(self, rules: "Ruleset", args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
        inputs, values = self.inputs, self.named(args, kwargs)
        return {name: inputs[name].kind.read(value, name, rules) for name, value in values.items()}

    def bound(self, play: "Play", inputs: Mapping[str, Any]) -> Callable[[], Any]:
        """The call with every input, given in order, filled in: by position if it can, which is faster."""
        if self.function.__code__.co_argcount == len(inputs) + 1:
            return partial(self.function, play, *inputs.values())
        return partial(self.function, play, **inputs)

    def in_words(self, inputs: Mapping[str, Any]) -> str:
        """The inputs that differ from their defaults."""
        return ", ".join(
            f"{name.replace('_', ' ')} {describe(value) or 'none'}"
            for name, value in inputs.items()
            if self.inputs[name].required or describe(value) != describe(self.inputs[name].default)
        )

    def heading(self, inputs: Mapping[str, Any]) -> str:
        return f"{self.title} ({stated})" if (stated := self.in_words(inputs)) else self.title

    def run(self, rules: "Ruleset", call: Callable[[], T]) -> T:
        """Make a call of this rule's code: record that it ran, and explain the usual slips in it."""
        record_all(_reads_of(rules.game.name, self.name, self.provenance, self.shipped))
        token = running_rule.set("" if self.shipped else self.name)
        try:
            return call()
        except Exception as error:
            clearer = blamed(error, rules, reads_so_far(), self.title, not is_in_a_game(self.module))
            if clearer is error and isinstance(error, AttributeError | TypeError):
                clearer = explained(error, self.name) or error
            if clearer is error:
                raise
            raise clearer from error
        finally:
            running_rule.reset(token)

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        """Shipped rules travel by name. A notebook's rule has no importable name, so it travels by value."""
        if self.shipped:
            return _shipped_definition, (self.module, self.function.__name__)
        if (self.module or "").startswith(OWN_GAMES_PACKAGE):
            game = importlib.import_module(".".join(self.module.split(".")[:2])).GAME
            return _own_game_definition, (game, self.module, self.function.__name__)
        if _inside_cloudpickle.get():
            return super().__reduce_ex__(protocol)
        return pickle.loads, (pickle_by_value(self),)


@lru_cache(maxsize=4096)
def _reads_of(game: str, name: str, provenance: Provenance, shipped: bool) -> frozenset[Read]:
    read = Read("rule", f"{game}.{name}", provenance is Provenance.STAND_IN)
    return frozenset([read] if shipped else [read, USER_CODE])


def is_shipped(function: Callable[..., Any]) -> bool:
    return (function.__module__ or "").startswith(f"{GAMES_PACKAGE}.")


def is_in_a_game(module: str | None) -> bool:
    """Whether a module is a shipped game's, or in the folder of a user's own."""
    return (module or "").startswith((f"{GAMES_PACKAGE}.", OWN_GAMES_PACKAGE))


def pickle_by_value(value: object) -> bytes:
    """Pickle so that another process needs none of the notebook's functions and classes."""
    import cloudpickle

    token = _inside_cloudpickle.set(True)
    try:
        return bytes(cloudpickle.dumps(value))
    finally:
        _inside_cloudpickle.reset(token)


def _own_game_definition(game: object, module: str, name: str) -> Any:
    """Unpickling `game` has opened its folder, so that the module can be imported."""
    return _shipped_definition(module, name)


def _shipped_definition(module: str, name: str) -> Any:
    return getattr(importlib.import_module(module), name).definition
