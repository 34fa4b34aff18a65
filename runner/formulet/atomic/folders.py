"""Changing several files of a folder in one step.

A stand-in is made of hard links to all that the folder holds, is changed, and is exchanged with
the folder. The folder is then changed out of sight and exchanged back, because a shell or a
container's mount that is inside it would otherwise be left in a deleted folder.
"""

import errno
import os
import shutil
import stat
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from formulet.atomic.files import write_draft, writing_to
from formulet.atomic.system import CAN_EXCHANGE, exchange, locked

DRAFT = ".formulet-draft"

# Moves files from a folder of drafts into a target folder. It may be called for two targets, and
# must not write into an existing file, which they share.
Install = Callable[[Path, Path], None]


def require_writable(folder: Path) -> None:
    """Raises OSError if this folder, or the one in which it would be made, can take no file."""
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise OSError(errno.ENOTDIR, f"{nearest} is not a folder")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise OSError(errno.EACCES, f"{nearest} is read-only")
    disk = shutil.disk_usage(nearest)
    if disk.total and not disk.free:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@contextmanager
def claimed(path: Path) -> Iterator[Path]:
    """The real folder at this path, with other writers kept out and a killed one's drafts gone."""
    with writing_to(path):
        folder = Path(os.path.realpath(path))
        require_writable(folder)
        folder.parent.mkdir(parents=True, exist_ok=True)
        # The lock is on the parent, which is never exchanged.
        with locked(folder.parent):
            _discard(_beside(folder))
            _discard(folder / DRAFT)
            yield folder


def change_folder(folder: Path, files: Mapping[str, bytes], install: Install) -> None:
    """Drafts the files, then installs them in a `claimed` folder: in one step, if possible."""
    if not folder.exists():
        with _drafted(_beside(folder), folder, files) as drafts:
            made = drafts.with_name("folder")
            made.mkdir()
            install(drafts, made)
            made.rename(folder)
        return
    if CAN_EXCHANGE and not Path.cwd().is_relative_to(folder) and not os.path.ismount(folder):
        try:
            with _drafted(_beside(folder), folder, files) as drafts:
                _install_by_exchange(drafts, folder, install)
            return
        except OSError as error:
            # Any other error may only mean that no link or no exchange is possible here.
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise
    with _drafted(folder / DRAFT, folder, files) as drafts:
        install(drafts, folder)


def _beside(folder: Path) -> Path:
    return folder.parent / f".{folder.name}{DRAFT}"


@contextmanager
def _drafted(work: Path, folder: Path, files: Mapping[str, bytes]) -> Iterator[Path]:
    try:
        work.mkdir()
        if folder.exists():
            # So that new files inherit the group and the access list that they would there.
            with suppress(OSError):
                _copy_access(folder, work)
        for name, content in files.items():
            write_draft(work / "files" / name, content, replaces=folder / name)
        yield work / "files"
    finally:
        _discard(work)


def _install_by_exchange(drafts: Path, folder: Path, install: Install) -> None:
    spare, first, second = (drafts.with_name(name) for name in ("folder", "first", "second"))
    _link_tree(folder, spare)
    # Each of the two installations uses up a set of drafts.
    _link_tree(drafts, first)
    _link_tree(drafts, second)
    earlier, drafted = _inodes(spare), set(_inodes(drafts).values())
    install(first, spare)
    try:
        exchange(folder, spare)
        # The change is whole by now. If the rest fails, the stand-in stays for good.
        with suppress(OSError):
            install(second, spare)
            exchange(folder, spare)
    finally:
        # Another program may have saved a file meanwhile, in the copy that is about to go.
        for name, inode in _inodes(spare).items():
            if inode != earlier.get(name) and inode not in drafted:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (spare / name).replace(folder / name)


def _link_tree(source: Path, copy: Path) -> None:
    if os.path.ismount(source):
        raise OSError(errno.EXDEV, os.strerror(errno.EXDEV))
    copy.mkdir()
    for path in source.iterdir():
        if path.is_dir() and not path.is_symlink():
            _link_tree(path, copy / path.name)
        else:
            os.link(path, copy / path.name, follow_symlinks=False)
    _copy_access(source, copy)


def _copy_access(source: Path, copy: Path) -> None:
    if hasattr(os, "chown"):
        owner = source.stat()
        os.chown(copy, owner.st_uid, owner.st_gid)
    shutil.copystat(source, copy)


def _inodes(folder: Path) -> dict[Path, int]:
    """The identity of every file and link under the folder."""
    found = ((path.relative_to(folder), path.lstat()) for path in folder.rglob("*"))
    return {name: status.st_ino for name, status in found if not stat.S_ISDIR(status.st_mode)}


def _discard(work: Path) -> None:
    if os.path.islink(work):
        return
    # A stand-in may hold read-only folders, which cannot be emptied as they are.
    for inner, _, _ in os.walk(work):
        if not os.access(inner, os.W_OK):
            with suppress(OSError):
                os.chmod(inner, stat.S_IRWXU)
    shutil.rmtree(work, ignore_errors=True)
