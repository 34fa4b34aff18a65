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
    body = request.get_data()
    return json.dumps({"status": "ok", "result": run(json.loads(body)["input"]) if body else None})
