"""Checks examples in the background, when a widget first asks for its badge."""

import logging
import threading
from collections import deque

from formulet.checking.checker import Checker
from formulet.checking.report import Finding, Report
from formulet.format.example import Example
from formulet.settings import Settings
from formulet.terminal import printable
from formulet.workers.pool import Closed

log = logging.getLogger("formulet")


class Checks:
    def __init__(self, settings: Settings, keep_warm: bool) -> None:
        self._settings, self._keep_warm = settings, keep_warm
        self._lock = threading.Lock()
        self._latest: dict[str, tuple[Example, Report | None]] = {}
        self._waiting: deque[Example] = deque()
        self._checker: Checker | None = None
        self._working = False

    def report(self, example: Example) -> Report | None:
        """None while the check is under way."""
        with self._lock:
            known, report = self._latest.get(example.id, (None, None))
            if known is example:
                return report
            self._latest[example.id] = example, None
            self._waiting.append(example)
            if not self._working:
                self._working = True
                threading.Thread(target=self._work, name="formulet-checks", daemon=True).start()
        return None

    def _work(self) -> None:
        while example := self._next():
            self._checker = self._checker or Checker(self._settings)
            try:
                report = self._checker.check(example.folder)
            except Closed:
                return
            except Exception:
                log.exception("The check of %s could not be made.", printable(example.id))
                failed = Finding("coverage", "The check could not be made.", example.folder)
                report = Report(example.id, example.folder, findings=[failed])
            if report.status != "passed":
                log.warning("%s fails `formulet check`, so it has no badge.", printable(example.id))
            with self._lock:
                if self._latest[example.id][0] is example:
                    self._latest[example.id] = example, report

    def _next(self) -> Example | None:
        with self._lock:
            while self._waiting:
                example = self._waiting.popleft()
                if self._latest[example.id][0] is example:
                    return example
            if not self._keep_warm:
                self.close()
            self._working = False
            return None

    def close(self) -> None:
        checker, self._checker = self._checker, None
        if checker:
            checker.close()
