import csv
import io
import re
import warnings
from datetime import date, datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lsqteach as lsq
from lsqteach import DataError, DataWarning, read_table

MARKS = "who,x,y\nA,1,52\nB,2,73\nC,6,61\n"
CLEAN = {"x": [1, 2, 3], "y": [52, 61, 73]}
CHINESE = "学习时间,成绩\n1,52\n2,61\n3,73\n"


def read(source, **options):
    with warnings.catch_warnings(action="error", category=DataWarning):
        return read_table(source, **options).to_dict("list")


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def column(*cells, **options):
    text = "n;v\n" + "".join(f"{i};{cell}\n" for i, cell in enumerate(cells, 11))
    return read(text, **options)["v"]


@pytest.mark.parametrize(
    "content",
    [
        CHINESE.encode("gbk"),
        CHINESE.encode("utf-8-sig"),
        CHINESE.replace(",", "\t").encode("utf-16"),
        workbook(data=[["学习时间", "成绩"], [1, 52], [2, 61], [3, 73]]),
    ],
    ids=["gbk", "bom", "utf-16", "xlsx"],
)
def test_chinese_table_by_path_bytes_and_upload(content, tmp_path):
    (path := tmp_path / "成绩.dat").write_bytes(content)
    upload = io.BytesIO(content)
    for source in [path, str(path), f'"{path}"', content, memoryview(content), upload, upload]:
        assert read(source) == {"学习时间": [1, 2, 3], "成绩": [52, 61, 73]}


def test_german_table():
    content = "Größe;Gewicht\r\n1,62;48\r\n1,75;68\r\n".encode("cp1252")
    assert read(content) == {"Größe": [1.62, 1.75], "Gewicht": [48, 68]}


@pytest.mark.parametrize(
    "text",
    [
        "x\ty\r\n1\t52\r\n2\t61\r\n3\t73\r\n",
        "x,y\r1,52\r2,61\r3,73",
        "\n    x    y\n    1   52\n    2   61\n    3   73\n    ",
        "x y\n1 52\n2 61\n3 73",
        "x，y\n１，５２\n２,６１\n３，７３",
        "x\u3000y\n1\u300052\n2\u300061\n3\u300073",
        "x, y\n1, 52\n2, 61\n3, 73",
        "x,\ty\n1,\t52\n2,\t61\n3,\t73",
        '"x","y"\n"1","52"\n"2","61"\n"3","73"',
        "sep=;\nx;y\n1;52\n2;61\n3;73",
        "| x | y |\n|---|--:|\n| 1 | 52 |\n| 2 | 61 |\n| 3 | 73 |",
        "Lab 3, week 2\n\nx,y\n1,52\n2,61\n3,73\n\nSource: our class, 2024",
        "Results of test 2\n\nx  y\n1  52\n2  61\n3  73\nMeasured by hand",
        "Date:,2024-02-27\nTemperature,21.5\n\nx,y\n1,52\n2,61\n3,73",
        ",,,\n,Marks,,\n,x,,y\n,1,,52\n,,,\n,2,,61\n,3,,73\n,注：满分100,,",
        "x,y\n1,52,\n2,61,\n3,73,",
        "x,y,\n1,52\n2,61\n3,73",
        "x,y\n1,52\n# after lunch\n2,61\nx,y\n3,73",
        "# x y\n1.0e+00 5.2e+01\n2.0e+00 6.1e+01\n3.0e+00 7.3e+01",
        "1,52\n2,61\n3,73",
        "(1, 52)\n(2, 61)\n(3, 73)",
        "x,y\n-,-\n1,52\n2,61\n3,73",
        "Marks\n1\t52\n2\t61\n3\t73",
        "x,1,2,3\ny,52,61,73",
        "Table 1\nx 1 2 3\ny 52 61 73",
        "x: 1 2 3\ny: 52 61 73",
        "x = 1 2 3\ny = 52 61 73",
        "x = [1, 2, 3]\ny = [52, 61, 73]",
        "x：1，2，3\ny：52，61，73",
    ],
)
def test_other_ways_to_write_the_same_table(text):
    assert read(text) == CLEAN


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a,a,,a (2)\n1,2,3,4", ["a", "a (3)", "column 3", "a (2)"]),
        ("<b>cost_$ & 50%</b>,身高（m²）\n1,2\n3,4", ["<b>cost_$ & 50%</b>", "身高（m²）"]),
        ("height,weight\ncm,kg\n162,48\n165,64", ["height (cm)", "weight (kg)"]),
        ("study hours  maths score\n1 52\n2 61", ["study hours", "maths score"]),
        ("x (cm) y (kg)\n1 52\n2 61", ["x (cm)", "y (kg)"]),
        ('"two\nlines",y\n1,52\n2,61', ["two lines", "y"]),
        ("x1,x2\n1,52\n2,61", ["x1", "x2"]),
    ],
)
def test_names(text, names):
    assert list(read(text)) == names


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "12"], [1234.5, 12]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["0,125", "1,234"], [0.125, 1.234]),
        (["1\u202f234,5", "1'000"], [1234.5, 1000]),
        (["12,34,567", "5"], [1234567, 5]),
        (["1.1%", "50 %"], [0.011, 0.5]),
        (["$1,200.50", "-$3", "($4)", "$-5"], [1200.5, -3, -4, -5]),
        (["1,5 €", "2 €"], [1.5, 2]),
        (["−1.5", "2。68", ".5", "1E-3"], [-1.5, 2.68, 0.5, 0.001]),
        (["2019年", "2020年"], [2019, 2020]),
        (["1", "", "NA", "—", "#DIV/0!", "缺失", "2"], [1, *[np.nan] * 5, 2]),
    ],
)
def test_numbers(cells, values):
    np.testing.assert_array_equal(column(*cells), values)


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-02-27", "2024-03-01"],
        ["2024/2/27", "2024/3/1"],
        ["2024年2月27日", "2024年3月1日"],
        ["27.02.2024", "01.03.2024"],
        ["2/27/2024", "3/1/2024"],
        ["2/27/24", "3/1/24"],
        ["27-Feb-24", "1-Mar-24"],
        ["February 27, 2024", "March 1, 2024"],
        ["2024-02-27T08:00:00+08:00", "2024-03-01 12:00 AM"],
    ],
)
def test_dates(cells):
    assert column(*cells) == [datetime(2024, 2, 27), datetime(2024, 3, 1)]


