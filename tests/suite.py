"""How the suite runs. A plugin rather than a conftest, so that it also governs notebooks/."""

import os

import pytest

# Panels raise their failures instead of showing them. Notebook kernels inherit this.
os.environ["WORKBENCH_STRICT"] = "1"


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """Workers are slow to start, so a run of named tests does without; `-n 2` overrides this."""
    named = config.args_source == pytest.Config.ArgsSource.ARGS
    return 0 if named or config.option.keyword else min(os.cpu_count() or 1, 4)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A notebook's cells stay on one worker, in order; so do the browser tests, which share one Lab."""
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
        elif "lab" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.browser)
            item.add_marker(pytest.mark.xdist_group("browser"))
