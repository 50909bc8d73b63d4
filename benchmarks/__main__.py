"""Run every benchmark, or those named: python -m benchmarks [opposed] [chain] [imports] [panels]"""

import importlib
import sys

for name in sys.argv[1:] or ("opposed", "chain", "imports", "panels"):
    importlib.import_module(f"benchmarks.{name}").main()
