"""Mistakes in an example that show only once it has run, though both sides may agree."""

from collections.abc import Iterator

from formulet.checking.plot_lengths import misfit, paths_of
from formulet.checking.report import Finding
from formulet.checking.trials import Trial
from formulet.format.example import DECLARATION, REFERENCE, Example
from formulet.problems import suggest


def result_names(example: Example, trials: list[Trial]) -> list[Finding]:
    """Holds the reference to the declared names, even while the snippet gives no result."""
    trial = next((trial for trial in trials if trial.answer.result is not None), None)
    if trial is None or trial.outcome.status == "ok":
        return []
    declared, given = example.declaration.results, trial.answer.result
    wanted = [name for name in declared if name not in example.results.uncompared]
    messages = [f"It does not return {name}. Add it." for name in wanted if name not in given]
    messages += [
        f"It returns {name}. Declare that under [results]."
        for name in given
        if name not in declared
    ]
    return [Finding("reference", message, example.folder / REFERENCE) for message in messages]


def defaults_and_plots(example: Example, trials: list[Trial]) -> Iterator[Finding]:
    """What both sides may agree on, but would leave a reader with a broken page."""
    path = example.folder / DECLARATION
    first = trials[0] if trials and trials[0].input == example.defaults else None
    if first and first.outcome.rejected and first.comparison.agrees:
        message = "The defaults are rejected, so a reader would start at an error. Change them."
        yield Finding("case", message, path, example.line("inputs"), input=first.input)
    for index, plot in enumerate(example.declaration.figures):
        key, paths = f"plots[{index}]", paths_of(example, plot)
        for trial in (t for t in trials if t.outcome.result and t.outcome.status == "ok"):
            values = {"input": trial.input, "result": trial.outcome.result, "data": example.data}
            if why := misfit(plot, paths, values):
                line, message = example.line(key), f"{key}: {why}"
                yield Finding("lint", message, path, line, input=trial.input, repeats_alone=False)
                break


def inputs_never_read(example: Example, read: set[str], known: list[Finding]) -> list[Finding]:
    """By what was seen in running, since lint cannot follow `input` into a module."""
    implied = example.inputs.names_used | ({"seed"} if example.program.seeded else set())
    undeclared = read - example.inputs.fields.keys()
    found = []
    for name in (name for name in example.inputs.fields if name not in read | implied):
        message = f"Neither the snippet nor its modules read input.{name}. Use it or remove it."
        if (hint := suggest(name, sorted(undeclared))).startswith("Did"):
            message += f" {hint}"
        if not any(each.message.startswith(f"inputs.{name}:") for each in known):
            found.append(Finding.of("lint", example.problem(f"inputs.{name}", message)))
    return found