def test_text_stays_text():
    assert read("kind,room,y\nNone,A1,1\nNA,B2,2\n大，红,C3,4") == {
        "kind": ["None", "NA", "大，红"],
        "room": ["A1", "B2", "C3"],
        "y": [1, 2, 4],
    }


@pytest.mark.parametrize("cell", ["12 kg", "l2", "1e999999999", "1e-999", "inf", "10²", "<5", "5%"])
@pytest.mark.parametrize("row", [2, 3, 4])
def test_a_bad_cell_is_named_with_its_row(cell, row):
    cells = ["52", "61"]
    cells.insert(row - 2, cell)
    with pytest.raises(DataError, match=r"Row \d, under 'v'") as error:
        column(*cells)
    assert cell in str(error.value)
    assert f"Row {row}" in str(error.value) or cell == "5%"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("l2,52\n2,61\n3,73", "Row 1.*'l2'"),
        ("x,y\nl2,5O\n2,61\n3,73", "Row 2.*'l2'"),
        ("x,y\n1,52\n2,61\nl2,5O", "Row 4.*'l2'"),
        ("x,y\n1,52 kg\n2,61 kg", "Row 2.*'52 kg'"),
        ("x,1,2,3,4\ny,52,6l,73,80", "Column 3.*'6l'"),
        ("x 1 2 3 4\ny 52 73 80", "Row 2.*NA"),
        ("x,y\n1,52\n2,6,1\n3,73", "Row 3.*3 cell"),
        ("x,y\n1,5,2,5\n2,5,3,5", "Row 2.*4 cell"),
        ("x;y\n1;2\n2,3\n4;5", "Row 3.*1 cell"),
        ("time\t\ty\n1\t2\n3\t4", "Row 2.*2 cell"),
        ("x,y\n1,52\n2,61\n三,七十", "Row 4.*'三'"),
        ("x  y  z\n1  2  3\n4     6\n7  8  9", "Row 3.*NA"),
        ("x;y\n1;1,5\n2;2.5", "Row 3.*'2.5'"),
        ("x;y\n1;$5\n2;€6", "Row 3.*unit"),
        ("x,y\n2024-02-27,1\n2024-02-30,2", "Row 3.*'2024-02-30'"),
        ('x,y,note\n1,52,"a\n2,61,b\n3,73,c', "Row 2.*not closed"),
        ("x,y\n1,52\n2,61\n\nu,v\n3,4\n5,6", "Row 5.*'u'"),
        ("1,2,3", "own line"),
        ("C:\new\table.csv", "Put r before"),
        ("", "No column of numbers"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"%PDF-1.4\n1 0 obj\n2 0 obj", "not a plain table"),
        (None, "NoneType"),
    ],
)
def test_messages(text, message):
    with pytest.raises(DataError, match=message):
        read_table(text)


