"""A lesson's tokens as HTML."""

import copy
import html
import json
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from formulet.typesetting.embeds import Embed
from formulet.typesetting.lesson_syntax import LESSON_PARSER
from formulet.typesetting.lessons import Lesson, local_link
from formulet.typesetting.markdown import (
    MATHS_TOKENS,
    in_its_place,
    maths_html,
    picture_as_link,
    piece_of,
)
from formulet.typesetting.references import walk
from formulet.typesetting.slots import SLOT, filled, paths_in
from formulet.typesetting.typesetter import Typesetter
from formulet.typesetting.values import owner_of, values_in
from formulet_web.publishing.catalogue import Catalogue, Unavailable
from formulet_web.publishing.links import Links
from formulet_web.publishing.rendering import TEMPLATES
from formulet_web.publishing.widget import Widget

Tokens = Sequence[Token]
# What is left of a heading when it becomes a link's text.
WORDS = {"text", "code_inline", "math_inline", "em_open", "em_close"}


class Surroundings(NamedTuple):
    """What a lesson needs from its site."""

    catalogue: Catalogue
    links: Links
    typesetter: Typesetter
    widget: Callable[[str], Widget]
    element: Callable[[Embed, str], Markup]


class Section(NamedTuple):
    id: str
    level: int
    title: Markup


