"""Checks examples in the background, when a widget first asks for its badge."""

import logging
import threading
import time
from collections import deque

from formulet.checking.checker import Checker
from formulet.checking.report import Finding, Report
from formulet.format.example import Example
from formulet.settings import Settings
from formulet.terminal import printable
from formulet.workers.pool import Closed

log = logging.getLogger("formulet")
# A check that has lasted this long gives up its turn to the next, and goes on beside it.
TURN_SECONDS = 1.0
MOST_AT_ONCE = 16


class Checks:
    def __init__(self, settings: Settings, keep_warm: bool) -> None:
        self._settings, self._keep_warm = settings, keep_warm
        self._lock = threading.Lock()
        self._latest: dict[str, tuple[Example, Report | None]] = {}
        self._waiting: deque[Example] = deque()
        self._started: dict[Example, float] = {}
        self._checker: Checker | None = None

    def report(self, example: Example) -> Report | None:
        """None while a check is under way. A change to what the reference loaded starts another."""
        _, report = self._latest.get(example.id, (None, None))
        outdated = report if report and report.dependencies.changed() else None
        with self._lock:
            known, report = self._latest.get(example.id, (None, None))
            if known is not example or (report is not None and report is outdated):
                report = None
                self._latest[example.id] = example, None
                self._waiting.append(example)
            # Whoever waits for a badge keeps asking, so no timer is needed to end a turn.
            self._start_next()
        return report

    def _start_next(self) -> None:
        while self._waiting and len(self._started) < MOST_AT_ONCE:
            now = time.monotonic()
            in_turn = sum(now - began < TURN_SECONDS for began in self._started.values())
            if in_turn >= self._settings.workers:
                return
            example = self._waiting.popleft()
            if self._latest[example.id][0] is example:
                self._checker = self._checker or Checker(self._settings)
                self._started[example] = now
                arguments = (self._checker, example)
                threading.Thread(target=self._check, args=arguments, daemon=True).start()

    def _check(self, checker: Checker, example: Example) -> None:
        try:
            report = checker.check_example(example)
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
            del self._started[example]
            self._start_next()
            if not self._started and not self._keep_warm:
                self.close()

    def close(self) -> None:
        self._waiting.clear()
        checker, self._checker = self._checker, None
        if checker:
            checker.close()
