"""Polynomials, overfitting, and laws that logarithms straighten."""

import math

import numpy as np

from lsqteach.homework import Choice, Draw, Function, Lesson, Mistake, Number, Problem, Written
from lsqteach.homework.tidy import first_wrong_step, fixed, listed, residuals, show, squares, table

lesson = Lesson("10", "Curves")

TRAINING = "judged on the training rows", "That model is best on the rows that it has already seen."
LOG_KEPT = "logarithm not undone", "That is still a logarithm. Raise e to this power."
BASE_TEN = "base 10 used", "These are natural logarithms, so undo them with e, not with 10."


def rounded_early(c: float, times: float, places: int) -> list[Mistake]:
    """Predicting from c to 2 decimal places, where that changes the answer."""
    early = round(c, 2) * times
    advice = "Your method is right, but you rounded c first. Keep all of its digits until the end."
    changed = fixed(early, places) != fixed(c * times, places)
    return [Mistake("c rounded early", early, advice)] * changed


def undone(label: str, logarithm: float, *more: Mistake) -> Number:
    slips = [Mistake(LOG_KEPT[0], logarithm, LOG_KEPT[1])]
    slips.append(Mistake(BASE_TEN[0], 10**logarithm, BASE_TEN[1]))
    return Number(label, math.exp(logarithm), [*slips, *more], places=2)


def best_degree(best: int, highest: int) -> Choice:
    stiff = "The simplest model is not best here: another one misses new rows by much less."
    slips = [Mistake(TRAINING[0], f"Degree {highest}", TRAINING[1])]
    slips.append(Mistake("underfitting", "Degree 1", stiff))
    return Choice("Which degree would you use to predict?", f"Degree {best}", slips)


@lesson.exercise("A parabola by hand")
def parabola(draw: Draw) -> Problem:
    x = np.arange(-2, 3)
    top, tilt, bend = draw.integer(20, 30), draw.integer(1, 4), -draw.integer(1, 3)
    y = top + tilt * x + bend * x**2 + residuals(draw, x, x**2)
    xty = [sum(y), sum(x * y), sum(x**2 * y)]
    signed = "A square is never negative: (−2)² is 4."
    backwards = "The columns are 1, x and x², in that order. The constant comes first."
    alone = "β₀ and β₂ share two equations. Solve those two together."
    return Problem(
        f"A crop's yield y depends on x, the extra fertiliser. A negative x is less than usual."
        f"{table(x=x, y=y)}Fit ŷ = β₀ + β₁x + β₂x². The rows of X′X are (5, 0, 10), (0, 10, 0) "
        "and (10, 0, 34).",
        {
            "xty": Number(
                "X′y, which is Σy, Σxy and Σx²y",
                xty,
                [
                    Mistake("negative square", [*xty[:2], sum(x * abs(x) * y)], signed),
                    Mistake("y squared", [*xty[:2], sum(x * y**2)], "Square x, and not y."),
                ],
            ),
            "beta": Number(
                "β₀, β₁ and β₂",
                [top, tilt, bend],
                [
                    Mistake("highest power first", [bend, tilt, top], backwards),
                    Mistake("only the diagonal used", np.divide(xty, [5, 10, 34]), alone),
                ],
            ),
        },
        hints=[
            "Add rows for x², xy and x²y.",
            "Write out X′Xβ = X′y. Subtract twice the first equation from the third.",
        ],
        solution=f"X′y is {listed(xty)}. So 10β₁ = {xty[1]} and β₁ = {tilt}. From "
        f"5β₀ + 10β₂ = {xty[0]} and 10β₀ + 34β₂ = {xty[2]} we get 14β₂ = {show(14 * bend)}. "
        f"So β₂ = {show(bend)} and β₀ = {top}.",
    )


@lesson.exercise("Choose the degree")
def choose_degree(draw: Draw) -> Problem:
    best, low = draw.integer(2, 4), draw.integer(20, 40)
    degrees = range(1, 7)
    training = [low - 2 * d + 15 * max(0, best - d) for d in degrees]
    test = [low + 3 + 15 * max(0, best - d) + 4 * max(0, d - best) ** 2 for d in degrees]
    return Problem(
        "Six polynomials predict the price of a home from its floor area."
        + table({"Degree": degrees, "Training RMSE": training, "Test RMSE": test}),
        {"degree": best_degree(best, 6)},
        hints=["Which row of the table is about homes that the model has not seen?"],
        solution=f"The test RMSE is least, {low + 3}, at degree {best}. Higher degrees overfit.",
    )


@lesson.exercise("Growth by logarithms")
def growth(draw: Draw) -> Problem:
    x, lxy = np.arange(5), draw.integer(3, 8)
    b, a = lxy / 10, draw.integer(5, 20) / 10
    v = b * x + a + residuals(draw, x, size=1) / 10
    return Problem(
        "A biologist measures y, the mass of some bacteria, after x hours. She takes v = ln y."
        f"{table(x=x, v=v)}Fit the line v = bx + a, and turn it into ŷ = c·eᵇˣ. "
        "Round only at the end.",
        {
            "b": Number(
                "the slope b",
                b,
                [
                    Mistake("lxy given", lxy, "That is the sum of products. Divide it by lxx."),
                    Mistake("sums not centred", sum(x * v) / 30, "Subtract the means first."),
                ],
            ),
            "c": undone("c", a),
            "predicted": undone(
                "ŷ after 5 hours", 5 * b + a, *rounded_early(math.exp(a), math.exp(5 * b), 2)
            ),
        },
        hints=["Here x̄ = 2 and lxx = 10.", "c = eᵃ. To predict, find v first and then eᵛ."],
        solution=f"Σ(x − 2)v = {lxy}, so b = {show(b)}. The mean of v is {show(v.mean())}, so "
        f"a = {show(a)} and c = eᵃ ≈ {fixed(math.exp(a), 2)}. At x = 5, "
        f"v = {show(5 * b + a)} and ŷ = eᵛ ≈ {fixed(math.exp(5 * b + a), 2)}.",
    )


