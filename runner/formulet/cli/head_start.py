"""Guesses whether a check will need workers, before the imports that would let it know.

Starting them early saves a third of a small check, and adds half to one that is all cached. No
verdict rests on the guess.
"""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path

from formulet.cache import Cache, key_of


class HeadStart:
    def __init__(self, paths: Sequence[Path], *options: object) -> None:
        stamps = []
        for path in paths:
            for file in (path, *path.glob("*"), *path.glob("[!.]*/*")):
                with contextlib.suppress(OSError):
                    stamps.append((os.path.abspath(file), os.stat(file).st_mtime_ns))
        self._key = key_of("passed", ascii((stamps, options)))

    @property
    def is_worthwhile(self) -> bool:
        return not Cache().get(self._key)

    def note_pass(self) -> None:
        Cache().put(self._key, True)
