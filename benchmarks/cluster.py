"""A sweep, a simulation and a playtest on a local Dask cluster, beside the same work in this process.

Dask is not a dependency: uv run --with "dask[distributed]" python -m benchmarks cluster
"""

import time

import workbench as wb
from workbench.engine.solving.cache import forget_everything

WORKERS, RUNS = 2, 2
stargrunt = wb.ruleset("stargrunt")


def sweep(executor):
    duel = stargrunt.duel
    sizes = {"blue_troopers": range(1, 9), "red_troopers": range(1, 5)}
    return duel.sweep(**duel.example | sizes, executor=executor).to_dict("list")


def simulation(executor):
    fire = stargrunt.squad_fire
    return dict(fire.simulate(4000, seed=1, executor=executor, **fire.example))


def playtest(executor):
    return wb.playtest(wb.scenario("ogre", "Mark III attack"), 320, seed=1, executor=executor).totals.rows


def timed(work, executor):
    """By the clock, since the workers' processor time is not this process's."""
    started = time.perf_counter()
    answer = work(executor)
    return time.perf_counter() - started, repr(answer)


def main():
    try:
        from distributed import Client, LocalCluster
    except ImportError:
        print('Dask cluster: skipped, as Dask is absent. Run with: uv run --with "dask[distributed]"')
        return
    # With no dashboard, the scheduler and workers still serve a health page; that stays on loopback too.
    on_loopback = {"dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(
            n_workers=WORKERS,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            worker_dashboard_address=None,
            scheduler_kwargs=on_loopback | {"dashboard": False},
        ) as cluster,
        Client(cluster) as client,
    ):
        for work in (sweep, simulation, playtest):
            runs = []
            for _ in range(RUNS):
                forget_everything()
                client.run(forget_everything)
                (alone, expected), (shared, answer) = (
                    timed(work, None),
                    timed(work, client.get_executor(pure=False)),
                )
                assert answer == expected, f"The {work.__name__} gives other numbers on the cluster"
                runs.append((alone, shared))
            alone, shared = map(min, zip(*runs, strict=True))
            print(
                f"Dask {work.__name__}, {WORKERS} workers: {shared * 1000:.0f} ms, one process "
                f"{alone * 1000:.0f} ms; {alone / shared:.2f} times as fast, with the same numbers"
            )