@lesson.exercise("Find the mistake")
def find_the_mistake(draw: Draw) -> Problem:
    b, a, x = draw.integer(2, 3), draw.integer(11, 19) / 10, draw.integer(3, 6)
    slip = draw.integer(1, 3)
    c = a if slip == 1 else round(math.exp(a), 4)
    power = b * x if slip == 2 else x**b
    steps = [
        f"c ≈ {show(c)}",
        f"xᵇ = {power}",
        f"ŷ ≈ {fixed(c + power if slip == 3 else c * power, 2)}",
    ]
    working, step = first_wrong_step(steps, slip)
    reason = ["takes a for c", "multiplies x by b", "adds where it should multiply"][slip - 1]
    logarithm = a + b * math.log(x)
    return Problem(
        f"The response y to a dose x follows ln y = {b} ln x + {show(a)}. A classmate writes this "
        f"as ŷ = c·xᵇ, and predicts the response at x = {x}.{working}",
        {
            "step": step,
            "predicted": Number(
                "the correct ŷ",
                math.exp(logarithm),
                [
                    Mistake("a taken for c", a * x**b, "The intercept is ln c, and not c itself."),
                    Mistake(LOG_KEPT[0], logarithm, LOG_KEPT[1]),
                    *rounded_early(math.exp(a), x**b, 0),
                ],
                places=0,
            ),
        },
        hints=["The intercept is ln c, and the slope is the power b."],
        solution=f"a = {show(a)}, so c = eᵃ ≈ {fixed(math.exp(a), 4)} and xᵇ = {x**b}. "
        f"Their product is about {fixed(math.exp(logarithm), 0)}. Step {slip} {reason}.",
    )


@lesson.exercise("Explain in a sentence")
def explain(draw: Draw) -> Problem:
    small, large = draw.integer(2, 9) / 100, draw.integer(40, 90)
    return Problem(
        f"A line for ln y has an SSE of {show(small)}. A parabola for y, on the same data, has an "
        f"SSE of {large}. A friend says: “So the exponential curve fits far better.”",
        {
            "sentence": Written(
                "Why can your friend not say this, and what should they do? "
                "Write in any language that your teacher reads.",
                "One SSE measures misses in ln y and the other misses in y, so they cannot be "
                "compared. Turn the line's predictions back into y, and compare the two SSEs "
                "there, best of all on test rows.",
            )
        },
        hints=["What is being squared in each SSE?"],
        solution=f"{show(small)} measures misses in ln y, but {large} measures misses in y. "
        "Say how to put both on one scale.",
    )


@lesson.exercise("Judge on the original scale", optional=True)
def original_sse(draw: Draw) -> Problem:
    x, doubling = np.arange(3), math.log(2)
    starts = [draw.integer(3, 9) for _ in range(3)]
    e = np.array(draw.sample([1, -1, 2, -2], 3))
    cases = [(x, c * 2**x + e, doubling, math.log(c)) for c in starts]
    on_logs = "That is the SSE of ln y. Turn the predictions back into y first."
    return Problem(
        "The line ln y = bx + a has been fitted. Finish the function so that it returns the SSE "
        f"of y itself. For example, x = {listed(x)} and y = {listed(cases[0][1])} with b = ln 2 "
        f"and a = ln {starts[0]} give {sum(e**2)}.",
        {
            "function": Function(
                "your function, which is tried on three sets of points",
                lambda x, y, b, a: sum((y - np.exp(b * x + a)) ** 2),
                [
                    Mistake(
                        "SSE of the logarithms",
                        lambda x, y, b, a: sum((np.log(y) - b * x - a) ** 2),
                        on_logs,
                    ),
                    Mistake(
                        LOG_KEPT[0],
                        lambda x, y, b, a: sum((y - b * x - a) ** 2),
                        "bx + a predicts ln y. Undo the logarithm before you subtract.",
                    ),
                ],
                inputs=cases,
            )
        },
        hints=["`np.exp(v)` raises e to the power of every number in `v`."],
        solution=f"The predictions of y are {listed(starts[0] * 2**x)}. Subtract them from y, "
        f"square and add: {squares(e)} = {sum(e**2)}.",
    )


@lesson.exercise("Which degree?", quick=True)
def quick_degree(draw: Draw) -> Problem:
    rows = {"Degree": [1, 3, 7], "Training RMSE": [9, 4, 1], "Test RMSE": [10, 5, 30]}
    return Problem(
        f"Three polynomials are fitted to some made-up data.{table(rows)}",
        {"degree": best_degree(3, 7)},
        hints=["Which row of the table is about new data?"],
        solution="Degree 3 has the smallest test error. Degree 7 overfits.",
    )


@lesson.exercise("Undo the logarithm", quick=True)
def quick_logs(draw: Draw) -> Problem:
    return Problem(
        "Some other data give the line ln y = 3 ln x + 2, so ŷ = c·x³.",
        {"c": undone("What is c?", 2)},
        hints=["The intercept is ln c."],
        solution="ln c = 2, so c = e² ≈ 7.39.",
    )
