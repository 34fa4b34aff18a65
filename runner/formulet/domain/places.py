"""A place inside a value, such as `schedule[3].paid`."""

import re
import sys
from collections.abc import Container, Iterator, Sequence
from typing import Any

Place = tuple[str | int, ...]


def dotted(place: Sequence[str | int]) -> str:
    text = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in place)
    return text.removeprefix(".")


def head_of(path: str, names: Container[str]) -> str:
    """The input or result that a dotted path starts with. A name may itself hold a dot."""
    ends = [len(path), *(i for i in reversed(range(len(path))) if path[i] in ".[")]
    return next((path[:end] for end in ends if path[:end] in names), path)


def place_of(path: str, names: Container[str]) -> Place:
    """The reverse of `dotted`. A path that is not well formed is taken as one name."""
    head = head_of(path, names)
    steps = re.findall(r"\[(\d{1,9})\]|\.([^.[]+)", path[len(head) :])
    place = (head, *(name or int(index) for index, name in steps))
    return place if dotted(place) == path else (path,)


def column_of(place: Place) -> Place:
    """What a list's elements have in common, and a complex number's two parts."""
    fields = (step for step in place[1:] if isinstance(step, str) and step not in ("re", "im"))
    return (*place[:1], *fields)


def value_at(value: Any, place: Place) -> Any:
    for step in place:
        value = value[step]
    return value


def replaced(value: Any, place: Place, new: Any) -> Any:
    """A copy with a new part. What is not on the way to that part is shared."""
    if not place:
        return new
    copy = value.copy()
    copy[place[0]] = replaced(value[place[0]], place[1:], new)
    return copy


def scalars_in(value: Any) -> Iterator[Any]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from scalars_in(item)
    else:
        yield value


def numbers_in(value: Any, place: Place = ()) -> Iterator[tuple[Place, float]]:
    """Each finite number, with its place."""
    if isinstance(value, list | dict):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from numbers_in(item, (*place, step))
    elif type(value) in (int, float) and abs(value) <= sys.float_info.max:
        yield place, value


def largest_in(value: Any) -> float:
    """The size of its largest finite number, or 0 if it has none."""
    return max((abs(number) for _, number in numbers_in(value)), default=0)
