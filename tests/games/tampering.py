"""House rules for tests of how a game's rules hang together."""

import functools

import workbench as wb
from workbench.engine.errors import IllegalError


def with_fixed_outcome(rules, part, outcome):
    """The ruleset in which one rule always gives this outcome."""

    @functools.wraps(rules[part].definition.function)
    def fixed(play, *inputs, **named):
        return outcome

    fixed.__module__ = __name__
    return rules.variant(f"Fixed {part}", rules=[wb.rule(fixed)])


def answer(rule, *inputs, **named):
    """A rule's odds, or None if it refuses."""
    try:
        return dict(rule.odds(*inputs, **named))
    except IllegalError:
        return None


def random_settings(rules, chooser, names):
    declared = rules.game.contents.settings
    return {name: chooser.choice(declared[name].kind.samples(rules)[:8]) for name in names}
