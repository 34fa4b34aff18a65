"""One example as the widget needs it. The same HTML is the view without JavaScript."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from markupsafe import Markup

from formulet.analysis.flow import flow
from formulet.checking.report import Report
from formulet.format.example import Example
from formulet.format.validation import describe, sum_slack
from formulet.problems import LoadError, Problem
from formulet.runner import Runner
from formulet.sandbox.harness_source import harness_limits
from formulet.typesetting.markdown import declared_maths
from formulet.typesetting.typesetter import Typesetter
from formulet_web.publishing.rendering import TEMPLATES, Prose

FLOW_GROUPS = {
    "You choose": ("input",),
    "Constants and data": ("constant", "data"),
    "Calculated": ("function", "calculated"),
    "Returned": ("result",),
}


class TryAgain(LoadError):
    """A worker was busy or lost. Raised, so that the trouble is not kept as the example's page."""


class Widget:
    def __init__(self, example: Example, runner: Runner, typesetter: Typesetter) -> None:
        self._example, self._runner, self._typesetter = example, runner, typesetter
        self._flow = flow(example)
        self._prose = Prose(typesetter, (piece for _, piece in declared_maths(example.declaration)))

    def html(
        self, links: Mapping[str, Any], input: Mapping[str, Any], live: bool = False
    ) -> Markup:
        """`live` leaves the values out, for the widget to fill in."""
        example, declaration = self._example, self._example.declaration
        outcome = None if live else self._runner.run(example, input, claims=True)
        if outcome and outcome.error and outcome.status in ("busy", "internal"):
            raise TryAgain(Problem(example.folder, outcome.error.message))
        input = declaration.defaults | dict(input)
        page = TEMPLATES.get_template("widget.html").render(
            example=example,
            declaration=declaration,
            prose=self._prose,
            input=input,
            input_text=self._readable(input if outcome else {}),
            result_text=self._readable((outcome and outcome.result) or {}),
            outcome=outcome,
            flow={
                title: [s for s in self._flow if s.kind in kinds]
                for title, kinds in FLOW_GROUPS.items()
            },
            names=self._flow_names,
            links=links,
        )
        return Markup(page)

    def _readable(self, values: dict[str, Any]) -> dict[str, str]:
        texts = self._typesetter.readable(values) if values else {}
        if texts is None:
            raise TryAgain(Problem(self._example.folder, "A worker was lost. Try again."))
        return texts

    def _flow_names(self, name: str | None) -> str:
        """The steps that a glossary entry's name stands for."""
        wanted = (name, f"input.{name}", f"result.{name}")
        return "\n".join(step.name for step in self._flow if step.name in wanted)

    def bundle(self, links: Mapping[str, Any], service: dict[str, bool] | None) -> dict[str, Any]:
        example, declaration = self._example, self._example.declaration
        described = declaration.model_dump(include={"sizes", "cases", "plots"}, exclude_none=True)
        described["cases"] = [
            {"name": case.name, "input": case.input}
            for case in declaration.cases
            if not case.rejected
        ]
        for table, specs in (("inputs", declaration.inputs), ("results", declaration.results)):
            # Lists keep their order in a browser; an object would put a name like "2" first.
            described[table] = [
                {"name": name, "depth": spec.depth}
                | spec.model_dump(exclude_none=True)
                | {"type": spec.element}
                for name, spec in specs.items()
            ]
        for entry, spec in zip(described["inputs"], declaration.inputs.values(), strict=True):
            entry |= {"wanted": describe(spec), "slack": sum_slack(spec)}
        settings = self._runner.settings
        return described | {
            "fingerprint": example.fingerprint,
            # A strict Content-Security-Policy ignores style attributes, but lets a script set them.
            "html": str(self.html(links, {}, live=True)).replace(' style="', ' data-style="'),
            "page": links["page"],
            "program": example.program.to_wire(),
            "flow": [asdict(step) for step in self._flow],
            "limits": harness_limits(settings) | {"seconds": settings.timeout_seconds},
            "service": service,
        }


def badge(report: Report) -> dict[str, Any]:
    return {
        "fingerprint": report.fingerprint,
        "passed": report.status == "passed",
        "compared": report.compared,
        "exhaustive": report.exhaustive,
    }
