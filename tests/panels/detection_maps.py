"""Narrow tables on which a line of sight can be followed by eye."""

from workbench.battlefield import Area


def strip(kind, left, right, **more):
    return Area(kind, [(left, 0), (right, 0), (right, 3), (left, 3)], **more)


def chances(panel):
    """There, and back."""
    return panel.result["chance"].tolist()


def blocked_at(panel):
    return list(panel._map.data("blocker")["x"])
