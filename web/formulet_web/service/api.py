"""The JSON routes."""

import logging

from flask import Blueprint, Response, request
from pydantic import ValidationError
from pydantic_core import to_json
from werkzeug.exceptions import Conflict, RequestEntityTooLarge

from formulet.domain.places import dotted
from formulet.encoding import show
from formulet.outcome import Outcome, refusal
from formulet.problems import suggest
from formulet.terminal import printable
from formulet_web.service import openapi
from formulet_web.service.models import ExampleDetail, ExampleSummary, Health, RunRequest
from formulet_web.service.service import Service

log = logging.getLogger("formulet")
CODES = {"invalid_input": 422, "busy": 503, "internal": 500}
WORTH_LOGGING = {"timeout", "memory", "busy"}


def outcome_response(outcome: Outcome, code: int | None = None) -> Response:
    code = code or CODES.get(outcome.status, 200)
    headers = {"Retry-After": "1"} if code == 503 else None
    return Response(outcome.to_json(), code, headers, content_type="application/json")


def api(service: Service) -> Blueprint:
    routes = Blueprint("api", __name__)
    most_bytes = service.settings.request_kb * 1024

    @routes.post("/api/examples/<id>/run")
    def run(id: str) -> Response:
        example = service.site.catalogue.example(id)
        body = _body(most_bytes)
        try:
            asked = RunRequest.model_validate_json(body.removeprefix(b"\xef\xbb\xbf") or b"{}")
        except ValidationError as error:
            return _bad_request(error)
        if asked.fingerprint not in (None, example.fingerprint):
            raise Conflict("This example has changed since that fingerprint was given.")
        if asked.code is not None:
            service.admit_edit(request)
        outcome = service.runner.run(
            example, asked.input, code=asked.code, verify=asked.verify, claims=asked.claims
        )
        if outcome.status in WORTH_LOGGING:
            kind = "stored" if asked.code is None else "edited"
            log.info("%s: %s, %s code", printable(id), outcome.status, kind)
        return outcome_response(outcome)

    @routes.get("/api/examples")
    def examples() -> Response:
        site, cache = service.published
        listed = site.catalogue.examples.values()
        return cache.respond(
            "api/examples.json", lambda: to_json(list(map(ExampleSummary.of, listed)))
        )

    @routes.get("/api/examples/<id>")
    def example(id: str) -> Response:
        site, cache = service.published
        found = site.catalogue.example(id)
        return cache.respond(
            f"api/examples/{id}.json",
            lambda: to_json(ExampleDetail.of(found), inf_nan_mode="strings"),
        )

    @routes.get("/openapi.json")
    def schema() -> Response:
        site, cache = service.published
        listed = list(site.catalogue.examples.values())
        return cache.respond("openapi.json", lambda: to_json(openapi.document(listed)))

    @routes.get("/healthz")
    def health() -> Response:
        catalogue = service.site.catalogue
        state = Health(status="ok", examples=len(catalogue.examples), broken=len(catalogue.broken))
        return Response(state.model_dump_json(), content_type="application/json")

    return routes


def _body(most_bytes: int) -> bytes:
    length = request.content_length
    if length is not None and length <= most_bytes:
        # get_data() reads again to find the end, which costs 30% of the requests a second.
        return request.input_stream.read(length)
    body = request.get_data(cache=False)
    if len(body) > most_bytes:
        raise RequestEntityTooLarge
    return body


def _bad_request(error: ValidationError) -> Response:
    fields = {}
    for detail in error.errors(include_url=False)[:20]:
        path = dotted(detail["loc"])[:100] or "body"
        if detail["type"] == "json_invalid":
            return outcome_response(refusal({path: f"{detail['msg']}."}), 400)
        if detail["type"] == "extra_forbidden":
            hint = suggest(path, RunRequest.model_fields)
            fields[path] = f'Unknown key. {hint} Inputs go inside "input".'
        else:
            fields[path] = f"{detail['msg'].replace('Input', 'It')}, got {show(detail['input'])}."
    return outcome_response(refusal(fields))
