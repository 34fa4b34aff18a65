"""What a reference really loaded, and whether any of it has changed since."""

import hashlib
import os
import stat
import time
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

# What was learnt from a path: a file's bytes, a folder's names, or only whether it exists.
Aspect = Literal["content", "listing", "presence"]
# A file this new may be saved again with the same time and size: FAT counts in steps of 2 s.
RECENT_SECONDS = 2
LIBRARY_FOLDERS = ("site-packages", "dist-packages")


@dataclass
class Dependencies:
    # A package stands here as its RECORD, the installer's list of its files and their hashes.
    digests: dict[tuple[Aspect, str], str] = field(default_factory=dict)
    # False if it started a program, used the network or may read the clock: none can be tracked.
    complete: bool = True

    def add(self, aspect: Aspect, path: str, seen: str | None = None) -> None:
        # The first sight stays, so that a change in mid-check shows as a change.
        self.digests.setdefault((aspect, path), digest(aspect, path) if seen is None else seen)

    @property
    def key(self) -> str:
        return hashlib.sha256(ascii(sorted(self.digests.items())).encode()).hexdigest()[:32]

    def changed(self) -> bool:
        return any(digest(*key) != seen for key, seen in list(self.digests.items()))

    def summary(self, folder: Path) -> dict[str, Any]:
        """For a report: files by their path from the example's folder, and packages' versions."""
        files, packages = [], {}
        for (aspect, name), seen in sorted(self.digests.items()):
            path = Path(name)
            if path.parent.suffix == ".dist-info" and aspect == "content":
                package, _, version = path.parent.stem.partition("-")
                packages[package] = version
            elif aspect == "content" and seen:
                same_drive = path.drive == folder.absolute().drive
                files.append(Path(os.path.relpath(path, folder) if same_drive else path).as_posix())
        return {"files": files, "packages": packages, "complete": self.complete}


def digest(aspect: Aspect, path: str) -> str:
    """Empty if there is nothing there."""
    try:
        status = os.stat(path)
        if aspect == "presence":
            return "folder" if stat.S_ISDIR(status.st_mode) else "file"
        if not (stat.S_ISREG if aspect == "content" else stat.S_ISDIR)(status.st_mode):
            return ""
        if time.time() - status.st_mtime < RECENT_SECONDS:
            return _read(aspect, path)
        stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
        return _remembered(aspect, path, stamp)
    except (OSError, ValueError):
        return ""


@lru_cache(maxsize=2**14)
def _remembered(aspect: Aspect, path: str, _stamp: tuple[int, ...]) -> str:
    return _read(aspect, path)


def _read(aspect: Aspect, path: str) -> str:
    if aspect == "listing":
        names = sorted(name for name in os.listdir(path) if name != "__pycache__")
        return hashlib.sha256(os.fsencode("/".join(names))).hexdigest()
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
