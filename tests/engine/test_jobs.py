"""Rules and results travel to other processes."""

import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import pytest

import workbench as wb

CELL = """
from dataclasses import dataclass

@dataclass(frozen=True)
class Hit:
    result: str

BONUS = 2

@wb.rule
def boosted(play, attack=1):
    return Hit(play.run(ogre.attack, attack + BONUS, 3))
"""


@pytest.fixture
def boosted(ogre):
    notebook = {"__name__": "__main__", "wb": wb, "ogre": ogre}
    exec(CELL, notebook)
    return ogre.variant("House", tables={"crt": {(1, "1-1"): "X"}}, rules=[notebook["boosted"]]).boosted


def test_shipped_things_pickle(ogre):
    house = ogre.variant("House", tables={"crt": {(1, "1-1"): "X"}})
    for thing in (ogre, house, house.attack, house.attack.odds(1, 1), ogre.attack.roll(1, 1), wb.Die(["a"])):
        assert pickle.loads(pickle.dumps(thing)) == thing


def test_a_notebook_rule_pickles(boosted):
    assert pickle.loads(pickle.dumps(boosted)).odds().marginal("result")["X"] == 0.5


def test_a_process_pool_gives_the_same_answers(boosted):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert boosted.sweep(attack=range(20), executor=pool).equals(boosted.sweep(attack=range(20)))
        assert boosted.simulate(1100, seed=1, executor=pool) == boosted.simulate(1100, seed=1)
    with pytest.raises(wb.WorkbenchError, match="executor must be"):
        boosted.simulate(10, executor=4)
