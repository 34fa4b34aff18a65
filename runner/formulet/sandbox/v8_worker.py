"""The child process that holds V8. It hands each request to the harness and returns the reply."""

import asyncio
import json
import os
import re
from collections.abc import Iterator
from typing import Any, cast

from py_mini_racer import JSEvalException, JSMappedObject, MiniRacer, init_mini_racer

from formulet.sandbox.confinement import confine
from formulet.sandbox.harness_source import harness_source
from formulet.sandbox.log_relay import LogRelay
from formulet.workers.child import Channel
from formulet.workers.scheduling import stop_preempting

# How a reply starts when resume() would give further outcomes.
HAS_MORE = '{"next":"more"'
# Text in a script costs 4 µs a kilobyte. Handing it over as a value costs 30 µs, whatever its size.
# With only the first way a large run takes 16% longer, and with only the second a small one 20%.
LONGEST_LITERAL = 8000


class BareRacer(MiniRacer):
    def __init__(self) -> None:
        # MiniRacer starts by evaluating a setTimeout, whose globals could carry state between runs.
        self.eval = lambda *_: None  # type: ignore[method-assign]
        super().__init__()
        del self.eval


class Engine:
    def __init__(self, setup: dict[str, Any]) -> None:
        # V8 must collect garbage before the process reaches its cap, and not after.
        heap_mb = setup["memory_mb"] * 7 // 8
        flags = [
            f"--max-old-space-size={heap_mb}",
            f"--max-semi-space-size={max(heap_mb // 56, 1)}",
        ]
        init_mini_racer(flags=["--single-threaded", *flags])
        self._v8 = BareRacer()
        # A lexical name is no property of globalThis, so a snippet cannot look it up.
        self._name = f"_{os.urandom(12).hex()}"
        self.logs = LogRelay(self._v8, self._name)
        limits = json.dumps(setup["limits"])
        self._v8.eval(f"const {self._name} = {harness_source()}({limits}, {self.logs.writer})")
        self._harness = cast(JSMappedObject, self._v8.eval(self._name))

    def answer(self, request: str) -> Iterator[str]:
        if len(request) > LONGEST_LITERAL:
            self._harness["request"] = request
            argument = f"{self._name}.request"
        else:
            argument = json.dumps(request)
        yield (reply := self._call(f"run({argument})"))
        while reply.startswith(HAS_MORE):
            yield (reply := self._call("resume()"))

    def _call(self, call: str) -> str:
        try:
            reply = self._v8.eval(f"{self._name}.{call}")
        except JSEvalException as error:
            line, column = _position(str(error))
            reply = self._v8.eval(f"{self._name}.uncaught({line}, {column})")
        if reply is None:
            # Pending promise callbacks run before any later evaluation does.
            reply = self._v8.eval(f"{self._name}.settle()")
        return str(reply)


def _position(report: str) -> tuple[int, int]:
    """V8 reports an uncaught error as `name:line: message`, the source line, and a caret."""
    line = re.match(r"[^\n:]*:(\d+):", report)
    caret = re.search(r"^( *)\^+$", report, re.MULTILINE)
    return int(line[1]) if line else 0, len(caret[1]) + 1 if caret else 1


async def serve(channel: Channel) -> None:
    # Inside a running loop, mini-racer evaluates without a thread and a future of its own.
    setup = json.loads(channel.receive())
    engine = Engine(setup)
    engine.logs.start(channel)
    stop_preempting(niceness=setup["nice"])
    why_not = confine(setup["memory_mb"]) if setup["confine"] else "It was not asked for."
    channel.send(json.dumps({"unconfined": why_not}))
    while True:
        request = channel.receive()
        engine.logs.open()
        for reply in engine.answer(request):
            engine.logs.close()
            channel.send(reply)


def main(channel: Channel) -> None:
    asyncio.run(serve(channel))
