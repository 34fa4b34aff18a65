"""A lesson's pictures, as they are published."""

import base64
import hashlib
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from formulet.format.files import MOST_FILE_MB, publishing_fault

SIGNATURES = {
    ".png": rb"\x89PNG",
    ".jpg": rb"\xff\xd8\xff",
    ".gif": rb"GIF8",
    ".webp": rb"RIFF....WEBP",
    ".avif": rb"....ftypavi",
}
SUFFIXES = {*SIGNATURES, ".jpeg", ".svg"}
SVG = "http://www.w3.org/2000/svg"
NOT_A_PICTURE = "is not a picture that browsers show. Save it as PNG, JPEG, GIF, WebP, AVIF or SVG."


class Picture(NamedTuple):
    # From its content, so it says nothing of the author's folders.
    name: str
    content: bytes


def read_picture(path: Path, roots: Sequence[Path]) -> Picture:
    """Raises ValueError, with the rest of a sentence that starts with the file's name."""
    if fault := publishing_fault(path, roots):
        raise ValueError(fault)
    if not os.path.isfile(path):
        raise ValueError("is not a file. Write the picture's path from the lesson's folder.")
    try:
        if path.stat().st_size > MOST_FILE_MB * 2**20:
            raise ValueError(f"is over the limit of {MOST_FILE_MB} MB. Save it smaller.")
        content = path.read_bytes()
    except OSError as error:
        raise ValueError(f"cannot be read: {error.strerror}.") from None
    kinds = (kind for kind, start in SIGNATURES.items() if re.match(start, content, re.DOTALL))
    suffix = next(kinds, ".svg")
    if suffix == ".svg":
        content = _inert(content)
    return Picture(hashlib.sha256(content).hexdigest()[:16] + suffix, content)


def _inert(svg: bytes) -> bytes:
    """An SVG that shows this one as an image.

    Browsers let an image run no script and fetch nothing. So this is safe even when it is opened
    by itself, from a host that sends no policy.
    """
    try:
        root = ElementTree.fromstring(svg)
    except (ElementTree.ParseError, ValueError, LookupError):
        raise ValueError(NOT_A_PICTURE) from None
    if root.tag == "svg":
        raise ValueError(f'would not show. Add xmlns="{SVG}" to its <svg> tag.')
    if root.tag != f"{{{SVG}}}svg":
        raise ValueError(NOT_A_PICTURE)
    size: dict[str, str] = {
        key: root.attrib[key] for key in ("width", "height") if key in root.attrib
    }
    if len(box := root.get("viewBox", "").replace(",", " ").split()) == 4:
        size["viewBox"] = f"0 0 {box[2]} {box[3]}"
    frame = ElementTree.Element("svg", size, xmlns=SVG)
    address = f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
    ElementTree.SubElement(frame, "image", href=address, width="100%", height="100%")
    return ElementTree.tostring(frame, encoding="unicode").encode()