@pytest.mark.parametrize(
    ("text", "argument", "value", "last_column"),
    [
        ('x,y\n1,"1,234"\n2,"2,345"', "decimal", ".", [1234, 2345]),
        ("x\ty\n1\t1,234\n2\t2,345", "decimal", ",", [1.234, 2.345]),
        ('x,y\n"1,5",1.234\n2,2.345', "decimal", ",", [1234, 2345]),
        ("x;y\n1;1.234\n2;987", "decimal", ",", [1234, 987]),
        ("y,d\n1,03/04/2024", "dates", "dmy", [datetime(2024, 4, 3)]),
        ("y,d\n1,03/04/2024", "dates", "mdy", [datetime(2024, 3, 4)]),
        ("1,5 100\n2,5 200", "sep", " ", [100, 200]),
        ("height\n1,62\n1,75", "sep", ";", [1.62, 1.75]),
        ("town,2023,2024\nA,5,6\nB,7,8\nC,9,1", "header", 1, [6, 8, 1]),
        ("学生,A,B,C\n数学,1,2,3\n物理,52,61,73", "sideways", True, [52, 61, 73]),
        ("1 2 3\n52 61 73", "sideways", True, [52, 61, 73]),
        ("x 1 2 3\ny 6 5 7\nx 4 5 6\ny 9 8 4", "sideways", True, [6, 5, 7, 9, 8, 4]),
        ("x 1 2 3 4\ny 6 5 7 9\n\nx 5\ny 8", "sideways", True, [6, 5, 7, 9, 8]),
        ("x = 1, 2, 3\ny = 6, 5, 7\nx = 4, 5\ny = 9, 8", "sideways", True, [6, 5, 7, 9, 8]),
        ("表1\n年,1,2,3\n量,6,5,7\n续表\n年,4,5,\n量,9,8,", "sideways", True, [6, 5, 7, 9, 8]),
        ("人,A,B,C\nx,1,2,3\ny,6,5,7\n人,D,E\nx,4,5\ny,9,8", "sideways", True, [6, 5, 7, 9, 8]),
        ("A,1,2,3\nB,4,5,6\nA,2,3,4\nB,5,5,7", "sideways", False, [3, 6, 4, 7]),
        ("2023,2024\n5,6\n7,8", "header", 1, [6, 8]),
        ("town,2023\nA,5\nB,7\nC,9", "header", 1, [5, 7, 9]),
        ("0,1\n5.1,6.2\n7.3,8.1\n0.2,1.5", "header", 1, [6.2, 8.1, 1.5]),
        ("0,1\n162,48\n165,64\n170,55", "header", 1, [48, 64, 55]),
        ("0,1\n0.5,1.6\n1.5,4.4\n2.5,12.2", "header", None, [1, 1.6, 4.4, 12.2]),
        ("400;500\n0,12;0,33\n0,22;0,43\n0,32;0,53", "header", 1, [0.33, 0.43, 0.53]),
        ("小时,y\n1,52\n2,61".encode("gbk"), "encoding", "gb2312", [52, 61]),
        ("x,木\n1,52\n2,61".encode("gbk"), "encoding", "gb2312", [52, 61]),
        ("省,x,y\n全国,6,186\nA,1,52\nB,2,61\nC,3,73", "totals", "drop", [52, 61, 73]),
        ("who,x,y\nA,1,52\nB,2,61\nC,6,73\n,3,62", "totals", "drop", [52, 61, 73]),
        ("x,y\n1,52\n2,61\n3,73\n6,186", "totals", "drop", [52, 61, 73]),
        ("x,y\n1,2\n2,4\n3,6\n6,12", "totals", "keep", [2, 4, 6, 12]),
        (f"{MARKS}Max,6,73\nMin,1,52", "totals", "drop", [52, 73, 61]),
        (f"{MARKS}SD,2.6,10.5", "totals", "drop", [52, 73, 61]),
        (f"{MARKS}s.d.,,8.6", "totals", "drop", [52, 73, 61]),
        (f"{MARKS}Max,7,70\nMax,7,73", "totals", "drop", [52, 73, 61, 70]),
        (f"{MARKS}Max,6,73", "totals", "keep", [52, 73, 61, 73]),
        ("firm,listed,y\nShell,Y,5\nTotal,Y,6\nBP,N,7", "totals", "keep", [5, 6, 7]),
        ("side,y\nS,5\nS,6\nSubtotal,11\nN,7\nN,9\nSubtotal,16", "totals", "drop", [5, 6, 7, 9]),
        ("firm,y\nShell,5\nTotal,6\nBP,7", "totals", "keep", [5, 6, 7]),
        ("y,room\n1,101\n2,102\n4,hall", "text", ["room"], ["101", "102", "hall"]),
    ],
)
def test_the_message_names_the_argument_that_settles_it(text, argument, value, last_column):
    with pytest.raises(DataError) as error:
        read_table(text)
    assert f"{argument}={value!r}".replace("'", '"') in str(error.value).replace("'", '"')
    assert list(read(text, **{argument: value}).values())[-1] == last_column


