"""The folder that a static site is written to, which may also hold its owner's files."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from formulet.atomic.files import is_plain_file, writing_to
from formulet.atomic.folders import change_folder, claimed, require_writable
from formulet.problems import LoadError, Problem

# Lists what a build wrote, so that the next one replaces or removes those files and no others.
MANIFEST = "formulet-files.json"
# Lists the old files and the new together, and is the manifest while one replaces the other.
INTERIM_MANIFEST = "formulet-files.interim.json"


def require_ours(out: Path) -> set[str]:
    """The names that an earlier build wrote there. Refuses a folder that a build cannot use."""
    with writing_to(out):
        require_writable(Path(os.path.realpath(out)))
        names = {name for name in _read_manifest(out) if not _blocked_parent(out, name)}
        for folder in {(out / name).parent for name in names}:
            require_writable(folder)
        return names


def replace_site(out: Path, files: Iterable[tuple[str, bytes]]) -> None:
    made = dict(files)
    with claimed(out) as folder:
        earlier = require_ours(out)
        _require_room(out, [*made, MANIFEST], earlier | {MANIFEST})
        manifests = {MANIFEST: _manifest(made), INTERIM_MANIFEST: _manifest({*earlier, *made})}
        stale = earlier - made.keys() - {MANIFEST}
        change_folder(
            folder, made | manifests, lambda drafts, site: _install(drafts, site, [*made], stale)
        )


def _manifest(names: Iterable[str]) -> bytes:
    return json.dumps(sorted(names), indent=0).encode()


def _read_manifest(out: Path) -> list[str]:
    path = out / MANIFEST
    if is_plain_file(path):
        with suppress(ValueError, RecursionError):
            names = json.loads(path.read_bytes())
            if isinstance(names, list) and all(map(_is_inside, names)):
                return names
    if all(other == path for other in out.glob("[!.]*")):
        return []
    if os.path.lexists(path):
        message = (
            "This list of the site's files is damaged, so they cannot be told from yours. "
            "Restore it, or give a new or an empty folder."
        )
        raise LoadError(Problem(path, message))
    message = "This holds files that Formulet did not write. Give a new or an empty folder."
    raise LoadError(Problem(out, message))


def _is_inside(name: object) -> bool:
    if not isinstance(name, str) or "\0" in name:
        return False
    path = Path(name)
    return bool(path.parts) and not path.anchor and ".." not in path.parts


def _parents(out: Path, name: str) -> list[Path]:
    """The folders between a file and `out`, innermost first."""
    return [out / parent for parent in Path(name).parents[:-1]]


def _blocked_parent(out: Path, name: str) -> Path | None:
    """A link or a file that stands where this name needs a folder."""
    for path in reversed(_parents(out, name)):
        if path.is_symlink() or (path.exists() and not path.is_dir()):
            return path
    return None


def _require_room(out: Path, names: list[str], ours: set[str]) -> None:
    in_the_way = set()
    for name in names:
        path = out / name
        if parent := _blocked_parent(out, name):
            in_the_way.add(parent)
        elif os.path.lexists(path) and not (name in ours and is_plain_file(path)):
            in_the_way.add(path)
        else:
            require_writable(path.parent)
    if in_the_way:
        message = "Formulet did not write this, and the site needs its name. Move or delete it."
        raise LoadError(*(Problem(path, message) for path in sorted(in_the_way)))


def _install(drafts: Path, site: Path, names: list[str], stale: set[str]) -> None:
    """Wherever this stops, the manifest lists all our files, so the next build can finish."""
    (drafts / INTERIM_MANIFEST).replace(site / MANIFEST)
    # Folders come first, since making them can still fail for want of space.
    for name in names:
        (site / name).parent.mkdir(parents=True, exist_ok=True)
    # Where case is ignored, an old name may mean the same file as a new one, so it goes first.
    for name in stale:
        if is_plain_file(site / name):
            (site / name).unlink()
    for name in names:
        (drafts / name).replace(site / name)
    for name in stale:
        for folder in _parents(site, name):
            with suppress(OSError):
                folder.rmdir()
    (drafts / MANIFEST).replace(site / MANIFEST)
