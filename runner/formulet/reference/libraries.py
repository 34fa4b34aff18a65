"""Which libraries can be imported for a reference ahead of time, with no change to what it does."""

import ast
import os
from collections.abc import Iterator
from pathlib import Path

# Slow to import, and safe to fork afterwards. Each has what it is sure to import first.
PRELOADED = {"numpy": [], "scipy": ["numpy"], "mpmath": [], "sympy": ["mpmath"]}
# Parsing takes a hundred times a file's size in memory, and imports come early.
LONGEST_HEAD = 4000


def leading_libraries(source: str, folder: Path) -> tuple[str, ...]:
    """Those that it imports before it does anything else, unless it has its own of that name."""
    libraries: set[str] = set()
    for module in _leading_imports(source):
        package = module.partition(".")[0]
        own = any(os.path.exists(folder / name) for name in (package, f"{package}.py"))
        if package in PRELOADED and not own:
            libraries |= {*PRELOADED[package], package, module}
    return tuple(sorted(libraries))


def _leading_imports(source: str) -> Iterator[str]:
    head = source if len(source) < LONGEST_HEAD else source.partition("\ndef ")[0][:LONGEST_HEAD]
    try:
        statements = ast.parse(head).body
    except (SyntaxError, ValueError, RecursionError, MemoryError, Warning):
        return
    for statement in statements:
        if isinstance(statement, ast.Import):
            yield from (alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            if statement.module == "scipy":
                yield from (f"scipy.{alias.name}" for alias in statement.names)
            elif statement.module and not statement.level:
                yield statement.module
        elif not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)):
            return
