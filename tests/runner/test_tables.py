import re

import pytest

import formulet
from support import GALLERY, cli, declare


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


def read(make, content, keys=None):
    spec = f'{{ file = "t.csv", {keys} }}' if keys else '"t.csv"'
    return formulet.load(with_table(make, content, spec)).data["t"]


def column(make, content, keys=None, name="a"):
    return [row[name] for row in read(make, content, keys)]


def offered_keys(message):
    return re.findall(r'state (\w+ = (?:\[.*?\]|\d+|"."))', message)


@pytest.mark.parametrize(
    ("content", "word"),
    [
        ("a,b\nEU,5\nNA,9\nOC,2\n", "NA"),
        ("a,b\nEMEA,5\nNA,9\nAPAC,2\n", "NA"),
        ("a,b\nDE,NA\nNA,9\nZA,N/A\nFR,1\n", "NA"),
        ("a,b\nDE,?\nNA,9\nZA,2\n", "NA"),
        ('"a","b"\n"DE","5"\n"NA","9"\n"ZA","2"\n', "NA"),
        ('"a","b"\n"DE",5\nNA,9\n"ZA",2\n', "NA"),
        ("a,b\nNO,5\nNA,9\n", "NA"),
        ("a,b\nSMITH,5\nNULL,9\nJONES,2\n", "NULL"),
    ],
)
def test_a_word_that_may_be_missing_gets_a_key_for_either_reading(make, content, word):
    message = problems(with_table(make, content))
    assert f"t.csv:3: a: {word} may be a value" in message
    as_value, as_missing = offered_keys(message)
    assert column(make, content, as_value)[1] == word
    assert column(make, content, as_missing)[1] is None


@pytest.mark.parametrize(
    ("content", "values"),
    [
        ("a\nSmith\nNull\nNan\nNone\n", ["Smith", "Null", "Nan", "None"]),
        ("a\nH\nNa\nCl\n", ["H", "Na", "Cl"]),
        ("a\nAdelie\nNA\nNULL\nnan\n", ["Adelie", None, None, None]),
        ("a\nM\nNA\nF\n", ["M", None, "F"]),
        ("a\nMALE\nNA\nFEMALE\n", ["MALE", None, "FEMALE"]),
        ("a\nTRUE\nNA\nFALSE\n", [True, None, False]),
        ("a,b\nNA,1\nNA,5\n", [None, None]),
        ("a,b\nred,nan\nnan,2\n", ["red", None]),
        ("a\nYES\nNA\nNULL\nNO\n", ["YES", None, None, "NO"]),
        ("a\nyes\nNA\nno\n", ["yes", None, "no"]),
        ("a\nSMITH\nNA\nJONES\n", ["SMITH", None, "JONES"]),
        ('"","a"\n"1","Europe"\n"2",NA\n', ["Europe", None]),
    ],
)
def test_a_word_that_is_not_in_doubt_needs_no_key(make, content, values):
    assert column(make, content) == values


def test_accents_stay_as_they_are_written(make):
    assert column(make, "a\nAd\u00e9lie\nAde\u0301lie\n") == ["Ad\u00e9lie", "Ade\u0301lie"]


def test_the_penguins_of_unknown_sex_are_null():
    [rows] = formulet.load(GALLERY / "penguin-softmax").data.values()
    assert (len(rows), sum(row["sex"] is None for row in rows)) == (344, 11)


def test_stated_words_for_missing_are_the_only_ones(make):
    rows = read(make, "a,b,c\nN/A,-999,?\n?,,x\nx,4,y\n", 'missing = ["-999", "?"], text = ["c"]')
    assert [list(row.values()) for row in rows] == [
        ["N/A", None, "?"],
        [None, None, "x"],
        ["x", 4, "y"],
    ]
    spec = '{ file = "t.csv", missing = [] }'
    assert "t.csv:3: a: 'NA' is not a number" in problems(with_table(make, "a\n1\nNA\n", spec))


SALES = "a,n,price\nx,12,1.5\ny,30,2.25\nz,7,4\n"


def test_a_total_below_a_column_of_years(make):
    content = "a;n\n2020;1,5\n2021;1.000\nSumme;1.001,5\n"
    as_footer, _ = offered_keys(problems(with_table(make, content)))
    assert column(make, content, as_footer) == [2020, 2021]


