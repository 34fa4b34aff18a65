import re
import shutil

import pytest
from playwright.sync_api import expect
from widgets import Widget

from support import COIN, ROOT, cli, declare, hosting, returning, serving, write_example

SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20" onload="console.log('ran')">
<script>console.log('ran')</script><rect width="40" height="20" fill="red"/></svg>"""
PAIR = """
n = { type = "integer", min = 1, max = 50, default = 20, display = ".1r" }
k = { type = "integer", min = 1, max = "n", default = 2 }
shares = { type = "number[]", shape = [3], min = 0, max = 1, sums_to = 1, default = [0.2, 0.3, 0.5] }
"""
LESSON = r"""# Coins

```example coin {#coin}
p = 0.5
```

At $p = \val{coin.p}$ the variance is \val{coin.variance}.

```exercise coin
ask = "variance"
says = 'The chance is $\val{p}$. What is the variance?'
vary = ["p"]
```

```exercise pair {#pair}
ask = "y"
says = 'Take \val{k} from \val{n}, and ignore \val{shares}.'
vary = ["n", "k", "shares"]
```

```example pair {inputs="k" results="z" figures="2"}
```

::: question Why?
Because.
:::

![Red](figures/red.svg)
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    write_example(folder / "coin", "worked = '\\val{p}(1 - \\val{p}) = \\val{variance}'\n" + COIN)
    rule = '[[requires]]\nsays = "n is even."\nholds = "input.n % 2 === 0"'
    for title, y in (("First", "y"), ("Second", "shares")):
        rule += f'\n[[plots]]\nkind = "bar"\ntitle = "{title}"\ny = "{y}"'
    write_example(
        folder / "pair",
        declare(PAIR, 'y = "integer"\nz = "number"', rest=rule),
        "return { y: input.n - input.k, z: input.shares[0] }",
        returning("input.n - input.k, 'z': input.shares[0]"),
    )
    write_example(
        folder / "rounded",
        declare(
            'mu = { type = "number", min = 0.1, max = 1, default = 0.125, display = ".0%" }',
            'y = { type = "number", display = ".1f", symbol = "d", unit = "m" }',
        ),
        "return { y: 0.25 / 3 / input.mu }",
        returning("1 / (12 * input.mu)"),
    )
    (folder / "rounding.md").write_text(
        "```exercise rounded\nask = 'y'\nsays = 'With \\val{mu}?'\nvary = ['mu']\n```\n\n```example rounded\n```"
    )
    (folder / "figures").mkdir()
    (folder / "figures/red.svg").write_text(SVG)
    (folder / "coins.md").write_text(LESSON)
    shutil.copy(ROOT / "tests/lessons/lecture.md", folder)
    return folder


@pytest.fixture(scope="module")
def built(course, tmp_path_factory):
    out = tmp_path_factory.mktemp("built")
    done = cli("build", course, "--out", out)
    assert done.returncode == 0, done.stdout
    with hosting(out) as url:
        yield url


@pytest.fixture
def lesson(page, built):
    page.set_viewport_size({"width": 900, "height": 2000})
    page.goto(f"{built}/lessons/coins/")
    return page


def attempt(exercise, text):
    exercise.get_by_role("textbox").fill(text)
    exercise.get_by_role("textbox").press("Enter")
    return exercise.get_by_role("status")


def test_prose_follows_its_example(lesson):
    values = lesson.locator("[data-of=coin]")
    Widget(lesson).box("p").fill("0.1")
    expect(values).to_have_text(["0.1", "0.09"])
    Widget(lesson).box("p").fill("7")
    expect(values.last).to_have_css("text-decoration-line", "line-through")


def test_without_javascript(new_page, built):
    page = new_page(java_script_enabled=False)
    page.goto(f"{built}/lessons/coins/")
    expect(page.locator("[data-of=coin]")).to_have_text(["0.5", "0.25"])
    expect(page.locator("formulet-example").last.locator(".value:visible")).to_have_text(
        ["2", "0.2"]
    )
    expect(page.locator(".plots figcaption")).to_have_text(["Second"])
    page.get_by_text("Show the answer").first.click()
    expect(page.locator(".answer").first.locator("[data-val]:visible")).to_have_text(
        ["0.3", "0.3", "0.21", "0.21"]
    )


