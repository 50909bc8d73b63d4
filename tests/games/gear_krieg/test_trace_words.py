import re

import workbench as wb

DANGLING = re.compile(r" [,)]|: *(<|$)", re.MULTILINE)


def test_a_trace_leaves_out_a_blank_trait():
    rule = wb.ruleset("gear_krieg").aimed_shot
    assert not DANGLING.search(str(rule.roll(**rule.example, seed=1)))
