"""The routes that give what `formulet build` would write as files."""

from collections.abc import Callable

from flask import Blueprint, Response, redirect, request
from werkzeug.wrappers import Response as Redirect

from formulet.checking.reporters import finding_lines
from formulet.encoding import dumps
from formulet_web.publishing.assets import asset_files, never_changes
from formulet_web.publishing.site import Site
from formulet_web.publishing.widget import badge
from formulet_web.service.origins import is_own
from formulet_web.service.responses import ResponseCache
from formulet_web.service.service import Service


def pages(service: Service) -> Blueprint:
    routes = Blueprint("pages", __name__)
    assets, asset_responses = asset_files(), ResponseCache()

    def with_features(name: str, make: Callable[[Site, dict[str, bool]], str | bytes]) -> Response:
        """For what tells a widget whether this service will run its reader's edits."""
        site, cache = service.published
        edits = service.edit_refusal(request) is None
        folder = "with-edits" if edits else "without-edits"
        return cache.respond(f"{folder}/{name}", lambda: make(site, {"edits": edits}))

    @routes.get("/")
    def gallery() -> Response:
        site, cache = service.published
        return cache.respond("index.html", site.gallery_page)

    @routes.get("/<any(examples, embed, lessons):kind>/<id>")
    def page(kind: str, id: str) -> Response:
        return with_features(
            f"{kind}/{id}.html", lambda site, features: site.page(kind, id, features)
        )

    # The addresses that a static build has, or that a reader gets by cutting one short.
    @routes.get("/<any(examples, embed, lessons):kind>/<id>/")
    @routes.get("/<any(examples, embed, lessons):kind>/<id>/index.html")
    def page_as_folder(kind: str, id: str) -> Redirect:
        return _redirect(f"../../{service.site.links.to(kind, id)}")

    @routes.get("/index.html")
    @routes.get("/<any(examples, embed, lessons):_kind>")
    @routes.get("/<any(examples, embed, lessons):_kind>/")
    def listing(_kind: str = "") -> Redirect:
        return _redirect("../" if request.path.endswith("/") else "./")

    @routes.get("/widgets/<id>.json")
    def widget(id: str) -> Response:
        return with_features(
            f"widgets/{id}.json", lambda site, features: site.widget_json(id, features)
        )

    @routes.get("/modules/<key>.json")
    def modules(key: str) -> Response:
        site, cache = service.published
        return cache.respond(
            f"modules/{key}.json", lambda: site.catalogue.chunk_json(key), immutable=True
        )

    @routes.get("/pictures/<name>")
    def picture(name: str) -> Response:
        site, cache = service.published
        return cache.respond(f"pictures/{name}", lambda: site.catalogue.picture(name))

    @routes.get("/checks/<id>.json")
    def check(id: str) -> Response:
        report = service.checks.report(service.site.catalogue.example(id))
        body = {"pending": True} if report is None else badge(report)
        if report and service.watcher and is_own(request, service.settings.own_hosts):
            found = [{"lines": list(finding_lines(f)), "input": f.input} for f in report.findings]
            body = {**body, "findings": found, "loaded": report.dependencies.key}
        return _uncached(body, 200 if report else 202)

    if watcher := service.watcher:

        @routes.get("/version.json")
        def version() -> Response:
            return _uncached(watcher.version)

    def asset(name: str) -> Response:
        immutable = never_changes(name, request.query_string.decode("latin-1"))
        return asset_responses.respond(name, assets[name].read_bytes, immutable=immutable)

    for name in assets:
        routes.add_url_rule(f"/{name}", "asset", asset, defaults={"name": name})
    return routes


def _redirect(relative: str) -> Redirect:
    """Relative, since a proxy may have stripped a prefix from the path."""
    query = request.query_string.decode("ascii", "ignore")
    return redirect(f"{relative}?{query}" if query else relative)


def _uncached(body: object, code: int = 200) -> Response:
    return Response(dumps(body), code, {"Cache-Control": "no-store"}, mimetype="application/json")
