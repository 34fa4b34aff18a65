"""Turns ES modules and TypeScript into CommonJS with the same lines, by Sucrase in the sandbox."""

import hashlib
import re
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from formulet.cache import Cache, key_of
from formulet.format.modules.rewriting import finished, required_in
from formulet.program import Program
from formulet.sandbox.sandbox import Sandbox, recipe
from formulet.settings import Settings
from formulet.workers.pool import Pool

TRANSFORM = """
return input.files.map(([source, isTypeScript]) => {
  const transforms = isTypeScript ? ["typescript", "imports"] : ["imports"];
  try {
    const options = { transforms, disableESTransforms: true, keepUnusedImports: !isTypeScript };
    return { code: sucrase.transform(source, options).code };
  } catch (error) {
    return { error: error.message.replace(/ \\(\\d+:\\d+\\)$/, ""), line: error.loc?.line };
  }
});
"""
MAY_BE_ES_MODULE = re.compile(r"\b(import|export)\b\s*[\w{*'\"]")
SETTINGS = Settings(timeout_seconds=120, memory_mb=2048, result_kb=131_072, workers=1)


class Source(NamedTuple):
    text: str
    is_typescript: bool
    in_package: bool
    # Its package says that importing it does nothing by itself.
    is_pure: bool


@dataclass
class Transformed:
    code: str
    requires: list[str]
    is_es_module: bool = False
    error: str | None = None
    line: int | None = None


class Transformer:
    """It starts a worker only for a file that the cache has not seen."""

    def __init__(self) -> None:
        self._cache = Cache()
        self._pool = Pool(recipe(SETTINGS), size=1)

    def transform(self, sources: list[Source]) -> list[Transformed]:
        keys = [key_of(_version(), source) for source in sources]
        found = {key: Transformed(**kept) for key in keys if (kept := self._cache.get(key))}
        new = {key: source for key, source in zip(keys, sources, strict=True) if key not in found}
        # An author's CommonJS goes through too, so that a syntax error is found with its line.
        asked = {
            k: s for k, s in new.items() if not s.in_package or MAY_BE_ES_MODULE.search(s.text)
        }
        replies = dict(zip(asked, self._ask(list(asked.values())), strict=True))
        for key, source in new.items():
            reply = replies.get(key, {"code": source.text})
            found[key] = _completed(source, reply)
            if "error" not in reply:
                self._cache.put(key, asdict(found[key]))
        return [found[key] for key in keys]

    def _ask(self, sources: list[Source]) -> list[dict[str, Any]]:
        if not sources:
            return []
        files = [(source.text, source.is_typescript) for source in sources]
        outcome = Sandbox(self._pool, SETTINGS).run(_sucrase(), {"files": files})
        return [{"error": outcome.error.message}] * len(files) if outcome.error else outcome.result

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.close()


def _completed(source: Source, reply: dict[str, Any]) -> Transformed:
    if "error" in reply:
        line = reply.get("line")
        return Transformed("", [], error=reply["error"], line=line if type(line) is int else None)
    # Sucrase makes everything strict, and touches nothing else in a file that is CommonJS already.
    is_es_module = reply["code"].replace('"use strict";', "", 1) != source.text
    is_es_module &= reply["code"] != source.text
    code = re.sub(r"\A#!.*", "", reply["code"] if is_es_module else source.text)
    code = finished(code, is_es_module, source.in_package, source.is_pure)
    return Transformed(code, required_in(code), is_es_module)


@cache
def _sucrase() -> Program:
    library = Path(__file__).with_name("sucrase.min.js").read_text(encoding="utf-8")
    return Program(f"{library}\n;{TRANSFORM}")


@cache
def _version() -> str:
    files = sorted(path for path in Path(__file__).parent.iterdir() if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
