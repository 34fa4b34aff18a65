"""Gathers all that a snippet imports, directly or not."""

import json
import os
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from formulet.format.files import read_text, shown
from formulet.format.modules.resolving import Resolver, Unresolved, package_of
from formulet.format.modules.rewriting import imported_by
from formulet.format.modules.transforming import Source, Transformed, Transformer
from formulet.problems import LoadError, Problem
from formulet.program import Chunk, Imports, Module

MOST_IMPORTED_MB, MOST_FILES = 32, 10_000


@dataclass
class Linker:
    roots: list[Path]
    problems: list[Problem] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.resolver = Resolver(self.roots)
        self._seen: set[Path] = set()
        self._waiting: list[Path] = []
        self._characters = 0

    def link(self, code: str, snippet: Path) -> Imports:
        """Check `problems` afterwards."""
        entries, folder = {}, Path(os.path.realpath(snippet.parent))
        for specifier, line in imported_by(code).items():
            try:
                entries[specifier] = self._follow(specifier, folder, "import")
            except Unresolved as why:
                self.problems.append(Problem(snippet, f"{specifier!r} {why}", line=line))
        # A package is one chunk, and each of the author's files another.
        chunks: dict[Path, list[Module]] = defaultdict(list)
        with Transformer() as transformer:
            while files := self._waiting:
                self._waiting = []
                sources = [self._read(file, snippet) for file in files]
                results = transformer.transform(sources)
                for file, source, result in zip(files, sources, results, strict=True):
                    chunks[package_of(file) or file].append(self._module(file, source, result))
        ordered = (sorted(modules, key=lambda each: each.id) for modules in chunks.values())
        return Imports(entries, tuple(Chunk(tuple(modules)) for modules in ordered))

    def _id(self, file: Path) -> str:
        return Path(os.path.relpath(file, self.roots[0])).as_posix()

    def _follow(self, specifier: str, folder: Path, condition: str) -> str:
        file = self.resolver.resolve(specifier, folder, condition)
        if file not in self._seen:
            self._seen.add(file)
            self._waiting.append(file)
        return self._id(file)

    def _read(self, file: Path, snippet: Path) -> Source:
        text, package = read_text(file), package_of(file)
        self._characters += len(text)
        if self._characters > MOST_IMPORTED_MB * 2**20 or len(self._seen) > MOST_FILES:
            limit = f"{MOST_IMPORTED_MB} MB or {MOST_FILES:,} files"
            raise LoadError(Problem(snippet, f"It imports over the limit of {limit}. Import less."))
        if file.suffix == ".json":
            text = f"module.exports = JSON.parse({json.dumps(_valid_json(text, file))});"
        is_pure = package and self.resolver.manifest(package).get("sideEffects") is False
        return Source(text, file.suffix.endswith("ts"), package is not None, bool(is_pure))

    def _module(self, file: Path, source: Source, result: Transformed) -> Module:
        """A package may require what it can do without, so its faults wait until it is run."""
        if result.error:
            message = f"SyntaxError: {result.error}"
            self.problems.append(Problem(shown(file), message, line=result.line))
        condition = "import" if result.is_es_module else "require"
        requires, missing = {}, {}
        for specifier in result.requires:
            try:
                requires[specifier] = self._follow(specifier, file.parent, condition)
            except Unresolved as why:
                missing[specifier] = f"{specifier!r} {why}"
                if not source.in_package:
                    line = _line_of(specifier, source.text)
                    self.problems.append(Problem(shown(file), missing[specifier], line=line))
        is_lazy = source.is_pure and result.is_es_module
        original = None if source.in_package else read_text(file)
        return Module(self._id(file), result.code, requires, missing, is_lazy, original)


def _line_of(specifier: str, source: str) -> int | None:
    found = re.search(f"[\"']{re.escape(specifier)}[\"']", source)
    return source.count("\n", 0, found.start()) + 1 if found else None


def _valid_json(text: str, file: Path) -> str:
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        message = f"This is not valid JSON: {error.msg}."
        raise LoadError(Problem(shown(file), message, line=error.lineno)) from None
    except (RecursionError, ValueError):
        pass  # It is past a limit of Python's, and JavaScript will judge it.
    return text
