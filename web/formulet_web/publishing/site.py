"""A collection's pages."""

import json
from collections import Counter
from typing import Any

from markupsafe import Markup
from pydantic_core import to_json

from formulet.runner import Runner
from formulet.typesetting.embeds import Embed
from formulet.typesetting.lessons import Lesson
from formulet.typesetting.markdown import PARSER, maths_in
from formulet.typesetting.typesetter import Maths, Typesetter
from formulet_web.publishing.assets import asset_address
from formulet_web.publishing.catalogue import Catalogue
from formulet_web.publishing.gallery import example_words, lesson_words, thumbnails
from formulet_web.publishing.lesson import LessonRenderer, Surroundings
from formulet_web.publishing.links import Links
from formulet_web.publishing.rendering import TEMPLATES, Prose
from formulet_web.publishing.widget import Widget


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
        drawn = thumbnails(self.catalogue.examples.values(), self._runner, self._typesetter)
        # An example without a figure shows its formula.
        formulas = (
            Maths(formula, display=True)
            for id, example in self.catalogue.examples.items()
            if id not in drawn and (formula := example.declaration.formula)
        )
        prose = Prose(
            self._typesetter,
            [*(piece for found in summaries for piece in found), *formulas],
            self.catalogue.configuration.macros,
        )
        tags = Counter(tag for declaration in declarations for tag in declaration.tags)
        return self._render(
            "gallery.html",
            "",
            prose=prose,
            tags=sorted(tags),
            thumbnails=drawn,
            example_words=example_words,
            lesson_words=lesson_words,
        )

    def page(self, kind: str, id: str, service: dict[str, bool] | None = None) -> str:
        root = self.links.up
        if kind == "lessons":
            return self._lesson_page(id)
        example = self.catalogue.example(id)
        template = "example.html" if kind == "examples" else "embed.html"
        # With its bundle in the page, the widget starts a round trip sooner.
        bundle = Markup(self.widget_json(id, service).decode().replace("<", "\\u003c"))
        bundle_tag = Markup('<script type="application/json" data-bundle="{}">{}</script>')
        element = self.element(Embed(id), root, bundle_tag.format(id, bundle))
        return self._render(template, root, example=example, element=element)

    def error_page(self, message: str, details: list[str], root: str | None = None) -> str:
        root = self.links.up if root is None else root
        return self._render("error.html", root, message=message, details=details)

    def element(self, embed: Embed, root: str, last_child: Markup | None = None) -> Markup:
        """The custom element, around the view without JavaScript."""
        attributes = {
            "name": embed.id,
            "id": embed.name,
            "input": json.dumps(embed.input, default=str) if embed.input else None,
            "view": embed.view,
            **{part: " ".join(names) for part, names in embed.shown.items()},
        }
        given = (
            Markup(' {}="{}"').format(*pair) for pair in attributes.items() if pair[1] is not None
        )
        view = self.widget(embed.id).html(self._links_of(embed.id, root), embed)
        return Markup("<formulet-example{}>{}{}</formulet-example>").format(
            Markup().join(given), view, last_child or ""
        )

    def widget_json(self, id: str, service: dict[str, bool] | None) -> bytes:
        return to_json(self.widget(id).bundle(self._links_of(id, ""), service), inf_nan_mode="null")

    def widget(self, id: str) -> Widget:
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

    def lesson_renderer(self, lesson: Lesson, root: str) -> LessonRenderer:
        site = Surroundings(self.catalogue, self.links, self._typesetter, self.widget, self.element)
        return LessonRenderer(lesson, site, root)

    def _lesson_page(self, id: str) -> str:
        lesson, lessons = self.catalogue.lesson(id), list(self.catalogue.lessons.values())
        place = list(self.catalogue.lessons).index(id)
        places = {"prev": place - 1, "next": place + 1}
        neighbours = {rel: lessons[at] for rel, at in places.items() if 0 <= at < len(lessons)}
        renderer = self.lesson_renderer(lesson, self.links.up)
        contents = TEMPLATES.get_template("contents.html").render(sections=renderer.sections())
        body = renderer.body(Markup(contents))
        return self._render(
            "lesson.html", self.links.up, lesson=lesson, body=body, neighbours=neighbours
        )

    def _render(self, template: str, root: str, **values: Any) -> str:
        common = {"catalogue": self.catalogue, "links": self.links, "version": self._version}
        return TEMPLATES.get_template(template).render(
            root=root, asset=lambda name: root + asset_address(name), **common, **values
        )
