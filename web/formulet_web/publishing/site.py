"""A collection's pages."""

import copy
import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from markdown_it.token import Token
from markupsafe import Markup
from pydantic_core import to_json

from formulet.runner import Runner
from formulet.typesetting.lessons import LESSON_PARSER, Embed, local_target
from formulet.typesetting.markdown import PARSER, maths_in
from formulet.typesetting.typesetter import Typesetter
from formulet_web.publishing.catalogue import Catalogue, Unavailable
from formulet_web.publishing.rendering import TEMPLATES, Prose
from formulet_web.publishing.widget import Widget


@dataclass(frozen=True)
class Links:
    """Every link is relative, so a site works under any path."""

    static: bool

    @property
    def home(self) -> str:
        return "index.html" if self.static else "./"

    @property
    def up(self) -> str:
        """The way from an example's or a lesson's page to the site's root."""
        return "../../" if self.static else "../"

    def to(self, kind: str, id: str) -> str:
        return f"{kind}/{quote(id, safe='', errors='replace')}{'/index.html' * self.static}"


class Site:
    def __init__(
        self,
        catalogue: Catalogue,
        runner: Runner,
        typesetter: Typesetter,
        links: Links,
        version: str | None = None,
    ) -> None:
        """With a `version`, pages are a workbench that reloads when the version changes."""
        self.catalogue, self.links = catalogue, links
        self._runner, self._typesetter, self._version = runner, typesetter, version
        self._widgets: dict[str, Widget] = {}

    def gallery_page(self) -> str:
        declarations = [example.declaration for example in self.catalogue.examples.values()]
        summaries = (maths_in(PARSER.parse(d.summary or "")) for d in declarations)
        prose = Prose(self._typesetter, (piece for found in summaries for piece, _ in found))
        tags = Counter(tag for declaration in declarations for tag in declaration.tags)
        return self._render("gallery.html", "", prose=prose, tags=sorted(tags))

    def page(self, kind: str, id: str) -> str:
        root = self.links.up
        if kind == "lessons":
            return self._render(
                "lesson.html", root, lesson=self.catalogue.lesson(id), body=self._lesson(id)
            )
        example = self.catalogue.example(id)
        template = "example.html" if kind == "examples" else "embed.html"
        return self._render(template, root, example=example, element=self.element(id, {}, root))

    def error_page(self, message: str, details: list[str], root: str | None = None) -> str:
        root = self.links.up if root is None else root
        return self._render("error.html", root, message=message, details=details)

    def element(self, id: str, input: Mapping[str, Any], root: str) -> Markup:
        """The custom element, around the view without JavaScript."""
        starting = Markup(' input="{}"').format(json.dumps(input, default=str)) if input else ""
        view = self._widget(id).html(self._links_of(id, root), input)
        return Markup('<formulet-example name="{}"{}>{}</formulet-example>').format(
            id, starting, view
        )

    def widget_json(self, id: str, service: dict[str, bool] | None) -> bytes:
        return to_json(
            self._widget(id).bundle(self._links_of(id, ""), service), inf_nan_mode="null"
        )

    def _widget(self, id: str) -> Widget:
        if id not in self._widgets:
            self._widgets[id] = Widget(self.catalogue.example(id), self._runner, self._typesetter)
        return self._widgets[id]

    def _links_of(self, id: str, root: str) -> dict[str, Any]:
        examples, lessons = self.catalogue.examples, self.catalogue.lessons
        related = [examples[name] for name in examples[id].declaration.related if name in examples]
        using = [lesson for lesson in lessons.values() if any(e.id == id for e in lesson.embeds)]
        return {
            "page": root + self.links.to("examples", id),
            "related": [
                (e.declaration.title, root + self.links.to("examples", e.id)) for e in related
            ],
            "lessons": [(u.title, root + self.links.to("lessons", u.id)) for u in using],
        }

    def _lesson(self, id: str) -> Markup:
        tokens = copy.deepcopy(self.catalogue.lesson(id).tokens)
        prose = Prose(self._typesetter, (piece for piece, _ in maths_in(tokens)))
        for token in tokens:
            if token.type == "example":
                token.type, token.content = "html_block", self._embedded(token.meta["embed"])
            for child in token.children or ():
                self._point_at_page(child)
        options, env = LESSON_PARSER.options, {"maths": prose.typeset}
        return Markup(LESSON_PARSER.renderer.render(tokens, options, env))

    def _embedded(self, embed: Embed) -> str:
        try:
            return str(self.element(embed.id, embed.input, self.links.up))
        except Unavailable as error:
            return str(
                Markup('<p class="problem">{}</p>').format(
                    " ".join([error.message, *error.details])
                )
            )

    def _point_at_page(self, token: Token) -> None:
        """A link to a lesson's file or an example's folder leads to its page."""
        target = local_target(token)
        fragment = "".join(str(token.attrs.get("href", "")).partition("#")[1:])
        if target.endswith(".md") and target[:-3] in self.catalogue.lessons:
            token.attrs["href"] = self.links.up + self.links.to("lessons", target[:-3]) + fragment
        elif target in self.catalogue.examples:
            token.attrs["href"] = self.links.up + self.links.to("examples", target) + fragment

    def _render(self, template: str, root: str, **values: Any) -> str:
        common = {"catalogue": self.catalogue, "links": self.links, "version": self._version}
        return TEMPLATES.get_template(template).render(root=root, **common, **values)
