"""Named fields. An example's inputs are a record, and so are its results."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from pydantic_core import CoreSchema, ErrorDetails
from pydantic_core import core_schema as cs

from formulet.domain.base import STYLES, Chance, Domain, Leaf, Resize, Scope, TooMany, converting
from formulet.domain.comparison import Comparison
from formulet.domain.kinds.list import levels
from formulet.domain.places import Place
from formulet.domain.python_values import Row, as_mapping, plain, python_name
from formulet.domain.spec import Result, Spec
from formulet.problems import suggest

REQUIRED: Any = object()


@dataclass(frozen=True)
class Field:
    domain: Domain
    spec: Spec
    default: Any = REQUIRED

    @cached_property
    def up_to(self) -> list[str]:
        written = self.spec.up_to if isinstance(self.spec, Result) else None
        return [written] if isinstance(written, str) else [*(written or ())]

    @property
    def compared(self) -> bool:
        return not isinstance(self.spec, Result) or self.spec.compare


class Record(Domain):
    kind = "record"
    keys: ClassVar[set[str]] = {"fields", "tolerance"}

    def __init__(self, fields: dict[str, Field], noun: str = "field") -> None:
        self.fields, self.noun = fields, noun
        self.domains = {name: field.domain for name, field in fields.items()}

    def schema(self) -> CoreSchema:
        return converting(self.bare_schema(), (dict,), _as_dict)

    def bare_schema(self) -> CoreSchema:
        """Takes only a mapping."""
        fields = {}
        for name, field in self.fields.items():
            schema = field.domain.schema()
            if field.default is not REQUIRED:
                schema = cs.with_default_schema(
                    schema, default=field.default, validate_default=True
                )
            fields[name] = cs.typed_dict_field(schema)
        return cs.typed_dict_schema(fields, extra_behavior="forbid")

    @property
    def names_used(self) -> set[str]:
        return {name for domain in self.domains.values() for name in domain.names_used}

    @cached_property
    def related(self) -> dict[str, Domain]:
        return {name: domain for name, domain in self.domains.items() if domain.names_used}

    def relation_faults(
        self, value: Any, place: Place, scope: Scope
    ) -> Iterator[tuple[Place, str]]:
        for name, domain in self.related.items():
            yield from itertools.islice(
                domain.relation_faults(value[name], (*place, name), scope), 1
            )

    def explain(self, error: ErrorDetails, below: Place) -> str:
        if not below:
            return super().explain(error, below)
        name = str(below[0])
        if name not in self.domains:
            return f"No such {self.noun}. {suggest(name, self.domains)}"
        if error["type"] == "missing" and len(below) == 1:
            return "It is declared but missing."
        return self.domains[name].explain(error, below[1:])

    def describe(self) -> str:
        named = ", ".join(self.fields) if self.noun == "field" else "named values"
        return f"an object of {named}"

    def json_schema(self) -> dict[str, Any]:
        properties = {}
        for name, field in self.fields.items():
            properties[name] = field.domain.json_schema() | {"title": field.spec.label or name}
            if field.default is not REQUIRED:
                properties[name]["default"] = field.default
        schema = {"type": "object", "properties": properties, "additionalProperties": False}
        required = [name for name, field in self.fields.items() if field.default is REQUIRED]
        return schema | {"required": required} if required else schema

    def for_widget(self) -> dict[str, Any]:
        # A list keeps its order in a browser; an object would put a name like "2" first.
        fields = []
        for name, field in self.fields.items():
            entry = {"name": name, "label": field.spec.label, "unit": field.spec.unit}
            entry |= {"help": getattr(field.spec, "help", None), "symbol": field.spec.symbol}
            entry["play"] = getattr(field.spec, "play", None) or None
            default = {} if field.default is REQUIRED else {"default": field.default}
            fields.append(entry | default | {"domain": field.domain.for_widget()})
        return super().for_widget() | {"fields": fields}

    def to_python(self, value: Any) -> Any:
        return Row({name: domain.to_python(value[name]) for name, domain in self.domains.items()})

    @cached_property
    def _declared_names(self) -> dict[str, str]:
        return {python_name(name): name for name in self.domains} | {n: n for n in self.domains}

    def from_python(self, value: Any, place: Place) -> Any:
        mapping = value if type(value) is dict else _as_dict(value)
        if not isinstance(mapping, Mapping):
            return plain(value, place)
        converted = {}
        for key, item in mapping.items():
            name = self._declared_names.get(key) or str(key)
            convert = self.domains[name].from_python if name in self.domains else plain
            converted[name] = convert(item, (*place, name))
        return converted

    def text(self, value: Any) -> str:
        parts = (f"{name}: {domain.text(value[name])}" for name, domain in self.domains.items())
        return f"{{{', '.join(parts)}}}"

    def draw(self, chance: Chance) -> Any:
        style, drawn = chance.style, {}
        for name, domain in self.domains.items():
            chance.style = chance.random.choice(STYLES) if chance.random.random() < 0.2 else style
            drawn[name] = domain.draw(chance)
        chance.style = style
        return drawn

    def enumerate(self, scope: Scope, most: int) -> Sequence[Any]:
        columns = [domain.enumerate(scope, most) for domain in self.domains.values()]
        if math.prod(map(len, columns)) > most:
            raise TooMany
        return [dict(zip(self.domains, row, strict=True)) for row in itertools.product(*columns)]

    def fit(self, value: Any, scope: Scope) -> Any:
        return {name: domain.fit(value[name], scope) for name, domain in self.domains.items()}

    def leaves(self, value: Any, place: Place) -> Iterator[Leaf]:
        for name, domain in self.domains.items():
            yield from domain.leaves(value[name], (*place, name))

    def with_leaf(self, value: Any, place: Place, new: Any) -> Any:
        if not place:
            return new
        name = str(place[0])
        return value | {name: self.domains[name].with_leaf(value[name], place[1:], new)}

    def resized(self, value: Any, resize: Resize) -> Any:
        return {name: domain.resized(value[name], resize) for name, domain in self.domains.items()}

    def all_fields(self, place: Place = ()) -> Iterator[tuple[Place, Field]]:
        """Its own, and those of the records and tables in it."""
        for name, field in self.fields.items():
            yield (*place, name), field
            if type(element := levels(field.domain)[1]) is Record:
                yield from element.all_fields((*place, name))

    @cached_property
    def has_equivalences(self) -> bool:
        return any(field.up_to for _, field in self.all_fields())

    @cached_property
    def is_wholly_compared(self) -> bool:
        return all(field.compared for _, field in self.all_fields())

    @cached_property
    def uncompared(self) -> set[str]:
        return {name for name, field in self.fields.items() if not field.compared}

    def order_key(self, value: Any) -> Any:
        return tuple(domain.order_key(value[name]) for name, domain in self.domains.items())

    def compare(self, ours: Any, theirs: Any, place: Place, comparison: Comparison) -> None:
        if not isinstance(ours, dict) or not isinstance(theirs, dict):
            super().compare(ours, theirs, place, comparison)
            return
        other = comparison.other
        for name in ours | theirs:
            here = (*place, name)
            if name in self.uncompared and not comparison.everything:
                continue
            if name not in theirs:
                comparison.note(here, f"The snippet returns it, but {other} no such {self.noun}.")
            elif name not in ours:
                comparison.note(here, f"The snippet does not return it, but {other} it.")
            elif name in self.domains:
                self.domains[name].compare(ours[name], theirs[name], here, comparison)
            else:
                comparison.note(here, f"Both sides give it, but no such {self.noun} is declared.")


def _as_dict(value: Any) -> Any:
    return value._asdict() if hasattr(value, "_asdict") else as_mapping(value)
