"""Work that need not be done twice, kept on disk under the hash of all that it rests on."""

import contextlib
import hashlib
import os
import secrets
import zlib
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

MOST_MB = 512
# One write in this many, on average, is followed by a look at the cache's size.
WRITES_FOR_A_TRIM = 256


def folder() -> Path:
    if chosen := os.environ.get("FORMULET_CACHE_DIR"):
        return Path(chosen)
    from platformdirs import user_cache_path  # Slow to import, and often not needed.

    return user_cache_path("formulet", appauthor=False)


def key_of(*parts: Any) -> str:
    return hashlib.sha256(to_json(parts, inf_nan_mode="constants")).hexdigest()


class Cache:
    """A damaged entry is a missing one, and a cache that cannot be written is an empty one."""

    def __init__(self) -> None:
        self._folder = folder() / "entries"

    def get(self, key: str) -> Any:
        try:
            # Decompressing verifies a checksum.
            stored_key, value = from_json(zlib.decompress((self._folder / key).read_bytes()))
        except (OSError, zlib.error, ValueError, TypeError):
            return None
        with contextlib.suppress(OSError):
            os.utime(self._folder / key)
        return value if stored_key == key else None

    def put(self, key: str, value: Any) -> None:
        draft = self._folder / secrets.token_hex(32)
        # A ValueError is for what JSON cannot hold, such as a path that is not Unicode.
        with contextlib.suppress(OSError, ValueError):
            content = zlib.compress(to_json([key, value], inf_nan_mode="constants"), 1)
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft.write_bytes(content)
            draft.replace(self._folder / key)
            if secrets.randbelow(WRITES_FOR_A_TRIM) == 0 or len(content) > 2**20:
                self.trim(MOST_MB * 2**20)

    def trim(self, most_bytes: int) -> None:
        """Drops the entries that have gone unused for longest."""
        entries = [(entry.stat(), entry) for entry in self._folder.glob("[0-9a-f]" * 64)]
        for status, entry in sorted(entries, key=lambda pair: -pair[0].st_mtime):
            if (most_bytes := most_bytes - status.st_size) < 0:
                entry.unlink(missing_ok=True)
