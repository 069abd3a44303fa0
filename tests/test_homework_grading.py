"""`lsqteach grade` and `lsqteach sheets`, on a hand-in that JupyterLab really saved."""

import copy
import csv
import json
import re
import sys
from pathlib import Path

import openpyxl
import pytest
from IPython.core.interactiveshell import InteractiveShell

from lsqteach import homework
from lsqteach.cli import main
from lsqteach.homework import notebook
from lsqteach.homework.record import MIME

ROOT = Path(__file__).parent.parent
RESIDUAL = 5  # The cell that answers the first exercise.


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class").mkdir()


@pytest.fixture
def sample():
    """Every first try was wrong, and in the end all are right but `better_line`."""
    return json.loads((ROOT / "tests/data/hand_in_v1.json").read_bytes())


def record(cell):
    return cell["outputs"][-1]["data"][MIME]


def save(content, name="a.ipynb"):
    Path("class", name).write_text(json.dumps(content))


def do_homework(monkeypatch, file, lesson="01", answers=(), **who):
    outputs = []

    def display(data, metadata=None, raw=True):
        outputs.append({"data": data, "metadata": metadata or {}})

    monkeypatch.setattr(notebook, "display", display)
    notebook._history.cache_clear()
    hw = homework.start(lesson, **who)
    for key, answer in answers:
        hw.check(key, **answer)
    save({"cells": [{"outputs": outputs}]}, file)


def grade(*options):
    assert main(["grade", "class", "--overwrite", *options]) == 0
    assert Path("grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with open("grades.csv", encoding="utf-8-sig", newline="") as file:
        return {row["File"]: row for row in csv.DictReader(file)}


def test_the_stored_sample_keeps_its_marks(sample):
    save(sample)
    assert list(grade()["a.ipynb"].values()) == [
        *("\t00123", "学生甲", "01", "4", "5", "0", "a.ipynb", ""),
        *"1110111",
    ]
    report = Path("grades-report.html").read_text("utf-8")
    for words in ("residual sign reversed", "Model answer", "正负残差会互相抵消。"):
        assert words in report


def test_no_code_is_run_and_no_verdict_is_trusted(sample):
    cell = sample["cells"][RESIDUAL]
    cell["source"] = "open('ran', 'w')"
    record(cell)["answers"]["residual"] = "6"
    save(sample)
    assert grade()["a.ipynb"]["Mark"] == "3"
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("answers", "seconds_later", "mark"),
    [({"residual": "6"}, -60, "4"), ({"residual": "6"}, 60, "3"), ({}, 60, "4")],
)
@pytest.mark.parametrize("order", [1, -1])
def test_copied_and_moved_cells(sample, answers, seconds_later, mark, order):
    twin = copy.deepcopy(sample["cells"][RESIDUAL])
    record(twin)["answers"] = answers
    twin["outputs"][0]["metadata"][MIME]["time"] += seconds_later
    sample["cells"] = [*sample["cells"], twin][::order]
    save(sample)
    assert grade()["a.ipynb"]["Mark"] == mark


def test_a_deleted_answer_is_unanswered(sample):
    del sample["cells"][RESIDUAL], sample["cells"][1]
    save(sample)
    row = grade()["a.ipynb"]
    assert (row["Name"], row["Mark"], row["01 residual"]) == ("学生甲", "3", "")


def test_work_done_under_another_id_does_not_count(sample):
    start = sample["cells"][1]
    record(start)["student_id"] = "456"
    start["outputs"][-1]["metadata"][MIME]["time"] += 3600
    save(sample)
    row = grade()["a.ipynb"]
    assert (row["ID"], row["Mark"]) == ("456", "0")
    assert "under 00123 do not count" in row["Notes"]


@pytest.mark.parametrize(
    ("change", "note"),
    [
        ({"version": 2}, "newer"),
        ({"fingerprint": "0"}, "not the exercise"),
        ({"exercise": "gone"}, "not the exercise"),
        ({"answers": {"residual": 5}}, "damaged"),
        ({"student_id": ["1"]}, "damaged"),
        ({"variant": None}, "damaged"),
    ],
)
def test_a_record_that_cannot_be_judged_gives_no_mark(sample, change, note):
    record(sample["cells"][RESIDUAL]).update(change)
    save(sample)
    row = grade()["a.ipynb"]
    assert note in row["Notes"]
    assert row["Mark"] == ""


def test_every_file_is_accounted_for(sample, monkeypatch, capsys):
    Path("class/.ipynb_checkpoints").mkdir()
    Path("class/late").mkdir()
    for name in ("a.ipynb", "late/a.ipynb", ".ipynb_checkpoints/a.ipynb"):
        save(sample, name)
    Path("class/cut.ipynb").write_text(json.dumps(sample)[:999])
    Path("class/photo.jpg").write_bytes(b"\xff\xd8\xff")
    save({"cells": [cell | {"outputs": []} for cell in sample["cells"]]}, "cleared.ipynb")
    do_homework(monkeypatch, "anonymous.ipynb", name="Student A")
    do_homework(monkeypatch, "formula.ipynb", name="@SUM(A1)", student_id="=1+1")
    rows = grade()
    notes = {
        "a.ipynb": "same ID as late/a.ipynb",
        "late/a.ipynb": "same ID as a.ipynb",
        "cut.ipynb": "damaged",
        "photo.jpg": "damaged",
        "cleared.ipynb": "no homework outputs",
        "anonymous.ipynb": "no student ID",
        "formula.ipynb": "no answers",
    }
    assert rows.keys() == notes.keys()
    printed = capsys.readouterr().out
    for file, note in notes.items():
        assert rows[file]["Notes"].startswith(note)
        assert f"{file}: {note}" in printed
    assert (rows["formula.ipynb"]["ID"], rows["formula.ipynb"]["Name"]) == ("'=1+1", "'@SUM(A1)")


