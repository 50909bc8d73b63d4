"""The sections of the books that a result came from."""

from collections.abc import Iterable

from workbench.engine import Ruleset
from workbench.engine.solving.provenance import Provenance, Read


def citations(rules: Ruleset, reads: Iterable[Read]) -> list[str]:
    """A line for each book, naming the sections of the rules that were read."""
    sections: dict[Provenance, dict[str, None]] = {}
    for read in sorted(reads):
        if read.kind == "rule" and read.name in rules.rules:
            definition = rules.rules[read.name].definition
            named = (definition.source or definition.name).split("; ")
            sections.setdefault(definition.provenance, {}).update(dict.fromkeys(named))
    return [rules.game.cite("; ".join(sections[each]), each) for each in Provenance if each in sections]
