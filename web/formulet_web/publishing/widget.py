"""One example as the widget needs it. The same HTML is the view without JavaScript."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from markupsafe import Markup

from formulet.analysis.flow import flow
from formulet.checking.facts import facts
from formulet.checking.report import Report
from formulet.domain.base import Domain
from formulet.domain.kinds.list import levels
from formulet.domain.kinds.record import Record
from formulet.domain.spec import Input, Result
from formulet.format.example import Example
from formulet.outcome import Outcome
from formulet.problems import InvalidValues, LoadError, Problem
from formulet.runner import Runner
from formulet.sandbox.harness_source import harness_limits
from formulet.typesetting.embeds import Embed, Exercise
from formulet.typesetting.markdown import declared_maths, declared_symbols
from formulet.typesetting.slots import filled, paths_in
from formulet.typesetting.typesetter import Still, Typesetter
from formulet_web.publishing.assets import SCRIPT, version_of
from formulet_web.publishing.rendering import TEMPLATES, Prose

# The widths in pixels at which figures are drawn ahead of time.
WIDE, HALF = 680, 330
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
        self._prose = Prose(
            typesetter,
            (piece for _, piece in declared_maths(example.declaration)),
            example.configuration.macros,
        )

    def html(self, links: Mapping[str, Any], embed: Embed, live: bool = False) -> Markup:
        """`live` leaves the values out, for the widget to fill in."""
        example, declaration, input = self._example, self._example.declaration, embed.input
        outcome = None if live else self._run(input)
        input_views, result_views = self._views(input, outcome) if outcome else ({}, {})
        specs: list[Input | Result] = [*declaration.inputs.values(), *declaration.results.values()]
        symbols = (found for spec in specs for _, found in declared_symbols(spec.fields or {}, ""))
        page = TEMPLATES.get_template("widget.html").render(
            example=example,
            declaration=declaration,
            prose=self._prose,
            input_views=input_views,
            result_views=result_views,
            result_groups=_result_groups(example),
            field_symbols=dict.fromkeys(symbol.latex for symbol in symbols),
            outcome=outcome,
            figures=self._figures(embed, outcome),
            worked=self._worked(input, outcome),
            flow={
                title: [s for s in self._flow if s.kind in kinds]
                for title, kinds in FLOW_GROUPS.items()
            },
            names=self._flow_names,
            links=links,
            embed=embed,
        )
        return Markup(page)

    def _completed(self, input: Mapping[str, Any]) -> Mapping[str, Any]:
        try:
            return self._example.validate_input(input)
        except InvalidValues:
            return self._example.defaults | dict(input)

    def _declared(self) -> dict[str, Any]:
        return trees_of(self._example)

    def _sources(self, input: Mapping[str, Any], outcome: Outcome) -> dict[str, Any]:
        data = self._example.data
        return {"input": self._completed(input), "result": outcome.result, "data": data}

    def _run(self, input: Mapping[str, Any]) -> Outcome:
        outcome = self._runner.run(self._example, input, claims=True)
        if outcome.error and outcome.status in ("busy", "internal"):
            raise TryAgain(Problem(self._example.folder, outcome.error.message))
        return outcome

    def texts(
        self,
        input: Mapping[str, Any],
        paths: list[str],
        outcome: Outcome | None = None,
        exercise: Exercise | None = None,
    ) -> dict[str, str | None]:
        """Each path's value for this input, as results show it."""
        sources = self._sources(input, outcome or self._run(input))
        task = exercise.model_dump(include={"ask", "digits"}) if exercise else None
        texts = self._typesetter.texts(self._declared(), sources, paths, task)
        if texts is None:
            raise TryAgain(Problem(self._example.folder, "A worker was lost. Try again."))
        return texts

    def _figures(self, embed: Embed, outcome: Outcome | None) -> dict[int, Markup]:
        """The chosen ones, by their numbers from 1. Without a result, they are empty."""
        plots = {
            number: plot
            for number, plot in enumerate(plots_of(self._example), 1)
            if str(number) in embed.shown.get("figures", [str(number)])
        }
        if not outcome or outcome.error:
            return dict.fromkeys(plots, Markup())
        declared, sources = self._declared(), self._sources(embed.input, outcome)
        # As in plots.css, they stand in pairs, and the first is alone if one is left over.
        stills = [
            Still(plot, declared, sources, {"width": WIDE if at == 0 and len(plots) % 2 else HALF})
            for at, plot in enumerate(plots.values())
        ]
        drawn = self._typesetter.figures(stills)
        return {number: Markup(svg or "") for number, svg in zip(plots, drawn, strict=True)}

    def worked_with(self, texts: Mapping[str, str | None]) -> Markup | None:
        latex = self._example.declaration.worked
        return (
            Markup(filled(str(self._prose.maths(latex, display=True)), texts.get))
            if latex
            else None
        )

    def _worked(self, input: Mapping[str, Any], outcome: Outcome | None) -> Markup | None:
        paths = paths_in(self._example.declaration.worked or "")
        return self.worked_with(self.texts(input, paths, outcome) if outcome and paths else {})

    def _views(self, input: Mapping[str, Any], outcome: Outcome) -> list[dict[str, Any]]:
        """Those of the inputs, and those of the results."""
        example = self._example
        sides = [(example.inputs, self._completed(input)), (example.results, outcome.result or {})]
        named = [[name for name in record.domains if name in values] for record, values in sides]
        views = self._typesetter.views(
            [
                (_tree(record.domains[name]), values[name])
                for (record, values), names in zip(sides, named, strict=True)
                for name in names
            ]
        )
        if views is None:
            raise TryAgain(Problem(example.folder, "A worker was lost. Try again."))
        remaining = iter(views)
        return [{name: next(remaining) for name in names} for names in named]

    def _flow_names(self, name: str | None) -> str:
        """The steps that a glossary entry's name stands for."""
        wanted = (name, f"input.{name}", f"result.{name}")
        return "\n".join(step.name for step in self._flow if step.name in wanted)

    def bundle(self, links: Mapping[str, Any], service: dict[str, bool] | None) -> dict[str, Any]:
        example, declaration = self._example, self._example.declaration
        described: dict[str, Any] = {"plots": plots_of(example)}
        described["cases"] = [
            {"name": case.name, "input": case.input}
            for case in declaration.cases
            if not case.rejected
        ]
        described |= self._declared()
        settings = self._runner.settings
        return described | {
            "release": version_of(SCRIPT),
            "fingerprint": example.fingerprint,
            # A strict Content-Security-Policy ignores style attributes, but lets a script set them.
            "html": str(self.html(links, Embed(example.id), live=True)).replace(
                ' style="', ' data-style="'
            ),
            "page": links["page"],
            "program": example.program.to_wire(),
            "flow": [asdict(step) for step in self._flow],
            "limits": harness_limits(settings) | {"seconds": settings.timeout_seconds},
            "service": service,
        }