class LessonRenderer(RendererHTML):
    """markdown-it calls the method that is named after a token's type."""

    def __init__(self, lesson: Lesson, site: Surroundings, root: str) -> None:
        super().__init__()
        # Rendering alters tokens, and threads share the catalogue's.
        self._lesson = lesson = copy.deepcopy(lesson)
        self._site, self._root = site, root
        maths = (token for token in walk(lesson.tokens) if token.type in MATHS_TOKENS)
        self._typeset = site.typesetter.typeset(map(piece_of, maths), lesson.macros)
        self._texts = self._starting_values()
        self._open: list[Token] = []
        rules: dict[str, Any] = self.rules
        rules |= dict.fromkeys(MATHS_TOKENS, self._maths)
        footnotes = LESSON_PARSER.renderer.rules  # type: ignore[attr-defined]
        rules |= {kind: rule for kind, rule in footnotes.items() if "footnote" in kind}
        # A link may repeat a heading after that has been rendered.
        headings = (token.meta["title"] for token in lesson.tokens if token.type == "heading_open")
        self._unaltered = {id(each): copy.deepcopy(each.children or []) for each in headings}

    def body(self, contents: str = "") -> Markup:
        """`contents` goes under the title."""
        tokens = self._lesson.tokens
        for opening, inline, closing in zip(tokens, tokens[1:], tokens[2:], strict=False):
            # A paragraph of macros or labels would leave a gap.
            if opening.type == "paragraph_open" and all(map(_is_unseen, inline.children or ())):
                opening.hidden = closing.hidden = True
        title_end = next(
            (i + 1 for i, t in enumerate(tokens[:4]) if t.tag == "h1" and t.nesting < 0), 0
        )
        title, rest = (
            Markup(self.render(part, LESSON_PARSER.options, {}))
            for part in (tokens[:title_end], tokens[title_end:])
        )
        return title + contents + rest

    def sections(self) -> list[Section]:
        headings = (t for t in self._lesson.tokens if t.type == "heading_open" and not t.level)
        return [
            Section(str(each.attrs["id"]), int(each.tag[1]), self._words(each.meta["title"]))
            for each in headings
            if each.tag in ("h2", "h3")
        ]

    def _words(self, heading: Token) -> Markup:
        words = [each for each in copy.deepcopy(self._unaltered[id(heading)]) if each.type in WORDS]
        for word in words:
            word.meta.pop("anchors", None)
        return self._inline(words)

    def _inline(self, tokens: Tokens) -> Markup:
        return Markup(self.renderInline(tokens, LESSON_PARSER.options, {}))

    def _starting_values(self) -> dict[int, dict[str, str | None]]:
        """For the block on each line, the text of each path that the lesson reads from it."""
        values = list(values_in(self._lesson))
        texts = {}
        for embed in self._lesson.embeds:
            if example := self._site.catalogue.examples.get(embed.id):
                paths = [path for _, owner, path in values if owner is embed]
                if embed.exercise:
                    paths += [embed.exercise.ask, *paths_in(example.declaration.worked or "")]
                if paths:
                    texts[embed.line] = self._site.widget(embed.id).texts(
                        embed.input, paths, exercise=embed.exercise
                    )
        return texts

    def _maths(self, tokens: Tokens, index: int, *_: Any) -> str:
        token = tokens[index]
        anchors = "".join(
            Markup('<span id="{}"></span>').format(id) for id in token.meta.get("anchors", ())
        )
        if _is_unseen(token):
            return anchors
        typeset = maths_html(piece_of(token), self._typeset)
        if token.meta.get("bare") and (slot := SLOT.search(typeset)):
            # Outside maths, a value is set in the type of the text around it.
            return self._live(token, slot).replace("<mn", "<span", 1) + "</span>"
        return in_its_place(
            anchors + SLOT.sub(lambda slot: self._live(token, slot), typeset), tokens, index
        )

    def _live(self, maths: Token, slot: re.Match[str]) -> str:
        """The slot with its starting value, and the id of the example that it will follow."""
        owner, path = owner_of(self._lesson, maths, html.unescape(slot[2]))
        if owner is None:
            return slot[0]
        text = self._texts.get(owner.line, {}).get(path)
        markup = filled(f"{slot[0]}</mn>", lambda _: text).removesuffix("</mn>")
        if owner.exercise:
            return markup
        follows = Markup('data-of="{}" data-val="{}"').format(owner.name, path)
        return markup.replace(f'data-val="{slot[2]}"', follows, 1)

    def reference(self, tokens: Tokens, index: int, *_: Any) -> str:
        id = tokens[index].meta["id"]
        text = tokens[index].content or self._name(self._lesson, id)
        return str(Markup('<a href="#{}">{}</a>').format(quote(id, safe=":"), text))

    def link_open(self, tokens: Tokens, index: int, options: Any, env: Any) -> str:
        """A link to a lesson's file or an example's folder leads to its page."""
        token, catalogue = tokens[index], self._site.catalogue
        text = ""
        if link := local_link(token):
            file, id = link
            fragment = "".join(str(token.attrs["href"]).partition("#")[1:])
            if not file:
                text = self._name(self._lesson, id)
            elif file.endswith(".md") and file[:-3] in catalogue.lessons:
                text = self._name(catalogue.lessons[file[:-3]], id)
                token.attrs["href"] = self._to("lessons", file[:-3]) + fragment
            elif file in catalogue.examples:
                text = catalogue.examples[file].declaration.title
                token.attrs["href"] = self._to("examples", file) + fragment
        tag = self.renderToken(tokens, index, options, env)
        return tag + str(Markup.escape(text)) if tokens[index + 1].type == "link_close" else tag

    def _to(self, kind: str, id: str) -> str:
        return self._root + self._site.links.to(kind, id)

    def _name(self, lesson: Lesson, id: str) -> str:
        if id not in lesson.targets:
            return lesson.title if id in ("", "top") else "??"
        target = lesson.targets[id]
        if target.heading and lesson is self._lesson:
            return self._words(target.heading)
        examples = (self._site.catalogue.examples.get(e.id) for e in lesson.embeds if e.name == id)
        return target.text or next((each.declaration.title for each in examples if each), "??")

    def image(self, tokens: Tokens, index: int, options: Any, env: Any) -> str:
        token = tokens[index]
        if "picture" not in token.meta:
            return picture_as_link(token)
        words = self.renderInlineAsText(token.children, options, env)
        width = {"width": token.attrs["width"]} if "width" in token.attrs else {}
        source = f"{self._root}pictures/{token.meta['picture']}"
        attributes = self.renderAttrs(Token("", "", 0, {"src": source, "alt": words, **width}))
        if "name" not in token.meta:
            return f"<img{attributes}{_id(token)}>"
        caption = f"<b>{token.meta['name']}.</b> {self._inline(token.children or [])}"
        return f"<figure{_id(token)}><img{attributes}><figcaption>{caption}</figcaption></figure>\n"

    def fence(self, tokens: Tokens, index: int, *_: Any) -> str:
        token = tokens[index]
        try:
            lexer = get_lexer_by_name("".join(token.info.split()[:1]), stripnl=False)
            code = highlight(token.content, lexer, HtmlFormatter(nowrap=True))
        except ClassNotFound:
            code = html.escape(token.content)
        return f'<pre class="code" tabindex="0"><code>{code}</code></pre>\n'

    def table_open(self, *_: Any) -> str:
        return '<table tabindex="0">\n'

    def block_open(self, tokens: Tokens, index: int, *_: Any) -> str:
        token = tokens[index]
        self._open.append(token)
        kind, name = html.escape(token.meta["kind"]), html.escape(token.meta["name"])
        if kind == "question":
            return f'<details class="question"{_id(token)}><summary>'
        title = " (" if token.meta["titled"] else ""
        return f'<div class="block {kind}"{_id(token)}><p class="label"><b>{name}</b>{title}'

    def block_title_close(self, *_: Any) -> str:
        meta = self._open[-1].meta
        if meta["kind"] == "question":
            return "</summary>\n"
        return ").</p>\n" if meta["titled"] else "<b>.</b></p>\n"

    def block_close(self, *_: Any) -> str:
        return "</details>\n" if self._open.pop().meta["kind"] == "question" else "</div>\n"

    def example(self, tokens: Tokens, index: int, *_: Any) -> str:
        try:
            return str(self._site.element(tokens[index].meta["embed"], self._root))
        except Unavailable as error:
            return _problem(error)

    def exercise_open(self, tokens: Tokens, index: int, *_: Any) -> str:
        token = tokens[index]
        self._open.append(token)
        embed = token.meta["embed"]
        task = json.dumps(embed.exercise.model_dump(exclude={"says"}, exclude_none=True))
        opening = Markup(
            '<formulet-exercise name="{}" task="{}"{}><div class="formulet exercise">'
            '<p class="label"><b>{}.</b></p>\n'
        )
        return str(opening.format(embed.id, task, Markup(_id(token)), token.meta["name"]))

    def exercise_close(self, *_: Any) -> str:
        embed = self._open.pop().meta["embed"]
        try:
            widget = self._site.widget(embed.id)
        except Unavailable as error:
            ending = _problem(error)
        else:
            texts, ask = self._texts[embed.line], embed.exercise.ask
            ending = TEMPLATES.get_template("answer.html").render(
                ask=ask, answer=texts[ask], worked=widget.worked_with(texts)
            )
        return f"{ending}</div></formulet-exercise>\n"


def _is_unseen(token: Token) -> bool:
    is_blank = token.type in (*MATHS_TOKENS, "text") and not token.content.strip()
    return is_blank or token.type == "softbreak"


def _id(token: Token) -> str:
    return f' id="{html.escape(str(token.attrs["id"]))}"' if "id" in token.attrs else ""


def _problem(error: Unavailable) -> str:
    return f'<p class="problem">{html.escape(" ".join([error.message, *error.details]))}</p>'
