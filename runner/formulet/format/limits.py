"""Limits that are applied before any work is spent on what they limit."""

from collections.abc import Iterator

from formulet.format.example import SNIPPET, Example
from formulet.problems import Problem
from formulet.settings import Settings


def oversized_code(example: Example, settings: Settings) -> Iterator[Problem]:
    """Analysing code takes hundreds of times its size in memory."""
    if fault := settings.code_fault(example.code):
        yield Problem(example.folder / SNIPPET, fault)
    declaration = example.declaration
    claims = "".join(claim.holds for claim in declaration.claims)
    requirements = "".join(requirement.holds for requirement in declaration.requires)
    if fault := settings.code_fault(claims + requirements):
        key = "requires" if len(requirements) > len(claims) else "claims"
        yield example.problem(key, fault)
