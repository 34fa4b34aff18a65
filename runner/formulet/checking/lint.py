"""Mistakes that show in an example's text, without running it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from formulet.analysis.scopes import ANY_FIELD, Scopes
from formulet.checking.cases import printed_number
from formulet.checking.claim_lint import lint_claims, scopes_of
from formulet.checking.figure_lint import lint_plots, lint_worked
from formulet.domain.places import head_of, place_of, scalars_in
from formulet.encoding import show
from formulet.format.collection import lesson_files, missing_example
from formulet.format.configuration import CONFIGURATION, read_configuration
from formulet.format.example import DECLARATION, SNIPPET, Example
from formulet.format.files import read_text
from formulet.format.lines import with_line
from formulet.format.writing import toml_key
from formulet.problems import InvalidValues, LoadError, Problem, suggest
from formulet.syntax import line, parse
from formulet.typesetting.markdown import declared_maths
from formulet.typesetting.typesetter import Typesetter

Note = tuple[str, str]
BAD_LATEX = "This LaTeX does not parse: {} Correct the command or its braces."


def lint(example: Example, typesetter: Typesetter) -> list[Problem]:
    scopes = Scopes(parse(example.code))
    declaration = example.declaration
    notes = [
        *((each.key, each.message) for each in declaration.domains.mistakes),
        *_unused_inputs(example, scopes),
        *_cases(example),
        *lint_claims(declaration),
        *_latex(example, typesetter),
        *lint_worked(example),
        *lint_plots(example),
        *_dangling_names(example, scopes),
    ]
    declared = [example.problem(key, message) for key, message in notes]
    return [*_undeclared_reads(example, scopes), *declared]


def lint_lesson_order(collection: Path) -> Iterator[Problem]:
    """Of `lessons` in formulet.toml. Each example reports a file that cannot be read."""
    path, known = collection / CONFIGURATION, [file.stem for file in lesson_files(collection)]
    with suppress(LoadError):
        for index, id in enumerate(read_configuration(collection).lessons):
            if id not in known:
                message = f"The collection has no lesson {id!r}. {suggest(id, known)}"
                yield with_line(Problem(path, message, f"lessons[{index}]"), read_text(path))


def _undeclared_reads(example: Example, scopes: Scopes) -> Iterator[Problem]:
    for owner, table in (("input", "inputs"), ("data", "data")):
        known = example.declaration.fields_of[owner]
        first_reads = dict(reversed(list(scopes.reads_of(owner))))
        for name, node in reversed(first_reads.items()):
            if name not in known and name != ANY_FIELD:
                message = (
                    f"{owner}.{name} is read but not declared. {suggest(name, known)} "
                    f"To declare it, add {table}.{toml_key(name)} to {DECLARATION}."
                )
                yield Problem(example.folder / SNIPPET, message, line=line(node))


def _unused_inputs(example: Example, scopes: Scopes) -> Iterator[Note]:
    read = {name for name, _ in scopes.reads_of("input")}
    # An input that only bounds others, or gives their length, still has its effect.
    read |= example.inputs.names_used - example.declaration.sizes.keys()
    for requirement in example.declaration.requires:
        read |= {name for name, _ in scopes_of(requirement.holds).reads_of("input")}
    if "random" in (name for name, _ in scopes.reads_of("Math")) and example.program.seeded:
        read.add("seed")
    # A snippet that is not a function's body has its own error, which would explain these.
    if ANY_FIELD in read or scopes.root.has_error or not scopes.returns:
        return
    for name in example.declaration.inputs:
        if name not in read:
            yield f"inputs.{name}", f"The snippet never reads input.{name}. Use it or remove it."


def _cases(example: Example) -> Iterator[Note]:
    inputs, results = example.declaration.inputs, example.declaration.results
    for index, case in enumerate(example.declaration.cases):
        key = f"cases[{index}]"
        try:
            example.validate_input(case.input)
        except InvalidValues as error:
            for path, why in error.fields.items():
                name = head_of(path, inputs)
                # A misspelt name is refused too, but not for the reason that the case means.
                if name not in inputs:
                    yield f"{key}.input.{path}", why
                elif not case.rejected:
                    yield f"{key}.input.{path}", f"{why} Correct it, or add rejected = true."
        expected = {str(place_of(path, results)[0]) for path in case.expect}
        for table, names in (("expect", expected), ("printed", set(case.printed))):
            for name in sorted(names - results.keys()):
                yield f"{key}.{table}.{name}", f"No such result. {suggest(name, results)}"
        for name, printed in case.printed.items():
            for figure in [f for f in scalars_in(printed) if printed_number(f) is None][:1]:
                remedy = 'Write it in quotes, which keep its digits: "0.50" or "3.72e-44".'
                yield f"{key}.printed.{name}", f"{show(figure)} is not a printed figure. {remedy}"


def _latex(example: Example, typesetter: Typesetter) -> Iterator[Note]:
    pieces = list(declared_maths(example.declaration))
    typeset = typesetter.typeset((piece for _, piece in pieces), example.configuration.macros)
    for key, piece in pieces:
        if error := typeset[piece].error:
            yield key, BAD_LATEX.format(error)


def _dangling_names(example: Example, scopes: Scopes) -> Iterator[Note]:
    declaration = example.declaration
    names = [*declaration.inputs, *declaration.results, *(v.name for v in scopes.variables)]
    names += [f"{owner}.{name}" for owner, known in declaration.fields_of.items() for name in known]
    for index, entry in enumerate(declaration.symbols):
        if entry.name is not None and entry.name not in names:
            message = f"No input, variable or result is called {entry.name!r}."
            yield f"symbols[{index}].name", f"{message} {suggest(entry.name, dict.fromkeys(names))}"
    for index, name in enumerate(declaration.related):
        if missing := missing_example(example.location.parent, name):
            yield f"related[{index}]", missing
