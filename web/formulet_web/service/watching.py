"""For `serve --watch`: loads again whatever has changed on disk."""

import hashlib
import os
import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from formulet.format.collection import examples_under, is_example
from formulet.settings import Settings
from formulet.typesetting import pictures
from formulet_web.publishing.catalogue import Catalogue

LOOK_EVERY_SECONDS = 0.1
WATCHED = {".toml", ".js", ".mjs", ".cjs", ".ts", ".py", ".json", ".md", ".csv", ".tsv", ".txt"}
WATCHED |= pictures.SUFFIXES


class Watcher:
    """It looks when a request comes, so it works on any file system and is idle otherwise."""

    def __init__(
        self, folder: Path, settings: Settings, publish: Callable[[Catalogue], None]
    ) -> None:
        self._folder, self._settings, self._publish = folder, settings, publish
        self._lock = threading.Lock()
        self._looked = 0.0
        self._consulted: dict[Path, set[Path]] = {}
        self.catalogue = Catalogue.load(folder, settings)
        self._stamps = self._stamp_all()

    @property
    def version(self) -> str:
        return hashlib.sha256(ascii(self._stamps).encode()).hexdigest()[:16]

    def look(self) -> None:
        with self._lock:
            if time.monotonic() - self._looked < LOOK_EVERY_SECONDS:
                return
            stamps = self._stamp_all()
            if stamps != self._stamps:
                # An example that comes or goes can break or mend another's `related`, and any
                # of them may use a shared file.
                alone = stamps.keys() == self._stamps.keys() and stamps[None] == self._stamps[None]
                kept = {
                    example.folder: example
                    for example in self.catalogue.examples.values()
                    if alone and stamps.get(example.folder) == self._stamps.get(example.folder)
                }
                self._stamps = stamps
                self.catalogue = Catalogue.reload(self._folder, self._settings, kept)
                self._publish(self.catalogue)
            self._looked = time.monotonic()

    def _note_imports(self) -> None:
        """An example that is broken keeps those it had, and gains the files that it names."""
        for example in self.catalogue.examples.values():
            # Of an installed package, only its package.json: that changes with its version.
            self._consulted[example.folder] = {
                path
                for path in example.consulted
                if path.name == "package.json" or "node_modules" not in path.parts
            }
        for id, problems in self.catalogue.broken.items():
            folder = self._folder if is_example(self._folder) else self._folder / id
            self._consulted.setdefault(folder, set()).update(problem.file for problem in problems)

    def _stamp_all(self) -> dict[Path | None, list[tuple[str, int, int]]]:
        folders = [self._folder] if is_example(self._folder) else examples_under(self._folder)
        data = {
            example.folder: [
                example.folder / spec.file for spec in example.declaration.data.values()
            ]
            for example in self.catalogue.examples.values()
        }
        self._note_imports()
        stamps: dict[Path | None, list[tuple[str, int, int]]] = {
            folder: _stamp(
                {*_files(folder), *data.get(folder, ()), *self._consulted.get(folder, ())}
            )
            for folder in folders
        }
        # Lessons, and the data and helpers that examples share.
        stamps[None] = _stamp(_files(self._folder, skip=set(folders)))
        return stamps


def _files(folder: Path, skip: Iterable[Path] = ()) -> list[Path]:
    children = [path for path in folder.glob("[!.#]*") if path not in skip]
    below = (path for child in children if not child.suffix for path in child.glob("[!.#]*"))
    return [path for path in (*children, *below) if path.suffix.lower() in WATCHED]


def _stamp(paths: Iterable[Path]) -> list[tuple[str, int, int]]:
    stamps = []
    for path in sorted(paths):
        try:
            status = os.stat(path)
        except OSError:
            continue  # An editor is in the middle of saving it.
        stamps.append((str(path), status.st_mtime_ns, status.st_size))
    return stamps
