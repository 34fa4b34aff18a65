"""Markdown with maths. HTML in the source stays text, and links go only to the web."""

import html
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.texmath import texmath_plugin

from formulet.domain.spec import Input, Result
from formulet.format.declaration import Declaration, is_web_link
from formulet.typesetting.typesetter import Maths, Typeset

# Each kind of maths token, and whether it is displayed on a line of its own.
MATHS_TOKENS = {
    "math_inline": False,
    "math_single": False,
    "math_inline_double": True,
    "math_block": True,
    "math_block_eqno": True,
    "amsmath": True,
}


def make_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.use(texmath_plugin, delimiters="brackets").use(amsmath_plugin)
    # So that "$5 and $10" stays money.
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
    )
    parser.validateLink = is_web_link  # type: ignore[method-assign]
    for kind in MATHS_TOKENS:
        parser.add_render_rule(kind, _render_maths)
    parser.add_render_rule("image", _render_image)
    return parser


def _render_maths(_: Any, tokens: Sequence[Token], index: int, __: Any, env: Any) -> str:
    piece = _piece(tokens[index])
    markup = maths_html(piece, env["maths"])
    if piece.display:
        return f'<span class="display" tabindex="0">{markup}</span>'
    # A browser would break the line between a formula and its full stop.
    for following in tokens[index + 1 : index + 2]:
        if following.type == "text" and following.content.startswith(tuple(".,;:?!)")):
            mark, following.content = following.content[0], following.content[1:]
            return f'<span class="unbroken">{markup}{mark}</span>'
    return markup


def _render_image(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    # A link, because a picture would make the reader's browser call a third party.
    address = str(tokens[index].attrs["src"])
    return f'<a href="{html.escape(address)}">{html.escape(tokens[index].content or address)}</a>'


def _piece(token: Token) -> Maths:
    return Maths(token.content.strip(), MATHS_TOKENS[token.type])


def maths_html(piece: Maths, typeset: Mapping[Maths, Typeset]) -> str:
    return typeset[piece].mathml or f"<code>{html.escape(piece.latex)}</code>"


PARSER = make_parser()


def maths_in(tokens: Iterable[Token]) -> Iterator[tuple[Maths, int]]:
    """Each piece of maths, with the line on which its paragraph starts."""
    for token in tokens:
        for inner in (token, *(token.children or ())):
            if inner.type in MATHS_TOKENS:
                yield _piece(inner), token.map[0] + 1 if token.map else 1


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
        yield from ((key, piece) for piece, _ in maths_in(PARSER.parse(source or "")))


def declared_symbols(
    specs: Mapping[str, Input | Result], table: str
) -> Iterator[tuple[str, Maths]]:
    for name, spec in specs.items():
        if spec.symbol:
            yield f"{table}.{name}.symbol", Maths(spec.symbol)
        yield from declared_symbols(spec.fields or {}, f"{table}.{name}.fields")
