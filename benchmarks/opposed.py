"""The margins of the 325 opposed Silhouette rolls."""

from itertools import product

import workbench as wb
from benchmarks.measuring import race
from benchmarks.silhouette import chances, skill_die

SKILLS = range(1, 6)
CASES = list(product(SKILLS, SKILLS, range(-6, 7)))
skill_roll = wb.ruleset("gear_krieg").skill_roll


@wb.rule
def opposed_roll(play, attacker: int, defender: int, modifier: int) -> int:
    attack = max(0, play.run(skill_roll, attacker).total + modifier)
    return attack - play.run(skill_roll, defender).total


def ours():
    return [dict(opposed_roll.odds(*case).items()) for case in CASES]


def peer():
    dice = {skill: skill_die(skill) for skill in SKILLS}
    return [
        chances((dice[attacker] + modifier).clip(min_outcome=0) - dice[defender])
        for attacker, defender, modifier in CASES
    ]


def main():
    race(f"{len(CASES)} opposed rolls", ours, peer, runs=7, target=1)
