"""Chooses the inputs on which an example is checked."""

import json
from collections.abc import Iterable
from typing import Any

from pydantic_core import from_json

from formulet.analysis.syntax import constants
from formulet.checking.enumeration import MOST_ENUMERATED, enumerate_domain
from formulet.format.example import Example
from formulet.workers.pool import Pool
from formulet.workers.worker import Recipe

GENERATOR = Recipe("formulet.checking.generation", runs_python=True)
GENERATION_SECONDS = 600


def valid_inputs(example: Example, candidates: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Those that are in the domain, complete, and each once."""
    valid, _ = example.validate_input.many(list(candidates))
    return list({repr(input): input for input in valid}.values())


def declared_inputs(example: Example) -> list[dict[str, Any]]:
    return valid_inputs(example, [{}, *(case.input for case in example.declaration.cases)])


def choose_inputs(
    example: Example, generators: Pool, count: int, seed: int
) -> tuple[list[dict[str, Any]], bool]:
    """The defaults and the cases, then the rest; and whether that is the whole domain."""
    others = enumerate_domain(example.declaration, max(count, MOST_ENUMERATED))
    exhaustive = others is not None
    if others is None:
        request = {
            "declaration": example.declaration.for_worker(),
            "constants": constants(example.code),
            "count": count,
            "seed": seed,
        }
        line = json.dumps(request).encode()
        others = from_json(generators.use(lambda worker: worker.ask(line, GENERATION_SECONDS)))
    return valid_inputs(example, declared_inputs(example) + others), exhaustive
