"""From a specifier to a file, by the rules of Node.js and within the folders that are allowed."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from formulet.format.files import read_text
from formulet.problems import LoadError

PACKAGES = "node_modules"
SUFFIXES = (".js", ".ts", ".mjs", ".cjs", ".mts", ".cts", ".json")
BUILT_INS = re.compile(
    r"node:.*|(assert|async_hooks|buffer|child_process|cluster|crypto|dgram|dns|events|fs|http2?"
    r"|https|module|net|os|path|perf_hooks|process|querystring|readline|stream|string_decoder"
    r"|timers|tls|tty|url|util|v8|vm|worker_threads|zlib)(/.*)?"
)


class Unresolved(Exception):
    """Its message follows the specifier in a sentence."""


def package_of(file: Path) -> Path | None:
    """The folder of the installed package that holds this file, if any does."""
    places = [at for at, part in enumerate(file.parts[:-1]) if part == PACKAGES]
    if not places:
        return None
    is_scoped = file.parts[places[-1] + 1].startswith("@")
    return Path(*file.parts[: places[-1] + (3 if is_scoped else 2)])


class Resolver:
    def __init__(self, roots: list[Path]) -> None:
        above = (folder / PACKAGES for root in roots for folder in (root, *root.parents))
        stores = (Path(os.path.realpath(folder)) for folder in above if folder.is_dir())
        self._allowed = [*roots, *(store for store in stores if store.name == PACKAGES)]
        self._manifests: dict[Path, dict[str, Any]] = {}
        # Every path that was looked at. A change to any of them may change what is imported.
        self.consulted: set[Path] = set()

    def resolve(self, specifier: str, folder: Path, condition: str) -> Path:
        """`condition` is "import" or "require"."""
        if "\0" in specifier or len(specifier) > 1000 or re.match(r"/|\w+://|\w:", specifier):
            raise Unresolved("is neither a package nor a path from this file, as ./lib.js is.")
        if re.match(r"\.\.?(/|$)", specifier):
            self._require_allowed(Path(os.path.realpath(folder / specifier)))
            found = self._file_or_index(folder, specifier)
        elif specifier.startswith("#"):
            found = self._own_alias(specifier, folder, condition)
        else:
            found = self._in_package(specifier, folder, condition)
        if found is None:
            raise Unresolved("leads to no file. Write its path from this file's folder.")
        real = Path(os.path.realpath(found))
        root = self._require_allowed(real)
        if real.suffix not in SUFFIXES:
            raise Unresolved(f"is not JavaScript, TypeScript or JSON, but {real.name}.")
        if any(part[0] == "." for part in real.relative_to(package_of(real) or root).parts):
            raise Unresolved("is hidden, and what is imported is published. Move it.")
        if package := package_of(real):
            self.manifest(package)  # If it is damaged, this import is where to say so.
        return real

    def _require_allowed(self, real: Path) -> Path:
        if not (holders := [root for root in self._allowed if real.is_relative_to(root)]):
            raise Unresolved(
                "leads outside the collection. Add its folder to paths in formulet.toml."
            )
        return max(holders, key=lambda root: len(root.parts))

    def _is_file(self, path: Path) -> bool:
        self.consulted.add(path)
        return os.path.isfile(path)

    def _file(self, path: Path) -> Path | None:
        names = [path.name, *(path.name + suffix for suffix in SUFFIXES)]
        names.append(re.sub(r"js$", "ts", path.name))  # As TypeScript has imports written.
        return next((path.parent / n for n in names if self._is_file(path.parent / n)), None)

    def _file_or_index(self, folder: Path, relative: str) -> Path | None:
        path = Path(os.path.normpath(folder / relative))
        # "./lib/" is never lib.js.
        names_a_folder = relative.rpartition("/")[2] in ("", ".", "..")
        return self._main_of(path) if names_a_folder else self._file(path) or self._main_of(path)

    def _main_of(self, folder: Path) -> Path | None:
        main = self.manifest(folder).get("main")
        starts = [folder / main, folder / main / "index"] if isinstance(main, str) else []
        return next(filter(None, map(self._file, [*starts, folder / "index"])), None)

    def manifest(self, folder: Path) -> dict[str, Any]:
        if folder not in self._manifests:
            path = folder / "package.json"
            try:
                parsed = json.loads(read_text(path)) if self._is_file(path) else {}
            except (ValueError, RecursionError, LoadError):
                raise Unresolved(
                    f"has a package.json that cannot be read, in {folder.name}."
                ) from None
            self._manifests[folder] = parsed if isinstance(parsed, dict) else {}
        return self._manifests[folder]

    def _scope(self, folder: Path) -> Path:
        return next((each for each in (folder, *folder.parents) if self.manifest(each)), folder)

    def _own_alias(self, specifier: str, folder: Path, condition: str) -> Path | None:
        scope = self._scope(folder)
        target = _mapped(self.manifest(scope).get("imports"), specifier, condition)
        if target is None or target.startswith("#"):
            raise Unresolved('is not among the "imports" of the nearest package.json.')
        return self.resolve(target, scope, condition)

    def _in_package(self, specifier: str, folder: Path, condition: str) -> Path | None:
        steps = specifier.split("/")
        length = 2 if specifier.startswith("@") else 1
        name, subpath = "/".join(steps[:length]), "/".join([".", *steps[length:]])
        package = next(self._installed(name, folder), None)
        if package is None and BUILT_INS.fullmatch(specifier):
            raise Unresolved(
                "is part of Node.js, which a browser lacks. Move the calculation to a module that "
                "does without it, and import that."
            )
        if package is None:
            raise Unresolved(
                f"is not installed. Run `npm install {name}` in the collection's folder or one "
                "above. For a file of your own, begin with ./ or ../."
            )
        exports = self.manifest(package).get("exports")
        if exports is None:
            return self._file_or_index(package, subpath)
        is_table = isinstance(exports, dict) and any(key.startswith(".") for key in exports)
        target = _mapped(exports if is_table else {".": exports}, subpath, condition)
        if target is None or not target.startswith("./") or ".." in target.split("/"):
            raise Unresolved(f'is not among the "exports" in the package.json of {name}.')
        return self._file(package / target)

    def _installed(self, name: str, folder: Path) -> Iterator[Path]:
        own = self.manifest(scope := self._scope(folder))
        if own.get("name") == name and "exports" in own:
            yield scope
        for above in (folder, *folder.parents) if name else ():
            self.consulted.add(above / PACKAGES / name)
            if os.path.isdir(above / PACKAGES / name):
                yield above / PACKAGES / name


def _mapped(table: Any, subpath: str, condition: str) -> str | None:
    """By the table of "exports" or "imports". Of its patterns, the most particular wins."""
    if not isinstance(table, dict):
        return None
    patterns = sorted((key for key in table if "*" in key), key=lambda k: (-k.index("*"), -len(k)))
    for key in [subpath] if subpath in table else patterns:
        if match := re.fullmatch(re.escape(key).replace(r"\*", "(.+)", 1), subpath):
            # The sandbox is no host in particular, so a host's own version is a last resort.
            for hosts in ((), ("browser",), ("node",)):
                if target := _chosen(table[key], {condition, "default", *hosts}):
                    return target.replace("*", match[1]) if match.groups() else target
            return None
    return None


def _chosen(target: Any, conditions: set[str]) -> str | None:
    """Empty for a target of null, which rules the path out."""
    if isinstance(target, dict):
        target = [value for key, value in target.items() if key in conditions]
    if isinstance(target, list):
        options = (_chosen(each, conditions) for each in target)
        return next((each for each in options if each is not None), None)
    return target if isinstance(target, str) else ""
