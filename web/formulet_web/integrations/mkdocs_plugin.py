"""A MkDocs plugin: fenced `example` and `exercise` blocks work as they do in a lesson."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from markdown_it.token import Token
from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from formulet.problems import LoadError
from formulet_web.integrations.embedder import block_html, checked_export, export_folder, read_block
from formulet_web.integrations.fences import FenceExtension, line_in
from formulet_web.publishing.destination import replace_site

# Stands for the way to the export until the page is known: a blog shows a post on several pages.
ROOT = "formulet-root-3f9c1e/"


class Options(base.Config):  # type: ignore[no-untyped-call]
    collection = config_options.Type(str, default="examples")


@contextmanager
def _reported() -> Iterator[None]:
    """MkDocs shows a PluginError without a traceback."""
    try:
        yield
    except LoadError as error:
        raise PluginError(str(error)) from None


class FormuletPlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    _page: Page | None = None

    def on_config(self, config: MkDocsConfig) -> None:
        config.markdown_extensions.append(FenceExtension(self._html))  # type: ignore[arg-type]

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        self._collection = Path(config.config_file_path).parent / self.config.collection
        with _reported():
            self._export = checked_export(self._collection)

    def on_nav(self, nav: Any, /, *, files: Files, **_: Any) -> None:
        self._folder = export_folder(file.dest_uri for file in files)

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        self._page = page

    def _html(self, fence: Token) -> str:
        file = self._page.file if self._page else None
        with _reported():
            try:
                path = Path(file.src_uri if file else "")
                block = read_block(self._export, fence.info, fence.content, path)
            except LoadError as error:
                start = line_in(file.content_string, fence) if file else None
                problems = (
                    replace(problem, line=start + (problem.line or 1) - 1)
                    if start
                    else replace(problem, line=None, key="in a block that it includes")
                    for problem in error.problems
                )
                raise LoadError(*problems) from None
            return block_html(self._export, block, ROOT)

    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        return output.replace(ROOT, get_relative_url(f"{self._folder}/", page.url))

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        with self._export as export, _reported():
            replace_site(Path(config.site_dir) / self._folder, export.files())

    def on_build_error(self, **_: Any) -> None:
        if hasattr(self, "_export"):
            self._export.close()

    def on_serve(self, server: Any, /, **_: Any) -> Any:
        server.watch(str(self._collection))
        return server
