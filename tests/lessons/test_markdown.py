"""What an author writes, and the page or the finding that comes of it."""

import html
import re
import sys
from pathlib import Path

import pytest

from formulet.settings import Settings
from formulet.typesetting.typesetter import Typesetter
from formulet_web.publishing.catalogue import Catalogue
from formulet_web.publishing.links import Links
from formulet_web.publishing.site import Site
from support import COIN, cli, declare, returning, run

COIN_BLOCK = "```example coin {#c}\n```\n\n"
PNG = b"\x89PNG\r\n\x1a\n"


@pytest.fixture(scope="module")
def typesetter():
    shared = Typesetter()
    yield shared
    shared.close()


@pytest.fixture
def collection(make):
    return make(id="coin").parent


@pytest.fixture
def findings(collection, checker):
    def found(text):
        (collection / "notes.md").write_text(text, encoding="utf-8")
        reports = checker.check_lessons(collection)
        return [(each.line, each.message) for report in reports for each in report.findings]

    return found


@pytest.fixture
def page(collection, findings, runner, typesetter):
    def published(text):
        assert findings(text) == []
        site = Site(Catalogue.load(collection, Settings()), runner, typesetter, Links(static=True))
        return site.page("lessons", "notes")

    return published


def formulas(page):
    return [html.unescape(each) for each in re.findall(r"<annotation.*?>(.*?)</", page, re.DOTALL)]


def words(page):
    bare = re.sub(r"<annotation.*?</annotation>|<[^>]*>", "", page, flags=re.DOTALL)
    return " ".join(html.unescape(bare).split())


def test_a_lecture_reads_as_its_author_meant(page):
    made = page(Path(__file__).with_name("lecture.md").read_text(encoding="utf-8"))
    assert {"P(H|D)", "|x - y|", r"\|v\|", "x^2"} <= set(formulas(made))
    assert made.count('<a href="#eq:spread">(1)</a>') == 2
    assert re.findall(r'tml-tag">(.*?)<', made) == ["(1)", "(2)", "(3)"]
    for text in ("$7 (in US$), and $5 to $10", "Theorem 1 (Coverage).", "Proof. By Theorem 1."):
        assert text in words(made)
    assert re.search(r'<li id="fn1".*A footnote', made, re.DOTALL)
    assert '<span class="k">def</span>' in made
    assert re.findall(r'level-2"><a href="#(.*?)"', made) == ["intervals", "two-rows"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$5 or $6, and 5$ or 6$", []),
        ("$7 (in US$) and $5 ($) and $3 in NZ$", []),
        ("In dollars (US$) or others (A$).", []),
        ("Pay $5 ($x$ each), or `$y`", ["x"]),
        ("$2 x$, $2$, $[0, 1)$ and $2 + dx$", ["2 x", "2", "[0, 1)", "2 + dx"]),
        (r"\$a\$ and $\$5$ and \[1\]", [r"\$5"]),
        ("So\n\\[\na\n- b\n\\]\nand \\[x^2\\], too", ["a\n- b", "x^2"]),
        ("So $$\na\n$$\nand\n\n$$\nb\n$$.\n\n> $$\n> c\n> $$", ["a", "b", "c"]),
        ("| Price ($) | Cost ($) |\n|-|-|\n| $5 | $6 |\n|$5|$6|\n| $5 | US$ |", []),
        ("> | $|a|$ | b |\n> |-|-|\n> | \\(a|b\\) | `\\|` $$|c|$$ |", ["|a|", "a|b", "|c|"]),
    ],
)
def test_what_is_maths(page, text, expected):
    assert formulas(page(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$\newcommand{\R}{q}$ $\R$ $\renewcommand\R{w}$ $\R$", "q w"),
        ("\\newcommand{\\f}[2]{#2#1}\n\\def\\g#1{#1#1}\n\n$\\f{a}{b}\\g{c}$", "bacc"),
        (r"$$\DeclareMathOperator*{\best}{best} \best$$", "best"),
        ("$$a \\label{a}$$\n\n$$b \\tag{x}\\label{b}$$\n\n\\ref{a} [](#b) $1 + \\eqref{a}$", "1 Equation (x) 1+(1)"),
        ("\\begin{gather*}a\\\\b\\end{gather*}\n\n\\begin{multline}c\\\\d\\end{multline}", "abcd(1)"),
        ("::: lemma\na\n:::\n\n::: lemma\n\\label{b}b\n:::\n\n[](#b) is \\ref{b}", "Lemma 2 is 2"),
        (":::: note\n::: definition {#d}\na\n:::\n::::\n\n[](#d)", "Note. Definition 1. a Definition 1"),
        ("::: lemma Old[^a]\nb\n:::\n\n[^a]: c", "Lemma 1 (Old[1]). b c"),
        ("## Q & A {#q}\n\n$x + \\ref{q}$", "x+Q & A"),
        ("## On $x$ {#x}\n\nSee [](#x), [](coin) and [](notes.md#x)", "See On x, Coin and On x"),
        (COIN_BLOCK + r"[](#c) has \val{c.variance} at $p = \val{c.p}$.", "Coin has 0.21 at p=0.3."),
    ],
)  # fmt: skip
def test_macros_and_references(page, text, expected):
    assert expected in words(page(text))


