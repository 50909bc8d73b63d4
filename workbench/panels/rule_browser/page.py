"""One rule or table, open at one of its sections. It knows nothing of widgets."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from workbench.analysis.browsing import Replay, reached
from workbench.analysis.compare.dependencies import Part, used_by, uses
from workbench.engine import Rule, Ruleset, Table
from workbench.engine.errors import InputError
from workbench.engine.names import match
from workbench.engine.writing.definitions import Worked
from workbench.engine.writing.kinds import Amount

EXAMPLE, ODDS, INPUTS, DOUBTS = "example", "odds", "inputs", "doubts"
TABLES, TABLE, LINKS = "tables", "table", "links"


@dataclass(frozen=True)
class Page:
    """`dice` is how many of the example's dice have fallen, or None for them all."""

    rules: Ruleset
    name: str
    section: str = ""
    example: int = 0
    dice: int | None = None

    def turned(self, section: str = "", example: int | None = None, dice: int | None = None) -> "Page":
        """The page at a section, or else at its first. What it does not have is refused."""
        section = match(f"section of {self.entry.id}:", section or next(iter(self.sections)), self.sections)
        if example is None and dice is None:
            return replace(self, section=section)
        if not self.examples:
            raise InputError(f"{self.entry.id} has no worked example.")
        at = self.example if example is None else example
        page = Page(
            self.rules, self.name, section, Amount(int, 0, len(self.examples) - 1).read(at, "example")
        )
        return (
            page if dice is None else replace(page, dice=Amount(int, 0, page.dice_in_all).read(dice, "dice"))
        )

    @cached_property
    def entry(self) -> Rule[..., Any] | Table:
        entry: Rule[..., Any] | Table = self.rules[self.name]
        return entry

    @cached_property
    def sections(self) -> dict[str, str]:
        """The label of each section that has something to show."""
        links = {LINKS: "uses and used by"}
        if not isinstance(self.entry, Rule):
            return {TABLE: "the table", LINKS: "used by"}
        doubts = len(self.entry.notes) + len(self.switches)
        labels = {
            EXAMPLE: "worked example" * bool(self.examples),
            ODDS: "live odds",
            INPUTS: f"inputs ({len(self.entry.inputs)})" * bool(self.entry.inputs),
            DOUBTS: "doubts and switches" * bool(doubts),
            TABLES: f"tables ({len(self.tables)})" * bool(self.tables),
        }
        return {name: label for name, label in labels.items() if label} | links

    @property
    def examples(self) -> tuple[Worked, ...]:
        return self.entry.definition.worked if isinstance(self.entry, Rule) else ()

    @cached_property
    def replay(self) -> Replay | None:
        has_one = isinstance(self.entry, Rule) and self.examples
        return Replay.of(self.rules.rules[self.name], self.examples[self.example]) if has_one else None

    @property
    def dice_in_all(self) -> int:
        return len(self.examples[self.example].dice) if self.examples else 0

    @property
    def dice_shown(self) -> int:
        return self.dice_in_all if self.dice is None else self.dice

    @cached_property
    def _reached(self) -> list[Part]:
        return reached(self.rules, self.name) if isinstance(self.entry, Rule) else []

    @property
    def switches(self) -> dict[str, Any]:
        """The settings that the rule can reach: readings before figures, and the nearest first."""
        declared, values = self.rules.game.contents.settings, self.rules.settings
        names = [part.name for part in self._reached if part.kind == "setting" and part.name in declared]
        return {name: values[name] for name in sorted(names, key=lambda n: not declared[n].is_a_reading)}

    @property
    def tables(self) -> list[Table]:
        names = (part.name for part in self._reached if part.kind == "table" and part.name in self.rules)
        return [self.rules.table(name) for name in names]

    @property
    def uses(self) -> list[Part]:
        parts = uses(self.rules, self.name) if isinstance(self.entry, Rule) else ()
        return sorted(
            p for p in parts if p.kind != "setting" and p.name != self.name and p.name in self.rules
        )

    @property
    def used_by(self) -> list[Part]:
        part = Part("rule" if isinstance(self.entry, Rule) else "table", self.name)
        return [Part("rule", name) for name in sorted(used_by(self.rules, part))]
