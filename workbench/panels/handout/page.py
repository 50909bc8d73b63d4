"""The frame of a handout: one HTML file, which holds all that it needs."""

import re
from collections.abc import Mapping
from html import escape
from pathlib import Path

from workbench.engine import Ruleset
from workbench.engine.paths import PathLike, as_path, write_atomically

VERSION = 1
_STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
# The browser itself then refuses any request. BokehJS compiles a figure's callbacks as it draws.
_POLICY = (
    "default-src 'none'; img-src data: blob:; style-src 'unsafe-inline'; "
    "script-src 'unsafe-inline' 'unsafe-eval' blob:"
)


def page(title: str, *parts: str) -> str:
    """`title` is text, and `parts` are HTML. Paper cannot be clicked, so whatever folds is opened."""
    body = "\n".join(parts).replace("<details>", "<details open>")
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="Wargame Workbench handout, version {VERSION}">
<title>{escape(title)}</title>
<style>{_STYLE}</style>
</head>
<body>
<h1>{escape(title)}</h1>
{body}
<footer>Made with Wargame Workbench. Unofficial, and no substitute for the rulebook.</footer>
</body>
</html>
"""


def title_of(subject: str, rules: Ruleset) -> str:
    """The game is named once, even where the house rules' own name begins with it."""
    game = rules.game.title
    return f"{subject}: {rules.name if rules.name.startswith(game) else f'{game}, {rules.name}'}"


def section(title: str, html: str) -> str:
    has_content = re.sub(r"</?div[^>]*>", "", html).strip()
    return f"<section><h2>{escape(title)}</h2>{html}</section>" if has_content else ""


def write_pages(path: PathLike, pages: Mapping[str, str]) -> Path:
    """Each key is added to the file's name. The page under "" goes to `path`, and last."""
    target = as_path(path)
    for ending, html in pages.items():
        if ending:
            write_atomically(target.parent / f"{target.stem}{ending}{target.suffix}", html)
    return write_atomically(target, pages[""])
