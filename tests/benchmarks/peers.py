"""Other ways to run a snippet. Each gives a function from an input to a result.

None of them validates anything, and each compiles ahead of time where it can.
"""

import asyncio
import contextlib
import json
import re
import subprocess
import sys
import time
from pathlib import Path

import quickjs
from py_mini_racer import MiniRacer

NODE_PEER = Path(__file__).with_name("node_peer.cjs")


def standalone(example):
    """The snippet with its modules pasted in, as one would have to do for a peer."""
    sources = [module.source for module in reversed(example.imports.own_modules)]
    return re.sub(r"^import .*\n|^export ", "", "\n".join([*sources, example.code]), flags=re.M)


def function_source(example, code=None):
    """A function from an input's JSON to the result's."""
    body = f'function (input, data) {{"use strict";\n{code or standalone(example)}\n}}'
    data = f"JSON.parse({json.dumps(json.dumps(example.data))})" if example.data else "{}"
    return f"(text => JSON.stringify(({body})(JSON.parse(text), {data})))"


def on_quickjs(example):
    compiled = quickjs.Context().compile(function_source(example))

    def run(input):
        context = quickjs.Context()
        context.set_time_limit(20)
        context.set_memory_limit(256 * 2**20)
        return json.loads(context.eval_bytecode(compiled)(json.dumps(input)))

    return run


def on_fresh_mini_racer(example):
    source = function_source(example)

    def run(input):
        with MiniRacer() as context:
            call = f"{source}({json.dumps(json.dumps(input))})"
            return json.loads(context.eval(call, timeout_sec=20, max_memory=256 * 2**20))

    return run


def serve_bare_v8():
    """One warm context in a child process, with no limits and no isolation between runs."""

    async def serve():
        context = MiniRacer()
        context.eval(f"const run = {json.loads(sys.stdin.readline())}")
        for line in sys.stdin:
            # An input is an object. A string is a whole call, for code that has not been seen.
            call = json.loads(line) if line[0] == '"' else f"run({json.dumps(line)})"
            print(context.eval(call), flush=True)
        context.close()

    asyncio.run(serve())


@contextlib.contextmanager
def _line_by_line(command):
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as child:

        def send(value):
            child.stdin.write(json.dumps(value) + "\n")
            child.stdin.flush()

        yield send, lambda: json.loads(child.stdout.readline())


@contextlib.contextmanager
def on_bare_v8(source):
    """The floor for anything that keeps mini-racer in a process of its own."""
    with _line_by_line([sys.executable, __file__]) as (send, receive):
        send(source)
        yield lambda input: send(input) or receive()


@contextlib.contextmanager
def node_timer():
    """Times runs inside Node.js itself, so that it pays for no pipe and no Python."""
    with _line_by_line(["node", NODE_PEER]) as (send, receive):

        def measure(engine, sources, inputs):
            send({"engine": engine, "sources": sources, "inputs": inputs})
            return receive()

        measure.engines = receive()
        yield measure


def seconds_each(run, inputs):
    began = time.perf_counter()
    for input in inputs:
        run(input)
    return (time.perf_counter() - began) / len(inputs)


if __name__ == "__main__":
    serve_bare_v8()
