"""Search the rules, and read each with its doubts, tables, examples and live odds."""

from workbench.panels.rule_browser.panel import RuleBrowser

__all__ = ["RuleBrowser"]
