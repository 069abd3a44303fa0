"""Gauss-Newton steps, halving, starting values, and what scipy returns."""

import numpy as np

from lsqteach.homework import Choice, Draw, Function, Lesson, Mistake, Number, Problem, Written
from lsqteach.homework.tidy import first_wrong_step, fixed, listed, show, table

lesson = Lesson("11", "Nonlinear least squares")

SIGN = "residual sign reversed", "The sign is reversed. A residual is observed minus predicted."
UNDIVIDED = "not divided by ΣJ²", "That is ΣJe. Divide it by ΣJ²."


def step_of(label: str, j: np.ndarray, e: np.ndarray) -> Number:
    step = j @ e / (j @ j)
    slips = [Mistake(SIGN[0], -step, SIGN[1]), Mistake(UNDIVIDED[0], j @ e, UNDIVIDED[1])]
    slips.append(Mistake("J not squared", j @ e / sum(j), "Square each J before you add."))
    return Number(label, step, slips, places=2)


def start_from(top: int, half: int) -> Choice:
    return Choice(
        "Which is the best start for ŷ = Vx / (K + x)?",
        f"V = {top}, K = {half}.",
        [
            Mistake("parameters swapped", f"V = {half}, K = {top}.", "V is a value of y, K of x."),
            Mistake(
                "half of V taken for K",
                f"V = {top}, K = {top // 2}.",
                "K is not half of V. It is the x at which y reaches half of V.",
            ),
        ],
    )


