"""What a ruleset holds, as rows for a catalogue."""

from typing import TYPE_CHECKING, Any

from workbench.engine.ruleset.tables import Table
from workbench.engine.writing.rules import Rule

if TYPE_CHECKING:
    from workbench.engine.ruleset.rulesets import Ruleset

READING_COLUMNS = ["setting", "value", "default", "allowed", "summary", "source", "provenance"]


def entries_of(rules: "Ruleset") -> list[dict[str, str]]:
    everything: list[Rule[..., Any] | Table] = [*rules.rules.values(), *rules.tables.values()]
    entries = [
        {
            "id": entry.id,
            "topic": rules.topic_of(entry.name),
            "summary": entry.summary,
            "source": entry.source,
            "provenance": str(entry.provenance),
            "kind": "rule" if isinstance(entry, Rule) else "table",
        }
        for entry in everything
    ]
    return sorted(entries, key=lambda entry: (entry["topic"], entry["id"]))


def readings_of(rules: "Ruleset") -> list[tuple[Any, ...]]:
    values = rules.settings
    return [
        (name, values[name], each.default, each.kind.allowed, each.summary, each.source, str(each.provenance))
        for name, each in sorted(rules.game.contents.settings.items())
    ]
