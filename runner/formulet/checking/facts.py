"""A report in a few rows of plain text, for the badge and for the top of a reviewer's page."""

from collections.abc import Iterator

from formulet.checking.report import Report


def facts(report: Report) -> Iterator[tuple[str, str]]:
    whole = ", the whole domain" if report.exhaustive else ""
    yield "Agreed on", _inputs(report.compared) + whole
    others = {
        "Differed only by rounding": report.rounding,
        "Rejected by both": report.rejected,
        "Gave only NaN": report.only_nan,
    }
    yield from ((label, _inputs(count)) for label, count in others.items() if count)
    if (hunt := report.hunt).runs:
        yield "Search", f"{hunt.runs:,} runs led to {hunt.found:,} of the inputs"
    if report.reach and report.reach.branches:
        yield "Branches reached", f"{report.reach.reached} of {report.reach.branches}"
    if terms := report.terms:
        if terms.not_compared:
            yield "Not compared", ", ".join(terms.not_compared)
        if terms.widened:
            widened = (f"{name} ({terms.comparison[name]})" for name in terms.widened)
            yield "Widened tolerance", ", ".join(widened)
        yield "Seed", str(terms.seed)
        yield "Versions", ", ".join(f"{name} {number}" for name, number in terms.versions.items())


def _inputs(count: int) -> str:
    return "1 input" if count == 1 else f"{count:,} inputs"
