"""Sends a slow run's console lines ahead, since a worker that is killed can send nothing.

V8 cannot call Python in the middle of a run, so the lines go through memory that both can see.
"""

import json
import threading
import time
from typing import cast

from py_mini_racer import MiniRacer

from formulet.workers.child import Channel

MOST_CHARACTERS = 2**16 - 1
SECONDS_BETWEEN_LOOKS = 0.1
# The first element is the length. The rest are JSON strings, each after a comma.
WRITER = """(function (buffer) { "use strict"; return (line, isFirst) => {
  const start = isFirst ? 1 : buffer[0] + 1;
  if (start + line.length >= %d) return;
  buffer[start] = 44;
  for (let at = 0; at < line.length; at++) buffer[start + 1 + at] = line.charCodeAt(at);
  buffer[0] = start + line.length;
}; })(%s)"""


class LogRelay:
    def __init__(self, v8: MiniRacer, name: str) -> None:
        v8.eval(f"const {name}_logs = new Uint16Array({MOST_CHARACTERS + 1})")
        self._buffer = cast(memoryview, v8.eval(f"{name}_logs.buffer")).cast("B").cast("H")
        # An expression for the function that the harness calls with each line.
        self.writer = WRITER % (MOST_CHARACTERS, f"{name}_logs")
        self._lock = threading.Lock()
        self._is_open = False
        self._sent = 0

    def start(self, channel: Channel) -> None:
        threading.Thread(target=self._relay, args=(channel,), daemon=True).start()

    def open(self) -> None:
        self._buffer[0] = self._sent = 0
        self._is_open = True

    def close(self) -> None:
        """Nothing may follow the reply, where it would be taken for the next request's."""
        with self._lock:
            self._is_open = False

    def _relay(self, channel: Channel) -> None:
        while True:
            time.sleep(SECONDS_BETWEEN_LOOKS)
            with self._lock:
                if not self._is_open or (length := self._buffer[0]) == self._sent:
                    continue
                written = self._buffer[2 : length + 1].tobytes().decode("utf-16", "replace")
                try:
                    lines = [
                        str(line).encode(errors="replace").decode()
                        for line in json.loads(f"[{written}]")
                    ]
                except ValueError:
                    continue  # Another run of the batch has begun to write over them.
                self._sent = length
                channel.send(json.dumps({"logs": lines}))
