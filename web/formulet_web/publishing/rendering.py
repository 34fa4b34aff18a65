"""The template environment, and authors' text as safe HTML."""

from collections.abc import Iterable, Mapping

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from formulet.typesetting.markdown import PARSER, maths_html
from formulet.typesetting.typesetter import Maths, Typeset, Typesetter

TEMPLATES = Environment(
    loader=PackageLoader("formulet_web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


class Prose:
    """Typesets all of a page's maths at once, then hands it out to a template."""

    def __init__(
        self, typesetter: Typesetter, pieces: Iterable[Maths], macros: Mapping[str, str]
    ) -> None:
        self.typeset: Mapping[Maths, Typeset] = typesetter.typeset(pieces, macros)

    def maths(self, latex: str, display: bool = False) -> Markup:
        return Markup(maths_html(Maths(latex, display), self.typeset))

    def text(self, source: str) -> Markup:
        return Markup(PARSER.render(source, {"maths": self.typeset}))
