"""Residuals, SSE and MSE for a line that is given."""

import numpy as np

from lsqteach.homework import Choice, Draw, Function, Lesson, Mistake, Number, Problem, Written
from lsqteach.homework.tidy import equation, first_wrong_step, listed, show, squares, table

lesson = Lesson("01", "Move the line")

SIGN = "residual sign reversed", "The sign is reversed. A residual is observed minus predicted."
UNSQUARED = "residuals not squared", "You added the sizes of the residuals. Square each one first."
SUM_FIRST = "added before squaring", "You added first and then squared. Square first, then add."


def prediction(label: str, b: int, a: int, x: int | np.ndarray) -> Number:
    return Number(
        label,
        b * x + a,
        [
            Mistake(
                "slope and intercept swapped",
                a * x + b,
                "The slope and the intercept are swapped. The slope is the one that multiplies x.",
            ),
            Mistake("intercept left out", b * x, "That is slope × x. Add the intercept too."),
        ],
    )


def squared_error(label: str, e: np.ndarray) -> Number:
    return Number(
        label,
        sum(e**2),
        [
            Mistake(UNSQUARED[0], sum(abs(e)), UNSQUARED[1]),
            Mistake(SUM_FIRST[0], sum(e) ** 2, SUM_FIRST[1]),
            Mistake(
                "square of a negative kept negative",
                sum(e * abs(e)),
                "A square is never negative. On a calculator, put a negative number in brackets.",
            ),
        ],
    )


def guessed_line(draw: Draw) -> tuple[int, int, np.ndarray, np.ndarray, np.ndarray]:
    """A line and four points near it, two above and two below: b, a, x, y and the residuals."""
    b, a = draw.integer(2, 4), draw.integer(5, 12)
    x = np.array(sorted(draw.sample(range(1, 8), 4)))
    e = np.array([draw.integer(1, 4) * sign for sign in draw.sample([1, 1, -1, -1], 4)])
    return b, a, x, b * x + a + e, e


@lesson.exercise("One residual")
def residual(draw: Draw) -> Problem:
    b, a, x = draw.integer(3, 6), 10 * draw.integer(5, 9), draw.integer(2, 9)
    e = draw.choice([-7, -6, -5, -4, -3, 3, 4, 5, 6, 7])
    y = b * x + a + e
    return Problem(
        f"A shop predicts a worker's sales from x years of experience with {equation(b, a)}. "
        f"One worker has {x} years of experience and sales of {y}.",
        {
            "predicted": prediction("the predicted sales, ŷ", b, a, x),
            "residual": Number(
                "the residual",
                e,
                [
                    Mistake(SIGN[0], -e, SIGN[1]),
                    Mistake("residual squared", e**2, "That is the square. Do not square it yet."),
                ],
            ),
        },
        hints=["Put the years in place of x in the equation.", "Residual = observed − predicted."],
        solution=f"ŷ = {b} × {x} + {a} = {y - e}. The residual is {y} − {y - e} = {show(e)}.",
    )


@lesson.exercise("What a residual says")
def meaning(draw: Draw) -> Problem:
    area, size, sign = 5 * draw.integer(10, 24), draw.integer(4, 19), draw.choice([1, -1])
    true, false = ["more", "less"][::sign]
    return Problem(
        "A line predicts the price of a flat (an apartment), in thousands, from its floor area. "
        f"A flat of {area} m² has a residual of {show(sign * size)}.",
        {
            "choice": Choice(
                "What does this tell you?",
                f"It cost {size} thousand {true} than the line predicts.",
                [
                    Mistake(
                        SIGN[0], f"It cost {size} thousand {false} than the line predicts.", SIGN[1]
                    ),
                    Mistake(
                        "compared with the mean",
                        f"It cost {size} thousand {true} than the average flat.",
                        "A residual compares a point with the line, not with the average.",
                    ),
                    Mistake(
                        "residual measured along x",
                        f"Its area is {size} m² {true} than the line predicts.",
                        "A residual is a vertical distance, so it has the units of y.",
                    ),
                ],
            )
        },
        hints=["Which quantity is y here?", "Is the point above the line or below it?"],
        solution=f"Observed price − predicted price = {show(sign * size)}, "
        f"so this flat cost {size} thousand {true} than the line predicts.",
    )


