"""Following a rule to all that it uses, and replaying the book's examples die by die."""

from dataclasses import dataclass, replace
from typing import Any

from workbench.analysis.compare.dependencies import Part, uses
from workbench.engine import Rule, Ruleset
from workbench.engine.ruleset.rulesets import by_the_book
from workbench.engine.solving.traces import Roll, Step
from workbench.engine.wording import describe
from workbench.engine.writing.definitions import Worked


def reached(rules: Ruleset, name: str) -> list[Part]:
    """All that a rule uses, itself or through other rules, nearest first."""
    parts = [Part("rule", name)]
    for part in parts:
        if part.kind == "rule" and part.name in rules.rules:
            parts += sorted(uses(rules, part.name).difference(parts))
    return parts[1:]


@dataclass(frozen=True)
class Replay:
    """A worked example, rolled with the book's own dice."""

    worked: Worked
    roll: Roll[Any]

    @classmethod
    def of(cls, rule: Rule[..., Any], worked: Worked) -> "Replay":
        """It goes by the book, since a house rule may call for other dice."""
        rules = by_the_book(rule.ruleset.game) if rule.definition.shipped else rule.ruleset
        if worked.settings:
            rules = rules.variant("As in the example", settings=worked.settings)
        return cls(worked, rules[rule].roll(**worked.inputs, dice=worked.dice))

    def until(self, dice: int) -> tuple[tuple[Step, ...], Step | None]:
        """The working once so many dice have fallen, and the step that needs the next, if there is one."""
        for at, step in enumerate(self.roll.steps):
            if step.kind != "die":
                continue
            if dice < len(step.terms):
                fallen = step.terms[:dice]
                faces = ", ".join(describe(face) for _, face in fallen)
                text = f"{step.text.rpartition(' rolled ')[0]} rolled {faces} ..."
                begun = (replace(step, text=text, value=None, terms=fallen),) if fallen else ()
                return (*self.roll.steps[:at], *begun), step
            dice -= len(step.terms)
        return self.roll.steps, None
