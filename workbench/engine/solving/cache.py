"""The one cache for whatever rules work out. Unlike a plain one, a hit still reports what was read.

A user's code may read globals that change between calls, so a result that ran any is kept only until the
end of the enclosing `one_question()` block.
"""

import gc
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, partial, wraps
from typing import Any, Generic, ParamSpec, TypeVar, cast
from weakref import WeakSet, WeakValueDictionary

from workbench.engine.solving.provenance import USER_CODE, Read, record_all, watching

P = ParamSpec("P")
T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

MOST_RESULTS_KEPT = 100_000
MOST_RULESETS_KEPT = 32
OBJECTS_BETWEEN_COLLECTIONS = 20_000

_caches: WeakSet["Cache[Any]"] = WeakSet()
user_results: ContextVar[dict["Cache[Any]", "Cache[Any]"] | None] = ContextVar("user_results", default=None)


@contextmanager
def one_question() -> Iterator[None]:
    """Promise that no user's code changes inside the block, so that its results can be reused there."""
    outer = user_results.get()
    token = user_results.set({} if outer is None else outer)
    # Nearly all that is made here is freed at once or cached, so frequent collections would find nothing.
    usual = gc.get_threshold()
    if seldom := 0 < usual[0] < OBJECTS_BETWEEN_COLLECTIONS:
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        user_results.reset(token)
        if seldom:
            gc.set_threshold(*usual)


class Cache(Generic[T]):
    """Starts afresh when it holds `most` results, which is cheaper than tracking the use of each.

    The solver's have no such limit: `work.make_room` empties them together.
    """

    def __init__(self, most: int | None = MOST_RESULTS_KEPT) -> None:
        self._most = most
        self._entries: dict[Hashable, tuple[T, frozenset[Read]]] = {}
        self._reads: dict[frozenset[Read], frozenset[Read]] = {}
        _caches.add(self)

    def recall(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The result for `key`, which must name all that `compute` depends on, the ruleset included."""
        if entry := self.find(key):
            return entry[0]
        with watching() as reads:
            result = compute()
        self.keep(key, result, frozenset(reads))
        return result

    def recall_all(self, topic: Hashable, keys: Iterable[K], compute: Callable[[K], T]) -> list[T]:
        """As `recall` for each of many keys, and much quicker. `topic` must be quick to hash."""
        results, all_reads = [], set()
        for key in keys:
            if entry := self._entries.get((topic, key)):
                all_reads.add(entry[1])
            results.append(entry[0] if entry else self.recall((topic, key), partial(compute, key)))
        for reads in all_reads:
            record_all(reads)
        return results

    def find(self, key: Hashable) -> tuple[T, frozenset[Read]] | None:
        entry = self._entries.get(key)
        if entry is None and (held := user_results.get()) and self in held:
            entry = held[self]._entries.get(key)
        if entry:
            record_all(entry[1])
        return entry

    def keep(self, key: Hashable, result: T, reads: frozenset[Read]) -> None:
        cache = self
        if USER_CODE in reads:
            if (held := user_results.get()) is None:
                return
            cache = held[self] if self in held else held.setdefault(self, Cache(self._most))
        if len(cache._entries) == cache._most:
            cache.clear()
        cache._entries[key] = result, cache._reads.setdefault(reads, reads)

    def clear(self) -> None:
        self._entries.clear()
        self._reads.clear()

    def __len__(self) -> int:
        return len(self._entries)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process starts cold."""
        return Cache, (self._most,)


def memoised(most: int = MOST_RESULTS_KEPT) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Cache a function that asks rules, by its arguments. For one that asks none, use `lru_cache`."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        cache: Cache[T] = Cache(most)

        @wraps(function)
        def recall(*args: P.args, **kwargs: P.kwargs) -> T:
            return cache.recall((args, *kwargs.items()), partial(function, *args, **kwargs))

        return recall

    return decorate


def pure(function: Callable[P, T]) -> Callable[P, T]:
    """An `lru_cache` for the solver's own arithmetic, which `forget_everything` also empties."""
    cached = lru_cache(maxsize=1024)(function)
    _arithmetic.append(cached.cache_clear)
    return cast(Callable[P, T], cached)


_arithmetic: list[Callable[[], None]] = []
_by_content: WeakValueDictionary[Hashable, Cache[Any]] = WeakValueDictionary()


@lru_cache(maxsize=MOST_RULESETS_KEPT)
def cache_for(content: Hashable) -> Cache[Any]:
    """The odds of all rulesets with this content. It lasts while one holds it, and the latest few longer."""
    return _by_content.setdefault(content, Cache(None))


def forget_everything() -> None:
    """Make the next answer a cold one."""
    for clear in [*(cache.clear for cache in _caches), *_arithmetic]:
        clear()
