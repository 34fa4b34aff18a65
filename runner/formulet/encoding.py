"""Strict JSON for values that JSON lacks. The other half is the harness's encode.ts."""

import enum
import json
import math
import re
from typing import Any

from pydantic_core import to_json

MAX_SAFE_INTEGER = 2**53 - 1
# A user's key that looks like a tag travels with one more `$` in front.
TAG_LIKE = re.compile(r"\$+(number|bigint|undefined)")
# For what people write. Values are walked recursively, and Python's stack is short.
DEEPEST = 40


class TooDeep(ValueError):
    def __init__(self) -> None:
        super().__init__(f"Lists and tables are nested over the limit of {DEEPEST} deep")


def require_shallow(value: Any) -> None:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(DEEPEST + 1):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for items in inner for item in items if isinstance(item, dict | list)]
    if level:
        raise TooDeep


class Undefined(enum.Enum):
    UNDEFINED = "undefined"

    def __repr__(self) -> str:
        return "undefined"


UNDEFINED = Undefined.UNDEFINED


def decode(value: Any) -> Any:
    """Parsed JSON with tags, to plain Python values."""
    if isinstance(value, list):
        return [item if type(item) is float else decode(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "$number" in value:
        return float(value["$number"])
    if "$bigint" in value:
        return int(value["$bigint"])
    if "$undefined" in value:
        return UNDEFINED
    return {key[1:] if _is_tag_like(key) else key: decode(item) for key, item in value.items()}


def encode(value: Any) -> Any:
    """Plain Python values, to what strict JSON can hold."""
    if isinstance(value, float):
        return value if math.isfinite(value) else {"$number": json.dumps(value)}
    if isinstance(value, list):
        # x - x is 0 for finite floats alone; this spares long lists a call for each element.
        return [x if type(x) is float and x - x == 0 else encode(x) for x in value]
    if isinstance(value, dict):
        return {f"${key}" if _is_tag_like(key) else key: encode(x) for key, x in value.items()}
    if isinstance(value, int) and abs(value) > MAX_SAFE_INTEGER:
        return {"$bigint": str(value)}
    return {"$undefined": True} if value is UNDEFINED else value


def dumps(value: Any, indent: int | None = None) -> bytes:
    return to_json(encode(value), indent=indent)


def _is_tag_like(key: str) -> bool:
    return key[:1] == "$" and TAG_LIKE.fullmatch(key) is not None


def show(value: Any, width: int | None = 120) -> str:
    """A value as JavaScript would write it, for messages."""
    if width == 0:
        return "…"
    inner = width and width - 1  # Each bracket takes room, which also ends a deep nesting.
    if isinstance(value, list | tuple):
        text = f"[{', '.join(show(item, inner) for item in value[:width])}]"
    elif isinstance(value, dict):
        pairs = list(value.items())[:width]
        text = f"{{{', '.join(f'{key}: {show(item, inner)}' for key, item in pairs)}}}"
    elif isinstance(value, int) and value.bit_length() > 14_000:
        text = "an integer of thousands of digits"
    elif value is None or isinstance(value, str | int | float):
        text = json.dumps(value, ensure_ascii=False).removesuffix(".0")
    else:
        text = repr(value)
    text = text.encode(errors="replace").decode()
    return text if width is None or len(text) <= width else text[: width - 1] + "…"
