"""Live panels for notebooks. Each takes a game's name or any ruleset."""

from workbench.panels.combat_planner import CombatPlanner
from workbench.panels.crt_chart import CrtChart
from workbench.panels.detection_calculator import DetectionCalculator
from workbench.panels.forces import Forces
from workbench.panels.house_rule_lab import HouseRuleLab
from workbench.panels.minefield_builder import MinefieldBuilder
from workbench.panels.playtest import Playtest
from workbench.panels.quick_reference import QuickReference
from workbench.panels.quiz import Quiz
from workbench.panels.rule_browser import RuleBrowser
from workbench.panels.template_placement import TemplatePlacement
from workbench.panels.what_if import WhatIf

__all__ = [
    "CombatPlanner",
    "CrtChart",
    "DetectionCalculator",
    "Forces",
    "HouseRuleLab",
    "MinefieldBuilder",
    "Playtest",
    "QuickReference",
    "Quiz",
    "RuleBrowser",
    "TemplatePlacement",
    "WhatIf",
]
