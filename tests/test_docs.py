import dataclasses
import re
import shlex
import subprocess
import sys
from typing import get_args

import click
import pytest
from markdown_it import MarkdownIt

from formulet.cli.main import COMMANDS, main
from formulet.format.declaration import Declaration
from formulet.outcome import Status
from formulet.settings import flag
from formulet_web.service.settings import ServerSettings
from support import ROOT, cli, run, serving

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SETTINGS = dataclasses.fields(ServerSettings)


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page):
    return [token for token in MarkdownIt().parse(text(page)) if token.type == "fence"]


def output_of(command, folder):
    _, name, *arguments = shlex.split(command)
    if name == "serve":
        with serving(*arguments, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            return server.stdout.readline()
    done = cli(name, *arguments, cwd=folder)
    return done.stdout + done.stderr


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```console" in text(page)], ids=lambda page: page.name
)
def test_the_commands_print_what_the_page_shows(page, tmp_path):
    ran = 0
    for block in blocks(page):
        if named := re.search(r'title="(.+)"', block.info):
            (tmp_path / named[1]).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / named[1]).write_text(block.content, encoding="utf-8")
        for session in block.content.split("$ ")[1:] if block.info == "console" else ():
            command, *shown = session.splitlines()
            printed = output_of(command, tmp_path)
            assert [line for line in shown if line not in printed] == [], printed
            ran += 1
    assert ran


def test_the_python_example():
    [block] = [block for block in blocks("docs/api.md") if block.info == "python"]
    done = run([sys.executable, "-c", block.content], cwd=ROOT)
    assert (done.returncode, done.stderr) == (0, "")


def test_every_setting_is_documented_with_its_default():
    for setting in SETTINGS:
        default = str(setting.default).lower().removesuffix(".0")
        assert (
            f"| `{setting.name}` | {default * (setting.name != 'workers')}"
            in text("docs/settings.md").lower()
        )


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_is_documented(name):
    section = text("docs/command-line.md").split(f"## `formulet {name}")[1].split("\n## ")[0]
    options = {
        p.opts[0] for p in main.get_command(None, name).params if isinstance(p, click.Option)
    }
    assert [o for o in options - {flag(s.name) for s in SETTINGS} if o not in section] == []


def test_every_key_and_status_is_documented():
    schema = Declaration.model_json_schema()
    keys = {key for table in (schema, *schema["$defs"].values()) for key in table["properties"]}
    pages = (
        text("docs/format.md")
        + text("docs/data.md")
        + text("docs/values.md")
        + text("docs/figures.md")
    )
    assert [key for key in keys if not re.search(f"`{key}`|{key} = ", pages)] == []
    assert [status for status in get_args(Status) if f"`{status}`" not in text("docs/api.md")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    inline = (child for token in MarkdownIt().parse(text(page)) for child in token.children or ())
    for link in (child.attrs.get("href") or child.attrs.get("src") for child in inline):
        if link and not link.startswith("http"):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            assert target.exists(), link
            if anchor:
                headings = re.findall(r"^#+ (.*)", text(target), re.MULTILINE)
                assert anchor in [heading.lower().replace(" ", "-") for heading in headings], link


def test_ci_calls_the_readmes_test_command():
    [command] = [block.content for block in blocks("README.md") if "pytest" in block.content]
    assert command in text(".ci/run")
