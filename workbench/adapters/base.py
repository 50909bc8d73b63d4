"""What all adapters share, and how a panel finds a game's."""

import importlib
import pkgutil
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ClassVar, Concatenate, ParamSpec, TypeVar, cast

from workbench.engine import Game, Ruleset
from workbench.engine.errors import InputError
from workbench.engine.ruleset.games import ADAPTERS
from workbench.engine.solving.provenance import USER_CODE, Read, record, watching

MOST_REMEMBERED = 4096


class Adapter:
    """Answers one panel's questions from one ruleset.

    A game offers a role by naming its subclass `ADAPTER` in the module `adapters/ROLE.py` of its package.
    """

    role: ClassVar[str]

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules


A = TypeVar("A", bound=Adapter)
P = ParamSpec("P")
T = TypeVar("T")


def offers(game: Game, protocol: type[Adapter]) -> bool:
    folders = importlib.import_module(game.adapters_in).__path__ if game.adapters_in else []
    return any(
        module.name == protocol.role
        for module in pkgutil.iter_modules(f"{each}/{ADAPTERS}" for each in folders)
    )


def adapter_for(rules: Ruleset, abstract: Callable[[Ruleset], A]) -> A:
    """The game's subclass of an abstract adapter, which mypy would refuse as a `type[A]`."""
    protocol = cast(type[A], abstract)
    if not offers(rules.game, protocol):
        raise InputError(f"{rules.game.title} has no {protocol.role} adapter, so this panel cannot show it.")
    adapter: A = importlib.import_module(f"{rules.game.adapters_in}.{ADAPTERS}.{protocol.role}").ADAPTER(
        rules
    )
    return adapter


def remembered(method: Callable[Concatenate[A, P], T]) -> Callable[Concatenate[A, P], T]:
    """Cache an adapter's method by its arguments. Unlike a plain cache, a hit still flags its stand-ins."""

    @wraps(method)
    def recall(adapter: A, /, *args: P.args, **kwargs: P.kwargs) -> T:
        kept: dict[Hashable, tuple[T, set[Read]]] = vars(adapter).setdefault("_remembered", {})
        key = (method.__name__, args, *kwargs.items())
        if key in kept:
            record(*kept[key][1])
            return kept[key][0]
        with watching() as reads:
            answer = method(adapter, *args, **kwargs)
        if len(kept) >= MOST_REMEMBERED:
            kept.clear()
        if USER_CODE not in reads:
            kept[key] = answer, reads
        return answer

    return recall
