"""The terms of a verdict, in words: the domain, and how each result was compared."""

import platform
from functools import cache
from importlib.metadata import version

from formulet.checking.report import Terms
from formulet.domain.base import Domain
from formulet.domain.kinds.complex import Complex
from formulet.domain.kinds.integer import Integer
from formulet.domain.kinds.list import levels
from formulet.domain.kinds.number import Number
from formulet.domain.kinds.record import Field, Record
from formulet.domain.places import dotted
from formulet.domain.spec import Result, Tolerance
from formulet.format.example import Example


def terms(example: Example, cases: int, seed: int) -> Terms:
    domain = {dotted(place): _in_words(f.domain) for place, f in example.inputs.all_fields()}
    requires = [each.says for each in example.declaration.requires]
    found = Terms(seed, cases, versions(), domain, requires, {}, [], [])
    _describe(example.results, "", example.declaration.tolerance, found)
    return found


@cache
def versions() -> dict[str, str]:
    packages = {name: version(name) for name in ("formulet", "mini-racer")}
    return packages | {"python": platform.python_version()}


def _in_words(domain: Domain) -> str:
    lists, element = levels(domain)
    if not lists:
        return domain.describe()
    lengths = ", each of ".join(each.length.describe() for each in lists)
    return f"a list of {lengths}, each {element.describe()}"


def _describe(record: Record, prefix: str, inherited: Tolerance, found: Terms) -> None:
    for name, field in record.fields.items():
        assert isinstance(field.spec, Result)
        path, element = prefix + name, levels(field.domain)[1].scalar
        tolerance = inherited.overridden_by(field.spec.tolerance)
        if not field.compared:
            found.not_compared.append(path)
            found.comparison[path] = "not compared"
        elif type(element) is Record:
            if field.up_to:
                found.comparison[path] = _with_up_to("field by field", field)
            _describe(element, f"{path}.", tolerance, found)
        elif isinstance(element, Number | Complex) and not _is_count(element):
            words = f"rtol {tolerance.rtol:g}"
            words += f", atol {tolerance.atol:g}" if tolerance.atol else ""
            found.comparison[path] = _with_up_to(words, field)
            if tolerance.atol or tolerance.rtol > Tolerance().rtol:
                found.widened.append(path)
        else:
            found.comparison[path] = _with_up_to("exactly", field)


def _is_count(element: Domain) -> bool:
    return isinstance(element, Integer) and element.is_count


def _with_up_to(words: str, field: Field) -> str:
    return f"{words}, up to {' and '.join(field.up_to)}" if field.up_to else words
