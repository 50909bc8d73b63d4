"""Giving a TOML file new values, while its comments and its order stay."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from typing import Any

import tomli_w

Keys = tuple[str, ...]

_TEXT_OR_COMMENT = re.compile(r'''"""(?s:.*?)"""|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|(#.*)''')


def updated(text: str, wanted: Mapping[str, Any], may_be_empty: Callable[[Keys], bool]) -> str:
    """`text` with the values of `wanted` and no others. A comment whose place has gone moves to the end."""
    import tomlkit  # Few saves need it.

    result = tomli_w.dumps(wanted)
    with suppress(ValueError):
        revived = _uncommented(text, wanted)
        document = tomlkit.parse(revived)
        _update(document, wanted, (), may_be_empty)
        # Dotted keys and split tables can defeat tomlkit, and the values matter more than the layout.
        if _pruned(tomllib.loads(edited := tomlkit.dumps(document))) == _pruned(wanted):
            text, result = revived, edited
    lost = "".join(f"{comment}\n" for comment in (_comments(text) - _comments(result)).elements())
    return result.rstrip("\n") + "\n" + (lost and f"\n{lost}")


def _update(
    table: MutableMapping[str, Any],
    wanted: Mapping[str, Any],
    keys: Keys,
    may_be_empty: Callable[[Keys], bool],
) -> None:
    for key in [key for key in table if key not in wanted]:
        if isinstance(table[key], MutableMapping) and may_be_empty((*keys, key)):
            _update(table[key], {}, (*keys, key), may_be_empty)
        else:
            del table[key]
    for key, value in wanted.items():
        if isinstance(value, Mapping) and isinstance(table.get(key), MutableMapping):
            _update(table[key], value, (*keys, key), may_be_empty)
        elif key not in table or table[key] != value:
            table[key] = value


def _uncommented(text: str, wanted: Mapping[str, Any]) -> str:
    """A form's line such as `# front_arc = 90` comes into use, so that the value stands under its note."""
    present, keys, lines = tomllib.loads(text), list[str](), []
    done: set[Keys] = set()
    for line in text.split("\n"):
        entry = _read(line.removeprefix("#"))
        if entry and line.lstrip().startswith("["):
            keys = []
            while isinstance(entry, dict) and entry:
                ((key, entry),) = entry.items()
                keys.append(key)
        elif entry and line.startswith("#"):
            ((key, value),) = entry.items()
            is_new = key in _under(wanted, keys) and key not in _under(present, keys)
            if is_new and not isinstance(value, dict) and (*keys, key) not in done:
                done.add((*keys, key))
                lines.append(line.removeprefix("#").lstrip())
                continue
        lines.append(line)
    return "\n".join(lines)


def _read(line: str) -> dict[str, Any]:
    try:
        return tomllib.loads(line[:1000])
    except (ValueError, RecursionError):
        return {}


def _under(table: Mapping[str, Any], keys: list[str]) -> Mapping[str, Any]:
    for key in keys:
        table = inner if isinstance(inner := table.get(key), Mapping) else {}
    return table


def _pruned(table: Mapping[str, Any]) -> dict[str, Any]:
    inner = {key: _pruned(value) if isinstance(value, Mapping) else value for key, value in table.items()}
    return {key: value for key, value in inner.items() if value != {}}


def _comments(text: str) -> Counter[str]:
    return Counter(comment.rstrip() for comment in _TEXT_OR_COMMENT.findall(text) if comment)
