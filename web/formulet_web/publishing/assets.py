"""The built widget, its styles and its font, by the path at which they are published."""

import re
from functools import cache
from pathlib import Path

STATIC = Path(__file__).parents[1] / "static"
HASHED = re.compile(r"(.+)\.([0-9a-f]{10})(\.\w+)")
# These keep their names: other sites load the script, and hosts exempt the frame from their
# Content-Security-Policy by its path.
SCRIPT, FRAME = "formulet.js", "assets/sandbox.html"


@cache
def _built() -> dict[str, str]:
    """Each file's name, by that name without its hash."""
    files = (path for path in sorted(STATIC.rglob("[!.]*")) if path.is_file())
    names = (path.relative_to(STATIC).as_posix() for path in files)
    return {HASHED.sub(r"\1\3", name): name for name in names}


def asset_files() -> dict[str, Path]:
    files = {name: STATIC / name for plain, name in _built().items() if plain != FRAME}
    return files | {plain: STATIC / _built()[plain] for plain in (SCRIPT, FRAME)}


def asset_address(name: str) -> str:
    """An asset's address from the site's root, which changes with its content."""
    return f"{FRAME}?{version_of(FRAME)}" if name == FRAME else _built()[name]


def version_of(name: str) -> str:
    return HASHED.sub(r"\2", _built()[name])


def never_changes(name: str, query: str) -> bool:
    return query == version_of(FRAME) if name == FRAME else bool(HASHED.fullmatch(name))
