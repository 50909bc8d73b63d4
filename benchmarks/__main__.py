"""Run every benchmark, or those named, as in: python -m benchmarks opposed chain"""

import importlib
import sys

for name in sys.argv[1:] or (
    "opposed",
    "chain",
    "mechanics",
    "sampling",
    "battle",
    "imports",
    "panels",
    "maps",
    "playtest",
    "cluster",
    "templates",
):
    importlib.import_module(f"benchmarks.{name}").main()
