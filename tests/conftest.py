import asyncio
import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def lab():
    """One real JupyterLab and one Chromium for the whole run."""
    from tests.browser.lab import find_chromium, running_lab

    if find_chromium() is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Browser tests need Chromium or Chrome on PATH (on Debian: apt-get install chromium).")
    with running_lab() as lab:
        yield lab


@pytest.fixture
def open_notebook(lab, request):
    """`open_notebook("cell", ...)` or `open_notebook(shipped="00_start_here.ipynb")`: a Notebook, run.

    The test fails if the page throws an error or asks for anything beyond loopback.
    """
    failed_before = request.session.testsfailed
    yield lab.open
    problems = lab.close_notebooks(keep_one=request.session.testsfailed == failed_before)
    assert not problems, "\n".join(problems)


@pytest.fixture(autouse=True)
def no_event_loop(request):
    """Playwright leaves its loop running in a worker, where a panel would take it for a kernel's."""
    if "lab" in request.fixturenames:
        yield
        return
    running = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    yield
    asyncio._set_running_loop(running)
