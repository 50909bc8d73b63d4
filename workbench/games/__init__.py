"""The games. Each is a package here, with its tables in a folder of the same name under data/."""

import pkgutil

from workbench.engine.errors import InputError
from workbench.engine.names import match
from workbench.engine.ruleset.games import game_in, opened_games
from workbench.engine.ruleset.rulesets import Ruleset, by_the_book

_LISTED_FIRST = ("ogre", "gear_krieg", "stargrunt", "battlefront", "epic_ogre")
_found = sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)

GAMES = tuple(name for name in dict.fromkeys([*_LISTED_FIRST, *_found]) if name in _found)


def ruleset(game: str | Ruleset) -> Ruleset:
    """A game as the book has it, by one of the names in `GAMES`. A ruleset is passed through.

    Once `load_game` has opened a folder, its name will do too.
    """
    if isinstance(game, Ruleset):
        return game
    if not isinstance(game, str):
        raise InputError(f"A game is one of {', '.join(GAMES)}, or a ruleset, not {game!r}.")
    name = match("game", game, (*GAMES, *opened_games))
    return by_the_book(opened_games.get(name) or game_in(f"{__name__}.{name}"))
