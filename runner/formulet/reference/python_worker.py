"""The child process that imports one reference, and calls it."""

import contextlib
import faulthandler
import inspect
import json
import os
import pkgutil
import random
import sys
import traceback
import warnings
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.machinery import BuiltinImporter, FrozenImporter
from pathlib import Path
from types import ModuleType
from typing import Any

from formulet.domain.models import make_model
from formulet.domain.python_values import NotPlain, Row
from formulet.domain.validation import Validator
from formulet.format.declaration import Declaration
from formulet.reference.tracking import Tracker
from formulet.workers.child import Channel


class LoadedReference:
    def __init__(self, spec: dict[str, Any]) -> None:
        self.path = Path(spec["path"])
        self.roots = spec["roots"]
        self.source = spec["source"]
        self.domains = Declaration.model_validate(spec["declaration"]).domains
        self.model = make_model("Input", self.domains.inputs, Validator(self.domains.inputs))
        self.tables = {name: list(map(Row, rows)) for name, rows in spec["data"].items()}
        self.module = ModuleType("reference")
        self.module.__file__ = str(self.path)
        self.takes_data = False
        self.warnings: list[tuple[str, int | None]] = []

    def load(self) -> dict[str, Any]:
        warnings.showwarning = self._note_warning
        try:
            _enter(self.path.parent, self.roots)
            # Under its file's name, so that a process pool can pickle its functions.
            sys.modules["reference"] = self.module
            exec(compile(self.source, self.path, "exec"), vars(self.module))
            if not callable(function := getattr(self.module, "reference", None)):
                return {"failed": "It has no function `reference`. Add: def reference(input): ..."}
            self.takes_data = _takes_data(function, has_data=bool(self.tables))
        except BaseException as error:
            return self._failure(error)
        return {}

    def _note_warning(self, message: Any, category: type[Warning], *_: Any, **__: Any) -> None:
        frames = traceback.walk_stack(None)
        lines = (line for frame, line in frames if frame.f_code.co_filename == str(self.path))
        self.warnings.append((f"{category.__name__}: {message}"[:300], next(lines, None)))

    def call(self, values: dict[str, Any]) -> dict[str, Any]:
        answer = self._answer(values)
        given, self.warnings = self.warnings, []
        return answer | {"warnings": given[:10]} if given else answer

    def _answer(self, values: dict[str, Any]) -> dict[str, Any]:
        arguments: list[Any] = [self.model.model_validate(values)]
        if self.takes_data:
            arguments.append(Row({name: list(rows) for name, rows in self.tables.items()}))
        # The bare random.random() then follows Math.random() too.
        random.seed(values["seed"] if type(values.get("seed")) is int else 0)
        try:
            returned = self.module.reference(*arguments)
        except ValueError as error:
            return {"rejected": str(error)[:1000], "line": self._failure(error)["line"]}
        except NotImplementedError as error:
            message = f"The reference is not written yet. {error}"
            return self._failure(error) | {"failed": message, "unusable": True}
        except BaseException as error:
            return self._failure(error)
        try:
            result = self.domains.results.from_python(returned, ())
        except Exception as error:
            return {"failed": str(error)} if isinstance(error, NotPlain) else self._failure(error)
        if not isinstance(result, dict):
            kind = "nothing" if result is None else f"a {type(returned).__name__}"
            return {"failed": f"It returned {kind}. Return a dict with a key for each result."}
        return {"result": result}

    def _failure(self, error: BaseException) -> dict[str, Any]:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == str(self.path)]
        if isinstance(error, SyntaxError) and error.filename == str(self.path):
            return {"failed": f"SyntaxError: {error.msg}", "line": error.lineno}
        # The message may reach a reader, who should not learn where the files are.
        message = f"{type(error).__name__}: {error}".replace(f"{self.path.parents[1]}{os.sep}", "")
        return {"failed": message[:1000], "line": lines[-1] if lines else None}


def _takes_data(function: Callable[..., Any], *, has_data: bool) -> bool:
    """In an example without data, an optional parameter of the author's own keeps its default."""
    parameters = list(inspect.signature(function).parameters.values())
    if len(parameters) < 2:
        return False
    second = parameters[1]
    return has_data or second.name == "data" or second.default is second.empty


def _enter(folder: Path, roots: list[str]) -> None:
    """As if Python were started there. Modules in the folder and `roots` come before libraries."""
    os.chdir(folder)
    sys.path[:0] = [str(folder), *roots]
    with tracker().paused():
        own = {module.name for module in pkgutil.iter_modules([str(folder), *roots])}
    own = {n for n in own if not (BuiltinImporter.find_spec(n) or FrozenImporter.find_spec(n))}
    for name in [name for name in sys.modules if name.partition(".")[0] in own]:
        del sys.modules[name]


@cache
def tracker() -> Tracker:
    sys.dont_write_bytecode = True
    # pydantic builds its validators, and imports much of itself, on first use.
    sample = Declaration.model_validate({"title": "Sample", "results": {"y": "number"}})
    make_model("Sample", sample.domains.results, Validator(sample.domains.results))
    installed = Tracker()
    installed.install()
    return installed


def preload(library: str | None) -> None:
    tracker()
    # If it fails, the reference's own import will fail too, and has a line to show.
    with contextlib.suppress(Exception):
        if library:
            import_module(library)


def is_current() -> bool:
    with tracker().paused():
        return not tracker().found.changed()


def main(channel: Channel) -> None:
    setup = json.loads(channel.receive())
    for library in setup["libraries"]:
        preload(library)
    with open(os.devnull, "w") as nowhere:
        channel.send("{}")
        tracker().report_to(lambda news: channel.send(json.dumps({"tracked": news})))
        while True:
            request = json.loads(channel.receive())
            # If the parent is killed while a reference holds the GIL, and there is no keeper,
            # only this can end the worker.
            allowed = setup["seconds"] * (4 + len(request.get("inputs", ())))
            faulthandler.dump_traceback_later(allowed, exit=True, file=nowhere)
            if "spec" in request:
                reference = LoadedReference(request["spec"])
                channel.send(json.dumps(reference.load()))
            for values in request.get("inputs", ()):
                channel.send(_line(reference.call(values), setup["longest_answer"]))
            faulthandler.cancel_dump_traceback_later()


def _line(answer: dict[str, Any], longest: int) -> str:
    try:
        line = json.dumps(answer, ensure_ascii=False)
    except ValueError:
        return json.dumps({"failed": "It returned an integer of over 4300 digits."})
    if len(line) > longest:
        return json.dumps({"failed": "Its result is far larger than a snippet's may be."})
    return line
