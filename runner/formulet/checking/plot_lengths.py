"""Whether the lists that a plot draws fit each other in one run."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from formulet.checking.figure_lint import LENGTHS
from formulet.encoding import show
from formulet.format.example import Example
from formulet.format.paths import PathError, ValuePath, resolve
from formulet.format.plots import ITEM_CHANNELS, Mark, Plot


def paths_of(example: Example, plot: Plot) -> dict[str, ValuePath]:
    """Those of its channels that are one path, and name something."""
    channels = [plot.x_range, plot.y_range, *(c for m in plot.marks for c in m.channels().values())]
    paths = {}
    for channel in (each for each in channels if isinstance(each, str)):
        with suppress(PathError):
            paths[channel] = resolve(example, channel)
    return paths


def misfit(plot: Plot, paths: Mapping[str, ValuePath], values: Mapping[str, Any]) -> str | None:
    """Why a plot's lists do not fit each other in one run. `values` is as for a ValuePath."""

    def read(channel: Any) -> Any:
        if not isinstance(channel, str):
            return channel
        return paths[channel].read(values) if channel in paths else None

    sized = [("range", ends) for ends in (plot.x_range, plot.y_range)]
    for name, channel in [*sized, *(("extent", mark.extent) for mark in plot.marks)]:
        if isinstance(found := read(channel), list) and len(found) != LENGTHS[name]:
            return f"{channel} must have {LENGTHS[name]} values, but has {len(found)}."
    for mark in plot.marks:
        if mark.kind == "contour" and len({len(row or ()) for row in read(mark.z) or ()}) > 1:
            return f"The rows of {mark.z} must be equally long."
        lists = {
            channel if isinstance(channel, str) else name: found
            for name, channel in [*mark.channels().items(), ("names", mark.names)]
            if name in (*ITEM_CHANNELS, "names") and isinstance(found := read(channel), list)
        }
        for lengths in _lengths(mark, lists):
            if len(set(lengths.values())) > 1:
                return f"Its lists must be equally long, but are {show(lengths)}."
    return None


def _lengths(mark: Mark, lists: dict[str, list[Any]]) -> Iterator[dict[str, int]]:
    """Each set of lengths that must agree. Several lines may share one x."""
    nested = {name: rows for name, rows in lists.items() if rows and isinstance(rows[0], list)}
    shared = {
        n: len(xs) for n, xs in lists.items() if nested and n not in nested and n != mark.group
    }
    yield {name: len(items) for name, items in lists.items() if name not in shared}
    for row in zip(*nested.values(), strict=False):
        yield shared | {name: len(items or ()) for name, items in zip(nested, row, strict=True)}
