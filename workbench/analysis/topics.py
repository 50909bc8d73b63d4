"""The rules of a ruleset that belong to a topic, for quizzes and reference sheets."""

import re
from collections.abc import Iterable
from typing import Any

from workbench.engine import Rule, Ruleset
from workbench.engine.errors import InputError
from workbench.engine.names import folded


def topics_of(rules: Ruleset) -> list[str]:
    """The topics to offer, in words."""
    return sorted({folded(rules.topic_of(name)) for name in rules.rules})


def rules_on(rules: Ruleset, topics: str | Iterable[str]) -> list[Rule[..., Any]]:
    """The rules on a topic or on any of several, in the order declared. Case and plural are forgiven.

    A rule belongs to its own topic, and to the module or sub-package of the game that declares it.
    """
    wanted = {_key(topic_named(rules, topic)) for topic in as_list(topics)}
    return [rule for name, rule in rules.rules.items() if wanted & set(map(_key, _topic_names(rules, name)))]


def as_list(topics: object) -> list[object]:
    return list(topics) if isinstance(topics, Iterable) and not isinstance(topics, str) else [topics]


def topic_named(rules: Ruleset, topic: object) -> str:
    """The game's own spelling of a topic."""
    names = (each for name in rules.rules for each in _topic_names(rules, name))
    if found := next((folded(name) for name in names if _key(name) == _key(topic)), None):
        return found
    raise InputError(
        f"{rules.game.title} has no topic {topic!r}. Choose from: {', '.join(topics_of(rules))}."
    )


def _topic_names(rules: Ruleset, name: str) -> list[str]:
    declared = rules.game.contents.rules.get(name)
    module = declared.module.removeprefix(f"{rules.game.package}.").partition(".")[0] if declared else ""
    return list(filter(None, [rules.topic_of(name), module]))


def _key(topic: object) -> str:
    """The same for "Mines" and "mine", or "recoveries" and "recovery"."""
    return re.sub(r"(ies|y|es|e|s)$", "", folded(str(topic)))
