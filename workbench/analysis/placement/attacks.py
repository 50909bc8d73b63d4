"""A mission with the odds of its rules: each way that it may land, and what it then does to each unit."""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from workbench.battlefield import Coverage, Scale
from workbench.battlefield.bases import Bases
from workbench.battlefield.types import Floats
from workbench.board.effects import UNHARMED, Effect, Severity, as_effect
from workbench.board.missions import Mission, Scatter
from workbench.board.questions import Question
from workbench.board.roles.blast import Landing, NoAttackError
from workbench.board.roles.turn import OutcomeFacts
from workbench.engine.errors import IllegalError, RuleError
from workbench.engine.solving.cache import memoised
from workbench.engine.wording import Chance
from workbench.engine.writing.kinds import Amount


class Prospects(NamedTuple):
    """The chance of each effect, and of each severity or worse."""

    effects: Mapping[Effect, Chance]
    at_least: tuple[Chance, ...]

    @classmethod
    def of(cls, chances: Mapping[Effect, Chance]) -> "Prospects":
        """Effects that differ only in the traits that they change are one."""
        effects: dict[Effect, Chance] = defaultdict(Fraction)
        for effect, chance in chances.items():
            named = Effect(effect.severity, effect.name, rank=effect.rank) if effect.severity else UNHARMED
            effects[named] += chance
        tails = (
            sum((p for e, p in effects.items() if e.severity >= least), Fraction()) for least in Severity
        )
        return cls(dict(effects), tuple(tails))


class Falls(Scatter):
    """Every landing, with its chance. `roll_of` gives each one's place in `rolls`."""

    def __init__(self, question: Question[Landing] | None, scale: Scale) -> None:
        odds: Mapping[Landing, Chance] = question.odds() if question else {Landing(): Fraction(1)}
        super().__init__(list(odds), scale)
        self.exact = tuple(odds.values())
        self.chances = np.array([float(chance) for chance in self.exact])
        numbers: dict[Hashable, int] = {}
        self.roll_of = np.array([numbers.setdefault(landing.roll, len(numbers)) for landing in self.landings])
        self.rolls = list(numbers)
        self.on_target: Chance = sum((self.exact[n] for n in np.flatnonzero(self.distances == 0)), Fraction())


@memoised(most=256)
def falls_of(question: Question[Landing] | None, scale: Scale) -> Falls:
    try:
        return Falls(question, scale)
    except IllegalError as refusal:
        reason = re.sub(r"^Not allowed by \S+( \(.*?\))?: ", "", str(refusal))
        raise NoAttackError(reason[:1].upper() + reason[1:]) from None


@memoised(most=4096)
def _prospects_if_effects(question: Question[Any]) -> Prospects | None:
    odds = question.odds()
    return Prospects.of(odds) if all(isinstance(outcome, Effect) for outcome in odds) else None


class Attack:
    """A settled mission, ready to be measured against the map's units from any aim."""

    def __init__(self, mission: Mission) -> None:
        self.mission = mission
        self.falls = falls_of(mission.scatter_question, mission.field.scale)
        self.spots = partial(mission.spots, self.falls)

    def question(self, column: int, zone: int, roll: int) -> Question[Any]:
        mission = self.mission
        return mission.effect_question(
            mission.units[column], mission.zones[zone].name, self.falls.rolls[roll]
        )

    def prospects(self, column: int, zone: int, roll: int) -> Prospects:
        question = self.question(column, zone, roll)
        return _prospects_if_effects(question) or self._converted(question, column)

    def _converted(self, question: Question[Any], column: int) -> Prospects:
        """A simple game's outcomes, as the turn role reads them."""
        scene, effects = self.mission.scene, defaultdict[Effect, Chance](Fraction)
        for outcome, chance in question.odds().items():
            if (rule := scene.board.turn.outcome) and not isinstance(outcome, Effect):
                facts = OutcomeFacts(scene, unit=self.mission.units[column], outcome=outcome)
                for effect, share in scene.ask(rule, facts).odds().items():
                    effects[effect] += chance * share
            else:
                effects[as_effect(outcome, question.rule.name)] += chance
        return Prospects.of(effects)

    def danger(self) -> Floats:
        """The chance that each cell's centre ends up under the template."""
        field, aim = self.mission.field, self.mission.aim
        cells, spots = Bases.points(field.grid.centres), self.spots(np.array([aim.at]))
        covered = np.zeros((len(spots), len(cells.at)), dtype=bool)
        for zone in self.mission.zones:
            covered.ravel()[zone.under(field, cells, spots, aim.facing, Coverage.CENTRE)] = True
        rows, columns = np.divmod(np.flatnonzero(covered), len(cells.at))
        return np.asarray(np.bincount(columns, self.falls.chances[rows], len(cells.at)), dtype=float)


@memoised(most=64)
def on_target_by(question: Question[Landing], control: str, scale: Scale) -> dict[int, Chance]:
    """The chance of landing on the aim point, for each value of a control that improves it."""
    kind = question.rule.inputs[control].kind
    if not isinstance(kind, Amount) or kind.holds is not int or kind.low is None or kind.high is None:
        raise RuleError(f"A ladder needs {control} to be a whole number, with a lowest and a highest value.")

    def chance(value: int) -> Chance:
        inputs = dict(question.inputs) | {control: value}
        return falls_of(Question(question.rule, tuple(inputs.items())), scale).on_target

    best, chances = chance(int(kind.high)), dict[int, Chance]()
    for value in range(int(kind.low), int(kind.high) + 1):
        chances[value] = best if chances.get(value - 1) == best else chance(value)
    return chances
