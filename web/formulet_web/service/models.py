"""The bodies of the API's requests and responses. Outcome is the runner's own."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field

from formulet.analysis.flow import Step, flow
from formulet.format.declaration import Declaration
from formulet.format.example import Example
from formulet.outcome import Error


class RunRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    input: dict[str, Any] = Field(default_factory=dict, description="Those left out take defaults.")
    code: str | None = Field(None, description="Edited code to run in place of the snippet.")
    verify: bool = Field(False, description="Add the Python reference's verdict.")
    claims: bool = Field(False, description="Add whether each claim holds.")
    fingerprint: str | None = Field(None, description="Run only if the example still has this one.")


class ExampleSummary(BaseModel):
    id: str
    title: str
    summary: str | None
    kind: str | None
    tags: list[str]

    @classmethod
    def of(cls, example: Example) -> Self:
        return cls(id=example.id, **example.declaration.model_dump(include=set(cls.model_fields)))


class ExampleDetail(Declaration):
    """An example's declaration, with what is derived from it."""

    id: str
    fingerprint: str
    code: str
    input_schema: dict[str, Any]
    result_schema: dict[str, Any]
    flow: list[Step]

    @classmethod
    def of(cls, example: Example) -> Self:
        return cls(
            **{name: getattr(example.declaration, name) for name in Declaration.model_fields},
            id=example.id,
            fingerprint=example.fingerprint,
            code=example.code,
            input_schema=example.input_model.model_json_schema(),
            result_schema=example.result_model.model_json_schema(),
            flow=flow(example),
        )


class Failure(BaseModel):
    """A request that could not be served."""

    error: Error


class Health(BaseModel):
    status: str
    examples: int
    broken: int