@pytest.mark.parametrize(
    ("names", "encoding"),
    [(names, "gbk") for names in ("学时,压强", "水位,y", "x,元", "x值,y值", "t,温度")]
    + [(names, "cp1252") for names in ("Größe,x", "año,größer", "µm,°C")]
    + [(names, "utf-8") for names in ("λ,ŷ", "m²,°C", "année,coût", "Čas,dĺžka", "год,вес")],
)
def test_short_names_are_never_garbled(names, encoding):
    content = f"{names}\n1,52\n2,61\n3,73\n".encode(encoding)
    try:
        found = read(content)
    except DataError as error:
        assert encoding != "utf-8"
        found = read(content, encoding=re.search(f"'{names}' .encoding=\"(\\w+)", str(error))[1])
    assert list(found) == names.split(",")


@pytest.mark.parametrize(
    "text",
    [
        "0,0\n0.5,1.6\n1.5,4.4\n2.5,12.2",
        "0,1\n1,3\n2,5\n3,8",
        "1,2\n10,30\n100,400\n1000,5000",
        "2019,2020\n2020,2100\n2021,2250",
    ],
)
def test_an_ordinary_first_observation_is_not_questioned(text):
    assert read(text)["y"] == [float(line.split(",")[1]) for line in text.split()]


def test_groups_under_a_header_are_not_a_table_in_parts():
    assert read("g,a,b,c\nA,1,2,3\nB,4,5,6\nA,2,3,4\nB,5,5,7")["c"] == [3, 6, 4, 7]


def test_parts_are_never_joined_out_of_step():
    with pytest.raises(DataError, match="Row 2.*NA"):
        read_table("x 1 2 3 4\ny 6 5 7\nx 5 6 7\ny 9 8 4 3", sideways=True)


@pytest.mark.filterwarnings("error")
def test_a_workbook_is_read_without_any_warning():
    assert read(workbook(data=[["x", "y"], [1, 52], [2, 61], [3, 73]])) == CLEAN


def test_another_column_or_the_separator_settles_the_decimal_mark():
    assert read("x;y\n1,5;1.234\n2,5;2.345")["y"] == [1234, 2345]
    assert read("x,y\n1,1.234\n2,2.345")["y"] == [1.234, 2.345]


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,52\n2,61\n3,73\nTotal,186",
        "x,y\n1,52\n2,61\n3,73\n合计：,186\n平均,62\n注：满分100",
        "who,x,y\nA,1,52\nB,2,61\nC,3,73\nTOTAL,6,186",
        "who,x,y\nA,1,52\nB,2,61\nC,3,73\nClass average,2,62.0\n最高分,3,73",
        "x,1,2,3,合计\ny,52,61,73,186",
        "who,x,y\nA,1,52\nB,2,61\nC,3,73\nMean,2,62\nSD,1,10.5\nn,3,3\nNote: out of 100",
    ],
)
def test_totals_are_left_out_with_a_warning(text):
    with pytest.warns(DataWarning, match="(Row|Column) [567].*left out"):
        assert read_table(text)[["x", "y"]].to_dict("list") == CLEAN


@pytest.mark.parametrize("name", ["Max", "Min", "SD"])
@pytest.mark.parametrize("foot", ["", "\nMean,3.25,64"])
@pytest.mark.filterwarnings("ignore:.*Mean")
def test_a_last_student_called_max_is_kept(name, foot):
    assert list(read_table(f"{MARKS}{name},4,70{foot}")["y"]) == [52, 73, 61, 70]


