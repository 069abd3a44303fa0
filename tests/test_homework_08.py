"""Homework 08, answered from the text of each question alone."""

from fractions import Fraction

import numpy as np
import pytest
from homework_harness import after, check_exercise, check_lesson, numbers, row


def hat_diagonal(x):
    X = np.vander(np.array(x, dtype=float), 2)
    return np.diag(X @ np.linalg.pinv(X))


def pattern(text):
    x, e = row(text, "x"), row(text, "e")
    assert sum(e) == x @ e == 0, "these must be possible residuals"
    x, e = x.astype(float), e.astype(float)
    if max(e**2) > 0.7 * (e @ e):
        return {"fault": "One observation"}
    bends = abs(np.corrcoef((x - x.mean()) ** 2, e)[0, 1]) > 0.9
    assert bends or e[6:].std() > 3 * e[:6].std()
    return {"fault": "curved" if bends else "same variance"}


def far_point(text):
    x, (rise,) = np.array(numbers(text)[:5], float), after(text, "typed")
    moved = np.polyval(np.polyfit(x, [0, 0, 0, 0, float(rise)], 1), x[-1])
    answers = {"lxx": 5 * x.var(), "leverage": hat_diagonal(x)[-1], "rise": moved}
    return {name: round(value, 4) for name, value in answers.items()}


def cook(text):
    _, s, e, h = numbers(text)
    studentised_squared = e**2 / (s**2 * (1 - h))
    distance = studentised_squared / 2 * h / (1 - h)
    assert distance > 0.5
    return {"distance": distance, "action": "with and without"}


def find_the_mistake(text):
    assert sum(row(text, "printed e"))
    _, (sse,), *_ = np.polyfit(*(row(text, name).astype(float) for name in "xy"), 1, full=True)
    return {"clue": "add up to 0", "sse": round(sse, 6)}


def explain(text):
    return {"sentence": "The intercept takes up the whole shift."}


def leverages(text):
    return {"function": hat_diagonal}


def weights(text):
    sd_a, a, sd_b, b = numbers(text)
    value = (a / sd_a**2 + b / sd_b**2) / (1 / sd_a**2 + 1 / sd_b**2)
    return {"weight": sd_b**2 / sd_a**2, "value": value}


def quick_linear(text):
    return {"model": "sin"}


def quick_leverage(text):
    return {"leverage": Fraction(1, 5) + Fraction((15 - 10) ** 2, 50)}


SOLVERS = [pattern, far_point, cook, find_the_mistake, explain, leverages, weights]
SOLVERS += [quick_linear, quick_leverage]


@pytest.mark.parametrize("solver", SOLVERS)
def test_exercise(solver):
    check_exercise("08", solver)


def test_lesson():
    check_lesson("08", SOLVERS, pinned="70ffdaf85ac3")
