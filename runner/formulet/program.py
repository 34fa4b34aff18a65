"""What the sandbox runs: an example, an edit or a mutant of one, or a library such as Temml."""

import hashlib
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from pydantic_core import to_json


@dataclass(frozen=True)
class Data:
    """Tables by name. Programs that share them have them hashed, and sent to a worker, once."""

    tables: dict[str, list[dict[str, Any]]] = field(default_factory=dict, repr=False)

    @cached_property
    def key(self) -> str:
        return _hash(self.tables)


@dataclass(frozen=True)
class Module:
    # Its path from the collection.
    id: str
    # CommonJS, with the lines of its source.
    code: str = field(repr=False)
    # For each specifier: the module that it leads to, or why there is none.
    requires: dict[str, str] = field(default_factory=dict)
    missing: dict[str, str] = field(default_factory=dict)
    # It is run only when one of its exports is used.
    lazy: bool = False
    # One of the author's files as it was written, for readers to see.
    source: str | None = field(default=None, repr=False)

    @property
    def is_own(self) -> bool:
        return self.source is not None and not self.id.endswith(".json")


@dataclass(frozen=True)
class Chunk:
    """Modules that are sent to a worker, or to a reader, together and once."""

    modules: tuple[Module, ...]

    @cached_property
    def key(self) -> str:
        return _hash(self.modules)


@dataclass(frozen=True)
class Imports:
    # The module for each specifier of the stored snippet. An edit can reach no others.
    entries: dict[str, str] = field(default_factory=dict)
    chunks: tuple[Chunk, ...] = ()

    @property
    def modules(self) -> list[Module]:
        return [module for chunk in self.chunks for module in chunk.modules]

    @property
    def own_modules(self) -> list[Module]:
        return [module for module in self.modules if module.is_own]

    def with_module(self, module: Module) -> Self:
        """In place of the author's module that has its id, or added."""
        others = (chunk for chunk in self.chunks if chunk.modules[0].id != module.id)
        return replace(self, chunks=(*others, Chunk((module,))))

    def to_wire(self) -> dict[str, Any]:
        return {"imports": self.entries, "chunkKeys": [chunk.key for chunk in self.chunks]}


@dataclass(frozen=True)
class Requirement:
    # The message for an input that does not meet it.
    says: str
    # A JavaScript expression over `input` and `data`.
    holds: str


@dataclass(frozen=True)
class Program:
    """Make a variant with `dataclasses.replace`."""

    # The body of a function of `input` and `data`, which may begin with imports.
    code: str
    data: Data = field(default_factory=Data)
    imports: Imports = field(default_factory=Imports)
    # JavaScript expressions about a result.
    claims: tuple[str, ...] = ()
    # Evaluated in order before the code, which is run only if all are met.
    requirements: tuple[Requirement, ...] = ()
    # The `rtol` and `atol` of close() and atMost().
    tolerance: dict[str, float] = field(default_factory=lambda: {"rtol": 0, "atol": 0})
    # Whether `input.seed` seeds Math.random().
    seeded: bool = False

    @cached_property
    def key(self) -> str:
        """The hash of its content. It stands for the program in a worker that has seen it."""
        return _hash(self._content())

    def screening(self, count: int | None = None) -> Self:
        """A program that only evaluates the requirements, or the first `count` of them."""
        return replace(
            self,
            code="return null",
            imports=Imports(),
            claims=(),
            requirements=self.requirements[:count],
        )

    def to_wire(self) -> dict[str, Any]:
        """The form in which the harness takes it, in a worker or in a browser, but for `chunks`."""
        return self._content() | {"key": self.key, "tables": self.data.tables}

    def _content(self) -> dict[str, Any]:
        return self.imports.to_wire() | {
            "code": self.code,
            "dataKey": self.data.key,
            "claims": self.claims,
            "requirements": [{"says": r.says, "holds": r.holds} for r in self.requirements],
            "tolerance": self.tolerance,
            "seeded": self.seeded,
        }


def _hash(content: Any) -> str:
    return hashlib.sha256(to_json(content)).hexdigest()[:32]
