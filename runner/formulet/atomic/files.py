"""Replacing one file in one step."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from formulet.problems import LoadError, Problem


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turns the system's refusal into a message about this path."""
    try:
        yield
    except OSError as error:
        message = f"It cannot be written: {error.strerror}. Put that right, and try again."
        raise LoadError(Problem(path, message)) from None


def is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def write_draft(draft: Path, content: bytes, *, replaces: Path) -> None:
    """Writes a new file through to the disk, with the permissions of the one it will replace."""
    draft.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("xb") as file:
        if is_plain_file(replaces):
            with suppress(OSError):  # Some file systems have no permissions.
                shutil.copymode(replaces, draft)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def write_file(path: Path, content: bytes, *, follow_link: bool = False) -> None:
    """Whatever happens, the file holds all of its old content or all of the new."""
    with writing_to(path):
        if follow_link and path.exists() and not path.is_file():
            path.write_bytes(content)  # A pipe or a device, such as /dev/stdout.
            return
        target = Path(os.path.realpath(path)) if follow_link else path
        draft = target.with_name(f".formulet-{secrets.token_hex(4)}")
        try:
            write_draft(draft, content, replaces=target)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
