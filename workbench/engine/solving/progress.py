"""A progress bar for long work. Quick work shows none, and never loads the library."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

SECONDS_BEFORE_A_BAR = 1.5


def with_progress(items: Iterable[T], total: int, what: str) -> Iterator[T]:
    started, bar = time.perf_counter(), None
    try:
        for done, item in enumerate(items, 1):
            if bar is not None:
                bar.update()
            elif done < total and time.perf_counter() - started > SECONDS_BEFORE_A_BAR:
                from tqdm.auto import tqdm

                shape = "{desc}: {percentage:3.0f}%|{bar}| {remaining} to go"
                bar = tqdm(desc=what, total=total, initial=done, leave=False, bar_format=shape)
            yield item
    finally:
        if bar is not None:
            bar.total = bar.n  # A notebook keeps an unfinished bar on show, in red.
            bar.close()
