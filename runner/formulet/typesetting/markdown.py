"""Markdown with maths. HTML in the source stays text, and links go only to the web."""

import html
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from formulet.domain.spec import Input, Result
from formulet.format.declaration import Declaration, is_web_link
from formulet.typesetting.delimiters import maths_plugin
from formulet.typesetting.typesetter import Maths, Typeset

# Each kind of maths token, and whether it is displayed on a line of its own.
MATHS_TOKENS = {
    "math_inline": False,
    "math_inline_double": True,
    "math_block": True,
    "amsmath": True,
}


def make_parser(*plugins: Callable[[MarkdownIt], None]) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    for plugin in (maths_plugin, *plugins):
        parser.use(plugin)
    parser.validateLink = is_web_link  # type: ignore[method-assign]
    for kind in MATHS_TOKENS:
        parser.add_render_rule(kind, _render_maths)
    parser.add_render_rule("image", _render_image)
    # markdown-it and mdurl fill their tables on first use, which two threads must not do at once.
    parser.render("*a* [b](c%20d) <http://e/%20>")
    return parser


def _render_maths(_: Any, tokens: Sequence[Token], index: int, __: Any, env: Any) -> str:
    return in_its_place(maths_html(piece_of(tokens[index]), env["maths"]), tokens, index)


def in_its_place(markup: str, tokens: Sequence[Token], index: int) -> str:
    """Typeset maths on a line of its own, or tied to the punctuation that follows it."""
    if MATHS_TOKENS[tokens[index].type]:
        return f'<span class="display" tabindex="0">{markup}</span>'
    # A browser would break the line between a formula and its full stop.
    for following in tokens[index + 1 : index + 2]:
        if following.type == "text" and following.content.startswith(tuple(".,;:?!)")):
            mark, following.content = following.content[0], following.content[1:]
            return f'<span class="unbroken">{markup}{mark}</span>'
    return markup


def _render_image(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    # A link, because a picture would make the reader's browser call a third party.
    return picture_as_link(tokens[index])


def picture_as_link(picture: Token) -> str:
    address = str(picture.attrs["src"])
    return f'<a href="{html.escape(address)}">{html.escape(picture.content or address)}</a>'


def piece_of(token: Token) -> Maths:
    macros = tuple(token.meta.get("macros", {}).items())
    return Maths(token.content.strip(), MATHS_TOKENS[token.type], macros)


def maths_html(piece: Maths, typeset: Mapping[Maths, Typeset]) -> str:
    return typeset[piece].mathml or f"<code>{html.escape(piece.latex)}</code>"


PARSER = make_parser()


def maths_in(tokens: Iterable[Token]) -> Iterator[Maths]:
    for token in tokens:
        for inner in (token, *(token.children or ())):
            if inner.type in MATHS_TOKENS:
                yield piece_of(inner)


def declared_maths(declaration: Declaration) -> Iterator[tuple[str, Maths]]:
    """All the maths in a declaration, by key."""
    if declaration.formula:
        yield "formula", Maths(declaration.formula, display=True)
    if declaration.worked:
        yield "worked", Maths(declaration.worked, display=True)
    for table, specs in (("inputs", declaration.inputs), ("results", declaration.results)):
        yield from declared_symbols(specs, table)
    prose = {key: getattr(declaration, key) for key in ("summary", "scope", "statement")}
    for index, entry in enumerate(declaration.symbols):
        yield f"symbols[{index}].symbol", Maths(entry.symbol)
        prose[f"symbols[{index}].meaning"] = entry.meaning
    prose |= {f"claims[{index}].says": claim.says for index, claim in enumerate(declaration.claims)}
    prose |= {f"requires[{i}].says": each.says for i, each in enumerate(declaration.requires)}
    prose |= {f"data.{name}.credit": spec.credit for name, spec in declaration.data.items()}
    for key, source in prose.items():
        yield from ((key, piece) for piece in maths_in(PARSER.parse(source or "")))


def declared_symbols(
    specs: Mapping[str, Input | Result], table: str
) -> Iterator[tuple[str, Maths]]:
    for name, spec in specs.items():
        if spec.symbol:
            yield f"{table}.{name}.symbol", Maths(spec.symbol)
        yield from declared_symbols(spec.fields or {}, f"{table}.{name}.fields")
