"""Where maths starts and ends in Markdown: beside money, inside tables, and over several lines."""

import re
from bisect import bisect_left

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit, getLine, table
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.amsmath import amsmath_plugin

DISPLAYS = {"$$": "$$", r"\[": r"\]"}
# No body may hold its own opening mark, so a run of unclosed ones is read in linear time.
INLINE = re.compile(
    r"""
    \$\$ (?P<double> (?:\\.|[^\\$]|\$(?!\$))+ ) \$\$
    | (?<!\d) \$ (?!\s) (?P<single> (?:\\.|[^\\$`])+ ) (?<!\s) \$ (?!\d)
    | \\\( (?P<round> (?:\\[^()]|[^\\])+ ) \\\)
    | \\\[ (?P<square> (?:\\[^][]|[^\\])+ ) \\\]
    """,
    re.VERBOSE | re.DOTALL,
)
LATEX_SIGN = re.compile(r"[\\^_{}=<>]")
# Two words in a row, a word that joins prices, or the letters that name a dollar.
WORDS = re.compile(
    r"\s[^\W\d]{2,}\s+[^\W\d]{2,}|\s(and|or|to|for|per|in)\s|\b(US|AU|CA|NZ|HK|SG|MX|NT)$"
)
TRAILING_NUMBER = re.compile(r"\s*(?:\(([\w.*']+)\))?\s*")
# markdown-it has replaced every NUL in the source, so one can stand in for a bar.
HIDDEN_BAR = "\0"
INTERRUPTS = ["paragraph", "reference"]


def maths_plugin(parser: MarkdownIt) -> None:
    parser.use(amsmath_plugin)
    parser.inline.ruler.before("escape", "maths", _inline)
    parser.block.ruler.before("table", "display", _display, {"alt": INTERRUPTS})
    parser.block.ruler.at("table", _table, {"alt": INTERRUPTS})


def _maths_at(text: str, start: int, end: int) -> re.Match[str] | None:
    found = INLINE.match(text, start, end)
    if not found or (found["single"] and _is_money(found["single"], text[start - 1 : start])):
        return None
    # \[1\] is also how Markdown writes plain brackets.
    return None if found["square"] and not LATEX_SIGN.search(found["square"]) else found


def _is_money(between: str, before: str) -> bool:
    """Whether the dollar signs around this text are a currency's, as in "$7 (in US$)"."""
    if LATEX_SIGN.search(between):
        return False
    if between[0] in "),./;:" and (before.isupper() or before == "(") and " " in between:
        return True
    unbalanced = sum(map(between.count, "([")) != sum(map(between.count, ")]"))
    return between[0].isdigit() and (unbalanced or bool(WORDS.search(between)))


def _inline(state: StateInline, silent: bool) -> bool:
    found = _maths_at(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        displayed = found["double"] or found["square"]
        token = state.push("math_inline_double" if displayed else "math_inline", "math", 0)
        token.content = displayed or found["single"] or found["round"]
    state.pos = found.end()
    return True


def _display(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    line = getLine(state, first)
    opening = line[:2]
    # Under a line of text, $$ may be the end of a formula that began there.
    if opening not in DISPLAYS or state.is_code_block(first) or (silent and opening == "$$"):
        return False
    closing, last = DISPLAYS[opening], first
    if closing not in line[2:]:
        candidates = _lines_with(state, closing)
        following = bisect_left(candidates, first + 1)
        if following == len(candidates) or candidates[following] >= end:
            return False
        last = candidates[following]
    after = getLine(state, last)[2 if last == first else 0 :].partition(closing)[2]
    if not (number := TRAILING_NUMBER.fullmatch(after)):
        return False
    if not silent:
        text = "\n".join(getLine(state, each) for each in range(first, last + 1))
        token = state.push("math_block", "math", 0)
        token.content = text[2:].partition(closing)[0]
        if number[1]:
            token.content += rf"\tag{{{number[1]}}}"
        token.map = [first, last + 1]
        state.line = last + 1
    return True


def _lines_with(state: StateBlock, mark: str) -> list[int]:
    """Found once, since searching from each of many unclosed formulas takes quadratic time."""
    known: dict[str, list[int]] = state.env.setdefault("lines_with", {})
    if mark not in known:
        known[mark] = [number for number, line in enumerate(state.src.split("\n")) if mark in line]
    return known[mark]


def _table(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """markdown-it's table, in which a bar inside maths ends no cell."""
    source, known = state.src, len(state.tokens)
    if "hidden_bars" not in state.env:
        state.env["hidden_bars"] = "\n".join(map(_with_bars_hidden, source.split("\n")))
    state.src = state.env["hidden_bars"]
    found = table(state, first, end, silent)
    columns = 0
    for token in state.tokens[known:]:
        token.content = token.content.replace(HIDDEN_BAR, "|")
        columns += token.type == "th_open"
        if token.type == "tr_open" and token.map and columns:
            cells = escapedSplit(getLine(state, token.map[0]).strip().removeprefix("|"))
            token.meta["dropped"] = "|".join(cells[columns:]).replace(HIDDEN_BAR, "|").strip("| ")
    state.src = source
    return found


def _with_bars_hidden(line: str) -> str:
    if "|" not in line:
        return line
    parts, done = [], 0
    for mark in re.finditer(r"`[^`]*`|\\.|\$", line):
        if mark.start() >= done and (found := _maths_at(line, mark.start(), len(line))):
            parts += [line[done : found.start()], found[0].replace("|", HIDDEN_BAR)]
            done = found.end()
    return "".join([*parts, line[done:]])