@pytest.mark.parametrize(
    "footer",
    [
        "Total,49,7.75",
        "SUM:,49,",
        "Gesamt,49,7.8",
        "Grand total,49,2.58",
        ",49,7.75",
        ",49,",
        "NA,49,9",
        "Average,16.33,2.58",
        "Total,50,1",
        "Total sales,49,7.75",
        "All regions,49,7.75",
        "World,49,7.75",
        "Total,49,7.75\nMean,16.3,2.6",
        "Total,49,7.75\n\nCounted in May,,\n,,\n",
    ],
)
def test_a_doubtful_footer_gets_a_key_for_either_reading(make, footer):
    content = SALES + footer
    message = problems(with_table(make, content))
    assert "t.csv:5: This row may be data" in message
    as_footer, as_data = offered_keys(message)
    assert column(make, content, as_footer) == ["x", "y", "z"]
    assert len(read(make, content, as_data)) > 3


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("a,b\n12,7\n30,5\n1,1\n43,13\n", 5),
        ("a\n12\n30\n7\n49\n", 5),
        ("a,b\nx,33.3\ny,33.3\nz,33.3\n,100.0\n", 5),
        ("rank,a,b\n1,Shell,380\n2,BP,240\n3,Total,260\n", 4),
        ("a,b\nx,1\ny,4\nSubtotal,5\nz,2\nw,6\nSubtotal,8\nTotal,13\n", 4),
        ("a,b\nx,1\ny,4\nEast Total,5\nz,2\n", 4),
        ("a,b\nx,1\nSubtotal,1\nz,2\nw,6\nSubtotal,8\n", 3),
        ("a,b\nAll regions,11\nx,1\ny,4\nz,6\n", 2),
        ("a,b\nx,1\ny,2\n,3\n", 4),
        ("a,b\nTotal,11\nx,1\ny,4\nz,6\n", 2),
        ("a,b\nx,1\ny,2\nz,6\nMean,3\nSD,2.6\n", 5),
    ],
)
def test_a_row_that_may_sum_up_others_is_refused(make, content, line):
    message = problems(with_table(make, content))
    assert f"t.csv:{line}: This row" in message
    assert len(read(make, content, offered_keys(message)[-1])) == content.count("\n") - 1


def test_a_stated_footer_settles_every_row(make):
    content = "a,b\nShell,380\nTotal,260\nBP,240\nSum,880\n"
    assert column(make, content, "skip_footer = 1") == ["Shell", "Total", "BP"]


@pytest.mark.parametrize(
    "content",
    [
        "a\n1\n2\n3\n",
        "a,b\n1,10\n2,20\n3,30\n",
        "a,b\nx,125\ny,250\nz,375\n",
        "a,b\nx,2\ny,3\nz,5\n",
        "a,b\nx,0\ny,0\nz,0\nw,0\n",
        "a,b\nx,5\ny,9\n,2\n",
        "a,b\nx,5\ny,9\nz,\n",
        "a,b\nx,0\ny,1\nz,0\nw,1\n",
        "a,b\nAlien,117\nTotal Recall,113\nJaws,124\nThe Sum of Us,100\n",
        "a,b\nmode,commonest\nmean,balance point\n",
        "a,b\naverage,5\ngood,9\naverage,2\n",
    ],
)
def test_honest_rows_are_kept(make, content):
    assert len(read(make, content)) == content.count("\n") - 1


@pytest.mark.parametrize(
    ("content", "keys", "rows"),
    [
        ("a;b,c\nx;y,z\n", 'delimiter = ","', [{"a;b": "x;y", "c": "z"}]),
        ("a  b\n1  2\n", 'delimiter = " "', [{"a": 1, "b": 2}]),
        ("sep=|\na|b\n1|2\n", None, [{"a": 1, "b": 2}]),
        ('"Big" cats,by me\n\na,b\nx,y\n', "skip_rows = 2", [{"a": "x", "b": "y"}]),
        ("a,0.5\nx,1\n", "skip_rows = 0", [{"a": "x", "0.5": 1}]),
        ('a,b\nx,1\n\n"Open quote\n\n', "skip_footer = 2", [{"a": "x", "b": 1}]),
        ('a\n"x\n"\n', None, [{"a": "x"}]),
    ],
)
def test_a_stated_layout_overrules_the_guess(make, content, keys, rows):
    assert read(make, content, keys) == rows


@pytest.mark.parametrize(
    "content",
    ["a|b\nx|1\ny|5\n", "a,b\nx,1\ny,5\n\nMade in May\n", "Cats,by me\n\nn,a,b\n1,x,1\n2,y,5\n"],
)
def test_a_refused_layout_offers_the_key_that_reads_it(make, content):
    key = offered_keys(problems(with_table(make, content)))[0]
    assert column(make, content, key) == ["x", "y"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("delimiter = '\\t'", "in double quotes for a tab"),
        ("delimiter = ''", "Give one character"),
        ("skip_rows = -1", "data.t.skip_rows"),
        ("skip_rows = 99999999999", "Lower `skip_rows`"),
        ("skip_footer = 9", "Lower `skip_rows` or `skip_footer`"),
        ("missing = [-999]", "data.t.missing[0]"),
    ],
)
def test_a_mistaken_key_is_named(make, keys, message):
    assert message in problems(with_table(make, SALES, f'{{ file = "t.csv", {keys} }}'))


def test_new_offers_a_remedy_that_needs_no_declaration(tmp_path):
    (tmp_path / "s.js").write_text("return { y: data.t[1].a }")
    (tmp_path / "t.csv").write_text("a,b\nEU,5\nNA,9\n")
    assert "spell it another way" in cli("new", "p", "--from", "s.js", cwd=tmp_path).stderr
    (tmp_path / "t.csv").write_text("a,b\nEU,5\nNorth America,9\n")
    assert cli("new", "p", "--from", "s.js", cwd=tmp_path).returncode == 0
    assert "North America" in cli("run", "p", cwd=tmp_path).stdout
