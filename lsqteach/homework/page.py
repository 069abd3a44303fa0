"""Questions, hints and feedback as HTML, for notebooks and for printed sheets."""

import base64
import io
import re
from collections.abc import Iterable
from html import escape
from typing import Any

import mistune

from lsqteach.homework.answers import LETTERS, Choice, Number, Part, Verdict
from lsqteach.homework.exercises import Problem

# Each verdict has its own sign and words, so that colour is never the only cue.
HEADINGS = {
    "right": ("✓ Right.", "#009e73"),
    "recorded": ("✎ Recorded.", "#3d8fd1"),
    "wrong": ("↻ Not yet.", "#e69f00"),
    "unreadable": ("↻ One thing first.", "#e69f00"),
    "unfinished": ("… Right so far.", "#3d8fd1"),
    "blank": ("○ Not answered yet.", "#888888"),
}

PAPER = """
body { font: 11pt/1.4 system-ui, sans-serif; max-width: 48em; margin: auto }
h1 { font-size: 1.4em } h3 { margin-bottom: 0 } img { max-width: 24em }
table { border-collapse: collapse; margin: 0.5em 0 }
td, th { border: 1px solid #999; padding: 0.15em 0.7em; text-align: left }
article + article { break-before: page }
section, tr { break-inside: avoid }
section { padding-bottom: 4em }
section li { border-bottom: 1px dotted #777; padding: 0.5em 0 0.1em }
"""


class _Mathematics(mistune.HTMLRenderer):
    def text(self, text: str) -> str:
        """Keeps ŷ = 2x + 5 on one line, and writes lxy as the lessons do."""
        text = re.sub(r" ([=≈]) |(?<=x) ([+−]) ", "\u00a0\\1\\2\u00a0", super().text(text))
        return re.sub(r"\bl(xx|xy|yy)\b", r"<i>l<sub>\1</sub></i>", text)


_plain = mistune.create_markdown(escape=True, plugins=["table"])
_typeset = mistune.create_markdown(renderer=_Mathematics(escape=True), plugins=["table"])
_BAR = re.compile(r"(?<!\\)\|")  # Unless escaped, the bars of Σ|e| would each end a table cell.


def html(markdown: str, typeset: bool = False) -> str:
    """Markdown as HTML in which tags and dollar signs are plain text.

    `typeset` is for an exercise's words. In a student's, lyy may be their initials.
    """
    markup = str((_typeset if typeset else _plain)(markdown))
    markup = markup.replace(':left">', ':left;padding-right:1.3em">')  # parts a table's columns
    return f'<div class="mathjax_ignore" style="max-width:48em">{markup}</div>'


def document(title: str, body: str) -> str:
    """A page that stands alone and prints well. Each <article> starts a new sheet of paper."""
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
        f"<style>{PAPER}</style>{body}</html>"
    )


def literal(text: str) -> str:
    """A student's words, made safe to put inside Markdown."""
    return re.sub(r"([\\`*_\[\]<>|&#!])", r"\\\1", " ".join(text.split()))


def markdown_table(rows: Iterable[Iterable[object]]) -> str:
    head, *body = [[_BAR.sub(r"\\|", str(cell)) for cell in row] for row in rows]
    lines = (f"| {' | '.join(row)} |" for row in [head, [":--"] * len(head), *body])
    return "\n\n" + "\n".join(lines) + "\n\n"


def box(markdown: str, colour: str, typeset: bool = False) -> dict[str, Any]:
    """A message to display. It takes the theme's own text colour and background."""
    style = f"border-left:4px solid {colour};padding:0.6em 1em 0.1em"
    return {
        "text/html": f'<div style="{style}">{html(markdown, typeset)}</div>',
        "text/plain": markdown.replace("**", ""),
    }


def feedback(verdict: Verdict, if_silent: str = "") -> dict[str, Any]:
    heading, colour = HEADINGS[verdict.status]
    return box(f"**{heading}** {verdict.message or if_silent}".strip(), colour, typeset=True)


def prompt(part: Part) -> str:
    """What one blank asks for."""
    if isinstance(part, Choice):
        options = zip(LETTERS, part.options, strict=False)
        return part.label + "".join(f"  \n  **{letter}.** {text}" for letter, text in options)
    if isinstance(part, Number) and part.places == 0:
        return f"{part.label} (to the nearest whole number)"
    if isinstance(part, Number) and part.places is not None:
        plural = "" if part.places == 1 else "s"
        return f"{part.label} (to {part.places} decimal place{plural})"
    return part.label


def question(problem: Problem) -> str:
    blanks = "\n".join(f"- `{key}`: {prompt(part)}" for key, part in problem.parts.items())
    return f"{problem.question.strip()}\n\n{blanks}"


def solution(problem: Problem) -> str:
    """A problem and its working, as HTML."""
    working = problem.working()._repr_html_() if problem.working else ""
    text = html(f"{question(problem)}\n\n**Working.** {problem.solution}", typeset=True)
    # The frame keeps these numbers apart from the student's own.
    return f'<div style="border:1px dashed #888888;padding:0.8em 1em">{text}{working}</div>'


def folded(summary: str, inside: str) -> str:
    title = f'<summary style="cursor:pointer;padding:0.3em 0"><b>{escape(summary)}</b></summary>'
    return f"<details>{title}{inside}</details>"


def hints(problem: Problem, last: str = "") -> str:
    """Each hint is folded inside the one before, so that they come one at a time."""
    for number, hint in reversed(list(enumerate(problem.hints, 1))):
        last = folded(f"Hint {number}", html(hint, typeset=True) + last)
    return last


def picture(problem: Problem) -> str:
    """The problem's picture as a PNG in base 64, or nothing if it has none."""
    if problem.picture is None:
        return ""
    from matplotlib.figure import Figure

    figure, png = Figure(figsize=(5, 3), layout="constrained"), io.BytesIO()
    problem.picture(figure.subplots())
    figure.savefig(png, format="png")
    return base64.b64encode(png.getvalue()).decode()
