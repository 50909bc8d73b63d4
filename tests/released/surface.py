"""What a release offers, as sorted lines. `python -m tests.released.surface FOLDER` records a new release."""

import dataclasses
import inspect
import json
import sys
from importlib import import_module
from pathlib import Path

import workbench as wb
from workbench import cli, panels

DESCRIBED_IN_FULL = ("workbench", "workbench.panels")
NAMES_ONLY = ("workbench.engine", "workbench.battlefield", "workbench.charts.battle_map")
MAIN_PANELS = ("CrtChart", "TemplatePlacement", "DetectionCalculator", "MinefieldBuilder")
INTERNAL_MEMBERS = ("cache", "resolve")


def signature_lines(owner, function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return
    for position, parameter in enumerate(parameters):
        if parameter.kind <= parameter.POSITIONAL_OR_KEYWORD:
            yield f"{owner} {position}:{parameter.name}"
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            yield f"{owner} {parameter.name}="


def class_lines(owner, cls):
    for base in cls.__mro__:
        for name in vars(base) if base.__module__.startswith("workbench") else ():
            if not name.startswith("_") and name not in INTERNAL_MEMBERS:
                yield f"{owner}.{name}"
                if inspect.isfunction(method := inspect.getattr_static(cls, name)):
                    yield from signature_lines(f"{owner}.{name}", method)


def python_lines():
    for module in map(import_module, DESCRIBED_IN_FULL + NAMES_ONLY):
        for name in module.__all__:
            owner, value = f"{module.__name__}.{name}", getattr(module, name)
            yield owner
            if module.__name__ in DESCRIBED_IN_FULL and callable(value):
                yield from signature_lines(owner, value)
                yield from class_lines(owner, value) if inspect.isclass(value) else ()


def command_lines():
    for name, command in cli.commands.commands.items():
        yield f"command {name}"
        yield from (f"command {name} {o}" for p in command.params for o in p.opts if o.startswith("-"))


def game_lines(game):
    rules = wb.ruleset(game)
    yield from (f"setting {game}.{name}" for name in rules.settings)
    for name, table in rules.tables.items():
        yield from (f"table {game}.{name} {column}" for column in table.columns)
    for name, rule in rules.rules.items():
        yield f"rule {game}.{name}"
        yield from (f"rule {game}.{name} {position}:{key}" for position, key in enumerate(rule.inputs))
        outcome = next(iter(rule.odds(**rule.example)))
        fields = [f.name for f in dataclasses.fields(outcome)] if dataclasses.is_dataclass(outcome) else ()
        yield from (f"rule {game}.{name} .{field}" for field in getattr(outcome, "_fields", fields))


def panel_lines(game):
    for name in MAIN_PANELS:
        panel = getattr(panels, name)(game)
        yield from (f"panel {name} {game} {key}=" for key in panel.inputs)
        yield from (f"panel {name} {game} .{column}" for column in panel.result if column != "stand_ins")
        panel.close()


def offered():
    by_game = (line for game in wb.GAMES for lines in (game_lines, panel_lines) for line in lines(game))
    return {*python_lines(), *command_lines(), *by_game}


def opening_chances(name, game):
    panel = getattr(panels, name)(game)
    chances = " ".join(f"{chance:.9f}" for chance in panel.result["chance"])
    panel.close()
    return chances


def record(folder):
    (folder / "api.txt").write_text("".join(f"{line}\n" for line in sorted(offered())))
    for name in MAIN_PANELS:
        openings = {game: opening_chances(name, game) for game in wb.GAMES}
        (folder.parent / "openings" / f"{name}.json").write_text(json.dumps(openings, indent=1) + "\n")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
