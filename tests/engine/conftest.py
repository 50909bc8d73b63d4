from pathlib import Path

import pytest

import workbench as wb
from workbench import games
from workbench.engine.ruleset.games import game_in
from workbench.engine.ruleset.rulesets import by_the_book
from workbench.engine.solving.cache import forget_everything


@pytest.fixture
def toy(monkeypatch):
    """The toy game, with cold caches. It is mounted among the games, since only their results are cached."""
    monkeypatch.setattr(games, "__path__", [*games.__path__, str(Path(__file__).parent / "toy")])
    monkeypatch.setattr(games, "GAMES", (*games.GAMES, "toy"))
    forget_everything()
    return by_the_book(game_in("workbench.games.toy"))


@pytest.fixture
def ogre():
    return wb.ruleset("ogre")
