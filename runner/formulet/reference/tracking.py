"""Inside a reference's process: notices each file, folder and package that it loads."""

import builtins
import itertools
import os
import re
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, SimpleNamespace
from typing import Any

from formulet.reference.dependencies import LIBRARY_FOLDERS, Aspect, Dependencies

# Python's own files are covered by its version, and the others change by themselves.
IGNORED = tuple(
    os.path.join(folder, "")
    for folder in (os.path.dirname(os.__file__), Path(__file__).parents[1], "/proc", "/sys", "/dev")
)
UNTRACKABLE = {"subprocess.Popen", "socket.connect"}
UNTRACKABLE |= {f"os.{name}" for name in ("fork", "exec", "system", "spawn", "posix_spawn")}
CLOCK_WORDS = {"now", "today", "utcnow"}


class Tracker:
    """There is one in a process, since an audit hook cannot be removed. A fork inherits it."""

    def __init__(self) -> None:
        self.found = Dependencies()
        self._written: set[str] = set()
        self._send: Callable[[dict[str, Any]], None] | None = None
        self._thread = threading.local()

    def install(self) -> None:
        sys.addaudithook(self._audit)
        for name in ("stat", "lstat", "access"):
            self._watch_presence(name)
        self._watch_imports()
        _skip_authors_bytecode()

    def report_to(self, send: Callable[[dict[str, Any]], None]) -> None:
        """Each is sent as it is found, so that none is lost if the reference then hangs."""
        send({"loaded": [(*key, seen) for key, seen in self.found.digests.items()]})
        self.found.complete, self._send = True, send
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=lambda: setattr(self, "_send", None))

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            path, _, flags = arguments
            if flags & (os.O_TRUNC | os.O_EXCL):
                if written := self._path_of(path):
                    self._written.add(written)
            elif not flags & os.O_WRONLY:
                self._note("content", path)
        elif event in ("os.listdir", "os.scandir"):
            # The import system lists all of sys.path. What it looks for there is noted by name.
            importing = sys._getframe(1).f_code.co_filename.startswith("<frozen importlib")
            if not (importing and arguments[0] in sys.path):
                self._note("listing", arguments[0] or ".")
        elif event == "sqlite3.connect" and str(arguments[0]).startswith("file:"):
            self._mark_incomplete()  # Only SQLite knows which file a URI leads to.
        elif event in ("sqlite3.connect", "ctypes.dlopen"):
            self._note("content", arguments[0])
        elif event == "import":
            self._note("content", arguments[1])  # Only a compiled extension has its file here.
        elif event in UNTRACKABLE or (event == "exec" and _may_read_clock(arguments[0])):
            self._mark_incomplete()

    def _mark_incomplete(self) -> None:
        if self.found.complete:
            self.found.complete = False
            self._tell({"complete": False})

    @contextmanager
    def paused(self) -> Iterator[None]:
        """What this thread reads meanwhile is Formulet's own doing."""
        before, self._thread.paused = getattr(self._thread, "paused", False), True
        try:
            yield
        finally:
            self._thread.paused = before

    def _path_of(self, target: Any) -> str | None:
        """None for a descriptor, and while paused."""
        named = isinstance(target, str | bytes | os.PathLike)
        paused = getattr(self._thread, "paused", False)
        return os.path.abspath(os.fsdecode(target)) if named and not paused else None

    def _note(self, aspect: Aspect, target: Any) -> None:
        path = self._path_of(target)
        if path is None or path in self._written:
            return
        with self.paused():
            library = _library_of(path)
            if _is_authors(path):
                self._add(aspect, path)
            elif library and aspect == "content":
                for file in _records(*library) or [path]:
                    self._add(aspect, file)

    def _add(self, aspect: Aspect, path: str) -> None:
        if (aspect, path) not in self.found.digests:
            self.found.add(aspect, path)
            self._tell({"loaded": [(aspect, path, self.found.digests[aspect, path])]})

    def _tell(self, news: dict[str, Any]) -> None:
        if self._send:
            self._send(news)

    def _watch_presence(self, name: str) -> None:
        """Asking whether a file exists raises no audit event, so `os`'s function is wrapped."""
        original = getattr(os, name)

        @wraps(original)
        def wrapper(path: Any, *arguments: Any, **options: Any) -> Any:
            # Resolving a path calls lstat on each folder above it, and the result rests on none.
            is_above = name == "lstat" and self._is_folder(path)
            if not (is_above or options.get("dir_fd")):
                self._note("presence", path)
            return original(path, *arguments, **options)

        setattr(os, name, wrapper)
        for known in (
            os.supports_dir_fd,
            os.supports_effective_ids,
            os.supports_fd,
            os.supports_follow_symlinks,
        ):
            if original in known:
                known.add(wrapper)

    def _is_folder(self, path: Any) -> bool:
        with self.paused():
            return os.path.isdir(path)

    def _watch_imports(self) -> None:
        """A new file earlier on the path would change what the author's `import` means."""
        original = builtins.__import__

        @cache
        def note_places(module: str, folders: tuple[str, ...]) -> None:
            for folder, ending in itertools.product(folders, (".py", "", "/__init__.py")):
                path = os.path.abspath(os.path.join(folder, module + ending))
                if _is_authors(path) or _library_of(path):
                    with self.paused():
                        self._add("presence", path)

        def __import__(name: str, globals: Any = None, *rest: Any, **named: Any) -> Any:
            if name and globals and _is_authors(str(globals.get("__file__", ""))):
                note_places(name.partition(".")[0], tuple(map(str, sys.path)))
                if name == "time":
                    self._mark_incomplete()
            return original(name, globals, *rest, **named)

        def find_spec(name: str, *_: Any) -> None:
            """For `importlib`'s functions, which do not go through `__import__`."""
            if "." in name:
                return
            stack = traceback.walk_stack(sys._getframe(1))
            files = (frame.f_code.co_filename for frame, _ in stack)
            caller = next((file for file in files if "importlib" not in file), "")
            if not caller.startswith("<") and _is_authors(caller):
                note_places(name, tuple(map(str, sys.path)))

        builtins.__import__ = __import__
        sys.meta_path.insert(0, SimpleNamespace(find_spec=find_spec))


