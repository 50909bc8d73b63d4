"""Finding rules and tables by word or topic, and replaying the book's examples die by die."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from workbench.analysis.compare.dependencies import Part, uses
from workbench.engine import Rule, Ruleset
from workbench.engine.names import folded
from workbench.engine.ruleset.rulesets import by_the_book
from workbench.engine.solving.traces import Roll, Step
from workbench.engine.wording import describe
from workbench.engine.writing.definitions import Worked

Entry = dict[str, str]


def search(books: Iterable[Ruleset], words: str = "", topic: str = "") -> list[Entry]:
    """The catalogue's rows that have every word. Those named for them come first, then those on the topic."""
    wanted = folded(words).split()

    def nearness(entry: Entry) -> list[bool]:
        return [not all(word in folded(entry[key]) for word in wanted) for key in ("id", "topic", "summary")]

    found = [
        entry
        for rules in books
        for entry, text in _index(rules)
        if topic in ("", entry["topic"]) and all(word in text for word in wanted)
    ]
    return sorted(found, key=nearness)


@lru_cache(maxsize=32)
def _index(rules: Ruleset) -> list[tuple[Entry, str]]:
    tables, index = rules.tables, []
    for entry in rules.entries():
        name = entry["id"].partition(".")[2]
        if name in tables:
            texts = [*tables[name].spec.notes, *(str(row.name) for row in tables[name])]
        else:
            bound, rule = rules.rules[name], rules.rules[name].definition
            texts = [bound.explanation, rule.source, *bound.notes, *(each.title for each in rule.worked)]
            texts += [f"disagrees {each.disagrees}" for each in rule.worked if each.disagrees]
        index.append((entry, folded(" ".join([entry["id"], entry["topic"], entry["summary"], *texts]))))
    return index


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