def test_sheets():
    rows = [["x", "y"], [1, 52], [2, 61], [3, 73]]
    assert read(workbook(notes=[["Read me"]], marks=rows, empty=[])) == CLEAN
    two = workbook(first=[["a"], [1], [2]], marks=rows)
    with pytest.raises(DataError, match="marks.*sheet='first'"):
        read_table(two)
    assert read(two, sheet="marks") == read(two, sheet=2) == CLEAN
    with pytest.raises(DataError, match="no sheet 'mark'"):
        read_table(two, sheet="mark")


def test_a_workbooks_own_numbers_and_dates_are_never_in_doubt():
    rows = [["day", "y"], [date(2024, 3, 4), 1.234], [datetime(2024, 4, 3, 6, 30), "2,5"]]
    days = [datetime(2024, 3, 4), datetime(2024, 4, 3, 6, 30)]
    assert read(workbook(data=rows)) == {"day": days, "y": [1.234, 2.5]}


def test_a_mistyped_path_suggests_the_file(tmp_path):
    (tmp_path / "marks.csv").write_text("x,y\n1,2")
    with pytest.raises(DataError, match="no file called 'mraks.csv'.*Did you mean 'marks.csv'"):
        read_table(str(tmp_path / "mraks.csv"))


def test_limits():
    frame = read_table("x,y\n" + "".join(f"{i},{i}.5\n" for i in range(100_000)))
    assert frame["y"].sum() == 100_000**2 / 2
    with pytest.raises(DataError, match="250,000 rows"):
        read_table("x,y\n" + "1,2\n" * 250_001)
    with pytest.raises(DataError, match="60,000,000 bytes"):
        read_table(bytes(60_000_001))
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(file := io.BytesIO())
    with pytest.raises(DataError, match="6,000,000 cells"):
        read_table(file)


def written_every_way(names, rows):
    def delimited(sep, spell, table=None):
        out = io.StringIO()
        table = table or [names, *rows]
        lines = [[c if isinstance(c, str) else spell(c) for c in row] for row in table]
        csv.writer(out, delimiter=sep).writerows(lines)
        return out.getvalue()

    def european(value):
        return f"{value:,.2f}".translate(str.maketrans(",.", ".,"))

    point = "{:.2f}".format
    full_width = {code: code + 0xFEE0 for code in map(ord, "0123456789,.-")}
    yield delimited(",", point).encode("gbk")
    yield delimited(",", "{:,.2f}".format).encode("utf-8-sig")
    yield delimited("\t", point).encode("utf-16")
    yield delimited(";", european)
    yield delimited(",", european)
    yield delimited(" ", european)
    yield delimited(",", point).translate(full_width)
    yield "Lab 3\n\n" + delimited("\t", "${:,.2f}".format) + "\nSource: our class"
    yield delimited(",", point, rows)
    yield delimited("\t", point, list(zip(names, *rows, strict=True)))
    yield pd.DataFrame(rows, columns=names).to_string(index=False, float_format=point)
    yield workbook(data=[["Lab 3"], [], names, *rows])


hundredths = st.integers(-(10**8), 10**8).map(lambda n: n / 100)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(hundredths, hundredths), min_size=3, max_size=9, unique_by=lambda r: r[0])
)
def test_a_table_written_in_each_way_gives_the_same_fit(rows):
    x, y = zip(*rows, strict=True)
    expected = lsq.fit_line(x, y).exact
    for source in written_every_way(["学习时间", "成绩"], rows):
        frame = read_table(source, totals="keep")
        assert frame.to_numpy().tolist() == list(map(list, rows))
        fit = lsq.fit_line(frame.iloc[:, 0], frame.iloc[:, 1]).exact
        assert (fit.slope, fit.intercept) == (expected.slope, expected.intercept)


PIECES = [*'\n\n\n,,;\t |"#%$-.e019x：，²٣', "12", "1,234", "NA", "Total", "3/4/2024", "2024-02-27"]
CELLS = st.lists(st.sampled_from(PIECES[7:]), max_size=2).map("".join)
ARBITRARY = st.one_of(
    st.text(),
    st.binary(),
    st.lists(st.sampled_from(PIECES), max_size=40).map("".join),
    st.lists(st.lists(CELLS, max_size=4).map(",".join), max_size=6).map("\n".join),
)


@pytest.mark.filterwarnings("ignore::lsqteach.DataWarning")
@settings(max_examples=500, deadline=None, derandomize=True)
@given(ARBITRARY, st.sampled_from([{}, {}, {"sideways": True}, {"header": 1}, {"header": None}]))
def test_arbitrary_text_gives_a_table_or_a_data_error(source, options):
    try:
        frame = read_table(source, **options)
    except DataError:
        return
    assert len(frame) > 0
    assert frame.columns.is_unique
