"""Helpers for writing exercises: data built backwards from tidy answers, and numbers as text."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from typing import Any

import numpy as np

from lsqteach.display.numbers import decimal, rounded
from lsqteach.homework.answers import Choice, Mistake
from lsqteach.homework.draw import Draw
from lsqteach.homework.page import markdown_table


def residuals(draw: Draw, *columns: Iterable[int], size: int = 2) -> np.ndarray:
    """Whole numbers from −size to size that add to 0 and are orthogonal to every column.

    Add them to any line or plane in those columns, and least squares gives it back exactly.
    At most 7 rows.
    """
    patterns = _orthogonal(tuple(tuple(map(int, column)) for column in columns), size)
    draw.require(len(patterns))
    return patterns[draw.integer(0, len(patterns) - 1)].copy()


@cache
def _orthogonal(columns: tuple[tuple[int, ...], ...], size: int) -> np.ndarray:
    patterns = _adding_to_zero(len(columns[0]), size)
    return patterns[~(patterns @ np.array(columns).T).any(axis=1)]


@cache
def _adding_to_zero(rows: int, size: int) -> np.ndarray:
    patterns = np.indices([2 * size + 1] * rows).reshape(rows, -1).T - size
    return patterns[(patterns.sum(axis=1) == 0) & patterns.any(axis=1)]


def points(draw: Draw, b: int, a: int, *, n: int = 5) -> tuple[np.ndarray, np.ndarray]:
    """Points with x from 1 to 9 and whole means, whose least-squares line is exactly bx + a."""
    while sum(xs := sorted(draw.sample(range(1, 10), n))) % n:
        pass
    x = np.array(xs)
    return x, b * x + a + residuals(draw, x)


def first_wrong_step(steps: Sequence[str], wrong: int) -> tuple[str, Choice]:
    """Somebody's working as a table, and the question of which step (from 1) first goes wrong."""
    names = [f"Step {number}" for number in range(1, len(steps) + 1)]
    early = "That step is correct. Work it out yourself and compare."
    late = "The first mistake comes before that step. Look further up."
    mistakes = [
        Mistake(f"blamed step {number}", name, early if number < wrong else late)
        for number, name in enumerate(names, 1)
        if number != wrong
    ]
    working = markdown_table([["", "Working"], *zip(names, steps, strict=True)])
    return working, Choice("Where is the first mistake?", names[wrong - 1], mistakes, in_order=True)


def show(value: Any, digits: int = 7) -> str:
    """A number to at most so many significant digits, with a true minus sign."""
    return decimal(value, digits)


def fixed(value: Any, places: int) -> str:
    """A number to exactly so many decimal places, halves up: 2.675 is 2.68."""
    number = rounded(value, 14).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    return f"{number + 0:f}".replace("-", "−")


def listed(values: Iterable[Any]) -> str:
    return ", ".join(map(show, values))


def bracketed(value: Any) -> str:
    """A number as it is written after an operator: 3, or (−3)."""
    return f"({show(value)})" if value < 0 else show(value)


def squares(values: Iterable[Any]) -> str:
    return " + ".join(f"{bracketed(value)}²" for value in values)


def equation(b: Any, a: Any) -> str:
    slope = {1: "", -1: "−"}.get(b, show(b))
    return f"ŷ = {slope}x {'−' if a < 0 else '+'} {show(abs(a))}"


def table(rows: Mapping[str, Iterable[Any]] | None = None, **named: Iterable[Any]) -> str:
    """Labelled rows of numbers in Markdown: `table(x=x, y=y)` or `table({"y − ŷ": e})`."""
    return markdown_table(
        [label, *map(show, row)] for label, row in {**(rows or {}), **named}.items()
    )


def columns(named: Mapping[str, Iterable[Any]]) -> str:
    """As `table`, but upright, for a question that speaks of a data set's rows or columns."""
    return markdown_table([named, *(map(show, row) for row in zip(*named.values(), strict=True))])
