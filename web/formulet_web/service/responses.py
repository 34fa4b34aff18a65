"""Responses that do not change: made once, compressed once, and answered with 304 after that."""

import gzip
import hashlib
import mimetypes
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath

from flask import Response, request

# Not the machine's own table, which on Windows may call a script text/plain.
TYPES = mimetypes.MimeTypes().types_map[True] | {".js": "text/javascript", ".woff2": "font/woff2"}
TYPES |= {".webp": "image/webp", ".avif": "image/avif"}
FOR_EVER = "public, max-age=31536000, immutable"


@dataclass(frozen=True)
class Prepared:
    body: bytes
    packed: bytes
    tag: str


class ResponseCache:
    def __init__(self) -> None:
        self._prepared: dict[str, Prepared] = {}

    def respond(
        self, name: str, make: Callable[[], str | bytes], *, immutable: bool = False
    ) -> Response:
        """`name` is a file name, whose ending gives the type."""
        if (prepared := self._prepared.get(name)) is None:
            made = make()
            body = made.encode() if isinstance(made, str) else made
            tag = hashlib.sha256(body).hexdigest()[:24]
            prepared = self._prepared[name] = Prepared(body, gzip.compress(body, 6, mtime=0), tag)
        smaller = len(prepared.packed) < 0.9 * len(prepared.body)
        packed = smaller and request.accept_encodings["gzip"] > 0
        mimetype = TYPES[PurePosixPath(name).suffix]
        response = Response(prepared.packed if packed else prepared.body, mimetype=mimetype)
        if packed:
            response.content_encoding = "gzip"
        response.set_etag(f"{prepared.tag}-gzip" if packed else prepared.tag)
        response.vary.add("Accept-Encoding")
        response.headers["Cache-Control"] = FOR_EVER if immutable else "no-cache"
        response.make_conditional(request)
        return response
