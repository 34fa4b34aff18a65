"""What LaTeX carries from one formula to the next, and Temml does not: macros and numbers."""

import re
from collections.abc import Iterator

DEFINERS = r"\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|g?def)(?![A-Za-z])"
DEFINITION = re.compile(
    rf"(?P<by>{DEFINERS}\*?)\s*(?:\{{\s*(?P<braced>\\[A-Za-z]+)\s*\}}|(?P<bare>\\[A-Za-z]+))"
    r"\s*(?:\[\d\]|(?:#\d)*)\s*(?=\{)"
)
LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
REFERENCE = re.compile(r"\\(eqref|ref)\s*\{([^{}]*)\}")
TAG = re.compile(r"\\tag\*?\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
UNNUMBERED = re.compile(r"\\(notag|nonumber)(?![A-Za-z])")
ENVIRONMENT = re.compile(
    r"(\\begin\{(equation|multline|align|alignat|gather)(\*?)\})(.*)(\\end\{\2\3\})", re.DOTALL
)
STRUCTURE = re.compile(r"\\begin\b|\\end\b|\\\\(?:\[[^\]]*\])?|\\.|[{}]|%.*")


def take_definitions(latex: str) -> tuple[str, dict[str, str]]:
    """The formula without its macros' definitions, and those macros."""
    macros, start = {}, 0
    while found := DEFINITION.search(latex, start):
        end = _group_end(latex, found.end())
        if end is None:
            break
        body = latex[found.end() + 1 : end - 1]
        if "Operator" in found["by"]:
            star = "*" if found["by"].endswith("*") else ""
            body = rf"\operatorname{star}{{{body}}}"
        macros[found["braced"] or found["bare"]] = body
        latex, start = latex[: found.start()] + latex[end:], found.start()
    return latex.strip(), macros


def _group_end(latex: str, start: int) -> int | None:
    depth = 0
    for mark in STRUCTURE.finditer(latex, start):
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
        if not depth:
            return mark.end()
    return None


def number_equations(latex: str, numbers: Iterator[int]) -> tuple[str, list[tuple[str, str]]]:
    """The formula with a \\tag on each row that is numbered, and each label with its number."""
    found = ENVIRONMENT.fullmatch(latex)
    opening, name, star, body, closing = found.groups() if found else ("", "", "*", latex, "")
    rows = _rows(body) if name in ("align", "alignat", "gather") else [(body, "")]
    parts, labels = [], []
    for row, ending in rows:
        names, row = LABEL.findall(row), LABEL.sub("", row)
        wanted = names or (not star and row.strip() and not UNNUMBERED.search(row))
        if tag := TAG.search(row):
            labels += [(label.strip(), tag[1]) for label in names]
        elif wanted:
            number = str(next(numbers))
            labels += [(label.strip(), number) for label in names]
            # On a new line, in case the row ends in a comment.
            row = f"{UNNUMBERED.sub('', row)}\n\\tag{{{number}}}"
        parts.append(row + ending)
    if name:
        # Starred, so that Temml numbers no row by itself.
        opening, closing = rf"\begin{{{name}*}}", rf"\end{{{name}*}}"
    return opening + "".join(parts) + closing, labels


def _rows(body: str) -> list[tuple[str, str]]:
    """Each row with the \\\\ that ends it. Those of a matrix inside do not count."""
    rows, depth, start = [], 0, 0
    for mark in STRUCTURE.finditer(body):
        depth += {"{": 1, r"\begin": 1, "}": -1, r"\end": -1}.get(mark[0], 0)
        if mark[0].startswith("\\\\") and not depth:
            rows.append((body[start : mark.start()], mark[0]))
            start = mark.end()
    return [*rows, (body[start:], "")]
