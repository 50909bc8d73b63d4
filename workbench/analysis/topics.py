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
    asked = list(topics) if isinstance(topics, Iterable) and not isinstance(topics, str) else [topics]
    belongs = {name: _topic_keys(rules, name) for name in rules.rules}
    for topic in asked:
        if not any(_key(topic) in keys for keys in belongs.values()):
            choices = ", ".join(topics_of(rules))
            raise InputError(f"{rules.game.title} has no topic {topic!r}. Choose from: {choices}.")
    wanted = {_key(topic) for topic in asked}
    return [rules.rules[name] for name, keys in belongs.items() if keys & wanted]


def _topic_keys(rules: Ruleset, name: str) -> set[str]:
    declared = rules.game.contents.rules.get(name)
    module = declared.module.removeprefix(f"{rules.game.package}.").partition(".")[0] if declared else ""
    return {_key(topic) for topic in (rules.topic_of(name), module) if topic}


def _key(topic: object) -> str:
    """The same for "Mines" and "mine", or "recoveries" and "recovery"."""
    return re.sub(r"(ies|y|es|e|s)$", "", folded(str(topic)))
