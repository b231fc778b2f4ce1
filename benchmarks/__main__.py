"""Measures Studbook: `python3 run.py bench`, or with some of the PARTS named. Each part's `rows` make one table."""

import os
import platform
import sys
from importlib import import_module

PARTS = ("engine", "odds", "pages", "training", "play", "live", "growth", "bots")

if unknown := [name for name in sys.argv[1:] if name not in PARTS]:
    sys.exit(f"There is no benchmark called {unknown[0]}. Choose from {', '.join(PARTS)}.")
print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or PARTS:
    print(f"\n## {name.capitalize()}\n\n| Work | Measured |\n|---|---|")
    for work, *measured in import_module(f"benchmarks.{name}").rows():
        print(f"| {work} | {'; '.join(map(str, measured))} |", flush=True)