def powers(draw: Draw) -> tuple[int, np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Points near ŷ = bˣ: the start b, x, y, the residuals and the derivatives."""
    b, x = draw.integer(2, 3), np.arange(1, 4)
    e = np.array([draw.integer(0, 1), draw.integer(1, 3), draw.integer(3, 9)])
    return b, x, b**x + e, e, x * b ** (x - 1)


@lesson.exercise("Read a start from the data")
def start(draw: Draw) -> Problem:
    top, half = 20 * draw.integer(3, 9), draw.integer(2, 9)
    x = half * np.array([1, 3, 9, 19])
    return Problem(
        f"A drug's response y levels off as its dose x grows.{table(x=x, y=top * x // (half + x))}",
        {"start": start_from(top, half)},
        hints=["V is the level that y approaches. At x = K, y is half of that level."],
        solution=f"y approaches about {top}, and is {top // 2} at x = {half}. "
        f"So start at V = {top} and K = {half}.",
    )


@lesson.exercise("One step by hand")
def one_step(draw: Draw) -> Problem:
    b, x, y, e, j = powers(draw)
    return Problem(
        f"Fit ŷ = bˣ to these points, starting at b = {b}. The derivative is J = x·bˣ⁻¹."
        + table(x=x, y=y),
        {
            "residuals": Number(
                "the three residuals",
                e,
                [
                    Mistake(SIGN[0], -e, SIGN[1]),
                    Mistake("multiplied by x", y - b * x, "bˣ is a power, and not b times x."),
                ],
            ),
            "derivatives": Number(
                "the three values of J",
                j,
                [
                    Mistake("power not lowered", x * b**x, "The power of b is x − 1."),
                    Mistake("factor x left out", b ** (x - 1), "Multiply each one by its x."),
                ],
            ),
            "step": step_of("the full step", j, e),
        },
        hints=["Make rows for ŷ, e, J, Je and J².", "The step is ΣJe / ΣJ²."],
        solution=table({"ŷ": b**x, "e": e, "J": j, "Je": j * e, "J²": j * j})
        + f"The step is {j @ e} / {j @ j} ≈ {fixed(j @ e / (j @ j), 2)}.",
    )


@lesson.exercise("Halve the step")
def halving(draw: Draw) -> Problem:
    b, step, now = draw.integer(3, 9), -8 * draw.integer(2, 5), 10 * draw.integer(5, 9)
    halvings = draw.integer(1, 2)
    scores = [now * 9, now + 12, now - 15, now - 24, now - 11][2 - halvings :][:4]
    taken = step // 2**halvings
    return Problem(
        f"A fit is at b = {b}, where the SSE is {now}. The full Gauss-Newton step is {show(step)}."
        + table({"Fraction of the step": [1, 0.5, 0.25, 0.125], "SSE": scores}),
        {
            "new_b": Number(
                "the next value of b, if you halve the step until the SSE falls",
                b + taken,
                [
                    Mistake("full step taken", b + step, "The full step makes the SSE larger."),
                    Mistake("halved too often", b + taken / 2, "Stop as soon as the SSE falls."),
                    Mistake("step given", taken, "That is the step. Add it to b."),
                ],
            )
        },
        hints=["Go along the table until the SSE is below its present value."],
        solution=f"The first SSE below {now} is {now - 15}, after a step of {show(taken)}. "
        f"So b becomes {show(b + taken)}.",
    )


@lesson.exercise("Find the mistake")
def find_the_mistake(draw: Draw) -> Problem:
    e = np.array([draw.integer(2, 6), -draw.integer(2, 6), draw.integer(1, 3), -1])
    sse, flag, slip = e @ e, draw.integer(1, 4), draw.integer(1, 3)
    steps = [
        "My function returns the squared residuals."
        if slip == 1
        else "My function returns ŷ − y for each point.",
        f"The second value from leastsq is {flag}, so "
        + (f"the SSE is {flag}." if slip == 2 else "it found a solution."),
        f"The cost from least_squares is {show(sse / 2)}, so the SSE is "
        + f"{show(sse / 2 if slip == 3 else sse)}.",
    ]
    working, step = first_wrong_step(steps, slip)
    reason = [
        "squares the residuals, which the solver will square again",
        "reads a status flag as the SSE",
        "forgets that the cost is half of the SSE",
    ][slip - 1]
    return Problem(
        f"A classmate fits a calibration curve with scipy, and writes these notes.{working}"
        f"The correct fit has the residuals {listed(e)}.",
        {
            "step": step,
            "sse": Number(
                "the SSE of the correct fit",
                sse,
                [
                    Mistake("status flag read as the SSE", flag, "That is a status flag."),
                    Mistake("cost read as the SSE", sse / 2, "That is scipy's cost, not the SSE."),
                ],
            ),
        },
        hints=[
            "See section 7 of the lesson, on scipy's solvers.",
            "Does the sign of a residual matter?",
        ],
        solution=f"The squares of the residuals add up to {sse}. Step {slip} {reason}.",
    )


@lesson.exercise("Explain in a sentence")
def explain(draw: Draw) -> Problem:
    low, high = draw.integer(11, 40), 10 * draw.integer(30, 90)
    return Problem(
        "Two students fit the same nonlinear model to the same data. Both fits converge. "
        f"One has an SSE of {low} and the other has {high}.",
        {
            "sentence": Written(
                "How can this happen, and what should they do next? "
                "Write in any language that your teacher reads.",
                "They started in different valleys, and each reached a local minimum. They should "
                "prefer the smaller SSE, plot that curve with the data, and try more starts.",
            )
        },
        hints=["What does each student have to choose before the first iteration?"],
        solution=f"No nearby values improve on {high}, although {low} is possible elsewhere. "
        "Say what decides where a fit ends.",
    )


@lesson.exercise("A step in Python", optional=True)
def step_function(draw: Draw) -> Problem:
    cases = [powers(draw) for _ in range(3)]
    b, x, y, e, j = cases[0]

    def step(x: np.ndarray, y: np.ndarray, b: float) -> float:
        j = x * b ** (x - 1)
        return j @ (y - b**x) / (j @ j)

    return Problem(
        "Finish the function so that it returns the new b after one full Gauss-Newton step for "
        f"ŷ = bˣ. For example, x = {listed(x)} and y = {listed(y)} with b = {b} give about "
        f"{fixed(b + step(x, y, b), 3)}.",
        {
            "function": Function(
                "your function, which is tried on three sets of points",
                lambda x, y, b: b + step(x, y, b),
                [
                    Mistake("step given", step, "That is the step. Add it to b."),
                    Mistake(SIGN[0], lambda x, y, b: b - step(x, y, b), SIGN[1]),
                ],
                inputs=[(x, y, float(b)) for b, x, y, *_ in cases],
            )
        },
        hints=["In Python a power is `**`.", "J = x·bˣ⁻¹, and the step is ΣJe / ΣJ²."],
        solution=f"The residuals are {listed(e)}, and J = x·bˣ⁻¹ is {listed(j)}. "
        f"The new b is {b} + {j @ e} / {j @ j}.",
    )


@lesson.exercise("The next step", quick=True)
def quick_step(draw: Draw) -> Problem:
    return Problem(
        "Go on from b = 3. The residuals are now 0 and −1, and the values of J are 1 and 6.",
        {"step": step_of("What is the step?", np.array([1, 6]), np.array([0, -1]))},
        hints=["The step is ΣJe / ΣJ²."],
        solution="−6 / 37 ≈ −0.16, so b becomes 2.84. The steps are getting smaller.",
    )


@lesson.exercise("A good start", quick=True)
def quick_start(draw: Draw) -> Problem:
    return Problem(
        "Another enzyme's rate levels off near 80. The rate is 40 at x = 3.",
        {"start": start_from(80, 3)},
        hints=["V is the top speed. K is the x at half of that speed."],
        solution="The top speed is near 80, and half of it is reached at x = 3.",
    )
