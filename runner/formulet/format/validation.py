"""Exact validation of inputs and results, with pydantic schemas made from the declaration."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel
from pydantic_core import CoreSchema, ErrorDetails, SchemaValidator, ValidationError
from pydantic_core import core_schema as cs

from formulet.encoding import MAX_SAFE_INTEGER, show
from formulet.format.declaration import Declaration, Input, Quantity
from formulet.problems import InvalidValues, suggest

# Wide enough for rounding in a long sum, too narrow for 0.333 + 0.333 + 0.333.
SUM_TOLERANCE = 1e-9
MOST_FIELDS_REPORTED = 20


class Validator:
    """Validates an example's inputs, or its results, as a dict."""

    def __init__(self, declaration: Declaration, specs: Mapping[str, Quantity], noun: str) -> None:
        self._specs = specs
        self._sizes = declaration.sizes
        self._noun = noun
        self._inputs = declaration.inputs
        # pydantic checks fixed lengths by itself. These have rules that span several values.
        self._lists = {
            name: spec
            for name, spec in specs.items()
            if spec.sums_to is not None or any(isinstance(size, str) for size in spec.shape or ())
        }
        fields = {name: cs.typed_dict_field(_field_schema(spec)) for name, spec in specs.items()}
        self._validate = SchemaValidator(
            cs.typed_dict_schema(fields, extra_behavior="forbid")
        ).validate_python

    def __call__(self, values: Any, input: dict[str, Any] | None = None) -> dict[str, Any]:
        """A result is validated along with its `input`, since the two may share sizes."""
        try:
            valid: dict[str, Any] = self._validate(values)
        except ValidationError as error:
            if isinstance(values, BaseModel):
                return self(values.model_dump(by_alias=True), input)
            details = error.errors(include_url=False, include_context=False)
            raise InvalidValues(dict(map(self._explain, details[:MOST_FIELDS_REPORTED]))) from None
        if self._lists and (fields := dict(self._list_faults(valid, input))):
            raise InvalidValues(fields)
        return valid

    def _explain(self, detail: ErrorDetails) -> tuple[str, str]:
        got = detail["input"]
        if not detail["loc"]:
            return self._noun, f"Expected an object of named values, got {show(got)}."
        name = str(detail["loc"][0])
        if name not in self._specs:
            return show(name).strip('"'), f"No such {self._noun}. {suggest(name, self._specs)}"
        if detail["type"] == "missing":
            return name, "It is declared but missing."
        spec = self._specs[name]
        indices = detail["loc"][1:]
        path = name + "".join(f"[{index}]" for index in indices)
        if spec.shape and detail["type"] in ("too_short", "too_long"):
            return path, f"Expected {spec.shape[len(indices)]} items, got {len(got)}."
        if len(indices) < spec.depth:
            return path, f"Expected a list, got {show(got)}."
        why = f"Expected {describe(spec)}, got {show(got)}."
        if spec.element == "integer" and type(got) in (int, float) and abs(got) > MAX_SAFE_INTEGER:
            why += " JavaScript numbers are exact only below 2^53."
            why += "" if isinstance(spec, Input) else ' Return a BigInt, or declare a "number".'
        return path, why

    def _list_faults(
        self, values: dict[str, Any], input: dict[str, Any] | None
    ) -> Iterator[tuple[str, str]]:
        """The first fault of each list, in its shape or its sum."""
        lengths: dict[str, tuple[int, str]] = {}
        for name, items in (input or {}).items():
            for size in self._inputs[name].shape or ():
                if isinstance(size, str) and items is not None:
                    lengths.setdefault(size, (len(items), f"input.{name}"))
                items = items[0] if items else None
        for name, spec in self._lists.items():
            for path, level, items in _lists_in(values[name], name, spec.depth):
                why = spec.shape and self._length_fault(spec.shape[level], items, path, lengths)
                if not why and spec.sums_to is not None and level == spec.depth - 1:
                    why = _sum_fault(items, spec.sums_to)
                if why:
                    yield path, why
                    break

    def _length_fault(
        self, wanted: int | str, items: list[Any], path: str, lengths: dict[str, tuple[int, str]]
    ) -> str | None:
        if isinstance(wanted, int):
            return None
        count, size = len(items), self._sizes[wanted]
        if not size.min <= count <= size.max:
            return f"Expected {size.min} to {size.max} items (size {wanted}), got {count}."
        first, owner = lengths.setdefault(wanted, (count, path))
        if count != first:
            return f"Expected {first} items, as {owner} has (size {wanted}), got {count}."
        return None


