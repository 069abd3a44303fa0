"""Printable sheets and answer keys, on the numbers that each student gets in the notebook."""

from collections.abc import Mapping
from typing import Any

from lsqteach.homework import page
from lsqteach.homework.answers import Function, Number, Part, Written, flat
from lsqteach.homework.exercises import Lesson, Problem
from lsqteach.homework.tidy import fixed, show


def sheets(lesson: Lesson, students: Mapping[str, str]) -> tuple[str, str]:
    """Two pages of HTML: the sheets and the keys."""
    title = f"Homework {lesson.key}: {lesson.title}"
    papers, keys = [], []
    for student_id, name in students.items():
        who = page.literal(f"{name} (ID {student_id})")
        paper = page.html(f"# {title}\n\n**{who}**")
        rows, models = [["Part", "Answer", "Usual mistakes"]], ""
        for number, exercise in enumerate(lesson.exercises.values(), 1):
            problem = exercise.problem(student_id)
            if any(isinstance(part, Function) for part in problem.parts.values()):
                continue
            paper += _question(f"{number}. {exercise.heading}", problem)
            for key, part in problem.parts.items():
                if isinstance(part, Written):
                    models += f"**{number}. Model answer.** {part.value}\n\n"
                else:
                    rows.append([f"{number}\xa0`{key}`", _answer(part, part.value), _slips(part)])
        papers.append(f"<article>{paper}</article>")
        text = f"# Key. {title}\n\n**{who}**{page.markdown_table(rows)}{models}"
        keys.append(f'<article style="font-size:9pt">{page.html(text)}</article>')
    return page.document(title, "".join(papers)), page.document(f"Key. {title}", "".join(keys))


def _question(heading: str, problem: Problem) -> str:
    png = page.picture(problem)
    image = png and f'<img alt="The picture for this question" src="data:image/png;base64,{png}">'
    text = page.html(f"### {heading}\n\n{page.question(problem)}", typeset=True)
    return f"<section>{text}{image}</section>"


def _answer(part: Part, value: Any) -> str:
    if not isinstance(part, Number):
        return part.write(value)
    return ", ".join(show(n) if part.places is None else fixed(n, part.places) for n in flat(value))


def _slips(part: Part) -> str:
    return "; ".join(
        f"{_answer(part, slip.value)} ({page.literal(slip.name)}"
        + (", earns the mark)" if slip.earns_mark else ")")
        for slip in part.mistakes
    )
