"""Measures Studbook beside its peers in one run: `python3 run.py bench [engine] [pages] [growth] [memory]`."""

import os
import platform
import sys

from . import engine, growth, memory, pages

PARTS = {"engine": engine, "pages": pages, "growth": growth, "memory": memory}

print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
print("| Work | Measured | Result | Target | Met |\n|---|---|---|---|---|")
for name in sys.argv[1:] or PARTS:
    for work, measured, result, target, met in PARTS[name].rows():
        print(f"| {work} | {measured} | {result} | {target} | {'yes' if met else 'NO'} |", flush=True)
