import pytest

import formulet
from support import COIN, COIN_REFERENCE, COIN_SNIPPET, declare


def problems(folder):
    with pytest.raises(formulet.LoadError) as raised:
        formulet.load(folder)
    return str(raised.value)


@pytest.mark.parametrize(
    ("declaration", "message"),
    [
        ("titel = 'x'" + COIN, "example.toml:1: titel: Unknown key. Did you mean 'title'?"),
        (COIN.replace("max", "maxi"), "inputs.p.maxi: Unknown key. Did you mean 'max'?"),
        (
            COIN + "[[cases]]\nname = 'a'\nexpected = {}",
            "cases[0].expected: Unknown key. Did you mean 'expect'?",
        ),
        (COIN.replace("min = 0", "formula = 'x'"), "top of the file"),
        (COIN.replace("default = 0.3", ""), "inputs.p.default: This key is missing"),
        (COIN.replace("0.3", "3"), "inputs.p.default: Expected a number from 0 to 1, got 3"),
        (COIN.replace("0.3", "0,3"), "example.toml:8: This is not valid TOML"),
        (COIN.replace('"Coin"', "“Coin”"), "curly quotes"),
        (COIN.replace("min = 0", "min = 2"), "min (2) is above max (1)"),
        (COIN.replace("min = 0", "min = '0'"), "inputs.p.min: Expected a number"),
        (COIN.replace('type = "number"', 'type = "float"'), '"float" is not a type'),
        (COIN.replace("min = 0", "shape = [2]"), "shape does not apply to a number"),
        (declare('v = { type = "number[]", shape = [1, 1], default = [1] }'), "levels of list"),
        (COIN.replace("min = 0", "choices = [true]"), "not of type number"),
        (
            declare('v = { type = "number[]", shape = ["n"], default = [1] }'),
            "No size is called 'n'",
        ),
        ("format = 2" + COIN, "Upgrade Formulet"),
        ("tolerance.rtol = -1" + COIN, "tolerance.rtol"),
        ("source = { title = 'a', url = ' javascript:alert(1)' }" + COIN, "not a web link"),
        ('formula = "\\theta"' + COIN, "formula: In double quotes, \\theta"),
        ('formula = "\\nu"' + COIN, "single quotes"),
        ('summary = "So $\\beta$."' + COIN, "single quotes"),
        ('formula = "\\sum x"' + COIN, "example.toml:1"),
        ('formula = "\\sum x"' + COIN, "single quotes"),
        ("", "title: This key is missing"),
        (COIN.encode("utf-16"), "not UTF-8"),
        (COIN.replace("Coin", "é").encode("latin-1"), "example.toml:2: The file is not UTF-8"),
    ],
)
def test_a_mistake_is_named_with_its_place(make, declaration, message):
    assert message in problems(make(declaration))


def test_all_problems_come_at_once(make):
    found = problems(make("titel = 1" + COIN.replace("0.3", "3"), snippet=None))
    assert all(part in found for part in ("titel", "snippet.js: The file is missing"))


def test_line_breaks_and_literal_strings_are_not_mistaken_for_latex(make):
    text = 'summary = "One.\\nnext"\nformula = \'\\theta \\\\ \\nu\'\nscope = "$\\\\beta$"' + COIN
    assert formulet.load(make(text)).declaration.formula == r"\theta \\ \nu"


def test_files_as_windows_saves_them(runner, make):
    files = ("\ufeff" + text.replace("\n", "\r\n") for text in (COIN, COIN_SNIPPET, COIN_REFERENCE))
    example = formulet.load(make(*files, id="pièce à deux"))
    assert (example.id, example.code) == ("pièce à deux", COIN_SNIPPET)
    assert runner.run(example, verify=True).verdict.agrees


def test_a_broken_example_leaves_the_rest_of_a_collection(make):
    good, _ = make(id="good"), make("title =", id="bad")
    (good.parent / ".DS_Store").write_text("")
    (good / "snippet.js~").write_text("")
    collection = formulet.load_collection(good.parent)
    assert (list(collection.examples), list(collection.broken)) == (["good"], ["bad"])


def with_table(make, content, spec='"t.csv"', **files):
    return make(declare(top=f"data.t = {spec}"), t_csv=content, **files)


def test_data_stays_inside_the_collection(make, tmp_path):
    (tmp_path / "outside.csv").write_text("a,b\n1,2\n")
    assert "outside the collection" in problems(with_table(make, None, '"../../outside.csv"'))
    linked = with_table(make, None)
    (linked / "t.csv").symlink_to(tmp_path / "outside.csv")
    assert "outside the collection" in problems(linked)


@pytest.mark.parametrize("name", ["snippet.js", "example.toml"])
def test_a_link_publishes_nothing_from_outside(make, tmp_path, name):
    folder = make()
    (folder / name).rename(tmp_path / name)
    (folder / name).symlink_to(tmp_path / name)
    assert "outside the collection" in problems(folder)


def test_a_link_within_the_collection_is_followed(make):
    first, second = make(), make(snippet=None)
    (second / "snippet.js").symlink_to(first / "snippet.js")
    assert formulet.load(second).code == COIN_SNIPPET


@pytest.mark.parametrize(
    "file", ["reference.py", "../other/reference.py", "HELPER.PY", "linked.csv", "../.env", "../.git/config"]
)  # fmt: skip
def test_code_and_hidden_files_are_not_data(make, file):
    make(id="other")
    folder = with_table(make, None, f'"{file}"')
    (folder / "linked.csv").symlink_to("reference.py")
    assert "never published" in problems(folder)


def test_a_snippet_that_links_to_the_reference(make):
    folder = make(snippet=None)
    (folder / "snippet.js").symlink_to("reference.py")
    assert "never published" in problems(folder)


def test_a_bound_that_no_double_can_hold(make):
    with pytest.raises(formulet.LoadError, match="Expected a number"):
        formulet.load(make(COIN.replace("max = 1", f"max = {10**400}")))
