"""Putting a new example's files in their folder."""

import errno
import os
import re
from pathlib import Path

from formulet.atomic.files import is_plain_file, write_file
from formulet.atomic.folders import change_folder, claimed
from formulet.authoring.schema import SCHEMA_FILE, schema_text
from formulet.format.configuration import CONFIGURATION, read_configuration
from formulet.format.example import DECLARATION, SNIPPET
from formulet.format.files import read_text
from formulet.format.writing import toml_value
from formulet.problems import LoadError, Problem


def write_example(path: Path, files: dict[str, str]) -> None:
    """Writes all of the files or none. Nothing that exists is ever replaced."""
    files = files | {DECLARATION: f"#:schema ./{SCHEMA_FILE}\n{files[DECLARATION]}"}
    with claimed(path) as folder:
        if not os.path.lexists(folder / SCHEMA_FILE):
            files[SCHEMA_FILE] = schema_text()
        missing = {}
        for name, text in files.items():
            content = text.encode()
            if not os.path.lexists(folder / name):
                missing[name] = content
            # A killed run may have left some of these very files, but not the declaration.
            elif name == DECLARATION or not _holds(folder / name, content):
                message = "This file exists already. Choose another folder."
                raise LoadError(Problem(path / name, message))
        change_folder(folder, missing, _install)


def _holds(path: Path, content: bytes) -> bool:
    return is_plain_file(path) and path.read_bytes() == content


def _install(drafts: Path, folder: Path) -> None:
    # The snippet and the declaration come last, since either makes a folder count as an example.
    names = sorted(os.listdir(drafts), key=lambda name: (name == DECLARATION, name == SNIPPET))
    try:
        for name in names:
            if os.path.lexists(folder / name):
                raise OSError(errno.EEXIST, f"{name} appeared meanwhile")
            (drafts / name).rename(folder / name)
    except BaseException:
        for name in reversed(names):
            if not (drafts / name).exists():
                (folder / name).unlink()
        raise


def allow_paths(collection: Path, paths: list[str]) -> list[str]:
    """Adds to formulet.toml those that it does not allow yet, and leaves the rest of it alone."""
    roots = read_configuration(collection).roots(collection)
    real = {path: Path(os.path.realpath(collection / path)) for path in paths}
    new = [path for path in paths if not any(real[path].is_relative_to(root) for root in roots)]
    if new:
        file = collection / CONFIGURATION
        text = read_text(file) if file.exists() else ""
        items = ", ".join(map(toml_value, new))
        opening = re.search(r"""^[ \t]*["']?paths["']?\s*=\s*\[""", text, re.MULTILINE)
        if opening:
            text = f"{text[: opening.end()]}{items}, {text[opening.end() :]}"
        write_file(
            file, (text if opening else f"paths = [{items}]\n{text}").encode(), follow_link=True
        )
    return new
