"""The line on which each key of a TOML file stands. tomllib keeps no positions."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from formulet.domain.places import Place, dotted
from formulet.problems import Problem

if TYPE_CHECKING:
    from tree_sitter import Node


def line_of(key: str, text: str) -> int:
    """For a key that is missing, the line of the nearest table that should hold it."""
    lines = _lines(text)
    while key and key not in lines:
        key = re.sub(r"[.\[]?[^.\[]*$", "", key, count=1)
    return lines.get(key, 1)


def with_line(problem: Problem, text: str) -> Problem:
    return problem if problem.line else replace(problem, line=line_of(problem.key or "", text))


@lru_cache(maxsize=8)
def _lines(text: str) -> dict[str, int]:
    # Only a mistake needs these.
    import tree_sitter_toml
    from tree_sitter import Language, Parser

    root = Parser(Language(tree_sitter_toml.language())).parse(text.encode()).root_node
    lines: dict[str, int] = {}
    for place, node in _tables(root):
        for length in range(1, len(place) + 1):
            lines.setdefault(dotted(place[:length]), node.start_point[0] + 1)
    return lines


def _tables(root: "Node") -> Iterator[tuple[Place, "Node"]]:
    entries: Counter[Place] = Counter()
    for node in root.named_children:
        if node.type == "pair":
            yield from _values(node, ())
        elif node.type in ("table", "table_array_element"):
            header, *pairs = node.named_children
            *outer, last = _key(header)
            place: Place = ()
            for name in outer:
                place = (*place, name)
                place = (*place, entries[place] - 1) if place in entries else place
            place = (*place, last)
            if node.type == "table_array_element":
                entries[place] += 1
                place = (*place, entries[place] - 1)
            yield place, node
            for pair in pairs:
                yield from _values(pair, place)


def _values(node: "Node", place: Place) -> Iterator[tuple[Place, "Node"]]:
    parts = [child for child in node.named_children if child.type != "comment"]
    if node.type == "pair":
        place = (*place, *_key(parts[0]))
        yield place, node
        yield from _values(parts[-1], place)
    elif node.type == "inline_table":
        for pair in parts:
            yield from _values(pair, place)
    elif node.type == "array" and node.end_point[0] > node.start_point[0]:
        for index, item in enumerate(parts):
            yield (*place, index), item
            yield from _values(item, (*place, index))


def _key(node: "Node") -> list[str]:
    if node.type == "dotted_key":
        return [name for part in node.named_children for name in _key(part)]
    written = (node.text or b"").decode()
    return list(tomllib.loads(f"{written} = 0")) if node.type == "quoted_key" else [written]
