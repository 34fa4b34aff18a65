"""The one validator of an example's inputs, and of its results."""

import contextlib
from functools import cached_property
from typing import Any

from pydantic import BaseModel
from pydantic_core import SchemaValidator, ValidationError
from pydantic_core import core_schema as cs

from formulet.domain.base import Scope, Values
from formulet.domain.kinds.record import Record
from formulet.domain.places import Place, dotted
from formulet.encoding import show
from formulet.problems import InvalidValues

MOST_FIELDS_REPORTED = 20


class Validator:
    def __init__(self, record: Record, inputs: Record | None = None) -> None:
        """A validator of results is given the `inputs`, since results may name them."""
        self._record, self._inputs = record, inputs
        self._schema = record.bare_schema()
        self._validate = SchemaValidator(self._schema).validate_python

    @cached_property
    def _for_many(self) -> SchemaValidator:
        return SchemaValidator(cs.list_schema(self._schema, fail_fast=True))

    def __call__(self, values: Any, input: Values | None = None) -> Values:
        """Complete and plain values. Without its `input`, a result is judged by itself alone."""
        try:
            valid: Values = self._validate(values)
        except ValidationError as error:
            if isinstance(values, BaseModel):
                return self(values.model_dump(by_alias=True), input)
            details = error.errors(include_url=False, include_context=False)[:MOST_FIELDS_REPORTED]
            explained = [(each["loc"], self._record.explain(each, each["loc"])) for each in details]
            raise self._invalid(explained) from None
        if self._record.related and (faults := self._relation_faults(valid, input)):
            raise self._invalid(faults)
        return valid

    def _relation_faults(self, values: Values, input: Values | None) -> list[tuple[Place, str]]:
        scope = Scope(values if self._inputs is None else input or {})
        if self._inputs and input:
            # This finds no fault, and notes the length of each size.
            list(self._inputs.relation_faults(input, ("input",), scope))
        return list(self._record.relation_faults(values, (), scope))

    def _invalid(self, faults: list[tuple[Place, str]]) -> InvalidValues:
        def path(place: Place) -> str:
            # A key that is not declared is the caller's, and may be anything.
            short = [step if isinstance(step, int) else show(step)[1:-1] for step in place[1:]]
            return show(str(place[0])).strip('"') + dotted(["", *short])

        noun = self._record.noun
        return InvalidValues({path(place) if place else noun: why for place, why in faults})

    def many(self, each: list[Any]) -> tuple[list[Values], dict[int, InvalidValues]]:
        """Those that are valid, and by its index what is wrong with each of the others."""
        if not self._record.related:
            with contextlib.suppress(ValidationError):
                return self._for_many.validate_python(each), {}
        valid, faults = [], {}
        for index, values in enumerate(each):
            try:
                valid.append(self(values))
            except InvalidValues as error:
                faults[index] = error
        return valid, faults
