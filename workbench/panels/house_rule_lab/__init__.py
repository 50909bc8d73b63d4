"""Change a reading, a number or a cell, and see the book and the variant side by side."""

from workbench.panels.house_rule_lab.lab import HouseRuleLab

__all__ = ["HouseRuleLab"]
