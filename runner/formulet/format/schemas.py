"""The pydantic schema of one declared value. Rules that span values are in validation.py."""

from typing import Any

from pydantic_core import CoreSchema
from pydantic_core import core_schema as cs

from formulet.encoding import MAX_SAFE_INTEGER
from formulet.format.quantities import Input, Quantity


def field_schema(spec: Quantity) -> CoreSchema:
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