def _lists_in(
    items: list[Any], path: str, depth: int, level: int = 0
) -> Iterator[tuple[str, int, list[Any]]]:
    yield path, level, items
    if level + 1 < depth:
        for index, row in enumerate(items):
            yield from _lists_in(row, f"{path}[{index}]", depth, level + 1)


def _sum_fault(items: list[float], wanted: float) -> str | None:
    total = sum(items)
    exact = all(type(item) is int for item in items)
    slack = 0 if exact else SUM_TOLERANCE * (abs(wanted) or 1)
    if math.isclose(total, wanted, rel_tol=0, abs_tol=slack):
        return None
    return f"Expected a sum of {show(wanted)}, got {show(total)}."


def describe(spec: Quantity) -> str:
    """One element's domain, in words."""
    if spec.choices:
        return f"one of {', '.join(show(choice) for choice in spec.choices)}"
    if not spec.numeric:
        return "true or false" if spec.element == "boolean" else "a string"
    noun = "an integer" if spec.element == "integer" else "a number"
    if spec.min is not None and spec.max is not None:
        return f"{noun} from {show(spec.min)} to {show(spec.max)}"
    if spec.min is not None:
        return f"{noun} of at least {show(spec.min)}"
    if spec.max is not None:
        return f"{noun} of at most {show(spec.max)}"
    return "a finite number" if noun == "a number" and isinstance(spec, Input) else noun


def _field_schema(spec: Quantity) -> CoreSchema:
    # Results come from JSON. Inputs may come from Python, as tuples or NumPy values.
    is_input = isinstance(spec, Input)
    schema = _element_schema(spec)
    schema = _made_plain(schema, (float, int, str)) if is_input else schema
    for size in reversed(spec.shape or [None] * spec.depth):
        fixed = size if isinstance(size, int) else None
        schema = cs.list_schema(
            schema, min_length=fixed, max_length=fixed, strict=True, fail_fast=True
        )
        schema = _made_plain(schema, (list,)) if is_input else schema
    if isinstance(spec, Input):
        return cs.with_default_schema(schema, default=spec.default, validate_default=True)
    return schema


def _made_plain(schema: CoreSchema, usual: tuple[type, ...]) -> CoreSchema:
    """Converts first, but calls into Python only for a value of an unusual type."""
    either = [
        cs.is_instance_schema(usual, cls_repr="usual"),
        cs.no_info_plain_validator_function(_plain),
    ]
    return cs.chain_schema([cs.union_schema([*either], mode="left_to_right"), schema])


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(value)
    return value.tolist() if hasattr(value, "tolist") else value


def _element_schema(spec: Quantity) -> CoreSchema:
    is_input = isinstance(spec, Input)
    schema: CoreSchema
    if spec.element == "number":
        schema = cs.float_schema(strict=True, allow_inf_nan=not is_input, ge=spec.min, le=spec.max)
    elif spec.element == "integer":
        # JavaScript cannot tell 2 from 2.0, so a whole float counts, while it is still exact.
        exact = cs.float_schema(strict=True, ge=-MAX_SAFE_INTEGER, le=MAX_SAFE_INTEGER)
        first = (
            exact
            if is_input
            else cs.union_schema(
                [cs.int_schema(strict=True), exact],
                mode="left_to_right",
                custom_error_type="int_type",
            )
        )
        low, high = (None if bound is None else int(bound) for bound in (spec.min, spec.max))
        schema = cs.chain_schema([first, cs.int_schema(ge=low, le=high)])
    elif spec.element == "boolean":
        schema = cs.bool_schema(strict=True)
    else:
        # Any constraint makes pydantic read the text, and so refuse half a surrogate pair.
        schema = cs.str_schema(strict=True, min_length=0)
    if not spec.choices:
        return schema
    choices = [float(c) for c in spec.choices] if spec.element == "number" else spec.choices
    return cs.chain_schema([schema, cs.literal_schema(choices)])
