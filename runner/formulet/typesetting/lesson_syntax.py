"""What a lesson's Markdown has beyond an example's: blocks, footnotes, ids and bare commands."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from formulet.typesetting.embeds import split_attributes
from formulet.typesetting.latex import DEFINERS
from formulet.typesetting.markdown import make_parser

COMMAND = re.compile(r"\\(eqref|ref|label|val)\{([^{}\n]*)\}")
DEFINITION_LINE = re.compile(rf"{DEFINERS}.*\}}")


def _lesson_plugin(parser: MarkdownIt) -> None:
    parser.use(front_matter_plugin).use(footnote_plugin, always_match_refs=True)
    parser.use(attrs_plugin, after=("image",), allowed=("id", "width"))
    # Any name opens a block, so that a misspelt one is reported and not printed.
    parser.use(container_plugin, "block", validate=lambda *_: True)
    parser.inline.ruler.before("escape", "command", _command)
    parser.core.ruler.before("inline", "heading_ids", _heading_ids)
    parser.core.ruler.before("inline", "block_titles", _block_titles)
    parser.core.ruler.before("footnote_tail", "footnote_lines", _footnote_lines)


def _command(state: StateInline, silent: bool) -> bool:
    """Commands that LaTeX's users write outside maths. Each is read as a formula of its own."""
    found = COMMAND.match(state.src, state.pos, state.posMax)
    if not found and state.src[state.pos - 1 : state.pos] in ("", "\n"):
        found = DEFINITION_LINE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        token = state.push("math_inline", "math", 0)
        token.content, token.meta = found[0], {"bare": True}
    state.pos = found.end()
    return True


def _heading_ids(state: StateCore) -> None:
    for index, token in enumerate(state.tokens):
        if token.type == "heading_open":
            title = state.tokens[index + 1]
            text, attributes = split_attributes(title.content)
            if "id" in attributes:
                title.content, token.attrs["id"] = text, attributes["id"]


def _block_titles(state: StateCore) -> None:
    """Made before inline text is parsed, so that a title can cite the lesson's footnotes."""
    tokens = []
    for token in state.tokens:
        tokens.append(token)
        if token.type == "container_block_open":
            heading, attributes = split_attributes(token.info)
            kind, _, title = heading.replace("\t", " ").partition(" ")
            token.type, token.meta = "block_open", {"kind": kind, "titled": bool(title)}
            token.attrs = {"id": attributes["id"]} if "id" in attributes else {}
            tokens += [
                Token("inline", "", 0, map=token.map, children=[], content=title.strip()),
                Token("block_title_close", "", 0),
            ]
        elif token.type == "container_block_close":
            token.type = "block_close"
    state.tokens = tokens


def _footnote_lines(state: StateCore) -> None:
    """Notes where each footnote is defined, before the plugin drops those that nothing cites."""
    state.env["footnote_lines"] = {
        token.meta["label"]: (token.map or [0])[0] + 1
        for token in state.tokens
        if token.type == "footnote_reference_open"
    }


LESSON_PARSER = make_parser(_lesson_plugin)