def exercise(body):
    return f"```exercise coin\n{body}\n```"


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("a\nb\n[x](#nowhere)", 3, "Nothing has the id 'nowhere'"),
        ("## One\n\n[x](notes.md#on)", 3, "Did you mean 'one'?"),
        ("a $x\ny$\n\\eqref{gone}", 3, "Nothing has the id 'gone'"),
        ("a\n$1 + \\ref{gone}$", 2, "Nothing has the id"),
        ("# A {#a}\n\n## B {#a}", 3, "used twice"),
        ("\n::: theorm\na\n:::", 2, "Did you mean 'theorem'?"),
        ("a\n\n:::", 3, "closes nothing"),
        ("::: {#a}\nb\n:::\n\n## C", 1, "no block called"),
        (exercise("ask = 'variance'\nsays = 'a[^b]'") + "\n\n[^b]: c", 1, "cannot cite a footnote"),
        ("::: theorem\n::: proof\na\n:::\n:::", 1, "more colons"),
        ("a\n\\begin{align}x\\end{align}, so", 2, "printed as text"),
        ("a\nb[^x]", 2, "no such footnote"),
        ("a\n\n[^x]: b", 3, "Nothing cites"),
        ("| a |\n|-|\n| b | c |", 3, "'c' would be lost"),
        ("$\\later$\n\n$\\newcommand{\\later}{x}$", 1, "does not parse"),
        ("![a](gone.png)", 1, "is not a file"),
        ("![a](../a.png)", 1, "outside the collection"),
        ("![a](coin/reference.py)", 1, "never published"),
        ("![a](coin/snippet.js)", 1, "not a picture"),
        ("a \\val{p}", 1, "names nothing"),
        (COIN_BLOCK + "$\\val{cc.p}$", 4, "names nothing"),
        (COIN_BLOCK + "\\val{c.varience}", 4, "Did you mean 'variance'?"),
        ('```example coin {inputs="q"}\n```', 1, "not among its inputs"),
        ('```example coin {figures="1"}\n```', 1, "not among its figures"),
        ('```example coin {result="variance"}\n```', 1, "Did you mean 'results'?"),
        (exercise("ask = 'p'\nsays = 'a'"), 1, "not a result"),
        (exercise("ask = 'variance'\nsays = 'a'\ndigit = 2"), 4, "Did you mean 'digits'?"),
        (exercise("ask = 'variance'\nsays = 'a'\nvary = ['p']"), 1, "is not told p"),
        (exercise("ask = 'variance'\nsays = '\\val{q}'"), 1, "is called 'q'"),
        (exercise("ask = 'variance'\nsays = 'a'\ninput.p = 2"), 1, "p:"),
    ],
)
def test_a_mistake_fails_the_check_with_its_line(findings, text, line, message):
    [(at, said)] = findings(text)
    assert (at, message in said) == (line, True), said


