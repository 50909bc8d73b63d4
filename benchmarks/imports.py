"""Importing, each time in a new interpreter."""

import subprocess
import sys

from benchmarks.measuring import report


def seconds_to_import(module):
    script = f"from time import process_time as now; start = now(); import {module}; print(now() - start)"
    return min(float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(5))


def main():
    ours, peer = seconds_to_import("workbench"), seconds_to_import("bokeh.plotting")
    report("import workbench", ours, "import bokeh.plotting", peer, target=3)
