"""A set of house rules on a page of its own: what changed, and what that does to the odds."""

from html import escape
from itertools import groupby

from workbench.analysis.compare.dependencies import depending_on
from workbench.charts.as_html import grid, heading, small_print
from workbench.engine import Ruleset
from workbench.engine.errors import WorkbenchError
from workbench.engine.names import in_words
from workbench.engine.prose import for_players
from workbench.engine.ruleset.rulesets import Changes, by_the_book
from workbench.engine.wording import counted
from workbench.panels.house_rule_lab.changes import Place, changes_of
from workbench.panels.house_rule_lab.showcase import where_it_shows
from workbench.panels.house_rule_lab.sides import Sides, case_html

MOST_WORKED_OUT = 12
MOST_RULES_NAMED = 6
MOST_BARS = 4


def house_rules_html(rules: Ruleset) -> str:
    """Changes to one setting, table or rule stand together, beside one case in which they tell."""
    changes = sorted(changes_of(rules).items(), key=lambda change: change[0].part)
    if not changes:
        return "<p>These rules are the book's: nothing is changed.</p>"
    rows = []
    for at, (_, group) in enumerate(groupby(changes, lambda change: change[0].part)):
        found = dict(group)
        place = next(iter(found))
        odds = _odds(_alone(rules, place), place) if at < MOST_WORKED_OUT else small_print("Not worked out.")
        rows.append(
            ("".join(heading(for_players(each)) for each in found.values()) + _about(rules, place), odds)
        )
    table = grid(rows, ("What changed", "What that alone does to the odds"))
    return f'<div class="wb-house-rules">{table}</div>'


def _alone(rules: Ruleset, place: Place) -> Ruleset:
    """Rules in code stay together, since one may run another."""
    (kind, name), changes = place.part, rules.changes
    settings = {name: changes.settings[name]} if kind == "setting" else {}
    tables = {name: changes.tables[name]} if kind == "table" else {}
    return Ruleset(rules.game, rules.name, Changes(settings, tables, changes.rules if kind == "rule" else {}))


def _about(rules: Ruleset, place: Place) -> str:
    kind, name = place.part
    about = rules.game.contents.settings[name] if kind == "setting" else rules[name]
    reached = [in_words(each) for each in depending_on(rules, [place.part]) if each != name]
    more = len(reached) - MOST_RULES_NAMED
    named = ", ".join(reached[:MOST_RULES_NAMED]) + f", and {counted(more, 'more rule')}" * (more > 0)
    return f"<div>{escape(for_players(about.summary))}</div>" + small_print(
        f"It bears on: {named}." * bool(named)
    )


def _odds(rules: Ruleset, place: Place) -> str:
    found = where_it_shows(by_the_book(rules.game), rules, place, place.part.name)
    if found is None:
        return small_print("None of the cases tried differs from the book.")
    rule = rules.rules[found.rule]
    try:
        sides = Sides.of(rules, found.rule, found.inputs)
    except WorkbenchError as refusal:
        return small_print(str(refusal))
    case = rule.definition.heading(rule.definition.read(rules, (), found.inputs))
    guesses = any(odds.stand_ins for odds in (sides.book, sides.variant) if odds)
    return case_html(case, sides, most_bars=MOST_BARS) + small_print("This rests on stand-ins." * guesses)