@lesson.exercise("SSE and MSE")
def sse(draw: Draw) -> Problem:
    b, a, x, y, e = guessed_line(draw)
    total = sum(e**2)
    return Problem(
        f"A café records its spending on advertising, x, and its sales, y.{table(x=x, y=y)}"
        f"The owner guesses the line {equation(b, a)}. How good is the guess?",
        {
            "predicted": prediction("the four values of ŷ, with commas between them", b, a, x),
            "residuals": Number("the four residuals", e, [Mistake(SIGN[0], -e, SIGN[1])]),
            "sse": squared_error("the SSE", e),
            "mse": Number(
                "the MSE",
                total / 4,
                [
                    Mistake("SSE given for MSE", total, "That is the SSE. The MSE is a mean."),
                    Mistake("divided by n − 1", total / 3, "Divide by the number of points."),
                ],
            ),
        },
        hints=[
            "Add three rows to the table: ŷ, then y − ŷ, then (y − ŷ)².",
            "The SSE is the total of the last row. The MSE is the mean of that row.",
        ],
        solution=table({"x": x, "y": y, equation(b, a): y - e, "y − ŷ": e, "(y − ŷ)²": e**2})
        + f"SSE = {squares(e)} = {total}, and MSE = {total} / 4 = {show(total / 4)}.",
    )


@lesson.exercise("Which line is better?")
def better_line(draw: Draw) -> Problem:
    big, bigger = draw.integer(3, 5), draw.integer(6, 8)
    rivals = {
        "cancels": np.array(draw.sample([big, -big, bigger, -bigger], 4)),
        "touches": np.array(draw.sample([0, 0, 0, draw.integer(5, 7)], 4)),
        "close": np.array(draw.sample([1, 2, draw.integer(1, 2), -draw.integer(1, 2)], 4)),
    }
    colours = ["Blue line", "Green line", "Red line"]  # Numbers would clash with A, B and C.
    name = dict(zip(rivals, draw.sample(colours, 3), strict=True))
    rows = dict(sorted((name[key], e) for key, e in rivals.items()))
    return Problem(
        "Three lines are tried on the same four points. Here are their residuals."
        + table({"Point": range(1, 5), **rows}),
        {
            "best": Choice(
                "Which line does least squares prefer?",
                name["close"],
                [
                    Mistake(
                        "residuals that cancel",
                        name["cancels"],
                        "Its residuals add up to 0, but large misses can cancel each other.",
                    ),
                    Mistake(
                        "through most points",
                        name["touches"],
                        "It passes through most points, but one large miss costs a lot.",
                    ),
                ],
            ),
            "rule": Choice(
                "A book says: “The least-squares line minimises the sum of the distances to the "
                "points.” What should it say?",
                "The sum of the squared vertical distances.",
                [
                    Mistake(
                        "sum of distances",
                        "The book is right as it is.",
                        "That rule gives a different line. Think what SSE stands for.",
                    ),
                    Mistake(
                        "perpendicular distances",
                        "The sum of the squared shortest distances.",
                        "The shortest distance is at right angles to the line. Is a residual?",
                    ),
                    Mistake(
                        UNSQUARED[0],
                        "The sum of the vertical distances.",
                        "The direction is right. What do we do to each distance before adding?",
                    ),
                ],
            ),
        },
        hints=["Work out the SSE of each line.", "A smaller SSE means a better line."],
        solution="".join(f"\n- {k}: SSE = {squares(e)} = {sum(e**2)}" for k, e in rows.items())
        + f"\n\nThe {name['close'].lower()} wins. Each term is a vertical distance, squared.",
    )


@lesson.exercise("Find the mistake")
def find_the_mistake(draw: Draw) -> Problem:
    b, a, x, y, e = guessed_line(draw)
    slip = draw.integer(1, 3)
    predicted = b * x if slip == 1 else y - e
    misses = predicted - y if slip == 2 else y - predicted
    squared = misses * abs(misses) if slip == 3 else misses**2
    steps = [
        f"Predictions: {listed(predicted)}",
        f"Residuals: {listed(misses)}",
        f"Their squares: {listed(squared)}",
        f"SSE: {show(sum(squared))}",
    ]
    working, step = first_wrong_step(steps, slip)
    reason = [
        "leaves out the intercept",
        "takes predicted − observed (squaring hides this slip, so the SSE is still right)",
        "has negative squares",
    ][slip - 1]
    return Problem(
        f"A classmate finds the SSE of {equation(b, a)} on these points.{table(x=x, y=y)}{working}",
        {"step": step, "sse": squared_error("the correct SSE", e)},
        hints=["Do the calculation yourself first. Then compare, one step at a time."],
        solution=f"The predictions are {listed(y - e)} and the residuals are {listed(e)}. "
        f"So SSE = {squares(e)} = {sum(e**2)}. Step {slip} {reason}.",
    )


