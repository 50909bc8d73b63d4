"""Text that names things as code does, reworded for a player. Python's users see it as it was written."""

import re

from workbench.engine.names import in_words, spaced
from workbench.engine.paths import shipped

# What a user typed is quoted or is a file's name, and stays as it is.
_NAME = re.compile(
    r"""(?P<hint>Did\ you\ mean\ '|(?<=:\ )'(?=\w+'\.\ (?:Did|Choose|There)))(?P<hinted>[a-z]\w*)'
    |(?<!\w)'[^']*'(?!\w)
    |(?<![\w.])(?:[a-z]\w*\.)?(?P<table>[a-z]\w*)\[(?P<row>[^\]]+),\ (?P<column>[^\],]+)\]
    |(?<![\w./\\~-])(?P<owner>[\w./\\~-]*\w)\.(?P<member>[a-z]\w*)
    |(?<!\w)(?P<bare>crt|(?:[a-z][a-z0-9]*|[A-Z]+)(?:_[a-z0-9]+)+)(?!\w)""",
    re.VERBOSE,
)
_ADVICE_ON_CODE = re.compile(r"\bwb\.\w|(?<!\w)\.[a-z_]+\(|\w\.simulate\(|\b[a-z_]+=(?:\.|True|False)")
_ENDINGS = (
    "csv",
    "html",
    "jpeg",
    "jpg",
    "json",
    "md",
    "png",
    "tmj",
    "tmx",
    "toml",
    "tsv",
    "txt",
    "webp",
    "xlsx",
)
_REFUSER = re.compile(r"Not allowed by \S+?( \(.*?\))?: ")
_SENTENCE_END = re.compile(r"(?<=[^.][.?]) (?=[A-Z])")
_FAULTS = {
    "^Value error, ": "",
    "^(Unexpected keyword argument|Extra inputs are not permitted)": "Unknown key",
    "^Field required": "It is missing",
    "^String should have at least 1 character": "It cannot be blank",
    r"^\w+ should": "It must",
    "a valid integer.*": "a whole number",
    "a valid (number|boolean|string|list|tuple|dictionary).*": r"a \1",
    "a boolean": "true or false",
    "a string": "text",
    "a tuple": "a list",
    "a dictionary": "a set of named entries",
    "greater than or equal to": "at least",
    "less than or equal to": "at most",
    " after validation": "",
}


def for_players(text: str) -> str:
    """Such as "ogre.unit_stats[GEV, move] must be ..." as "Unit stats (GEV, move) must be ..."."""
    return _NAME.sub(_reworded, _REFUSER.sub(r"Not allowed\1: ", text))


def without_advice_on_code(text: str) -> str:
    """The first sentence gives the cause, and always stays."""
    cause, *rest = _SENTENCE_END.split(text)
    return " ".join([cause, *(each for each in rest if not _ADVICE_ON_CODE.search(each))])


def fault_in_words(message: str) -> str:
    """One of pydantic's messages, without its programmer's terms or a full stop."""
    for pattern, words in _FAULTS.items():
        message = re.sub(pattern, words, message)
    return message.rstrip(".")


def _is_a_game(name: str) -> bool:
    from workbench.engine.ruleset.games import NO_GAME, opened_games  # It imports this module.

    return name in (NO_GAME.name, *opened_games) or (
        name.isidentifier() and (shipped("data") / name).is_dir()
    )


def _reworded(found: re.Match[str]) -> str:
    if found["hint"]:
        return f"{found['hint']}{spaced(found['hinted'])}'"
    if found["table"]:
        return f"{in_words(found['table'])} ({for_players(found['row'])}, {spaced(found['column'])})"
    if found["member"] and _is_a_game(found["owner"]) and found["member"] not in _ENDINGS:
        return in_words(found["member"])
    return (spaced if found.start() else in_words)(found["bare"]) if found["bare"] else found[0]
