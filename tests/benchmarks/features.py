"""Tables, imports, figures and exercises at a usual size and at ten times that, by each interface."""

import random
import statistics
import subprocess
import tempfile
from pathlib import Path

import requests
from check import seconds
from measuring import duration, heading, row, timed
from playwright.sync_api import sync_playwright

import formulet
from support import FORMULET, declare, launch_chromium, returning, serving, write_example
from widget import DRAG, open_example

SLIDER = 'x = { type = "number", min = 0, max = 1, default = 0.5 }'


def table(collection, count):
    rows = ", ".join(f"{{ on = 2024-01-31, amount = {n} }}" for n in range(count))
    fields = '{ on = "date", amount = { type = "number", min = 0, max = 1e6 } }'
    declared = f'type = "record[]", shape = [{count}], fields = {fields}'
    write_example(
        collection / "it",
        declare(f"{SLIDER}\nrows = {{ {declared}, default = [{rows}] }}", f"y = {{ {declared} }}"),
        "return { y: input.rows.map(({ on, amount }) => ({ on, amount: amount * input.x })) };",
        returning("[{'on': row.on, 'amount': row.amount * input.x} for row in input.rows]"),
    )


def imports(collection, count):
    numbers = range(count)
    snippet = "".join(f'import {{ f{n} }} from "./m{n}.ts";\n' for n in numbers)
    snippet += f"return {{ y: {' + '.join(f'f{n}(input.x)' for n in numbers)} }};"
    reference = returning(f"{sum(numbers)} * input.x")
    folder = write_example(collection / "it", declare(SLIDER), snippet, reference)
    for n in numbers:
        (folder / f"m{n}.ts").write_text(f"export const f{n} = (x: number) => {n} * x;\n")


def figure(collection, count):
    plot = '[[plots]]\nmarks = [{ kind = "line", y = "y" }, { kind = "points", y = "y" }]'
    write_example(
        collection / "it",
        declare(SLIDER, 'y = { type = "number[]", folded = true }', rest=plot),
        f"return {{ y: Array.from({{ length: {count} }}, (_, i) => input.x * (i % 17)) }};",
        returning(f"[input.x * (i % 17) for i in range({count})]"),
    )


def exercises(collection, count):
    write_example(collection / "it", declare(SLIDER), "return { y: input.x }", returning("input.x"))
    exercise = (
        "```exercise it\nask = 'y'\nsays = 'At $\\val{{x}}$?'\ninput.x = {}\nvary = ['x']\n```\n"
    )
    blocks = "\n".join(exercise.format(n / count) for n in range(count))
    (collection / "it.md").write_text(f"# Practice\n\n```example it\n```\n\n{blocks}")


FEATURES = {
    "rows in a table": (table, 50),
    "imported modules": (imports, 10),
    "points in a figure": (figure, 200),
    "exercises in a lesson": (exercises, 5),
}


def median_of(run):
    return statistics.median(timed(lambda: run({"x": random.random()})) for _ in range(51))


def waits(collection, page):
    example = formulet.load(collection / "it")
    with formulet.Runner() as runner:
        assert runner.run(example).status == "ok"
        yield median_of(lambda input: runner.run(example, input))
    yield seconds(*FORMULET, "run", example.folder)
    yield seconds(*FORMULET, "check", collection)
    with serving(collection, stdout=subprocess.DEVNULL) as server, requests.Session() as http:
        address = f"{server.url}/{'lessons' if (collection / 'it.md').exists() else 'examples'}/it"
        yield timed(lambda: http.get(address).raise_for_status())
        run = f"{server.url}/api/examples/it/run"
        yield median_of(lambda input: http.post(run, json={"input": input}).raise_for_status())
        open_example(page, address)
        yield statistics.median(page.locator("formulet-example").evaluate(DRAG))


def main():
    heading("", "`Runner.run`", "`run`", "`check`", "A first page", "An HTTP run", "A slider")
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        for noun, (make, usual) in FEATURES.items():
            for count in (usual, 10 * usual):
                with tempfile.TemporaryDirectory() as collection:
                    make(Path(collection), count)
                    row(f"{count:,} {noun}", *map(duration, waits(Path(collection), page)))
