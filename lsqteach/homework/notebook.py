"""What a student calls in a notebook."""

import os
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from IPython import get_ipython
from IPython.display import display

from lsqteach.errors import DataError
from lsqteach.homework import page
from lsqteach.homework.answers import Verdict, Written
from lsqteach.homework.draw import clean_id
from lsqteach.homework.exercises import Exercise, Lesson, Problem, load_lesson
from lsqteach.homework.record import Record, first_try, latest, read_records

BLUE, AMBER = page.HEADINGS["recorded"][1], page.HEADINGS["wrong"][1]
FILL_IN = "Type your answer between the quotes, then run the cell again."
NEW_CELL = "Click **+** in the toolbar to add a cell."
RUN_ALL = "After typing or changing it, choose *Run → Run All Cells* to see your questions."
BINDER = """**Binder does not keep your work.** After about ten idle minutes it deletes your files.

- **To keep it:** choose *File → Save Notebook*, then *File → Download*. Do this before any break.
- **To carry on later:** open the course link again, drag your downloaded file into the file list
  on the left, open it, and choose *Run → Run All Cells*."""


class Homework:
    """One student's homework for one lesson. `start` makes it."""

    def __init__(self, lesson: Lesson, name: str, student_id: str) -> None:
        self.lesson, self.name, self.student_id = lesson, name, student_id

    def question(self, key: str) -> None:
        """Show an exercise on your own numbers, with its hints and a worked example folded."""
        exercise, problem = self._find(key)
        if problem.picture:  # Pictures are outputs of their own, so they cannot be folded.
            example = page.html(f'{NEW_CELL} Type `hw.solution("{key}")` there, and run it.')
        else:
            example = page.solution(exercise.example(problem))
        _show_question(problem, page.folded("A worked example on other numbers", example))

    def solution(self, key: str) -> None:
        """Show the same exercise fully worked on other numbers."""
        exercise, problem = self._find(key)
        example = exercise.example(problem)
        _show_picture(example)
        text = f"{page.question(example)}\n\n{example.solution}"
        display({"text/html": page.solution(example), "text/plain": text}, raw=True)

    def check(self, key: str, /, **given: Any) -> None:
        """Say how your answer is, and record it in the cell's output."""
        _, problem = self._find(key)
        if unknown := sorted(given.keys() - problem.parts.keys()):
            blanks = ", ".join(f"`{name}`" for name in problem.parts)
            text = f"There is no blank called `{unknown[0]}`. This exercise has {blanks}."
            display(page.feedback(Verdict("unreadable", text)), raw=True)
            return
        typed = {name: problem.parts[name].capture(answer) for name, answer in given.items()}
        answers = {name: text for name, text in typed.items() if text}
        tried = {
            n: t for n, t in answers.items() if problem.parts[n].judge(t).status != "unreadable"
        }
        verdict = problem.judge(answers)
        if verdict.status == "wrong" and any(
            (r.exercise, r.answers) == (key, answers) for r in _history() if not self._own([r])
        ):
            tried = {}  # Left in the cell from another ID's numbers, so it is no try at these.
        advice = {
            "blank": FILL_IN
            if all(isinstance(answer, str) for answer in given.values())
            else "Put your answer in place of the `...`, then run the cell again.",
            "recorded": "Your teacher will read this one.",
        }
        self._record(
            page.feedback(verdict, advice.get(verdict.status, "")),
            exercise=key,
            variant=problem.variant,
            fingerprint=problem.fingerprint,
            answers=answers,
            first_try=tried | first_try(self._own(_history()), key),
        )

    def progress(self) -> None:
        """Show what is done and what is left."""
        showing = [r for i, r in enumerate(_history()) if i >= _erased_before.get(r.cell, 0)]
        # An editor that names no cells gives only the last check of each exercise to go by.
        records = latest({(r.cell, r.exercise): r for r in self._own(showing)}.values())
        rows, marks = [["Exercise", "So far"]], []
        for number, (key, exercise) in enumerate(self.lesson.exercises.items(), 1):
            problem = exercise.problem(self.student_id)
            status = problem.judge(records[key].answers if key in records else {}).status
            rows.append([f"{number}. {exercise.heading}", page.HEADINGS[status][0].rstrip(".")])
            if key in self.lesson.counted:
                marks.append(status == "right")
        advice = "The total leaves out optional exercises, and sentences for your teacher to read."
        if not self.student_id:
            advice += "\n\nYou have given no ID, so this is practice and cannot be handed in."
        total = f"**{sum(marks)} of {len(marks)} marked exercises are right.**"
        display(page.box(total + page.markdown_table(rows) + advice, BLUE), raw=True)

    def _find(self, key: str) -> tuple[Exercise, Problem]:
        exercise = _named(self.lesson.exercises, key)
        return exercise, exercise.problem(self.student_id)

    def _own(self, records: list[Record]) -> list[Record]:
        return [r for r in records if r.belongs_to(self.lesson.key, self.student_id)]

    def _record(self, shown: dict[str, Any], **fields: Any) -> None:
        cell = _request().get("cellId", "")
        # Later than all before it, even on a coarse clock or another computer's.
        now = max([time.time(), *(record.time + 0.001 for record in _history()[-1:])])
        record = Record(self.lesson.key, self.student_id, self.name, time=now, cell=cell, **fields)
        _history().append(record)
        data, metadata = record.output()
        display(shown | data, metadata=metadata, raw=True)


