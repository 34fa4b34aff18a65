"""The files of a new example: from the template, or around a snippet that the author brings."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from formulet.analysis.scopes import Scopes
from formulet.authoring.inference import infer_inputs, result_spec, shortened
from formulet.authoring.wrapping import Wrapper
from formulet.domain.python_values import python_name
from formulet.encoding import show
from formulet.format.data.tables import read_table
from formulet.format.declaration import DataFile
from formulet.format.example import DECLARATION, REFERENCE, SNIPPET
from formulet.format.files import read_text
from formulet.format.writing import toml_key, toml_value
from formulet.outcome import Outcome
from formulet.problems import LoadError, Problem
from formulet.program import Data, Imports, Program
from formulet.runner import Runner
from formulet.syntax import key_name, line, operands, parse, part, unwrapped

TEMPLATE = Path(__file__).with_name("template")
# Tried in turn, until the snippet accepts its input and gives finite numbers.
DEFAULTS_TO_TRY = (0.5, 2, 0, 10, -1)
MOST_ATTEMPTS = 200

Specs = dict[str, dict[str, Any]]


def template_files() -> dict[str, str]:
    return {name: read_text(TEMPLATE / name) for name in (DECLARATION, SNIPPET, REFERENCE)}


def files_around(
    snippet: Path, id: str, runner: Runner, wrapper: Wrapper | None = None
) -> dict[str, str]:
    """With a `wrapper`, the file is a module, which is imported and not copied."""
    code = wrapper.snippet(returns_object=False) if wrapper else read_text(snippet)
    scopes = Scopes(parse(wrapper.code_for_inference if wrapper else code))
    inputs = infer_inputs(scopes)
    tables = {} if wrapper else _tables_beside(snippet, scopes)
    data = {name: read_table(path, DataFile(file=path.name)) for name, path in tables.items()}
    imports = wrapper.imports if wrapper else Imports()
    outcome = _run_somehow(Program(code, Data(data), imports), inputs, runner)
    if wrapper and outcome.status == "ok" and isinstance(outcome.result[wrapper.name], dict):
        code, outcome.result = wrapper.snippet(returns_object=True), outcome.result[wrapper.name]
    if outcome.status == "ok":
        results = _result_specs(outcome.result, snippet)
    elif outcome.rejected and (names := _returned_names(scopes)):
        results = {name: {"type": "number"} for name in names}
        code = wrapper.snippet(returns_object=True) if wrapper else code
    elif outcome.rejected and wrapper:
        results = {wrapper.name: {"type": "number"}}
    else:
        error = outcome.error
        assert error
        tried = show({name: spec["default"] for name, spec in inputs.items()})
        remark = f" (with the input {tried})" if inputs and outcome.status == "threw" else ""
        raise LoadError(Problem(snippet, f"{error.message}{remark}", line=error.line))
    title = id.replace("-", " ").replace("_", " ").capitalize()
    return {path.name: read_text(path) for path in tables.values()} | {
        DECLARATION: _declaration(title, inputs, results, tables),
        SNIPPET: code,
        REFERENCE: _skeleton(inputs, results, tables),
    }


def _tables_beside(snippet: Path, scopes: Scopes) -> dict[str, Path]:
    """`data.rain` is taken to mean rain.csv, in the snippet's own folder."""
    tables = {}
    for name, node in scopes.reads_of("data"):
        path = snippet.parent / f"{name}.csv"
        if not name.isidentifier() or not path.is_file():
            message = f"It reads data.{name}. Put {path.name} beside it, and it will be copied in."
            raise LoadError(Problem(snippet, message, line=line(node)))
        tables[name] = path
    return tables


def _run_somehow(program: Program, inputs: Specs, runner: Runner) -> Outcome:
    """Settles on defaults that the snippet accepts, and gives the outcome for them."""
    tried: list[tuple[Outcome, dict[str, Any]]] = []
    for values in itertools.islice(_candidates(inputs), MOST_ATTEMPTS):
        [outcome] = runner.execute(program, [values])
        finite = outcome.status == "ok" and '"$number"' not in outcome.to_json()
        tried.insert(0 if finite else len(tried), (outcome, values))
        if finite or outcome.status not in ("ok", "threw"):
            break
    outcome, values = next((pair for pair in tried if pair[0].status == "ok"), tried[0])
    for name, value in values.items():
        inputs[name]["default"] = value
    return outcome


