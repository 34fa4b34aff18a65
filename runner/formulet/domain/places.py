"""A place inside a value, such as `schedule[3].paid`."""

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
