"""What goes into a reference, and what comes out of it, as plain values."""

import dataclasses
import math
import numbers
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NoReturn

from pydantic import BaseModel

DEEPEST = 100


class Record(dict[str, Any]):
    """A read-only dict whose keys are attributes too: `data.penguins`, `row["species"]`."""

    def __getattribute__(self, name: str) -> Any:
        # Keys come first, since a column may well be called `values` or `items`.
        return self[name] if name in self else super().__getattribute__(name)

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"{name!r} is not among {', '.join(self)}")

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("data is read-only. Change a copy: dict(row)")

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)

    __setitem__ = __delitem__ = __setattr__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


class NotPlain(TypeError):
    """The reference returned something that cannot be compared."""


def plain(value: Any, path: str = "") -> Any:
    if value is None or type(value) in (float, int, bool, str):
        return value
    if path.count("[]") + path.count(".") > DEEPEST:
        raise NotPlain(f"The result is nested over {DEEPEST} deep.")
    if isinstance(value, BaseModel):
        value = value.model_dump(by_alias=True)
    elif dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    elif hasattr(value, "_asdict") and not path:
        value = value._asdict()
    if isinstance(value, Mapping):
        return {str(key): plain(item, f"{path}.{key}") for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [item if type(item) is float else plain(item, path + "[]") for item in value]
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, numbers.Rational) and value.denominator == 1:
        return int(value.numerator)
    if isinstance(value, numbers.Real | Decimal) or hasattr(value, "_mpf_"):
        try:
            return float(value)
        except OverflowError:
            return math.inf if value > 0 else -math.inf
    if hasattr(value, "tolist") and not isinstance(value, numbers.Complex):
        return plain(value.tolist(), path)
    if hasattr(value, "__float__") and not isinstance(value, numbers.Complex):
        return float(value)
    raise NotPlain(
        f"{path.lstrip('.') or 'The result'} is a {type(value).__name__}. "
        "Return real numbers, booleans, strings and lists of them."
    )
