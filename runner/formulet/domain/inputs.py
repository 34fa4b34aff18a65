"""The record of an example's inputs, in which one value may bound another or give its length."""

import itertools
import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from formulet.domain.base import Domain, Scope, TooMany, Values
from formulet.domain.kinds.list import List
from formulet.domain.kinds.nullable import without_null
from formulet.domain.kinds.record import Field, Record
from formulet.domain.lengths import Length
from formulet.domain.places import Place

# How many elements a generated list has at most, where no length is declared.
UNDECLARED_ELEMENTS = 24


class Inputs(Record):
    def __init__(self, fields: dict[str, Field]) -> None:
        super().__init__(fields, "input")

    @cached_property
    def in_drawing_order(self) -> dict[str, Domain]:
        """Each input comes after those that it names."""
        names = sorted(self.fields, key=lambda name: "[" in self.fields[name].spec.type)
        return {name: self.domains[name] for name in names}

    @cached_property
    def nests(self) -> list[list[Length]]:
        """For each innermost list, its length and those of the lists around it."""
        return [nest for domain in self.domains.values() for nest in _nests(domain) if nest]

    @cached_property
    def axes(self) -> dict[str, tuple[int, int]]:
        """Each length that can vary, with the shortest and the longest to generate."""
        return {
            each.axis: (
                each.min,
                UNDECLARED_ELEMENTS // len(nest) if each.max is None else each.max,
            )
            for nest in self.nests
            for each in nest
            if each.source != "fixed"
        }

    @cached_property
    def length_inputs(self) -> set[str]:
        return {each.axis for nest in self.nests for each in nest if each.source == "input"}

    def refit(self, values: Values) -> Values:
        """Each input, moved as little as will keep its rules."""
        scope = Scope(dict(values))
        for name, domain in self.in_drawing_order.items():
            scope.inputs[name] = domain.fit(values[name], scope)
        return scope.inputs

    def changed(self, values: Values, place: Place, new: Any) -> Values:
        """With one part replaced, and whatever depends on it made to fit."""
        name = str(place[0])
        scope = Scope(self.with_leaf(values, place, new))
        scope.inputs[name] = self.domains[name].fit(scope.inputs[name], scope)
        return self.refit(scope.inputs) if name in self._named else scope.inputs

    @cached_property
    def _named(self) -> set[str]:
        return self.names_used

    def every(self, most: int) -> list[Values] | None:
        """All inputs, and perhaps some that validation refuses. None if there are over `most`."""
        sizes = {each.axis for nest in self.nests for each in nest if each.source == "size"}
        spans = {a: range(low, high + 1) for a, (low, high) in self.axes.items() if a in sizes}
        if math.prod(map(len, spans.values())) > most:
            return None
        found: list[Values] = []
        try:
            for lengths in itertools.product(*spans.values()):
                settled = {axis: (n, "") for axis, n in zip(spans, lengths, strict=True)}
                found += self._with_lengths(settled, most - len(found))
        except TooMany:
            return None
        return found

    def _with_lengths(self, lengths: dict[str, tuple[int, str]], most: int) -> list[Values]:
        rows: list[Values] = [{}]
        for name, domain in self.in_drawing_order.items():
            longer = (
                row | {name: value}
                for row in rows
                for value in domain.enumerate(Scope(row, lengths), most + 1)
            )
            if len(rows := list(itertools.islice(longer, most + 1))) > most:
                raise TooMany
        return rows


def _nests(domain: Domain) -> Iterator[list[Length]]:
    domain = without_null(domain)
    if isinstance(domain, List):
        yield from ([domain.length, *inner] for inner in _nests(domain.item))
    elif isinstance(domain, Record):
        for field in domain.domains.values():
            yield from _nests(field)
    else:
        yield []
