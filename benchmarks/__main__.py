"""Measures Studbook beside its peers in one run: `python3 run.py bench`, or with some of the PARTS named."""

import os
import platform
import sys
from importlib import import_module

PARTS = ("engine", "odds", "pages", "training", "tour", "play", "growth", "memory", "bots")

print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
print("| Work | Measured | Result | Target | Met |\n|---|---|---|---|---|")
for name in sys.argv[1:] or PARTS:
    for work, measured, result, target, met in import_module(f"benchmarks.{name}").rows():
        print(f"| {work} | {measured} | {result} | {target} | {'yes' if met else 'NO'} |", flush=True)