def start(lesson: str, *, name: str = "", student_id: str = "") -> Homework:
    """Begin a homework: a lesson's number, such as "01", or a teacher's .py file."""
    homework = Homework(load_lesson(lesson), " ".join(str(name).split()), clean_id(student_id))
    binder_notice()
    if not homework.student_id:
        text = "**These are practice numbers.** To get your own, type your name and ID above."
    else:
        who = page.literal(f"{homework.name} (ID {homework.student_id})".strip())
        text = f"**These numbers are for {who}.** Check that the ID is right.\n\n{RUN_ALL}"
    earlier = [r for r in _history() if r.lesson == homework.lesson.key and r.answers]
    if earlier and not homework._own(earlier[-1:]):
        text += (
            "\n\n**The ID has changed, so the numbers have too.** Answers checked under another "
            "ID do not count."
        )
    homework._record(page.box(text, BLUE))
    return homework


def quick_check(lesson: str, key: str, answer: Any = "") -> None:
    """Ask a one-answer question inside a lesson. It needs no ID and leaves no record."""
    problem = _named(load_lesson(lesson).quick_checks, key).problem()
    ((name, part),) = problem.parts.items()
    verdict = problem.judge({name: part.capture(answer)})
    _show_question(problem, text=f"{problem.question.strip()}\n\n{page.prompt(part)}")
    done = part.value if isinstance(part, Written) else problem.solution
    display(page.feedback(verdict, FILL_IN if verdict.status == "blank" else done), raw=True)


def binder_notice() -> None:
    """On Binder, say how to keep your work. Anywhere else, show nothing."""
    if {"BINDER_LAUNCH_HOST", "BINDER_SERVICE_HOST"} & os.environ.keys():
        display(page.box(BINDER, AMBER), raw=True)


def _named(exercises: dict[str, Exercise], key: str) -> Exercise:
    if key not in exercises:
        raise DataError(f"There is no exercise {key!r}. Choose from: {', '.join(exercises)}.")
    return exercises[key]


def _show_question(problem: Problem, example: str = "", text: str = "") -> None:
    text = text or page.question(problem)
    _show_picture(problem)
    html = page.html(text, typeset=True) + page.hints(problem, example)
    display({"text/html": html, "text/plain": text}, raw=True)


def _show_picture(problem: Problem) -> None:
    if png := page.picture(problem):
        display({"image/png": png, "text/plain": "The picture for this question"}, raw=True)


_erased_before: dict[str, int] = {}  # for a cell, how long the history was when it lost its output


def _request() -> dict[str, Any]:
    """What JupyterLab sent with the running cell: its id, and the ids of cells just deleted."""
    return getattr(get_ipython(), "parent_header", {}).get("metadata", {})


def _note_erased_outputs(_: object) -> None:
    """Running a cell wipes its records from the notebook, just as deleting it does."""
    request = _request()
    for cell in filter(None, [request.get("cellId"), *request.get("deletedCells", [])]):
        _erased_before[cell] = len(_history())


@cache
def _history() -> list[Record]:
    """Every check so far, oldest first. After a restart, the saved notebook supplies them."""
    if shell := get_ipython():
        shell.events.register("pre_run_cell", _note_erased_outputs)
    with suppress(DataError):  # There may be no saved notebook, or no Jupyter.
        saved = read_records(Path(os.environ.get("JPY_SESSION_NAME", "")))
        return sorted(saved, key=lambda record: record.time)
    return []