def trees_of(example: Example) -> dict[str, Any]:
    return {"inputs": _tree(example.inputs), "results": _tree(example.results)}


def plots_of(example: Example) -> list[dict[str, Any]]:
    """As marks. The short form's bars stand evenly, whatever their x."""
    declaration = example.declaration
    return [
        figure.model_dump(exclude_defaults=True) | {"categorical": plot.kind == "bar"}
        for plot, figure in zip(declaration.plots, declaration.figures, strict=True)
    ]


def _tree(domain: Domain) -> dict[str, Any]:
    """Keys that do not apply are left out. A default may itself be null."""

    def pruned(node: Any) -> Any:
        if isinstance(node, list):
            return list(map(pruned, node))
        if not isinstance(node, dict):
            return node
        kept = {key: pruned(value) for key, value in node.items() if value is not None}
        return kept | {"default": node["default"]} if "default" in node else kept

    tree: dict[str, Any] = pruned(domain.for_widget())
    return tree


def _result_groups(example: Example) -> dict[str, list[str]]:
    """Results stand beside the inputs, or a click away, or below both if they are wide tables."""
    groups: dict[str, list[str]] = {"main": [], "folded": [], "wide": []}
    for name, spec in example.declaration.results.items():
        lists, element = levels(example.results.domains[name])
        is_wide = lists and type(element) is Record and len(element.fields) > 2
        groups["folded" if spec.folded else "wide" if is_wide else "main"].append(name)
    return groups


def badge(report: Report) -> dict[str, Any]:
    return {
        "fingerprint": report.fingerprint,
        "passed": report.status == "passed",
        "compared": report.compared,
        "exhaustive": report.exhaustive,
        "facts": list(map(list, facts(report))),
    }
