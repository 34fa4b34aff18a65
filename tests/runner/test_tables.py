import pytest

import formulet
from support import declare


def problems(folder):
    with pytest.raises(formulet.LoadError) as raised:
        formulet.load(folder)
    return str(raised.value)


def with_table(make, content, spec='"t.csv"', **files):
    return make(declare(top=f"data.t = {spec}"), t_csv=content, **files)


ROWS = [{"name": "Adélie", "mm": 39.5, "g": 3750}, {"name": "b, c", "mm": None, "g": -2}]


@pytest.mark.parametrize(
    "content",
    [
        'name,mm,g\nAdélie,39.5,3750\n"b, c",NA,-2\n',
        '\ufeffname,mm,g\r\nAdélie,39.5,3750\r\n"b, c",,-2',
        "name;mm;g\nAdélie;39,5;3750\nb, c;;-2\n",
        "sep=;\nname;mm;g\nAdélie;39,5;3.750\nb, c;#N/A;−2\n",
        "name\tmm\tg\nAdélie\t39.5\t3750\nb, c\tN/A\t-2\n",
        'name,mm,g\nAdélie,"39,5",3750\n"b, c",NA,-2\n',
        'name, mm, g\n Adélie , 39.5, "3,750"\n"b, c", NA, -2\n',
        'Penguins\n\nname,mm,g\n\nAdélie,39.5,3750\n,,\n"b, c",NA,-2\n\n',
        "Penguins, 2007;;\n;;\nname;mm;g\nAdélie;39,5;3750\nb, c;NA;-2\n",
        "Penguins\nSource: a survey\nYear 2007\nname;mm;g\nAdélie;39,5;3750\nb, c;NA;-2\n",
        ',name,mm,g,\n,Adélie,39.5,3750,\n,"b, c",NA,-2,\n',
    ],
)
def test_a_table_as_spreadsheets_save_it(make, content):
    assert formulet.load(with_table(make, content)).data["t"] == ROWS


def test_one_column_with_decimal_commas(make):
    assert formulet.load(with_table(make, "x\n1,5\n2\n3,25\n")).data["t"] == [
        {"x": 1.5},
        {"x": 2},
        {"x": 3.25},
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a;b\n1,234;2\n", "t.csv:2: 1,234 may be a decimal"),
        ("a;b\n1.234;2\n", "decimal"),
        ("a;b\n1,5;2\n2.5;3\n", "t.csv:3: a: '2.5' is not a number"),
        ("a,b\n1,2\n2,3\nthree,4\n", "t.csv:4: a: 'three'"),
        ("a,b\n5%,2\n6%,3\n", "'5%'"),
        ("a,b\n007,2\n", "leading zero"),
        ("a,b\n1,2\n1,5,2\n3,4\n", "t.csv:3: This row has 3 cells"),
        ("a,b\nx,1,5\ny,2,5\n", "3 cells"),
        ("a,a\n1,2\n", "2 columns are called 'a'"),
        ("1,2\n3,4\n", "column names"),
        ("a,39.5\nb,4\n", "column names"),
        ("a,b\n", "rows of data"),
        ('a,b\nx,"1\ny,2\n', "quote"),
        ("a,b\nx,1\nNotes\nMore\nEnd\n", "t.csv:3: This row has 1"),
        ('a,b\n"1,2\n3,4\n', "quote"),
        ("a,b\né,1\n".encode("cp1252"), "CSV UTF-8"),
    ],
)
def test_a_doubtful_table_is_refused(make, content, message):
    assert message in problems(with_table(make, content))


def test_the_author_can_settle_a_doubt(make):
    folder = with_table(make, "a;b\n1,234;007\n", '{ file = "t.csv", decimal = ",", text = ["b"] }')
    assert formulet.load(folder).data["t"] == [{"a": 1.234, "b": "007"}]


def test_data_is_read_only_on_both_sides(runner, make):
    source = "def reference(input, data):\n    return {'y': data.t.pop().a + data['t'][0]['a']}"
    example = formulet.load(
        with_table(
            make, "a,b\n1,0\n2,0\n", snippet="return { y: data.t[1].a + 1 }", reference=source
        )
    )
    assert runner.run(example, code="data.t[0].a = 5").status == "threw"
    assert runner.run(example, code="data.t.reverse()").status == "threw"
    assert [o.verdict.agrees for o in runner.run_many(example, [{}, {}], verify=True)] == [
        True,
        True,
    ]


@pytest.mark.parametrize(
    ("content", "last", "count"),
    [
        ("event,p\nP(A),0.1\nP(B),0.2\nP(A|B),0.3\nP(B|A),0.6\n", {"event": "P(B|A)", "p": 0.6}, 4),
        ('name,topics\nA,x\nB,"x; y"\nC,"y; z"\n', {"name": "C", "topics": "y; z"}, 3),
        ("name,topics\nA,x\nB,x; y\nC,y; z\n", {"name": "C", "topics": "y; z"}, 3),
        ("x\n2\n1,5\n3,25\n", {"x": 3.25}, 3),
        (",x\n0,1.5\n1,2.5\n", {"index": 1, "x": 2.5}, 2),
        ("day;mm\n01.02.2020;1,5\n", {"day": "01.02.2020", "mm": 1.5}, 1),
        ("Totals\nland,2020,2021\nA,1,2\n", {"land": "A", "2020": 1, "2021": 2}, 1),
    ],
)
def test_no_row_is_mistaken_for_a_title(make, content, last, count):
    rows = formulet.load(with_table(make, content)).data["t"]
    assert (rows[-1], len(rows)) == (last, count)


def test_a_column_may_have_the_name_of_a_dict_method(runner, make):
    source = "def reference(input, data):\n    return {'y': data.t[0].values}"
    folder = with_table(make, "values,b\n4,0\n", snippet="return { y: 4 }", reference=source)
    assert runner.run(formulet.load(folder), verify=True).verdict.agrees
