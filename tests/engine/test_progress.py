from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from workbench.engine.solving import progress
from workbench.engine.solving.jobs import run_jobs


def test_only_long_work_shows_a_bar(capsys, monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_BEFORE_A_BAR", 1e9)
    assert list(run_jobs(abs, [-1, -2, -3], None)) == [1, 2, 3]
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "SECONDS_BEFORE_A_BAR", -1)
    assert list(run_jobs(abs, [-1, -2, -3], None)) == [1, 2, 3]
    assert "Working:  33%" in capsys.readouterr().err


def test_an_interrupt_cancels_the_jobs_not_yet_begun():
    submitted, release = [], Event()

    class Interrupted(ThreadPoolExecutor):
        def submit(self, *job):
            submitted.append(super().submit(release.wait))
            submitted[0].result = lambda: (_ for _ in ()).throw(KeyboardInterrupt)
            return submitted[-1]

    with Interrupted(1) as executor:
        try:
            with pytest.raises(KeyboardInterrupt):
                list(run_jobs(abs, range(5), executor))
        finally:
            release.set()
    assert [each.cancelled() for each in submitted[1:]] == [True] * 4
