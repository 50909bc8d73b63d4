"""Worked-out distributions, shared by all rulesets that have the same content."""

from collections.abc import Hashable
from functools import lru_cache

from workbench.engine.dice import forget_pools
from workbench.engine.weights import Weights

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


@lru_cache(maxsize=MOST_RULESETS_KEPT)
def cache_for(content: Hashable) -> Cache:
    return Cache()


def forget_everything() -> None:
    """Make the next answer a cold one, for benchmarks and tests."""
    cache_for.cache_clear()
    forget_pools()
