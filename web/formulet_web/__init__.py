"""Pages, widgets and the HTTP API. `create_app` gives a plain WSGI app."""

from formulet_web.service.app import create_app

__all__ = ["create_app"]