def _may_read_clock(code: Any) -> bool:
    """By its words, since `date.today()` and NumPy's `datetime64("today")` raise no audit event."""
    if not isinstance(code, CodeType) or code.co_filename.startswith("<"):
        return False
    return _is_authors(code.co_filename) and (
        not CLOCK_WORDS.isdisjoint((*code.co_names, *code.co_consts))
        or any(map(_may_read_clock, code.co_consts))
    )


def _skip_authors_bytecode() -> None:
    """A .pyc would hide its source from the tracker, and misses a second save within a second."""
    original = SourceFileLoader.path_stats

    def path_stats(loader: SourceFileLoader, path: str) -> Any:
        if _is_authors(path):
            raise OSError  # The loader then compiles the source.
        return original(loader, path)

    SourceFileLoader.path_stats = path_stats  # type: ignore[method-assign, assignment]


@cache
def _is_authors(path: str) -> bool:
    return bool(path) and not path.startswith(IGNORED) and not _library_of(path)


def _library_of(path: str) -> tuple[str, str] | None:
    """The site-packages folder that holds this path, and the entry of it that the path is under."""
    for name in LIBRARY_FOLDERS:
        above, found, below = path.rpartition(f"{os.sep}{name}{os.sep}")
        if found:
            first, _, rest = below.partition(os.sep)
            # A package of one module keeps its bytecode in the folder's own __pycache__.
            return (
                above + found,
                f"{rest.partition('.')[0]}.py" if first == "__pycache__" else first,
            )
    return None


@cache
def _records(site: str, entry: str) -> tuple[str, ...]:
    """The RECORD of each package that installed this entry.

    `importlib.metadata.packages_distributions` would parse every RECORD for each reference.
    """
    records = sorted(Path(site).glob("*.dist-info/RECORD"))
    named = [path for path in records if path.parent.name.lower().startswith(f"{entry.lower()}-")]
    listed = re.compile(b"^%s[/,]" % re.escape(os.fsencode(entry)), re.MULTILINE)
    owners = named or [path for path in records if listed.search(path.read_bytes())]
    return tuple(map(str, owners))
