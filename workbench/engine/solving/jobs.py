"""Independent pieces of work, run here or on an executor, with the same results in the same order."""

import pickle
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, TypeVar

from workbench.engine.errors import InputError
from workbench.engine.solving.progress import with_progress
from workbench.engine.writing.definitions import pickle_by_value

if TYPE_CHECKING:
    from concurrent.futures import Executor

Job = TypeVar("Job")
T = TypeVar("T")


def run_jobs(work: Callable[[Job], T], jobs: Sequence[Job], executor: "Executor | None") -> Iterator[T]:
    """Each job's result, with a progress bar if they take long. An interrupt cancels those not begun."""
    with closing(_results(work, jobs, executor)) as results:
        yield from with_progress(results, len(jobs), "Working")


def _results(
    work: Callable[[Job], T], jobs: Sequence[Job], executor: "Executor | None"
) -> Generator[T, None, None]:
    if executor is None:
        yield from map(work, jobs)
        return
    if not hasattr(executor, "submit"):
        raise InputError(f"executor must be a concurrent.futures executor, not {executor!r}.")
    packed_work = pickle_by_value(work)
    futures = []
    try:
        for job in jobs:
            futures.append(executor.submit(_run_packed, packed_work, pickle_by_value(job)))
        for future in futures:
            yield pickle.loads(future.result())
    finally:
        for future in futures:
            future.cancel()


def _run_packed(work: bytes, job: bytes) -> bytes:
    return pickle_by_value(pickle.loads(work)(pickle.loads(job)))
