"""What a panel puts before a player's eyes, and the controls that they can reach."""

import re
from functools import partial
from html import unescape

import ipywidgets as widgets

CODE = re.compile(
    r"""\b[A-Za-z][A-Za-z0-9]*_\w+
    |\b(?:ogre|stargrunt|battlefront)\.[a-z]\w*
    |\bCrt\b|\bwb\.\w+|\w\[[^\]]*,[^\]]*\]|\[(?:tables|settings)|\.\w+\(|\b[a-z]+=\S|\{\w+[}:[]
    |\b(?:Input|String|Value|List|Tuple)\ should|\b[A-Z]\w+Error\b|\b[A-Z][a-z]+\.[a-z]{3,}:
    |(?<!\.)\b(?:TOML|Python|DataFrame|NoneType|True|False|nan)\b|<\w+[ .]\w*\ object|\b[A-Z][a-z]+\(\w""",
    re.VERBOSE,
)


def shown_parts(widget):
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from shown_parts(child)


def text_of(html):
    html = re.sub(r"(?s)<(style|script)\b.*?</\1>", "", html)
    hints = re.findall(r'(?:title|aria-label)="([^"]*)"', html)
    html = re.sub(r"</?(?:b|i|em|strong|code|mark)\b[^>]*>", "", html)
    return [unescape(each).strip() for each in (*re.split(r"<[^>]*>", html), *hints) if each.strip()]


def lines_of(widget):
    """Every piece of text on show, folded parts, tooltips and lists' entries included."""
    for part in shown_parts(widget):
        if isinstance(part, widgets.HTML):
            yield from text_of(part.value)
        elif isinstance(part, widgets.Label | widgets.Text | widgets.Textarea):
            yield from part.value.splitlines()
        for name in ("description", "tooltip", "placeholder"):
            yield getattr(part, name, None) or ""
        for name in ("_options_labels", "titles", "tooltips", "lines"):
            yield from getattr(part, name, ())
        if root := getattr(part, "root", None):
            yield from _lines_of_picture(root)


def _lines_of_picture(root):
    unseen = [each.references() for each in root.references() if not getattr(each, "visible", True)]
    for model in root.references().difference(*unseen):
        for name in ("text", "axis_label", "title", "label"):
            value = getattr(model, name, None)
            if isinstance(value, str) and not type(model).__module__.endswith("glyphs"):
                yield value
        for column in ("text", "label", "tip", "hover"):
            yield from map(str, getattr(model, "data", {}).get(column, ()))


def code_in(lines):
    return sorted({line for line in lines if CODE.search(line)})


def actions_on(panel):
    """For each control on show, its label and a use of it: another choice, a press, or a bad entry."""
    for part in shown_parts(panel):
        label = getattr(part, "description", "")
        if getattr(part, "disabled", False):
            continue
        if len(getattr(part, "_options_labels", ())) > 1 and not isinstance(part.index, tuple):
            yield label, partial(setattr, part, "index", ((part.index or 0) + 1) % len(part.options))
        elif isinstance(part, widgets.Checkbox):
            yield label, partial(setattr, part, "value", not part.value)
        elif isinstance(part, widgets.Text):
            yield label, partial(setattr, part, "value", "lots")
        elif isinstance(part, widgets.Button):
            yield label, part.click
