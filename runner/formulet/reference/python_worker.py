"""The child process that imports references and calls them."""

import faulthandler
import inspect
import json
import os
import random
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

from formulet.format.declaration import Declaration
from formulet.format.models import make_model, python_name
from formulet.reference.values import NotPlain, Record, plain
from formulet.workers.child import Channel

LIBRARY_FOLDERS = {"site-packages", "dist-packages"}


class Reference:
    """One example's reference.py, with its own view of the modules beside it."""

    def __init__(self, key: str, spec: dict[str, Any]) -> None:
        self.path = Path(spec["path"])
        self.source = spec["source"]
        self.declaration = Declaration.model_validate(spec["declaration"])
        self.model = make_model("Input", self.declaration, self.declaration.inputs)
        self.tables = {name: list(map(Record, rows)) for name, rows in spec["data"].items()}
        self.renamed = {python_name(name): name for name in self.declaration.results}
        self.module = ModuleType(f"reference_{key}")
        self.module.__file__ = str(self.path)
        self.own_modules = {self.module.__name__: self.module}
        self.search_path = [str(self.path.parent), *sys.path]
        self.takes_data = False

    def __enter__(self) -> None:
        self._outside = sys.path, set(sys.modules)
        sys.path = self.search_path
        sys.modules.update(self.own_modules)

    def __exit__(self, *_: object) -> None:
        # Two examples may each have a helper.py. Libraries stay, as they are slow to import.
        sys.path, before = self._outside
        for name in set(sys.modules) - before:
            if name in self.own_modules or self._is_local(sys.modules[name]):
                self.own_modules[name] = sys.modules.pop(name)

    def _is_local(self, module: ModuleType) -> bool:
        found = getattr(module, "__dict__", {})
        place = Path(str(found.get("__file__") or next(iter(found.get("__path__", ())), "")))
        installed = LIBRARY_FOLDERS.intersection(place.parts) or place.is_relative_to(
            os.path.dirname(os.__file__)
        )
        return place.is_relative_to(self.path.parents[1]) and not installed

    def load(self) -> dict[str, Any]:
        try:
            exec(compile(self.source, self.path, "exec"), vars(self.module))
            if not callable(function := getattr(self.module, "reference", None)):
                return {"failed": "It has no function `reference`. Add: def reference(input): ..."}
            self.takes_data = len(inspect.signature(function).parameters) > 1
        except BaseException as error:
            return self._failure(error)
        return {}

    def call(self, values: dict[str, Any]) -> dict[str, Any]:
        arguments: list[Any] = [self.model.model_validate(values)]
        if self.takes_data:
            arguments.append(Record({name: list(rows) for name, rows in self.tables.items()}))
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
            result = plain(returned)
        except Exception as error:
            return {"failed": str(error)} if isinstance(error, NotPlain) else self._failure(error)
        if not isinstance(result, dict):
            kind = "nothing" if result is None else f"a {type(returned).__name__}"
            return {"failed": f"It returned {kind}. Return a dict with a key for each result."}
        declared = self.declaration.results
        return {
            "result": {k if k in declared else self.renamed.get(k, k): result[k] for k in result}
        }

    def _failure(self, error: BaseException) -> dict[str, Any]:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == str(self.path)]
        if isinstance(error, SyntaxError) and error.filename == str(self.path):
            return {"failed": f"SyntaxError: {error.msg}", "line": error.lineno}
        # The message may reach a reader, who should not learn where the files are.
        message = f"{type(error).__name__}: {error}".replace(f"{self.path.parents[1]}{os.sep}", "")
        return {"failed": message[:1000], "line": lines[-1] if lines else None}


def main(channel: Channel) -> None:
    seconds = json.loads(channel.receive())["seconds"]
    sys.dont_write_bytecode = True
    channel.send("{}")
    references: dict[str, Reference] = {}
    with open(os.devnull, "w") as nowhere:
        while True:
            request = json.loads(channel.receive())
            # If the parent is killed while a reference holds the GIL, only this can end the worker.
            allowed = seconds * (4 + len(request.get("inputs", ())))
            faulthandler.dump_traceback_later(allowed, exit=True, file=nowhere)
            if request.get("forget"):
                references.clear()
            if "spec" in request:
                references[request["key"]] = Reference(request["key"], request["spec"])
            reference = references[request["key"]]
            with reference:
                if "spec" in request:
                    channel.send(json.dumps(reference.load()))
                for values in request.get("inputs", ()):
                    channel.send(_line(reference.call(values)))
            faulthandler.cancel_dump_traceback_later()


def _line(answer: dict[str, Any]) -> str:
    try:
        return json.dumps(answer, ensure_ascii=False)
    except ValueError:
        return json.dumps({"failed": "It returned an integer of over 4300 digits."})
