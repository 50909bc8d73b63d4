"""Engineers clear a minefield by hand: 4 Thresholds by 45 levels of damage make 180 unfinished states."""

import icepool

import workbench as wb
from benchmarks.measuring import race
from benchmarks.silhouette import chances, skill_die

SKILL, CAPACITY = 2, 180
# Anti-personnel mines: the tests needed, the Threshold against infantry, and the damage multiplier.
NEEDED, THRESHOLD, MULTIPLIER = 4, 6, 4
clearing = wb.ruleset("gear_krieg").infantry_mine_clearing


def ours():
    odds = clearing.odds("anti_personnel", SKILL, engineers=True, attempts=None, damage_capacity=CAPACITY)
    return dict(odds.marginal("damage").items())


def peer():
    roll = skill_die(SKILL)
    defense = roll.map({1: 0})

    def change(face, threshold):
        if face == 1:
            return 0, threshold * MULTIPLIER
        if face >= threshold:
            return 1, 0
        return defense.map(lambda total: (0, max(0, threshold - total) * MULTIPLIER))

    changes = [roll.map(change, THRESHOLD - passed) for passed in range(NEEDED)]

    def step(passed, damage):
        if passed == NEEDED or damage == CAPACITY:
            return passed, damage
        return changes[passed].map(lambda more, harm: (passed + more, min(damage + harm, CAPACITY)))

    return chances(icepool.Die([(0, 0)]).map(step, repeat="inf").marginals[1])


def main():
    race("180-state chain", ours, peer, runs=3, target=100)
