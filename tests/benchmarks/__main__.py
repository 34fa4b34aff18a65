"""Formulet and its peers, side by side: python tests/benchmarks [PART ...]

Prints the tables of docs/performance.md. The soak and the failover run only when they are named.
"""

import compileall
import importlib
import os
import platform
import sys
from pathlib import Path

sys.path.insert(1, str(Path(__file__).parents[1]))

PARTS = ["check", "pages", "widget", "features", "scaling", "watching"]
PARTS += ["library", "over_http", "command_line", "regression"]
ON_REQUEST = ["soak", "failover"]

if unknown := set(sys.argv[1:]) - {*PARTS, *ON_REQUEST}:
    sys.exit(f"Unknown: {', '.join(unknown)}. Choose from {', '.join(PARTS + ON_REQUEST)}.")
# As an installed copy is.
for package in ("runner", "web/formulet_web"):
    compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
print(f"{os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}")
for name in sys.argv[1:] or PARTS:
    print(f"\n## {name}\n", flush=True)
    importlib.import_module(name).main()
