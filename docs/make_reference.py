"""Write docs/reference/ from the code: `uv run python -m docs.make_reference`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import workbench as wb
from workbench.engine import Rule, Table
from workbench.engine.names import in_words
from workbench.engine.wording import counted
from workbench.engine.writing.kinds import plain

FOLDER = Path(__file__).with_name("reference")
NOTICE = "<!-- Generated from the code by docs/make_reference.py. -->"
MOST_CELLS_NAMED = 6


def pages() -> dict[str, str]:
    """The text of each page, by its file's name."""
    rulesets = [wb.ruleset(game) for game in wb.GAMES]
    parts = {f"{rules.game.name}.md": _game_page(rules) for rules in rulesets} | {
        "README.md": _index(rulesets)
    }
    return {name: "\n\n".join([NOTICE, *filter(None, blocks)]) + "\n" for name, blocks in parts.items()}


def _index(rulesets: Sequence[wb.Ruleset]) -> Iterator[str]:
    yield "# Rules, readings and stand-ins"
    yield (
        "A figure comes from the **supplement**, from the **base game** at second hand, or is our "
        "**stand-in**. [House rules](../house-rules.md) says how to change a reading or enter a real figure."
    )
    rows = []
    for each in rulesets:
        counts = map(len, (each.rules, each.tables, each.settings, list(_stand_ins(each))))
        rows.append((f"[{each.name}]({each.game.name}.md)", each.game.publication, *map(str, counts)))
    yield _table(("Game", "Text", "Rules", "Tables", "Settings", "Of these, with stand-ins"), rows)


def _game_page(rules: wb.Ruleset) -> Iterator[str]:
    contents = rules.game.contents
    yield f"# {rules.name}"
    yield f"Sections are those of {rules.game.publication}, or for the base game, of {rules.game.base_game}."
    yield "## Stand-ins"
    yield _table(("Name", "Kind", "What stands in"), _stand_ins(rules))
    yield "## Settings"
    rows = (
        (
            f"`{name}`",
            _text(plain(each.default)),
            _text(each.kind.allowed),
            _text(each.summary),
            _text(each.source),
        )
        for name, each in sorted(contents.settings.items())
    )
    yield _table(("Setting", "Default", "May be", "Decides", "Section"), rows)
    yield "## Rules and tables"
    yield "An input is shown with its default, if it has one. `help(rule)` says what each means."
    declared = {**rules.rules, **contents.tables}
    for topic in sorted(set(contents.topics.values())):
        yield f"### {in_words(topic)}"
        rows = (
            (
                f"`{name}`" + " (table)" * (name in contents.tables),
                "<br>".join([_text(each.summary), *(f"*Reading:* {_text(note)}" for note in each.notes)]),
                "" if name in contents.tables else _inputs(rules[name]),
                _text((each if name in contents.tables else contents.rules[name]).source),
                each.provenance,
            )
            for name, each in sorted(declared.items())
            if contents.topics[name] == topic
        )
        yield _table(("Name", "What it does", "Inputs", "Section", "From"), rows)


def _inputs(rule: Rule) -> str:
    return "<br>".join(
        f"`{name}`" + ("" if each.required else f" = {_text(repr(plain(each.default)))}")
        for name, each in rule.inputs.items()
    )


def _stand_ins(rules: wb.Ruleset) -> Iterator[tuple[str, str, str]]:
    contents = rules.game.contents
    for name, table in sorted(rules.tables.items()):
        if any(row.stand_ins for row in table):
            yield f"`{name}`", "table", _text(_cells_standing_in(table))
    for kind, group in (("setting", contents.settings), ("rule", rules.rules)):
        for name, each in sorted(group.items()):
            if each.provenance == "stand-in":
                yield f"`{name}`", kind, _text(each.summary)


def _cells_standing_in(table: Table) -> str:
    cells = [(row, column) for row in table for column in table.columns if column in row.stand_ins]
    if len(cells) == len(table) * len(table.columns):
        return "Every cell"
    if len(cells) <= MOST_CELLS_NAMED:
        return "; ".join(f"{row}, {column}" for row, column in cells)
    return f"{counted(len(cells), 'cell')}, in {', '.join(dict.fromkeys(column for _, column in cells))}"


def _text(value: object) -> str:
    return re.sub(r"([|<*])", r"\\\1", " ".join(str(value).split()))


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) if len(lines) > 2 else "None."


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for file_name, text in pages().items():
        (FOLDER / file_name).write_text(text, encoding="utf-8")
