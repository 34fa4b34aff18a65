"""The OpenAPI document, made from the models that the routes use."""

from importlib.metadata import version
from typing import Any
from urllib.parse import quote

from pydantic import TypeAdapter

from formulet.format.example import Example
from formulet.outcome import Outcome
from formulet_web.service.models import ExampleDetail, ExampleSummary, Failure, Health, RunRequest

MODELS = (RunRequest, Outcome, ExampleSummary, ExampleDetail, Failure, Health)
RUN_RESPONSES = {
    200: ("Outcome", "The run took place. `status` says how it went."),
    400: ("Outcome", "The body is not JSON."),
    403: ("Failure", "This service does not run edited code."),
    404: ("Failure", "No such example."),
    409: ("Failure", "The example no longer has that fingerprint."),
    413: ("Failure", "The body is over its limit."),
    422: ("Outcome", "The input breaks its declaration, or the request has a wrong key."),
    429: ("Outcome", "Too many runs of edited code from this address. See Retry-After."),
    500: ("Outcome", "The service's own fault."),
    503: ("Outcome", "The queue is full. See Retry-After."),
}


def document(examples: list[Example]) -> dict[str, Any]:
    _, definitions = TypeAdapter.json_schemas(
        [(model, "validation", TypeAdapter(model)) for model in MODELS],
        ref_template="#/components/schemas/{model}",
    )
    schemas = definitions["$defs"]
    for never_sent in ("rejected", "undecided", "cost_a_worker"):
        del schemas["Outcome"]["properties"][never_sent]
    id_schema = {"type": "string", "examples": [example.id for example in examples[:3]]}
    by_id = {"parameters": [{"name": "id", "in": "path", "required": True, "schema": id_schema}]}
    listing = {"type": "array", "items": _named("ExampleSummary")}
    paths = {
        "/healthz": _get("Whether the service is up", _named("Health")),
        "/api/examples": _get("List the examples", listing),
        "/api/examples/{id}": by_id | _get("Describe an example", _named("ExampleDetail")),
        "/api/examples/{id}/run": by_id | _run("Run any example", schemas["RunRequest"]),
    }
    paths["/api/examples/{id}"]["get"]["responses"]["404"] = _response(*RUN_RESPONSES[404])
    for example in examples:
        properties = schemas["RunRequest"]["properties"] | {
            "input": example.input_model.model_json_schema()
        }
        body = schemas["RunRequest"] | {"properties": properties}
        paths[f"/api/examples/{quote(example.id)}/run"] = _run(
            f"Run: {example.declaration.title}", body
        )
    return {
        "openapi": "3.1.0",
        "info": {"title": "Formulet", "version": version("formulet")},
        "paths": paths,
        "components": {"schemas": schemas},
    }


def _named(name: str) -> dict[str, Any]:
    return {"$ref": f"#/components/schemas/{name}"}


def _content(schema: dict[str, Any]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}


def _response(name: str, description: str) -> dict[str, Any]:
    return {"description": description} | _content(_named(name))


def _get(summary: str, schema: dict[str, Any]) -> dict[str, Any]:
    return {
        "get": {
            "summary": summary,
            "responses": {"200": {"description": summary} | _content(schema)},
        }
    }


def _run(summary: str, body: dict[str, Any]) -> dict[str, Any]:
    responses = {str(code): _response(*entry) for code, entry in RUN_RESPONSES.items()}
    return {"post": {"summary": summary, "requestBody": _content(body), "responses": responses}}
