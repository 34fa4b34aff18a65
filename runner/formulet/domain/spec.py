"""How example.toml writes a value's domain. Which keys go together is up to each kind."""

import sys
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from formulet.encoding import show

Finite = Annotated[float, Field(allow_inf_nan=False)]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)


def optional(description: str, **limits: Any) -> Any:
    return Field(None, description=description, **limits)


def short_for(key: str, table: Any) -> BeforeValidator:
    """Lets a bare string stand for a table with this one key."""
    return BeforeValidator(
        lambda value: {key: value} if isinstance(value, str) else value,
        json_schema_input_type=table,
    )


def _bound(value: Any) -> float | str:
    if isinstance(value, str):
        return value
    if type(value) not in (int, float) or not abs(value) <= sys.float_info.max:
        raise ValueError(f"Expected a number, a date or an input's name, got {show(value)}.")
    return float(value)


def _nullable(value: Any) -> Any:
    if type(value) is not bool and value not in ("whole", "items"):
        raise ValueError(f'Expected true, false, "whole" or "items", got {show(value)}.')
    return value


Bound = Annotated[Any, BeforeValidator(_bound, json_schema_input_type=float | str)]
Nulls = Annotated[
    Any, BeforeValidator(_nullable, json_schema_input_type=bool | Literal["whole", "items"])
]


class Tolerance(Table):
    """Values agree when |js - python| <= atol + rtol * |python|."""

    rtol: Finite = Field(default=1e-9, ge=0, lt=1, description="Relative tolerance.")
    atol: Finite = Field(default=0.0, ge=0, description="Absolute tolerance.")

    def overridden_by(self, other: "Tolerance | None") -> Self:
        return self.model_copy(update=other.model_dump(exclude_unset=True)) if other else self


class Size(Table):
    """A length that one or more lists share."""

    min: int = Field(1, ge=0, description="The shortest length.")
    max: int = Field(ge=0, description="The longest length.")

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.min > self.max:
            raise ValueError(f"min ({self.min}) is above max ({self.max}). Swap them.")
        return self


class Spec(Table):
    """What inputs, results and the fields of their records have in common."""

    type: str = Field(
        description="number, integer, decimal, complex, boolean, string, date or record. "
        "Add [] for a list, [][] for a matrix.",
        examples=[
            *("number", "integer", "decimal", "complex", "boolean", "string", "date", "record"),
            *("number[]", "number[][]", "record[]"),
        ],
    )
    min: Bound | None = optional("The least value, or an earlier input's name. For each element.")
    max: Bound | None = optional("The most, or an earlier input's name. For each element.")
    choices: list[Any] | None = optional("The only values allowed.", min_length=1)
    places: int | None = optional("A decimal's digits after the point.", ge=0, le=12)
    nullable: Nulls = Field(
        default=False,
        description='Whether it may be null. On a list, "whole" or "items" says where.',
    )
    shape: list[Any] | None = optional(
        "For each level of list: a length, a name from [sizes], or an integer input's name."
    )
    sums_to: Finite | None = optional(
        "What the list, or each row of a matrix, adds up to. min then defaults to 0."
    )
    sorted: bool = Field(
        default=False, description="Whether a list, or a table's column, never falls."
    )
    distinct: bool = Field(
        default=False, description="Whether a list, or a table's column, never repeats."
    )
    symmetric: bool = Field(
        default=False, description="Whether a square matrix equals its transpose."
    )
    names: list[Any] | None = optional(
        "Headings: one for each item of a list, or for a matrix [[rows], [columns]].", min_length=1
    )
    display: str | None = optional('How numbers are shown, in d3-format: ".1%" or "$,.2f".')
    label: str | None = optional("A name for readers, in plain text.")
    symbol: str | None = optional("Its symbol, in LaTeX.")
    unit: str | None = optional("A unit shown with the name, such as mm.")


FIELDS = "A record's fields, or a table's columns, each declared as a value is."


class Input(Spec):
    """A value that the reader chooses."""

    default: Any = optional("The starting value. Only a nullable input may leave it out.")
    fields: "dict[str, InputOrType] | None" = optional(FIELDS, min_length=1)
    step: Finite | None = optional("The slider's step. Any value in range is valid.", gt=0)
    scale: Literal["linear", "log"] | None = optional("How the slider spreads the range.")
    play: bool = Field(default=False, description="Whether a button steps it through its range.")
    choice_labels: list[str] | None = optional("What readers see for each of the choices.")
    help: str | None = optional("A sentence shown with the control, in plain text.")


Arbitrary = Literal["sign", "order", "turn"]


class Result(Spec):
    """A value that the snippet returns."""

    fields: "dict[str, ResultOrType] | None" = optional(FIELDS, min_length=1)
    tolerance: Tolerance | None = optional("Overrides the example's rtol, atol or both.")
    up_to: Arbitrary | list[Arbitrary] | None = optional(
        "What is arbitrary: the sign of a vector or of each row, a list's order, or whole turns."
    )
    compare: bool = Field(
        default=True, description="If false, only claims and cases test it, and not the reference."
    )
    folded: bool = Field(
        default=False, description="Whether it is shown a click away, as suits a plot's data."
    )


InputOrType = Annotated[Input, short_for("type", str | Input)]
ResultOrType = Annotated[Result, short_for("type", str | Result)]