def test_a_value_must_be_there_at_the_start(findings, make):
    make(declare(results='y = "number[]"'), "return { y: [1] }", returning("[1]"), id="list")
    make(declare(), "throw new Error('No')", returning("1"), id="broken")
    found = findings(
        "```example list {#a}\n```\n```example broken {#b}\n```\n\\val{a.y[1]} \\val{b.y}"
    )
    assert [line for line, _ in found] == [3, 5]


def test_starting_inputs_must_meet_the_requirements(findings, make):
    make(f"{COIN}[[requires]]\nsays = 'Not one.'\nholds = 'input.p < 1'", id="picky")
    [(_, message)] = findings("```example picky\np = 1\n```")
    assert "Not one." in message


def test_an_item_that_is_null_is_there(findings, make):
    declaration = declare(results='y = { type = "number[]", nullable = "items" }')
    make(declaration, "return { y: [null, 1] }", returning("[None, 1]"), id="list")
    assert findings("```example list {#a}\n```\n\\val{a.y[0]}") == []


def test_a_complex_input_cannot_vary(findings, make):
    make(
        declare('z = { type = "complex", default = { re = 1, im = 0 } }'),
        "return { y: input.z.re }",
        id="z",
    )
    [(_, message)] = findings("```exercise z\nask = 'y'\nsays = '\\val{z}'\nvary = ['z']\n```")
    assert "is not made of numbers" in message


def test_a_link_to_a_heading_keeps_its_punctuation(page):
    assert words(page("## Given $p$, what? {#h}\n\nSee [](#h)")).endswith("See Given p, what?")


def test_unclosed_formulas_stay_text(page):
    assert formulas(page("\\[ a\n" * 2000 + "\n" + "\\( a $b " * 2000)) == []


def test_a_picture_has_a_caption_and_a_number(page, collection):
    (collection / "a b.png").write_bytes(PNG)
    made = page("![One $x$](<a b.png>){#one}\n\n[](#one) ![far](https://example.org/a.png)")
    assert "Figure 1. One x Figure 1 far" in words(made)
    [source] = re.findall(r'<img src="(.*?)"', made)
    assert re.fullmatch(r"\.\./\.\./pictures/\w+\.png", source)


def test_the_collections_title_order_and_macros(page, collection, make, checker):
    settings = "title = 'Course'\nlessons = ['z', 'notes']\nmacros = { '\\Ours' = 'q_{#1}' }"
    (collection / "formulet.toml").write_text(settings)
    for id in "az":
        (collection / f"{id}.md").write_text(f"# Lesson {id}")
    example = make("formula = '\\Ours{1}'\n" + COIN, id="macro")
    made = page("# Notes\n\n$\\Ours{7}$\n\n```example macro\n```")
    for text in ("Notes · Course", "q7", "q1", "Previous Lesson z Next Lesson a"):
        assert text in words(made)
    assert checker.check(example).findings == []


@pytest.mark.parametrize(
    ("settings", "code", "message"),
    [("lessons = ['note']", 1, "Did you mean 'notes'?"), ("macros = { E = 'x' }", 2, "backslash")],
)
def test_a_mistake_in_the_collections_file(collection, settings, code, message):
    (collection / "formulet.toml").write_text(settings)
    (collection / "notes.md").write_text("# Notes")
    done = cli("check", collection, "--cases", 5)
    assert (done.returncode, message in done.stdout) == (code, True), done.stdout


def test_pytest_checks_lessons(collection):
    (collection / "good.md").write_text("# Good")
    (collection / "bad.md").write_text("[x](#nowhere)")
    (collection / "README.md").write_text("[x](#nowhere)")
    done = run([sys.executable, "-m", "pytest", "--formulet-cases=5"], cwd=collection.parent)
    assert "1 failed, 2 passed" in done.stdout
    assert "bad.md:1" in done.stdout
