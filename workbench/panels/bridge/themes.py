"""Bokeh themes for JupyterLab's light and dark looks. What a figure sets for itself wins over them."""

from bokeh.themes import Theme


def _theme(text: str, line: str, grid: str, paper: str) -> Theme:
    labels = {"major_label_text_color": text, "major_tick_line_color": line}
    box = {"background_fill_color": paper, "title_text_color": text}
    return Theme(
        json={
            "attrs": {
                "Plot": {
                    "background_fill_color": None,
                    "border_fill_color": None,
                    "outline_line_color": grid,
                },
                "Axis": {
                    **labels,
                    "axis_label_text_color": text,
                    "axis_label_text_font_style": "normal",
                    "axis_line_color": line,
                    "minor_tick_line_color": line,
                },
                "CategoricalAxis": {"group_text_color": text, "subgroup_text_color": text},
                "Grid": {"grid_line_color": grid},
                "Title": {"text_color": text},
                "Legend": {**box, "label_text_color": text, "border_line_color": grid},
                "BaseColorBar": {**box, **labels},
            }
        }
    )


LIGHT = _theme(text="#212121", line="#757575", grid="#e0e0e0", paper="#ffffff")
DARK = _theme(text="#eeeeee", line="#9e9e9e", grid="#3a3a3a", paper="#111111")
