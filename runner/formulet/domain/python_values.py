"""Values as a reference takes and gives them, apart from what is particular to one kind."""

import dataclasses
import datetime
import keyword
import math
import numbers
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NoReturn

from pydantic import BaseModel

from formulet.domain.places import Place, dotted

DEEPEST = 100
# BaseModel's deprecated methods. An input may take their names, though no field may.
DEPRECATED_METHODS = {"construct", "copy", "dict", "json", "schema", "schema_json", "validate"}
RESERVED = (set(dir(BaseModel)) - DEPRECATED_METHODS) | {"model_config"}


def python_name(name: str) -> str:
    """The attribute under which a reference finds an input or a field."""
    # Python reads `input.ϵ` as `input.ε`.
    plain = unicodedata.normalize("NFKC", name)
    return f"{plain}_" if keyword.iskeyword(plain) or plain in RESERVED else plain


class Row(dict[str, Any]):
    """A read-only dict whose keys are attributes too: `data.penguins`, `row["species"]`."""

    def __getattribute__(self, name: str) -> Any:
        # Keys come first, since a column may well be called `values` or `items`.
        return self[name] if name in self else super().__getattribute__(name)

    def __getattr__(self, name: str) -> Any:
        for key in self:
            if python_name(key) == name:
                return self[key]
        raise AttributeError(f"{name!r} is not among {', '.join(self)}")

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("This is read-only. Change a copy: dict(row)")

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(dict.items(self)),)

    __setitem__ = __delitem__ = __setattr__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


class NotPlain(TypeError):
    """The reference returned something that cannot be compared."""


def as_mapping(value: Any) -> Any:
    """A model's or a dataclass's fields by name. Anything else as it is."""
    if isinstance(value, Row):
        return dict(dict.items(value))
    if isinstance(value, BaseModel):
        return value.model_dump(by_alias=True)
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return value


def plain(value: Any, place: Place) -> Any:
    """Any value that a reference may give, as JSON would hold it."""
    if value is None or type(value) in (float, int, bool, str):
        return value
    if isinstance(value, float):
        return float(value)  # NumPy's, which would otherwise go through every test below.
    if len(place) > DEEPEST:
        raise NotPlain(f"The result is nested over {DEEPEST} deep.")
    value = as_mapping(value)
    if isinstance(value, Mapping):
        return {str(key): plain(item, (*place, str(key))) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [x if type(x) is float else plain(x, (*place, i)) for i, x in enumerate(value)]
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, numbers.Rational) and value.denominator == 1:
        return int(value.numerator)
    if isinstance(value, numbers.Real | Decimal) or hasattr(value, "_mpf_"):
        try:
            return float(value)
        except OverflowError:
            return math.inf if value > 0 else -math.inf
    if hasattr(value, "tolist") and not isinstance(value, numbers.Complex):
        return plain(value.tolist(), place)
    if hasattr(value, "__float__") and not isinstance(value, numbers.Complex):
        return float(value)
    raise NotPlain(
        f"{dotted(place) or 'The result'} is a {type(value).__name__}. "
        "Return a value of the type that is declared for it."
    )
