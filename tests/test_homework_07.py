"""Homework 07, answered from the text of each question alone."""

import math

import numpy as np
import pytest
import sympy
from homework_harness import after, check_exercise, check_lesson, numbers, row


def flat(text):
    a, b, c, area, age = numbers(text)
    return {"price": a + b * area + c * age, "meaning": "At the same area"}


def districts(text):
    a, b, north, south, *_, x = numbers(text)
    return {"sales": a + b * x + south, "gap": north - south}


def four_steps(text):
    rows = sympy.Matrix(5, 3, after(text, "training rows")[:15])
    X = sympy.ones(5, 1).row_join(rows[:, :2])
    inverse = (X.T * X).inv()
    beta = inverse * X.T * rows[:, 2]
    x1, x2, y = after(text, "The test row")
    return {
        "determinant": (X.T * X).det(),
        "inverse": list(inverse.diagonal()),
        "coefficients": list(beta),
        "error": y - beta.dot([1, x1, x2]),
    }


def find_the_mistake(text):
    e = row(text, "Test y") - row(text, "Test ŷ")
    correct = {"Step 1": e, "Step 2": e @ e, "Step 3": e @ e / 4}
    step = next(step for step, values in correct.items() if any(row(text, step) != values))
    return {"step": step, "mse": e @ e / 4}


def explain(text):
    return {"sentence": "病情重的人剂量大，恢复也慢。"}


def rmse_function(text):
    return {"function": lambda X, y, beta: math.dist(y, X.dot(beta)) / math.sqrt(len(y))}


def quick_error(text):
    constant, *slopes = numbers(text)[:4]
    *x, y = after(text, "A test row")
    return {"error": y - constant - np.dot(slopes, x)}


def quick_dummy(text):
    a, b, _, gentoo, length = numbers(text)
    return {"depth": a + b * length + gentoo}


SOLVERS = [flat, districts, four_steps, find_the_mistake, explain, rmse_function]
SOLVERS += [quick_error, quick_dummy]


@pytest.mark.parametrize("solver", SOLVERS)
def test_exercise(solver):
    check_exercise("07", solver)


def test_lesson():
    check_lesson("07", SOLVERS, pinned="4e3e47c36d6b")
