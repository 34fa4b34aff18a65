"""How example.toml describes a value: its type, bounds, shape and tolerance."""

from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from formulet.encoding import MAX_SAFE_INTEGER, show

Number = Annotated[float, Field(allow_inf_nan=False)]
ELEMENT_TYPES: dict[str, tuple[type, ...]] = {
    "number": (int, float),
    "integer": (int,),
    "boolean": (bool,),
    "string": (str,),
}


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)


def optional(description: str, **limits: Any) -> Any:
    return Field(None, description=description, **limits)


def _known_type(name: str) -> str:
    element = name.partition("[")[0]
    depth = name.count("[]")
    if element not in ELEMENT_TYPES or name != element + "[]" * depth or depth > 4:
        raise ValueError(
            f"{show(name)} is not a type. Use number, integer, boolean or string, "
            "with [] after it for each level of list, up to four."
        )
    return name


class Tolerance(Table):
    """Values agree when |js - python| <= atol + rtol * |python|."""

    rtol: Number = Field(default=1e-9, ge=0, lt=1, description="Relative tolerance.")
    atol: Number = Field(default=0.0, ge=0, description="Absolute tolerance.")


class Size(Table):
    """A length that one or more lists share."""

    min: int = Field(1, ge=0, description="The shortest length.")
    max: int = Field(ge=0, description="The longest length.")

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.min > self.max:
            raise ValueError(f"min ({self.min}) is above max ({self.max}). Swap them.")
        return self


class Quantity(Table):
    """What inputs and results have in common."""

    type: Annotated[str, AfterValidator(_known_type)] = Field(
        description="number, integer, boolean or string; add [] for a list, [][] for a matrix.",
        examples=["number", "integer", "boolean", "string", "number[]", "number[][]"],
    )
    min: Number | None = optional("The smallest value, for each element of a list.")
    max: Number | None = optional("The largest value, for each element of a list.")
    choices: list[Any] | None = optional("The only values allowed.", min_length=1)
    shape: list[Any] | None = optional("A length, or a name from [sizes], for each level of list.")
    sums_to: Number | None = optional(
        "What the list, or each row of a matrix, adds up to. min then defaults to 0."
    )
    label: str | None = optional("A name for readers, in plain text.")
    symbol: str | None = optional("Its symbol, in LaTeX.")
    unit: str | None = optional("A unit shown after the value, such as mm.")

    @cached_property
    def element(self) -> str:
        return self.type.partition("[")[0]

    @cached_property
    def depth(self) -> int:
        return self.type.count("[]")

    @property
    def numeric(self) -> bool:
        return self.element in ("number", "integer")

    @model_validator(mode="before")
    @classmethod
    def _shares_are_not_negative(cls, table: Any) -> Any:
        total = table.get("sums_to") if isinstance(table, dict) else None
        shares = isinstance(total, int | float) and total > 0 and not table.get("choices")
        return {"min": 0} | table if shares else table

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for key in ("min", "max", "sums_to"):
            value = getattr(self, key)
            if value is not None and not self.numeric:
                raise ValueError(f"{key} does not apply to a {self.element}. Remove it.")
            whole = value is None or (value % 1 == 0 and abs(value) <= MAX_SAFE_INTEGER)
            if self.element == "integer" and not whole:
                raise ValueError(f"{key} of an integer must be whole, and below 2^53 in size.")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError(f"min ({show(self.min)}) is above max ({show(self.max)}). Swap them.")
        for choice in self.choices or ():
            if type(choice) not in ELEMENT_TYPES[self.element] or choice != choice:
                raise ValueError(f"The choice {show(choice)} is not of type {self.element}.")
        if self.choices and (self.min, self.max) != (None, None):
            self._choices_within_bounds(self.choices)
        if self.sums_to is not None and not self.depth:
            raise ValueError(f'sums_to needs a list. Use type = "{self.element}[]".')
        if self.shape is not None:
            self._shape_fits(self.shape)
        return self

    def _choices_within_bounds(self, choices: list[Any]) -> None:
        below = self.min is not None and min(choices) < self.min
        if below or (self.max is not None and max(choices) > self.max):
            raise ValueError("A choice lies outside min and max. With choices, neither is needed.")

    def _shape_fits(self, shape: list[Any]) -> None:
        if len(shape) != self.depth:
            raise ValueError(
                f"shape has {len(shape)} entries but {self.type} has {self.depth} levels of list. "
                "Give one entry for each []."
            )
        for length in shape:
            if not (isinstance(length, str) or (type(length) is int and length >= 0)):
                raise ValueError(f"{show(length)} in shape is neither a length nor a size's name.")


class Input(Quantity):
    """A value that the reader chooses."""

    default: Any = Field(description="The starting value. Every input has one.")
    step: Number | None = optional("The slider's step. Any value in range is valid.", gt=0)
    choice_labels: list[str] | None = optional("What readers see for each of the choices.")
    help: str | None = optional("A sentence shown with the control, in plain text.")

    @model_validator(mode="after")
    def _labels_match(self) -> Self:
        if self.choice_labels is not None and len(self.choice_labels) != len(self.choices or ()):
            raise ValueError("choice_labels needs one label for each of the choices.")
        return self


class Result(Quantity):
    """A value that the snippet returns."""

    tolerance: Tolerance | None = optional("Overrides the example's rtol, atol or both.")
    folded: bool = Field(
        False, description="Whether it is shown a click away, as suits a plot's data."
    )