def test_an_exercise_judges_an_answer(lesson):
    exercise = lesson.locator("formulet-exercise").first
    expect(exercise.get_by_role("status")).to_be_empty()
    expect(exercise.get_by_text("The answer is 0.21")).to_be_hidden()
    for text in ("0.21", "0,21", "21/100", "2.1e-1", " .2104", "21 %", "2.1 × 10^-1", "2.1×10⁻¹"):
        expect(attempt(exercise, text)).to_have_text("Right.")
    for text, reply in {
        "0.3": "Not right",
        "-0.21": "Not right",
        "0.211": "Close",
        "21": "percentage",
        "1/0": "not a number",
        "": "Type an answer",
    }.items():
        expect(attempt(exercise, text)).to_contain_text(reply)


def test_fresh_numbers_are_round_and_valid(lesson):
    exercise = lesson.locator("#pair")
    expect(attempt(exercise, "18.2")).to_contain_text("Not right")
    question = exercise.locator(".label + p")
    for _ in range(8):
        before = question.text_content()
        exercise.get_by_role("button", name="New numbers").click()
        expect(question).not_to_have_text(before)
        numbers = re.findall(r"\d+(?:\.\d+)?", question.text_content())
        k, n, *shares = map(float, numbers)
        assert (n % 2, 1 <= k <= n, sum(shares)) == (0, True, pytest.approx(1))
        assert max(map(len, numbers)) <= 4
        expect(attempt(exercise, str(n - k))).to_have_text("Right.")


def test_an_exercise_can_be_answered_from_what_it_shows(page, built):
    page.goto(f"{built}/lessons/rounding/")
    exercise = page.locator("formulet-exercise")
    question = exercise.locator(".label + p")
    expect(question).to_have_text("With 0.125?")
    for _ in range(4):
        given, percent = re.search(r"([\d.]+)(%?)", before := question.text_content()).groups()
        worked_out = 1 / (12 * float(given) / (100 if percent else 1))
        for answer in (exercise.locator(".answer b").text_content(), f"{worked_out:.3g} m"):
            expect(attempt(exercise, answer)).to_have_text("Right.")
        exercise.get_by_role("button", name="New numbers").click()
        expect(question).not_to_have_text(before)


def test_a_share_may_be_typed_as_it_is_shown_and_outlasts_another_view(page, built):
    page.goto(f"{built}/lessons/rounding/")
    widget = Widget(page)
    widget.box("mu").fill("25%")
    expect(widget.result("y")).to_have_text("0.3")
    expect(widget.button("d (m): show in the data flow")).to_be_visible()
    widget.element.evaluate("(element) => element.setAttribute('results', 'y yy')")
    expect(widget.notice).to_have_text("“yy” is not among this example's results.")
    expect(widget.box("mu")).to_have_value("0.25")


def test_a_widget_is_compact_and_shows_what_was_chosen(lesson):
    widget = Widget(lesson, 1)
    expect(widget.root.locator(".results dd:visible")).to_have_text(["0.2"])
    expect(widget.root.locator(".field:visible")).to_have_count(1)
    expect(widget.root.locator("h2")).to_have_css("height", "1px")
    expect(widget.root.locator(".closing")).to_be_hidden()
    expect(widget.root.locator(".plots figcaption")).to_have_text(["Second"])
    expect(widget.root.locator(".plots .chart")).to_contain_text("0.5")
    tops = {each.bounding_box()["y"] for each in widget.root.locator(".panels > * > summary").all()}
    assert len(tops) == 1
    widget.run("return { y: 1, z: 5 }")
    expect(widget.result("z")).to_have_text("5")


def test_answers_are_printed(lesson):
    lesson.emulate_media(media="print")
    for text in ("Because.", "The answer is 0.21"):
        assert lesson.get_by_text(text).evaluate("(e) => e.checkVisibility()")


def test_equation_numbers_line_up_at_the_margin(page, built):
    page.goto(f"{built}/lessons/lecture/")
    edge = "(e) => e.getBoundingClientRect().right"
    margin = page.locator("main").evaluate(edge)
    edges = [tag.evaluate(edge) for tag in page.locator(".tml-tag").all()]
    assert edges == pytest.approx([margin] * 3, abs=8)


def test_a_picture_shows_and_its_script_never_runs(page, built, course):
    logged = []
    page.on("console", lambda message: logged.append(message.text))
    with serving(course) as server:
        for address in (f"{built}/lessons/coins/", f"{server.url}/lessons/coins"):
            page.goto(address)
            expect(page.get_by_alt_text("Red")).to_have_js_property("naturalWidth", 40)
            page.goto(page.get_by_alt_text("Red").evaluate("(e) => e.src"))
    assert "ran" not in logged
