"""The template environment, and authors' text as safe HTML."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from formulet.typesetting.latex import Maths, Typeset, Typesetter
from formulet.typesetting.markdown import PARSER, maths_html

DIGITS = 6


def readable(value: Any) -> str:
    """A value for the view without JavaScript. The widget's counterpart is format.ts."""
    if isinstance(value, list):
        return f"[{', '.join(map(readable, value))}]"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        return value
    if isinstance(value, float) and not math.isfinite(value):
        return "NaN" if math.isnan(value) else "∞" if value > 0 else "−∞"
    if isinstance(value, int) or (value % 1 == 0 and abs(value) < 1e15):
        return str(int(value)).replace("-", "−")
    exact = math.isclose(float(f"{value:.{DIGITS}g}"), value, rel_tol=1e-14)
    # Trailing zeros show that 1.00000 is not quite 1.
    text = f"{value:{'' if exact else '#'}.{DIGITS}g}".replace("e+", "e").removesuffix(".")
    return "−" + text[1:] if value < 0 else text


TEMPLATES = Environment(
    loader=PackageLoader("formulet_web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters["readable"] = readable


class Prose:
    """Typesets all of a page's maths at once, then hands it out to a template."""

    def __init__(self, typesetter: Typesetter, pieces: Iterable[Maths]) -> None:
        self.typeset: Mapping[Maths, Typeset] = typesetter.typeset(pieces)

    def maths(self, latex: str, display: bool = False) -> Markup:
        return Markup(maths_html(Maths(latex, display), self.typeset))

    def text(self, source: str) -> Markup:
        return Markup(PARSER.render(source, {"maths": self.typeset}))
