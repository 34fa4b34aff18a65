"""The built widget and its styles, by the path at which they are published."""

from pathlib import Path

STATIC = Path(__file__).parents[1] / "static"


def asset_files() -> dict[str, Path]:
    files = (path for path in sorted(STATIC.rglob("[!.]*")) if path.is_file())
    return {path.relative_to(STATIC).as_posix(): path for path in files}
