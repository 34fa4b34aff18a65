"""The least that Flask and mini-racer cost: a route that only passes its body to bare V8."""

import contextlib
import json
from pathlib import Path

import peers
from flask import Flask, request

app = Flask(__name__)
stack = contextlib.ExitStack()
run = stack.enter_context(peers.on_bare_v8(Path("source.js").read_text(encoding="utf-8")))


@app.route("/", methods=["GET", "POST"])
def answer():
    body = request.input_stream.read(request.content_length or 0)
    return json.dumps({"status": "ok", "result": run(json.loads(body)["input"]) if body else None})
