"""Chooses the inputs on which an example is checked."""

import itertools
from collections.abc import Callable, Iterable
from typing import NamedTuple

from formulet.analysis.constants import constants
from formulet.checking.generation import Generator
from formulet.domain.base import Constants, Values
from formulet.format.example import Example

MOST_ENUMERATED = 5000
# How many candidates are drawn for each input that is wanted, before giving up.
DRAWS_FOR_EACH, DRAWS_WITH_REQUIREMENTS = 10, 100
LEAST_SHARE_DRAWN = 0.8

# Gives those of some valid inputs that meet the example's requirements.
Screen = Callable[[list[Values]], list[Values]]


class Chosen(NamedTuple):
    inputs: list[Values]
    exhaustive: bool
    # Candidates that were drawn in vain: those that break a requirement, or another rule.
    screened_out: int = 0
    invalid: int = 0


def valid_inputs(example: Example, candidates: Iterable[Values]) -> list[Values]:
    """Those that are in the domain, complete, and each once."""
    valid, _ = example.validate_input.many(list(candidates))
    return list({repr(input): input for input in valid}.values())


def declared_inputs(example: Example) -> list[Values]:
    return valid_inputs(example, [{}, *(case.input for case in example.declaration.cases)])


def choose_inputs(example: Example, screen: Screen, count: int, seed: int) -> Chosen:
    """The defaults and the cases, then the whole domain if it is small, or else a sample."""
    declared = screen(declared_inputs(example))
    if (every := example.inputs.every(max(count, MOST_ENUMERATED))) is None:
        others = _generate(example, screen, count, seed)
    else:
        others = Chosen(screen(valid_inputs(example, every)), exhaustive=True)
    inputs = list({repr(input): input for input in declared + others.inputs}.values())
    return others._replace(inputs=inputs)


def _generate(example: Example, screen: Screen, count: int, seed: int) -> Chosen:
    requirements = [each.holds for each in example.declaration.requires]
    modules = [module.code for module in example.imports.own_modules]
    written = constants(
        "\n;".join([example.code, *modules, *requirements]), example.reference or ""
    )
    generator = Generator(example.inputs, declared_inputs(example), Constants(*written), seed)
    planted = valid_inputs(example, generator.with_constants(count))
    draws = count * (DRAWS_WITH_REQUIREMENTS if requirements else DRAWS_FOR_EACH)
    candidates = itertools.islice(generator.candidates(count), draws)
    seen = set(map(repr, planted))
    found = screen(planted)
    # Constants may make the sample larger, and never crowd out the rest of it.
    count = max(count, len(found) + round(LEAST_SHARE_DRAWN * count))
    invalid = 0
    while len(found) < count:
        if not (batch := list(itertools.islice(candidates, max(count - len(found), 100)))):
            break
        fresh = []
        accepted, refused = example.validate_input.many(batch)
        invalid += len(refused)
        for valid in accepted:
            if (key := repr(valid)) in seen:
                generator.note_repeat()
            else:
                seen.add(key)
                fresh.append(valid)
        found += screen(fresh)
    return Chosen(found[:count], False, len(seen) - len(found), invalid)
