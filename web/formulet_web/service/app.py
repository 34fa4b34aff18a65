"""The app factory."""

import logging
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException
from werkzeug.middleware.proxy_fix import ProxyFix

from formulet.format.collection import default_path, gallery
from formulet.outcome import Error, failure
from formulet.settings import how_to_set
from formulet_web.publishing.catalogue import Unavailable
from formulet_web.publishing.widget import TryAgain
from formulet_web.service.api import api, outcome_response
from formulet_web.service.models import Failure
from formulet_web.service.pages import pages
from formulet_web.service.service import Service
from formulet_web.service.settings import ServiceSettings
from formulet_web.service.watching import Watcher

log = logging.getLogger("formulet")
# Any page may embed a widget. That is safe because there are no cookies and no accounts.
COMMON_HEADERS = [
    ("Access-Control-Allow-Origin", "*"),
    ("Access-Control-Expose-Headers", "Retry-After"),
    ("X-Content-Type-Options", "nosniff"),
]
PREFLIGHT_HEADERS = [
    ("Access-Control-Allow-Methods", "GET, POST"),
    ("Access-Control-Allow-Headers", "Content-Type"),
    ("Access-Control-Max-Age", "86400"),
]
LISTINGS = {"pages.gallery", "api.examples", "api.schema"}


def default_collection() -> Path:
    return default_path() if default_path().is_dir() else gallery()


def create_app(
    folder: str | os.PathLike[str] | None = None,
    settings: ServiceSettings | None = None,
    *,
    watch: bool = False,
    **changes: Any,
) -> Flask:
    """Serve a collection: by default ./examples, or else the gallery. Keywords are settings."""
    settings = ServiceSettings.changed(settings, changes)
    service = Service(Path(folder) if folder else default_collection(), settings, watch)
    app = Flask(__name__, static_folder=None)
    app.extensions["formulet"] = service
    # One byte over, because a body of unstated length is cut off at this size without an error.
    app.config["MAX_CONTENT_LENGTH"] = settings.request_kb * 1024 + 1
    app.url_map.merge_slashes = False
    app.register_blueprint(api(service))
    app.register_blueprint(pages(service))
    app.register_error_handler(Exception, lambda error: _error_response(service, error))
    if watcher := service.watcher:
        app.before_request(lambda: _refresh(watcher))
    wsgi: WSGIApplication = app.wsgi_app
    if settings.trusted_proxies:
        wsgi = ProxyFix(wsgi, x_for=settings.trusted_proxies, x_proto=0)
    app.wsgi_app = _with_common_headers(wsgi)  # type: ignore[method-assign, assignment]
    return app


def _refresh(watcher: Watcher) -> None:
    """Reloads the examples that this request's answer rests on, if they have changed."""
    id = (request.view_args or {}).get("id", "")
    if request.endpoint in LISTINGS:
        watcher.refresh(None)
    elif request.endpoint != "pages.asset":
        lesson = watcher.catalogue.lessons.get(id)
        watcher.refresh([id, *(embed.id for embed in lesson.embeds)] if lesson else [id])


def _with_common_headers(wsgi: WSGIApplication) -> WSGIApplication:
    def app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        preflight = environ["REQUEST_METHOD"] == "OPTIONS"
        added = COMMON_HEADERS + PREFLIGHT_HEADERS if preflight else COMMON_HEADERS

        def start(status: str, headers: list[tuple[str, str]], *rest: Any) -> Any:
            return start_response(status, headers + added, *rest)

        return wsgi(environ, start)

    return app


def _is_reader() -> bool:
    """A browser names HTML when it opens an address. Programs ask for JSON, or for anything."""
    return "text/html" in request.accept_mimetypes.values() and not request.path.startswith("/api/")


def _error_response(service: Service, error: Exception) -> Response:
    headers: list[tuple[str, str]] = []
    details: list[str] = []
    if isinstance(error, Unavailable):
        code, message, details = 404, error.message, error.details
    elif isinstance(error, TryAgain):
        code, message, headers = 503, error.problems[0].message, [("Retry-After", "1")]
    elif isinstance(error, HTTPException):
        code, message = error.code or 500, error.description or error.name
        headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    else:
        log.error("%s %r failed.", request.method, request.path, exc_info=error)
        return outcome_response(failure("internal", "The service failed. Its log has the details."))
    if code == 413:
        message = f"The request is over the limit of {service.settings.request_kb} KB. "
        message += how_to_set("request_kb")
    if code == 429:
        response = outcome_response(failure("busy", message), code)
    elif request.endpoint == "pages.page":
        response = Response(service.site.error_page(message, details), code)
    elif code == 404 and request.endpoint is None and _is_reader():
        root = "../" * (request.path.count("/") - 1)
        page = service.site.error_page("There is no page at this address.", [], root)
        response = Response(page, code)
    else:
        body = Failure(error=Error(" ".join([message, *details]))).model_dump_json(
            exclude_none=True
        )
        response = Response(body, code, mimetype="application/json")
    response.headers.extend(headers)
    return response
