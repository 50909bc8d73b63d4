"""One rule's odds by the book and in the variant, as bars and in words."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

from workbench.analysis.compare.trials import odds_if_allowed, total_variation
from workbench.charts.as_html import as_html, heading
from workbench.charts.bars import MOST_JOINT_OUTCOMES, sheet_in
from workbench.charts.side_by_side import MOST_PAIRS, Pair, pairs_html, pairs_of
from workbench.engine import Odds, Rule, Ruleset
from workbench.engine.ruleset.rulesets import by_the_book
from workbench.engine.solving.ordering import rank
from workbench.engine.wording import describe, number, percent


def odds_where_known(rule: Rule[..., Any] | None, inputs: Mapping[str, Any]) -> Odds[Any] | None:
    """The odds of another version of a rule, which may not exist, or may lack some of these inputs."""
    if rule is None:
        return None
    return odds_if_allowed(
        rule, {name: value for name, value in inputs.items() if name in rule.definition.inputs}
    )


@dataclass(frozen=True)
class Sides:
    """A side is None where its ruleset lacks the rule, or does not allow the inputs."""

    book: Odds[Any] | None
    variant: Odds[Any] | None

    @classmethod
    def of(cls, rules: Ruleset, name: str, inputs: Mapping[str, Any]) -> "Sides":
        printed = by_the_book(rules.game).rules.get(name)
        book = odds_where_known(printed, inputs)
        if book is None:
            return cls(None, rules.rules[name].odds(**inputs))  # If both refuse, this says why.
        return cls(book, odds_if_allowed(rules.rules[name], dict(inputs)))

    @property
    def _present(self) -> list[Odds[Any]]:
        return [each for each in (self.book, self.variant) if each is not None]

    @property
    def distance(self) -> float:
        return float(total_variation(self.book, self.variant))

    @property
    def fields(self) -> tuple[str, ...]:
        """The fields to chart one at a time, where a record has too many outcomes to chart whole."""
        outcomes = {outcome for odds in self._present for outcome in odds}
        return self._present[0].fields if len(outcomes) > MOST_JOINT_OUTCOMES else ()

    def marginal(self, field: str) -> "Sides":
        return Sides(*(each and each.marginal(field) for each in (self.book, self.variant)))

    @property
    def pairs(self) -> list[Pair]:
        return [] if self.sheets_html else pairs_of(self.book, self.variant)

    @property
    def sheets_html(self) -> str:
        sides = (("By the book", self.book), ("Yours", self.variant))
        sheets = [(title, odds and sheet_in(odds)) for title, odds in sides]
        return "".join(heading(title) + as_html(sheet) for title, sheet in sheets if sheet)

    @property
    def rows(self) -> list[dict[str, Any]]:
        rows = []
        for outcome in sorted({outcome for odds in self._present for outcome in odds}, key=rank):
            book, variant = (odds.get(outcome, 0) if odds else 0 for odds in (self.book, self.variant))
            figures = {"book": float(book), "variant": float(variant), "change": float(variant - book)}
            rows.append({"outcome": outcome, **figures, "book_exact": book, "variant_exact": variant})
        return rows

    @property
    def in_words(self) -> str:
        book, variant = self.book, self.variant
        if book is None or variant is None:
            return (
                "only your rules allow this." if book is None else "your rules forbid what the book allows."
            )
        if not self.distance:
            return "the same as by the book."
        if self.sheets_html:
            return "your table differs from the book's."
        if len(book) == len(variant) == 1:
            old, new = (describe(each.likeliest).rstrip(".") for each in (book, variant))
            return f"{old} by the book, {new} by yours."
        most = max(reversed(self.pairs), key=lambda pair: round(pair.shift, 12))
        label = most.label.rstrip(".")
        label = f"“{label}”" if ":" in label else label
        said = f"{label} goes from {percent(most.book)} to {percent(most.variant)}."
        if all(type(outcome) is not bool and odds.is_numeric for odds in self._present for outcome in odds):
            old, new = (number(float(each.mean())) for each in (book, variant))
            return f"the mean goes from {old} to {new}." if old != new else f"the chance of {said}"
        return f"the chance of {said}" if said[0].isdigit() or said[0] == "“" else said


def case_html(title: str, sides: Sides, field: str = "", style: str = "", most_bars: int = MOST_PAIRS) -> str:
    """With no script. Unless a field is named, it shows the one that moves most."""
    field = field or max(sides.fields, key=lambda each: sides.marginal(each).distance, default="")
    view = sides.marginal(field) if field else sides
    sentence = f"{', '.join(filter(None, [title, field.replace('_', ' ')]))}: {view.in_words}"
    is_certain = all(len(odds) == 1 for odds in (view.book, view.variant) if odds)
    bars = "" if is_certain or len(view.pairs) > most_bars else pairs_html(view.pairs)
    return f'<div class="{style}">{escape(sentence)}</div>{bars}'