def _candidates(inputs: Specs) -> Iterator[dict[str, Any]]:
    options = {
        name: [spec["default"], *_alternatives(spec["type"])] for name, spec in inputs.items()
    }
    first = {name: values[0] for name, values in options.items()}
    yield first
    yield from (first | {name: value} for name, values in options.items() for value in values[1:])
    for values in itertools.product(*options.values()):
        yield dict(zip(options, values, strict=True))


def _alternatives(type: str) -> tuple[Any, ...]:
    lists = ([0.25, 0.25, 0.5], [0, 1, 1])
    return {"number": DEFAULTS_TO_TRY, "integer": (2, 10), "number[]": lists}.get(type, ())


def _result_specs(result: Any, snippet: Path) -> Specs:
    if not isinstance(result, dict) or not result:
        message = (
            f"It returns {show(result)}. Return an object of named results: return {{ answer }};"
        )
        raise LoadError(Problem(snippet, message))
    specs = {name: result_spec([value]) for name, value in result.items()}
    for name in (name for name, spec in specs.items() if spec is None):
        message = (
            f"It is {show(result[name])}. The items of a list must be of one type, and no value "
            "may be undefined. Return each part under its own name."
        )
        raise LoadError(Problem(snippet, message, f"result.{name}"))
    return {name: spec for name, spec in specs.items() if spec}


def _returned_names(scopes: Scopes) -> list[str]:
    values = [unwrapped(value) for statement in scopes.returns for value in operands(statement)]
    entries = [
        entry for value in values if value and value.type == "object" for entry in operands(value)
    ]
    return [name for entry in entries if (name := key_name(part(entry, "key") or entry))]


def _declaration(title: str, inputs: Specs, results: Specs, tables: dict[str, Path]) -> str:
    lines = [f"title = {toml_value(title)}", "# formula = 'LaTeX goes in single quotes'", ""]
    lines.append("# These are guesses. Give each input its real range, which the check then tries.")
    if any("[]" in spec["type"] for spec in inputs.values()):
        lines += ["[sizes]", "n = { min = 1, max = 10 }", ""]
    for name, spec in inputs.items():
        lines.append(f"[inputs.{toml_key(name)}]")
        lines += [f"{key} = {toml_value(value)}" for key, value in spec.items()]
        if depth := spec["type"].count("[]"):
            lines.append(f"shape = {toml_value(['n'] * depth)}  # one size, one length")
        if spec["type"].startswith("number"):
            lines += ["# min = 0", "# max = 1"]
        lines.append("")
    if tables:
        lines += [
            "[data]",
            *(f"{toml_key(n)} = {toml_value(p.name)}" for n, p in tables.items()),
            "",
        ]
    lines.append("[results]")
    lines += [f"{toml_key(name)} = {toml_value(shortened(spec))}" for name, spec in results.items()]
    return "\n".join(lines) + "\n"


def _skeleton(inputs: Specs, results: Specs, tables: dict[str, Path]) -> str:
    given = [f"input.{python_name(name)}" for name in inputs if name.isidentifier()]
    attributes = ", ".join(given + [f"data.{name}" for name in tables])
    entries = "".join(
        f"        {toml_value(name)}: ...,  # {spec['type']}\n" for name, spec in results.items()
    )
    parameters = "input, data" if tables else "input"
    source = f" from {attributes}" if attributes else ""
    return (
        f"def reference({parameters}):\n"
        f"    # Compute each result{source}.\n"
        "    # Take another road than the snippet's: exact fractions, enumeration, NumPy, SciPy.\n"
        "    # Where the snippet throws to reject an input, raise ValueError.\n"
        '    raise NotImplementedError("Fill in each ... below, and delete this line.")\n'
        f"    return {{\n{entries}    }}\n"
    )
