"""The models of example.toml. Their descriptions are what an editor shows."""

import re
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from formulet.domain.parsing import Domains, parse_domains
from formulet.domain.spec import Input, ResultOrType, Size, Table, Tolerance, optional, short_for
from formulet.encoding import show
from formulet.format.plots import Plot


def is_web_link(url: str) -> bool:
    """True for http, https and relative links."""
    scheme, colon, _ = re.split("[/?#]", url, maxsplit=1)[0].partition(":")
    return not colon or scheme.lower() in ("http", "https")


def _web_link(url: str) -> str:
    if not is_web_link(url):
        raise ValueError(
            f"{show(url)} is not a web link. Use https://, http:// or a relative path."
        )
    return url


class Source(Table):
    """Where the formula comes from."""

    title: str = Field(description="The paper, book or course.")
    section: str | None = optional("The place in it.")
    url: Annotated[str, AfterValidator(_web_link)] | None = optional("A link to it.")


class DataFile(Table):
    """A CSV file that the snippet and the reference both read."""

    file: str = Field(description="Its path from the example's folder, inside the collection.")
    delimiter: str | None = optional("The character between cells. Guessed if left out.")
    skip_rows: int | None = optional("How many lines come above the column names.", ge=0)
    skip_footer: int | None = optional(
        "How many lines at the end are not data. 0 says that every row is data.", ge=0
    )
    missing: list[str] | None = optional(
        "All the words for a missing value, outside `text` columns. An empty cell always is one."
    )
    decimal: Literal[".", ","] | None = optional("The decimal mark, if the file leaves it open.")
    text: list[str] = Field(
        default=[], description="Columns to keep as text, whatever they look like."
    )
    credit: str | None = optional("Who made the data, and its licence, in Markdown.")

    @model_validator(mode="after")
    def _delimiter_is_one_character(self) -> Self:
        if self.delimiter is not None and (len(self.delimiter) != 1 or self.delimiter in '"\r\n\0'):
            raise ValueError(
                f"{show(self.delimiter)} cannot be the delimiter. Give one character, such as "
                '";", or "\\t" in double quotes for a tab.'
            )
        return self


class Symbol(Table):
    """An entry in the glossary."""

    symbol: str = Field(description="The symbol, in LaTeX.")
    meaning: str = Field(description="What it stands for, in Markdown with $maths$.")
    name: str | None = optional("The input, variable or result that holds its value.")


class Claim(Table):
    """Something that is true of every result."""

    says: str = Field(description="The claim in words, in Markdown with $maths$.")
    holds: str = Field(
        description="A JavaScript expression over input, result and data that gives true. "
        "close(a, b) and atMost(a, b) allow for rounding."
    )


class Requirement(Table):
    """Something that must be true of an input, beyond its bounds."""

    says: str = Field(description="The requirement in words, shown when an input breaks it.")
    holds: str = Field(
        description="A JavaScript expression over input and data that gives true. "
        "close(a, b) and atMost(a, b) allow for rounding."
    )


class Case(Table):
    """A test, and one of the widget's presets."""

    name: str = Field(description="What readers and reports call it.")
    input: dict[str, Any] = Field({}, description="Inputs left out take their defaults.")
    expect: dict[str, Any] = Field(
        {}, description='Results, or parts such as "rows[3].paid", compared by the tolerance.'
    )
    printed: dict[str, Any] = Field(
        {}, description='Results as a book prints them, in quotes: "0.2222" or "3.72e-44".'
    )
    rejected: bool = Field(False, description="Whether this input must be refused.")

    @model_validator(mode="after")
    def _one_expectation(self) -> Self:
        if self.rejected and (self.expect or self.printed):
            raise ValueError("A rejected case has no result. Remove expect and printed.")
        return self


class Declaration(Table):
    """A Formulet example."""

    format: Literal[1] = Field(1, description="The version of this file's format.")
    title: str = Field(min_length=1, description="What the example shows, in plain text.")
    formula: str | None = optional("The formula, in LaTeX. Use 'single quotes'.")
    worked: str | None = optional(r"The formula with values in it, each written \val{name}.")
    summary: str | None = optional("A sentence or two, in Markdown with $maths$.")
    kind: str | None = optional("A word for what it is, such as illustration or bound.")
    scope: str | None = optional("What it does and does not establish, in Markdown with $maths$.")
    statement: str | None = optional("The technical statement, in Markdown with $maths$.")
    tags: list[str] = Field([], description="Topics, for the gallery's filter.")
    related: list[str] = Field([], description="Ids of other examples in the collection.")
    source: Source | None = optional("The paper, book or course that has the formula.")
    tolerance: Tolerance = Field(
        default_factory=Tolerance, description="How closely snippet and reference must agree."
    )
    sizes: dict[str, Size] = Field({}, description="Named lengths, for use in shapes.")
    data: dict[str, Annotated[DataFile, short_for("file", str | DataFile)]] = Field(
        {}, description="CSV files, by the name that they have under `data`."
    )
    inputs: dict[str, Input] = Field({}, description="What the reader chooses.")
    results: dict[str, ResultOrType] = Field(
        min_length=1, description="What the snippet returns, in display order."
    )
    symbols: list[Symbol] = Field([], description="The glossary.")
    claims: list[Claim] = Field([], description="What is true of every result.")
    requires: list[Requirement] = Field([], description="What must be true of every input.")
    cases: list[Case] = Field([], description="Tests, which are also the widget's presets.")
    plots: list[Plot] = Field([], description="Pictures of the results.")

    def for_worker(self) -> dict[str, Any]:
        """The part that describes values, in a form that a worker can validate again."""
        return self.model_dump(include={"title", "sizes", "inputs", "results"}, exclude_unset=True)

    @property
    def fields_of(self) -> dict[str, list[str]]:
        """What JavaScript may read from `input`, `result` and `data`."""
        return {"input": [*self.inputs], "result": [*self.results], "data": [*self.data]}

    @cached_property
    def figures(self) -> list[Plot]:
        """The plots, each as marks."""
        specs: dict[str, Input | ResultOrType] = {**self.inputs, **self.results}

        def caption(name: str) -> str:
            label, unit = (specs[name].label, specs[name].unit) if name in specs else (None, None)
            return (label or name) + (f" ({unit})" if unit else "")

        def is_list(name: str) -> bool:
            return name in specs and specs[name].type.endswith("[]")

        return [plot.as_marks(caption, is_list) for plot in self.plots]

    @cached_property
    def defaults(self) -> dict[str, Any]:
        return {name: field.default for name, field in self.domains.inputs.fields.items()}

    @cached_property
    def domains(self) -> Domains:
        return parse_domains(self.inputs, self.results, self.sizes, self.tolerance)
