"""Worked-out distributions, shared by all rulesets that have the same content."""

from collections.abc import Hashable
from functools import lru_cache
from weakref import WeakValueDictionary

from workbench.engine.solving.weights import Weights
from workbench.engine.writing.dice import forget_pools

MOST_OUTCOMES_KEPT = 500_000
MOST_RULESETS_KEPT = 32


class Cache(dict[Hashable, Weights]):
    """Starts afresh when full, which is cheaper than tracking the use of each entry."""

    outcomes_kept = 0

    def keep(self, key: Hashable, weights: Weights) -> None:
        self.outcomes_kept += len(weights.outcomes) + 1
        if self.outcomes_kept > MOST_OUTCOMES_KEPT:
            self.clear()
            self.outcomes_kept = 0
        self[key] = weights


_in_use: WeakValueDictionary[Hashable, Cache] = WeakValueDictionary()


@lru_cache(maxsize=MOST_RULESETS_KEPT)
def cache_for(content: Hashable) -> Cache:
    """A cache lasts while a ruleset holds it, and the latest few for longer."""
    return _in_use.setdefault(content, Cache())


def forget_everything() -> None:
    """Make the next answer a cold one, for benchmarks and tests."""
    for cache in list(_in_use.values()):
        cache.clear()
        cache.outcomes_kept = 0
    forget_pools()
