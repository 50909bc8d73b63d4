"""Gear Krieg's dice in icepool."""

from fractions import Fraction

import icepool


def skill_die(skill):
    """The highest die, plus 1 for each further 6. A 1 is a Fumble."""
    faces = [icepool.Die([1, 2, 3, 4, 5, 6])] * skill
    return icepool.reduce(lambda best, face: best + 1 if best >= 6 == face else max(best, face), faces)


def chances(die):
    total = die.denominator()
    return {outcome: Fraction(ways, total) for outcome, ways in die.items()}
