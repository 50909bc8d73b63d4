"""The margins of the 325 opposed Silhouette rolls."""

from itertools import product

import workbench as wb
from benchmarks.measuring import race
from benchmarks.silhouette import chances, skill_die

SKILLS = range(1, 6)
CASES = list(product(SKILLS, SKILLS, range(-6, 7)))
skill_roll = wb.ruleset("gear_krieg").skill_roll


def ours():
    dice = {skill: wb.Die(skill_roll.odds(skill).marginal("total")) for skill in SKILLS}
    return [
        dict(((dice[attacker] + modifier).clip(low=0) - dice[defender]).odds().items())
        for attacker, defender, modifier in CASES
    ]


def peer():
    dice = {skill: skill_die(skill) for skill in SKILLS}
    return [
        chances((dice[attacker] + modifier).clip(min_outcome=0) - dice[defender])
        for attacker, defender, modifier in CASES
    ]


def main():
    race(f"{len(CASES)} opposed rolls", ours, peer, runs=7, target=5)
