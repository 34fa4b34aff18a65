"""A MkDocs plugin: a fenced `example` block embeds an example, as it does in a lesson."""

import re
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from formulet.typesetting.lessons import embedded_id
from formulet_web.integrations.embedder import FOLDER, checked_export, embed_html, reported_as
from formulet_web.publishing.destination import replace_site

# Without indented code, so that a block inside an admonition or a tab is found too.
FENCES = MarkdownIt("commonmark").disable("code")


class Options(base.Config):  # type: ignore[no-untyped-call]
    collection = config_options.Type(str, default="examples")


class FormuletPlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        self._collection = Path(config.config_file_path).parent / self.config.collection
        with reported_as(PluginError):
            self._export = checked_export(self._collection)

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> str:
        # The HTML goes in after Markdown has run, which would otherwise rewrite parts of it.
        self._blocks: list[str] = []
        lines = markdown.split("\n")
        root = get_relative_url(f"{FOLDER}/", page.url)
        for token in reversed(FENCES.parse(markdown)):
            if (id := embedded_id(token)) is not None and token.map:
                start, end = token.map
                with reported_as(PluginError):
                    html = embed_html(
                        self._export, id, token.content, Path(page.file.src_uri), start + 1, root
                    )
                indent = lines[start].partition(token.markup)[0]
                lines[start:end] = [f"{indent}formulet-block-{len(self._blocks)}-end", ""]
                self._blocks.append(html)
        return "\n".join(lines)

    def on_page_content(self, html: str, /, **_: Any) -> str:
        marker = r"(?:<p>)?formulet-block-(\d+)-end(?:</p>)?"
        return (
            re.sub(marker, lambda found: self._blocks[int(found[1])], html)
            if self._blocks
            else html
        )

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        with self._export as export, reported_as(PluginError):
            replace_site(Path(config.site_dir) / FOLDER, export.files())

    def on_serve(self, server: Any, /, **_: Any) -> Any:
        server.watch(str(self._collection))
        return server
