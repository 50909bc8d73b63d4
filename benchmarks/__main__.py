"""Run every benchmark, or those named: python -m benchmarks [opposed] [chain] [imports] [panels] [maps]"""

import importlib
import sys

for name in sys.argv[1:] or ("opposed", "chain", "imports", "panels", "maps"):
    importlib.import_module(f"benchmarks.{name}").main()
