"""Putting a new example's files in their folder."""

import errno
import os
from pathlib import Path

from formulet.atomic.files import is_plain_file
from formulet.atomic.folders import change_folder, claimed
from formulet.authoring.schema import SCHEMA_FILE, schema_text
from formulet.format.example import DECLARATION, SNIPPET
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