def test_grades_are_not_overwritten_unasked(sample):
    save(sample)
    Path("grades.csv").write_text("mine")
    assert main(["grade", "class"]) == 1
    assert Path("grades.csv").read_text() == "mine"


@pytest.mark.parametrize("form", ["gbk", "utf-8-sig", "utf-16", "xlsx"])
def test_class_lists(sample, monkeypatch, capsys, form):
    rows = [["高二名单"], ["序号", "姓名", "学号"], [1, "学生甲", 123], [2, "学生乙", "0456"]]
    if form == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save("list")
    else:
        separator = "\t" if form == "utf-16" else ","
        Path("list").write_text("\n".join(separator.join(map(str, row)) for row in rows), form)
    save(sample)
    do_homework(monkeypatch, "b.ipynb", student_id="789")
    grade("--class-list", "list")
    printed = capsys.readouterr().out
    assert re.findall("Missing from homework 01: (.*)", printed) == ["0456 学生乙"]
    assert re.findall(r"the ID (\d+) is not on", printed) == ["789"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,Student A", "headed ID"),
        ("ID,Name\n1,Student A\n01,Student B", "twice"),
        ("ID,Name\n2.02701E+11,Student A", "shortened"),
        ("ID,Name\n,Student A", "has no ID"),
    ],
)
def test_class_lists_that_need_mending(text, message, capsys):
    Path("list.csv").write_text(text)
    assert main(["sheets", "01", "list.csv"]) == 1
    assert message in capsys.readouterr().err


def test_sheets_have_the_numbers_of_the_notebook():
    Path("list.csv").write_text("ID,Name\n123,<i>Student A</i>\n456,Student B")
    assert main(["sheets", "01", "list.csv"]) == 0
    sheets, keys = (Path(f"01-{kind}.html").read_text("utf-8") for kind in ("sheets", "keys"))
    _, first, second = sheets.replace("\u00a0", " ").split("<article>")
    assert "ŷ = 4x + 90. One worker has 3 years" in first
    assert "ŷ = 4x + 90. One worker has 3 years" not in second
    assert "&lt;i&gt;Student A" in first
    assert ">102</td>" in keys.split("<article")[1]
    assert "102" not in first.split("<section>")[1]
    assert main(["sheets", "01", "list.csv"]) == 1


def test_the_teachers_own_exercise_from_the_guide(monkeypatch):
    guide = (ROOT / "docs/homework.md").read_text("utf-8")
    source = re.search(r"(?s)```python\n(.*?)```", guide)[1]
    Path("week3.py").write_text(source, "utf-8")
    question = homework.start("week3.py").lesson.exercises["reading"].problem("7").question
    b, a, x = map(int, re.findall(r"\d+", question))
    do_homework(monkeypatch, "a.ipynb", "week3.py", [("reading", {"y": b * x + a})], student_id="7")
    assert "--exercises" in grade()["a.ipynb"]["Notes"]
    assert grade("--exercises", "week3.py")["a.ipynb"]["Mark"] == "1"

    # Learning a new mistake must not disturb old work, even one that forces other numbers.
    more = f'slips = [Mistake("new", {b * x + a}, ""),'
    Path("week3.py").write_text(source.replace("slips = [", more), "utf-8")
    assert grade("--exercises", "week3.py")["a.ipynb"]["Mark"] == "1"


RIGHT = 'hw.check("reading", y="7")'


@pytest.mark.parametrize(
    ("then", "mark"),
    [
        (("a", RIGHT), "1"),
        (("b", 'hw.check("reading", y="")'), "1"),
        (("a", 'hw.check("reading", y="")'), "0"),
        (("a", 'hw.check("other", y="1")'), "0"),
        (("a", 'hw.check("reading", y=７)'), "0"),
        (("a", 'hw.check("reading", y=unknown)'), "0"),
    ],
)
def test_progress_agrees_with_the_mark_after_a_cell_is_edited(monkeypatch, then, mark):
    Path("own.py").write_text(
        "from lsqteach.homework import *\nlesson = Lesson('own', 'Own')\n"
        + "".join(
            f"@lesson.exercise('T')\ndef {key}(draw): return Problem('', dict(y=Number('', 7)))\n"
            for key in ("reading", "other")
        )
    )
    monkeypatch.setenv("IPYTHONDIR", str(Path("ipython").absolute()))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # the shell replaces it
    shell, cells = InteractiveShell(user_ns={"homework": homework}), {}

    def display(data, metadata=None, raw=True):
        cells[shell.parent_header["metadata"]["cellId"]] += [
            {"data": data, "metadata": metadata or {}}
        ]

    monkeypatch.setattr(notebook, "display", display)
    monkeypatch.setattr(notebook, "get_ipython", lambda: shell)
    notebook._history.cache_clear()
    start = 'hw = homework.start("own.py", student_id="1")'
    for cell, code in [("top", start), ("a", RIGHT), then, ("end", "hw.progress()")]:
        shell.parent_header, cells[cell] = {"metadata": {"cellId": cell}}, []
        shell.run_cell(code)
    assert cells["end"][0]["data"]["text/plain"].startswith(f"{mark} of 2")
    save({"cells": [{"outputs": outputs} for outputs in cells.values()]})
    assert grade("--exercises", "own.py")["a.ipynb"]["Mark"] == mark
