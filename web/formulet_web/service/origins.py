"""Telling the service's own pages from other sites' pages, which can reach loopback too."""

import ipaddress
from urllib.parse import urlsplit

from flask import Request

PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host")


def is_own(request: Request, own_hosts: str) -> bool:
    """Whether it comes from one of this service's pages, or from a program and not a page."""
    named = {name.strip().lower() for name in own_hosts.split(",")} - {""}
    host, origin = request.headers.get("Host", "").lower(), request.headers.get("Origin")
    # A proxy may have replaced the Host, but only a browser writes the Origin.
    if _hostname(origin or f"//{host}") in named:
        return True
    same_origin = origin is None or origin.lower().partition("://")[2] == host
    proxied = any(header in request.headers for header in PROXY_HEADERS)
    return same_origin and not proxied and _cannot_be_rebound(_hostname(f"//{host}"))


def _hostname(address: str) -> str:
    try:
        return urlsplit(address).hostname or ""
    except ValueError:
        return ""


def _cannot_be_rebound(name: str) -> bool:
    """The owner of any other name can point it at this machine, and so share our origin."""
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")
    return True