@lesson.exercise("Explain in a sentence")
def explain(draw: Draw) -> Problem:
    small, large = draw.integer(2, 9), draw.integer(11, 30)
    e = draw.sample([small, -small, large, -large], 4)
    return Problem(
        f"A line has the residuals {listed(e)}. A friend says: “They add up to 0, so the line "
        "fits perfectly.”",
        {
            "sentence": Written(
                "Why is your friend wrong? Write in any language that your teacher reads.",
                "Positive and negative residuals cancel, so their sum can be 0 although the line "
                "misses every point. Squares cannot cancel: only a perfect fit has an SSE of 0.",
            )
        },
        hints=["What would each residual be if the fit were perfect?"],
        solution=f"The sum is 0, but SSE = {squares(e)} = {2 * (small**2 + large**2)}. "
        "Say in your own words why the two totals differ.",
    )


@lesson.exercise("A mistake in print", optional=True)
def printed_slip(draw: Draw) -> Problem:
    x = np.array([1, 3, 4, 4, 6, 8, 10, 10, 11, 13])
    y = np.array([80, 97, 92, 102, 103, 111, 119, 123, 117, 136])
    b, a, printed = (3.5, 84, 218) if draw.example else (4.2, 78, 178.48)
    e = y - (b * x + a)
    total = squared_error("the correct SSE", e)
    total.mistakes = [
        *total.mistakes,
        Mistake("printed value trusted", printed, "That is the printed value. Add up afresh."),
        Mistake("SSE of the best line", 170, "That is the SSE of the best line, not of this one."),
    ]
    return Problem(
        f"Books make mistakes too. These are the sales data of the lesson.{table(x=x, y=y)}"
        f"{'Suppose that a' if draw.example else 'A'} printed solution gives {printed} as the SSE "
        f"of {equation(b, a)}. Check it with a calculator.",
        {"sse": total},
        hints=["Find all ten residuals, and round nothing."],
        solution=table({"ŷ": y - e, "y − ŷ": e, "(y − ŷ)²": e**2})
        + f"The last row adds up to {show(sum(e**2))}, not {printed}.",
    )


@lesson.exercise("One line of Python", optional=True)
def sse_function(draw: Draw) -> Problem:
    cases = [guessed_line(draw) for _ in range(3)]
    b, a, x, y, e = cases[0]

    def misses(x: np.ndarray, y: np.ndarray, b: float, a: float) -> np.ndarray:
        return y - (b * x + a)

    return Problem(
        "Finish the function below so that it returns the SSE of the line ŷ = bx + a. "
        f"For example, x = {listed(x)} and y = {listed(y)} with b = {b} and a = {a} "
        f"give {sum(e**2)}.",
        {
            "function": Function(
                "your function, which is tried on three sets of points",
                lambda *case: sum(misses(*case) ** 2),
                [
                    Mistake(SUM_FIRST[0], lambda *case: sum(misses(*case)) ** 2, SUM_FIRST[1]),
                    Mistake(UNSQUARED[0], lambda *case: sum(abs(misses(*case))), UNSQUARED[1]),
                    Mistake(
                        "squares not added",
                        lambda *case: misses(*case) ** 2,
                        "Those are the squares. Add them up with `sum(...)`.",
                    ),
                ],
                inputs=[(x, y, b, a) for b, a, x, y, _ in cases],
            )
        },
        hints=[
            "`x` and `y` are arrays, so `b * x + a` gives all the predictions at once.",
            "`v ** 2` squares every number in `v`, and `sum(v)` adds them up.",
        ],
        solution=f"`b * x + a` is {listed(y - e)}. Taking that from `y` leaves {listed(e)}. "
        f"`** 2` makes these {listed(e**2)}, and `sum` makes those {sum(e**2)}.",
    )


@lesson.exercise("A residual", quick=True)
def quick_residual(draw: Draw) -> Problem:
    return Problem(
        "Person 2 has 3 years of experience and sales of 97. Our guess is ŷ = 4.2x + 78.",
        {
            "residual": Number(
                "What is the residual?",
                6.4,
                [
                    Mistake(SIGN[0], -6.4, SIGN[1]),
                    Mistake("prediction given", 90.6, "That is ŷ. Now compare it with the sales."),
                ],
            )
        },
        hints=["Find ŷ first. Residual = observed − predicted."],
        solution="97 − 90.6 = 6.4: the point lies above the line.",
    )


@lesson.exercise("An SSE", quick=True)
def quick_sse(draw: Draw) -> Problem:
    e = np.array([2, -3, 1])
    return Problem(
        f"A line has the residuals {listed(e)}.",
        {"sse": squared_error("What is its SSE?", e)},
        hints=["Square each residual, then add."],
        solution=f"{squares(e)} = 14, although the residuals themselves add up to 0.",
    )
