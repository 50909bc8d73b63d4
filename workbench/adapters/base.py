"""What all adapters share, and how a panel finds a game's."""

import importlib
import pkgutil
from typing import ClassVar, TypeVar

from workbench.engine import Game, Ruleset
from workbench.engine.errors import InputError
from workbench.engine.games import ADAPTERS


class Adapter:
    """Answers one panel's questions from one ruleset.

    A game offers a role by naming its subclass `ADAPTER` in the module `adapters/ROLE.py` of its package.
    """

    role: ClassVar[str]

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules


A = TypeVar("A", bound=Adapter)


def offers(game: Game, protocol: type[Adapter]) -> bool:
    folders = importlib.import_module(game.package).__path__ if game.package else []
    return any(
        module.name == protocol.role
        for module in pkgutil.iter_modules(f"{each}/{ADAPTERS}" for each in folders)
    )


def adapter_for(rules: Ruleset, protocol: type[A]) -> A:
    if not offers(rules.game, protocol):
        raise InputError(f"{rules.game.title} has no {protocol.role} adapter, so this panel cannot show it.")
    adapter: A = importlib.import_module(f"{rules.game.package}.{ADAPTERS}.{protocol.role}").ADAPTER(rules)
    return adapter
