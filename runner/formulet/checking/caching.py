"""What a check need not do again: a verdict, or else the reference's answers."""

import functools
import hashlib
import platform
import sys
from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pydantic
from pydantic import TypeAdapter

from formulet.cache import Cache, key_of
from formulet.checking.report import Report
from formulet.checking.terms import versions
from formulet.format.collection import missing_example
from formulet.format.example import Example
from formulet.reference.dependencies import Dependencies
from formulet.reference.portable import to_portable, verified
from formulet.reference.reference import Answer, Reference
from formulet.settings import Settings

MOST_ANSWERS = 20_000


class CheckCache:
    def __init__(self, example: Example, settings: Settings, options: Any) -> None:
        self._example, self._cache = example, Cache()
        limits = [getattr(settings, f.name) for f in fields(Settings) if f.name != "workers"]
        common = [_installation(), ascii(example.id), limits]
        related = example.declaration.related
        self._verdict_key = key_of(
            *common,
            asdict(options),
            example.fingerprint,
            [missing_example(example.location.parent, name) is None for name in related],
        )
        declared = ascii(example.declaration.for_worker())
        code = [example.reference, declared, example.program.data.key, example.configuration.paths]
        self._answers_key = key_of(*common, code)

    def verdict(self) -> Report | None:
        if (found := self._load(self._verdict_key)) is None:
            return None
        report = _reports().validate_python(found[0] | {"id": "", "folder": "."})
        example = self._example
        return replace(
            report,
            id=example.id,
            folder=example.folder,
            dependencies=found[1],
            cached=True,
            seconds=0,
        )

    def answers(self) -> tuple[dict[str, Answer], Dependencies]:
        known, dependencies = self._load(self._answers_key) or ({}, Dependencies())
        return {key: Answer(*answer) for key, answer in known.items()}, dependencies

    def store(self, report: Report, reference: "CachedReference") -> None:
        """Only a whole pass is kept: a failure, or a hunt cut short, may be a slow machine's."""
        if not report.dependencies.complete or not all(f.repeats_alone for f in report.findings):
            return
        portable = to_portable(report.dependencies, self._example)
        if report.status == "passed" and not report.hunt.failure:
            plain = _reports().dump_python(report, exclude={"id", "folder", "dependencies"})
            self._cache.put(self._verdict_key, [plain, portable])
        if reference.has_new_answers:
            latest = list(reference.known.items())[-MOST_ANSWERS:]
            answers = {k: [getattr(a, f.name) for f in fields(Answer)] for k, a in latest}
            self._cache.put(self._answers_key, [answers, portable])

    def _load(self, key: str) -> tuple[Any, Dependencies] | None:
        entry = self._cache.get(key)
        dependencies = entry and verified(entry[1], self._example)
        return (entry[0], dependencies) if dependencies else None


class CachedReference:
    """A reference that is asked only what it has not answered in an earlier check."""

    def __init__(self, reference: Reference, cache: CheckCache) -> None:
        self._reference = reference
        self._earlier, dependencies = cache.answers()
        reference.dependencies.digests |= dependencies.digests
        self.known = dict(self._earlier)

    @property
    def has_new_answers(self) -> bool:
        return len(self.known) > len(self._earlier)

    def call(self, inputs: Sequence[dict[str, Any]]) -> list[Answer]:
        keys = [hashlib.sha256(repr(input).encode()).hexdigest()[:32] for input in inputs]
        unknown = [
            input for input, key in zip(inputs, keys, strict=True) if key not in self._earlier
        ]
        fresh = iter(self._reference.call(unknown) if unknown else ())
        answers = []
        for key in keys:
            if (answer := self._earlier.get(key) or next(fresh, None)) is None:
                break
            answers.append(answer)
            if answer.failed is None:
                self.known[key] = answer
        return answers


@functools.cache
def _reports() -> TypeAdapter[Report]:
    return TypeAdapter(Report)


@functools.cache
def _installation() -> str:
    """Formulet by its content, since a checkout changes without its version."""
    package = Path(__file__).parents[1]
    files = sorted(path for path in package.rglob("*") if path.suffix in (".py", ".js"))
    content = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
    libraries = [versions(), pydantic.VERSION, version("tree-sitter-javascript")]
    return key_of(content, libraries, sys.version, sys.platform, platform.machine())
