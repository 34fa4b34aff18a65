"""For `serve --watch`: loads again whatever has changed on disk."""

import hashlib
import itertools
import os
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from formulet.format.collection import is_example
from formulet.format.configuration import CONFIGURATION
from formulet.format.example import example_id
from formulet.settings import Settings
from formulet.typesetting import pictures
from formulet_web.publishing.catalogue import Catalogue

SCAN_EVERY_SECONDS = 0.1
# Besides those that a request names, so that its wait does not grow with the collection.
EXAMPLES_PER_SCAN = 200
WATCHED = {".toml", ".js", ".mjs", ".cjs", ".ts", ".py", ".json", ".md", ".csv", ".tsv", ".txt"}
WATCHED |= pictures.SUFFIXES

# Each file's time and size, by its path.
Stamp = dict[str, tuple[int, int] | None]


class Watcher:
    """It looks when a request comes, so it works on any file system and is idle otherwise."""

    def __init__(
        self, folder: Path, settings: Settings, publish: Callable[[Catalogue], None]
    ) -> None:
        self._folder, self._settings, self._publish = folder, settings, publish
        self._lock = threading.Lock()
        self._scanned = 0.0
        self._folders: dict[str, Path] = {}
        self._used: dict[str, set[Path]] = {}
        self._rotation: Iterator[str] = iter(())
        self._scan_collection()
        self._stamps = {id: self._stamp_example(id) for id in self._folders}
        self._adopt(Catalogue.load(folder, settings), self._folders)

    def refresh(self, ids: Collection[str] | None) -> None:
        """Reloads what has changed, among these examples and the next few. None means all."""
        with self._lock:
            before, shared = self._folders.keys(), self._shared
            if ids is None or time.monotonic() - self._scanned >= SCAN_EVERY_SECONDS:
                self._scan_collection()
                ids = self._folders if ids is None else [*ids, *self._next_few()]
                self._scanned = time.monotonic()
            added_or_removed = before ^ self._folders.keys()
            stamps = {
                id: self._stamp_example(id)
                for id in {*ids, *added_or_removed} & self._folders.keys()
            }
            changed = {id for id, stamp in stamps.items() if stamp != self._stamps.get(id)}
            if changed or added_or_removed or shared != self._shared:
                self._stamps = {id: stamps.get(id) or self._stamps[id] for id in self._folders}
                # An example that comes or goes can break or mend another's `related`.
                touched = changed | added_or_removed
                kept = {
                    example.folder: example
                    for id, example in self.catalogue.examples.items()
                    if touched.isdisjoint((id, *example.declaration.related))
                }
                loaded = [id for id, folder in self._folders.items() if folder not in kept]
                self._adopt(Catalogue.reload(self._folder, self._settings, kept), loaded)
                self._publish(self.catalogue)

    def _next_few(self) -> Iterable[str]:
        return itertools.islice(self._rotation, min(len(self._folders), EXAMPLES_PER_SCAN))

    def _scan_collection(self) -> None:
        """Finds the examples, and stamps the rest: lessons, and what examples may share."""
        if is_example(self._folder):
            entries, folders = [], {example_id(self._folder): self._folder}
        else:
            entries = _entries(str(self._folder))
            folders = {
                entry.name: self._folders.get(entry.name) or self._folder / entry.name
                for entry in entries
                if entry.name in self._folders or is_example(self._folder / entry.name)
            }
        if folders.keys() != self._folders.keys():
            self._rotation = itertools.cycle(folders)
        others = [entry for entry in entries if entry.name not in folders]
        self._folders, self._shared = folders, _stamp(_files(others))

    def _stamp_example(self, id: str) -> Stamp:
        folder = str(self._folders[id])
        configuration = os.path.join(folder, os.pardir, CONFIGURATION)
        used = map(str, self._used.get(id, ()))
        return _stamp([*_files(_entries(folder)), configuration, *used])

    def _adopt(self, catalogue: Catalogue, loaded: Iterable[str]) -> None:
        self.catalogue = catalogue
        for id in loaded:
            self._used[id] = used = self._files_used_by(id)
            # The stamp from before it was loaded stands, in case a file was saved meanwhile.
            self._stamps[id] = _stamp(map(str, used)) | self._stamps[id]
        state = ascii((self._stamps, self._shared))
        self.version = hashlib.sha256(state.encode()).hexdigest()[:16]

    def _files_used_by(self, id: str) -> set[Path]:
        """Its data and imports. Earlier ones stay, since a broken example names only its fault."""
        used = self._used.get(id, set())
        if (example := self.catalogue.examples.get(id)) is None:
            return used | {problem.file for problem in self.catalogue.broken.get(id, ())}
        data = {example.folder / spec.file for spec in example.declaration.data.values()}
        # Of an installed package, only its package.json: that changes with its version.
        imported = {
            path
            for path in example.consulted
            if path.name == "package.json" or "node_modules" not in path.parts
        }
        return used | data | imported


def _entries(folder: str) -> list[os.DirEntry[str]]:
    with suppress(OSError):
        return [entry for entry in os.scandir(folder) if entry.name[0] not in ".#"]
    return []


def _files(entries: list[os.DirEntry[str]]) -> list[str]:
    """The watched files among these entries, and in their subfolders."""
    below = (each for entry in entries if os.path.isdir(entry) for each in _entries(entry.path))
    paths = (entry.path for entry in (*entries, *below))
    return [path for path in paths if os.path.splitext(path)[1].lower() in WATCHED]


def _stamp(paths: Iterable[str]) -> Stamp:
    stamp: Stamp = dict.fromkeys(sorted(paths))
    for path in stamp:
        with suppress(OSError):  # It is not there, or an editor is in the middle of saving it.
            status = os.stat(path)
            stamp[path] = status.st_mtime_ns, status.st_size
    return stamp
