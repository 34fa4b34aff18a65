"""A reference's dependencies, in a form that can be verified in a checkout at another path."""

import os
import sys
from typing import Any

from formulet.format.example import Example
from formulet.reference.dependencies import LIBRARY_FOLDERS, Dependencies, digest


def _anchors(example: Example) -> list[str]:
    folders = [str(example.location), *map(str, example.roots), *sys.path]
    return [os.path.join(os.path.abspath(folder), "") for folder in folders]


def to_portable(dependencies: Dependencies, example: Example) -> dict[str, Any]:
    anchors, own = _anchors(example), 1 + len(example.roots)
    entries, is_movable = [], True
    for (aspect, path), seen in list(dependencies.digests.items()):
        whole = os.path.join(path, "")
        holders = [at for at, anchor in enumerate(anchors) if whole.startswith(anchor)]
        # A file that merely lies under a folder of sys.path may have been reached another way.
        holders = [
            at
            for at in holders
            if at < own or aspect == "presence" or anchors[at][:-1].endswith(LIBRARY_FOLDERS)
        ]
        at = max(holders, key=lambda at: len(anchors[at]), default=None)
        is_movable &= at is not None
        entries.append((aspect, at, path if at is None else path[len(anchors[at]) :], seen))
    return {"anchors": anchors, "movable": is_movable, "entries": entries}


def verified(portable: dict[str, Any], example: Example) -> Dependencies | None:
    """None if anything has changed."""
    anchors, earlier = _anchors(example), portable["anchors"]
    if len(anchors) != len(earlier) or not (portable["movable"] or anchors == earlier):
        return None
    dependencies = Dependencies()
    for aspect, at, path, seen in portable["entries"]:
        if at is not None:
            # The reference may name a file by its old, absolute path.
            has_moved = anchors[at] != earlier[at]
            if has_moved and digest(aspect, earlier[at] + path) not in ("", seen):
                return None
            path = os.path.normpath(anchors[at] + path)
        if digest(aspect, path) != seen:
            return None
        dependencies.add(aspect, path, seen)
    return dependencies
