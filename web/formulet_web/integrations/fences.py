"""Finds `example` and `exercise` blocks in the Markdown that MkDocs reads."""

import re
from collections.abc import Callable

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown_it import MarkdownIt
from markdown_it.token import Token

from formulet.typesetting.embeds import is_embed

# Without indented code, so that a block inside an admonition or a tab is found too.
FENCES = MarkdownIt("commonmark").disable("code")
# A line under which indented text is not code: an admonition, a tab, an item or a footnote.
CONTAINER = re.compile(r"(!!!|\?\?\?\+?|===[!+]*|[-*+:]|\d+[.)]|\[\^[^\]]+\]:)(\s|$)")
# After snippets are included (32) and tabs expanded (30), and before fences are read (25).
PRIORITY = 28


class FenceExtension(Extension):
    def __init__(self, html_of: Callable[[Token], str]) -> None:
        super().__init__()
        self._html_of = html_of

    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_Fences(md, self._html_of), "formulet", PRIORITY)


class _Fences(Preprocessor):
    def __init__(self, md: Markdown, html_of: Callable[[Token], str]) -> None:
        super().__init__(md)
        self._html_of = html_of

    def run(self, lines: list[str]) -> list[str]:
        kept, done = [], 0
        for fence in filter(is_embed, FENCES.parse("\n".join(lines))):
            start, end = fence.map or (0, 0)
            if _is_indented_code(lines, start):
                continue
            prefix = lines[start].partition(fence.markup)[0]
            # Blank lines make it a paragraph of its own. Within a quotation they keep the >.
            blank = re.sub(r"[^>]", " ", prefix).rstrip()
            stashed = self.md.htmlStash.store(self._html_of(fence))
            kept += [*lines[done:start], blank, prefix + stashed, blank]
            done = end
        return kept + lines[done:]


def _is_indented_code(lines: list[str], index: int) -> bool:
    """Whether this line, or one that it is under, is indented further than its container asks."""
    depth = _indent(lines[index])
    for line in reversed(lines[:index]):
        text = line.lstrip("> ")
        if text and _indent(line) < depth:
            if depth - _indent(line) >= (8 if CONTAINER.match(text) else 4):
                return True
            depth = _indent(line)
    return depth >= 4


def _indent(line: str) -> int:
    unquoted = re.sub(r"^( {0,3}> ?)+", "", line)
    return len(unquoted) - len(unquoted.lstrip())


def line_in(source: str, fence: Token) -> int | None:
    """Where a page's own file has this block. Markdown sees it without its front matter."""
    wanted = (fence.info, fence.content.split())
    lines = source.expandtabs(4).split("\n")
    for each in FENCES.parse(source):
        same = each.type == "fence" and (each.info, each.content.split()) == wanted
        if same and each.map and not _is_indented_code(lines, each.map[0]):
            return each.map[0] + 1
    return None
