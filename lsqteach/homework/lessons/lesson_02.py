"""The least-squares line from its sums, and what it means."""

from fractions import Fraction

import numpy as np

import lsqteach as lsq
from lsqteach.homework import Choice, Draw, Function, Lesson, Mistake, Number, Problem, Written
from lsqteach.homework.tidy import equation, first_wrong_step, fixed, listed, points, show, table

lesson = Lesson("02", "The sums")

SWAPPED = "slope and intercept swapped", "The slope and the intercept have changed places."
X_ON_Y = "x fitted on y", "That is lxy / lyy, which predicts x from y. We predict y from x."
SQUARED_SUM = "Σx² confused with (Σx)²", "That uses (Σx)². For Σx², square each x and then add."
EARLY = "rounded b first", "Your last digits come from rounding b first. Round only at the end."


def spread(u: np.ndarray, v: np.ndarray) -> float:
    """lxy, or lxx when both are x."""
    return float((u - u.mean()) @ (v - v.mean()))


def intercept(label: str, mean_x: float, mean_y: float, b: float, *slips: Mistake) -> Number:
    return Number(
        label,
        mean_y - b * mean_x,
        [
            *slips,
            Mistake("b·x̄ added", mean_y + b * mean_x, "You added b·x̄ to ȳ. Subtract it."),
            Mistake("means swapped", mean_x - b * mean_y, "You have swapped x̄ and ȳ."),
        ],
    )


def working(x: np.ndarray, y: np.ndarray) -> object:
    return lsq.fit_line(x, y).show("table", "means", "sums", "line")


@lesson.exercise("The table of sums")
def totals(draw: Draw) -> Problem:
    x, y = points(draw, 2, draw.integer(2, 6))
    return Problem(
        f"A lab gives five plants a dose x of fertiliser, and measures their growth y."
        f"{table(x=x, y=y)}",
        {
            "sum_x": Number(
                "Σx",
                sum(x),
                [Mistake("mean for sum", x.mean(), "That is the mean. Do not divide.")],
            ),
            "sum_xx": Number("Σx²", x @ x, [Mistake(SQUARED_SUM[0], sum(x) ** 2, SQUARED_SUM[1])]),
            "sum_xy": Number(
                "Σxy",
                x @ y,
                [
                    Mistake(
                        "Σxy confused with Σx·Σy",
                        sum(x) * sum(y),
                        "That is Σx × Σy. Multiply each x by its own y, and then add.",
                    )
                ],
            ),
        },
        hints=["Σ means “add up”.", "Add two rows to the table, x² and xy. Then total each row."],
        solution=table({"x": x, "y": y, "x²": x * x, "xy": x * y})
        + f"The rows add up to Σx = {sum(x)}, Σx² = {x @ x} and Σxy = {x @ y}.",
    )


@lesson.exercise("Fit a line by hand")
def line(draw: Draw) -> Problem:
    b, a = draw.integer(2, 3), draw.integer(2, 9)
    x, y = points(draw, b, a)
    lxx, lxy, mean_x, mean_y = spread(x, x), spread(x, y), x.mean(), y.mean()
    no_n = "The second term needs the factor n, the number of points."
    return Problem(
        f"A shop records its spending on advertising, x, and its sales, y.{table(x=x, y=y)}"
        "Find the least-squares line ŷ = bx + a.",
        {
            "lxx": Number(
                "Σ(x − x̄)²",
                lxx,
                [
                    Mistake("mean not taken off", x @ x, "That is Σx². Now subtract n·x̄²."),
                    Mistake("n left out", x @ x - mean_x**2, no_n),
                    Mistake(SQUARED_SUM[0], sum(x) ** 2 - 5 * mean_x**2, SQUARED_SUM[1]),
                    Mistake("divided by n", lxx / 5, "lxx is a total. Do not divide it by n."),
                ],
            ),
            "lxy": Number(
                "Σ(x − x̄)(y − ȳ)",
                lxy,
                [
                    Mistake("mean not taken off", x @ y, "That is Σxy. Now subtract n·x̄·ȳ."),
                    Mistake("n left out", x @ y - mean_x * mean_y, no_n),
                ],
            ),
            "b": Number(
                "the slope",
                b,
                [
                    Mistake(SWAPPED[0], a, SWAPPED[1]),
                    Mistake(X_ON_Y[0], lxy / spread(y, y), X_ON_Y[1]),
                    Mistake("slope upside down", lxx / lxy, "The fraction is upside down."),
                ],
            ),
            "a": intercept("the intercept", mean_x, mean_y, b, Mistake(SWAPPED[0], b, SWAPPED[1])),
        },
        hints=[
            "Find x̄ and ȳ first. Both are whole numbers.",
            "Make rows for x − x̄ and y − ȳ. Each should add up to 0.",
            "b = lxy / lxx. The line passes through (x̄, ȳ), so a = ȳ − b·x̄.",
        ],
        solution=f"The steps below lead to {equation(b, a)}.",
        working=lambda: working(x, y),
    )


@lesson.exercise("Use the line")
def use_the_line(draw: Draw) -> Problem:
    b, a, x = draw.integer(2, 6), 5 * draw.integer(2, 9), 5 * draw.integer(11, 17)
    budget = b * (x + 20) + a
    return Problem(
        f"A line fitted to flats (apartments) of 50 to 120 m² is {equation(b, a)}, where x is "
        "the floor area and y is the price in thousands. "
        f"One flat has {x} m². A buyer can spend {budget} thousand.",
        {
            "price": Number(
                "the predicted price of that flat, in thousands",
                b * x + a,
                [
                    Mistake(SWAPPED[0], a * x + b, SWAPPED[1]),
                    Mistake("intercept left out", b * x, "Add the intercept too."),
                ],
            ),
            "area": Number(
                "the area at which the predicted price equals the buyer's limit",
                x + 20,
                [
                    Mistake("y used as x", b * budget + a, "The limit is a price, so it is ŷ."),
                    Mistake("divided too soon", budget / b - a, "Subtract first, then divide."),
                    Mistake("intercept left out", budget / b, "Subtract the intercept first."),
                ],
            ),
            "meaning": Choice(
                "Which statement do the data support?",
                f"Flats that are 1 m² larger cost {b} thousand more on average.",
                [
                    Mistake(
                        "relation read as a function",
                        f"Every flat of {x} m² costs the same.",
                        "The line gives an average. Real flats lie above and below it.",
                    ),
                    Mistake(
                        SWAPPED[0],
                        f"Flats that are 1 m² larger cost {a} thousand more on average.",
                        SWAPPED[1],
                    ),
                    Mistake(
                        "extrapolation",
                        f"A flat of 1000 m² costs about {1000 * b + a} thousand.",
                        "That is far outside the data. The line may not hold there.",
                    ),
                ],
            ),
        },
        hints=["For the price, put the area in place of x.", "For the area, solve bx + a = limit."],
        solution=f"The price is {b} × {x} + {a} = {b * x + a}. The area is ({budget} − {a}) / {b} "
        f"= {x + 20}. The slope, {b}, is the average change in price for 1 m² more, within the "
        "range of the data.",
    )


def awkward_intercept(mean_x: float, mean_y: float, lxx: float, lxy: float) -> Number:
    b = lxy / lxx
    early = Mistake(EARLY[0], mean_y - round(b, 2) * mean_x, EARLY[1], earns_mark=True)
    part = intercept("What is the intercept a?", mean_x, mean_y, b, early)
    part.places = 2
    return part


@lesson.exercise("When the numbers are not tidy")
def rounding(draw: Draw) -> Problem:
    mean_x, mean_y = draw.integer(15, 25), draw.integer(70, 85)
    lxx, lxy = draw.choice([30, 60, 70, 90]), draw.integer(110, 199)
    draw.require(lxy * 100 % lxx and lxy < 3 * lxx)
    a = mean_y - Fraction(lxy, lxx) * mean_x
    return Problem(
        f"A class records hours of study, x, and scores, y. It finds x̄ = {mean_x}, ȳ = {mean_y}, "
        f"lxx = {lxx} and lxy = {lxy}. You may use a calculator.",
        {"a": awkward_intercept(mean_x, mean_y, lxx, lxy)},
        hints=["a = ȳ − b·x̄, and b = lxy / lxx.", "Keep b as a fraction until the end."],
        solution=f"a = {mean_y} − ({lxy} / {lxx}) × {mean_x}, which is {fixed(a, 2)} to 2 places. "
        f"Rounding b first would give {fixed(mean_y - round(lxy / lxx, 2) * mean_x, 2)}.",
    )


@lesson.exercise("Find the mistake")
def find_the_mistake(draw: Draw) -> Problem:
    b, a, slip = draw.integer(2, 3), draw.integer(1, 9), draw.integer(1, 4)
    x, y = points(draw, b, a)
    mean_x, mean_y = x.mean(), y.mean()
    lxx = x @ x - mean_x**2 if slip == 1 else spread(x, x)
    lxy = x @ y - mean_x * mean_y if slip == 2 else spread(x, y)
    their_b = lxx / lxy if slip == 3 else lxy / lxx
    their_a = mean_y + their_b * mean_x if slip == 4 else mean_y - their_b * mean_x
    results = {"lxx": lxx, "lxy": lxy, "b": their_b, "a": their_a}
    steps = [
        f"{k} {'=' if float(f'{v:.4g}') == v else '≈'} {show(v, 4)}" for k, v in results.items()
    ]
    their_working, step = first_wrong_step(steps, slip)
    reason = ["leaves out n", "leaves out n", "has lxx / lxy", "adds b·x̄"][slip - 1]
    return Problem(
        f"A classmate fits a line to these points.{table(x=x, y=y)}They start correctly, with "
        f"x̄ = {show(mean_x)}, ȳ = {show(mean_y)}, Σx² = {x @ x} and Σxy = {x @ y}.{their_working}",
        {"step": step, "a": intercept("the correct intercept", mean_x, mean_y, b)},
        hints=["Use lxx = Σx² − n·x̄² and lxy = Σxy − n·x̄·ȳ, and compare step by step."],
        solution=f"Step {slip} is the first to differ from the steps below: it {reason}.",
        working=lambda: working(x, y),
    )


@lesson.exercise("Explain in a sentence")
def explain(draw: Draw) -> Problem:
    hours, low, gap = draw.integer(12, 20), draw.integer(60, 75), 2 * draw.integer(2, 5)
    return Problem(
        f"Two students each studied for {hours} hours. One scored {low} and the other {low + gap}. "
        f"The fitted line predicts {low + gap // 2} for both.",
        {
            "sentence": Written(
                "Does this show that the line is useless? Say why, or why not. "
                "Write in any language that your teacher reads.",
                "No. The score depends on more than the hours, so the relation is statistical and "
                "not a function. The line estimates the average score for a given number of hours.",
            )
        },
        hints=["Could any line pass through both points? What else affects a score?"],
        solution=f"The residuals are −{gap // 2} and {gap // 2}. One x has two values of y, so no "
        "line can pass through both. Say in your own words what the line does predict.",
    )


@lesson.exercise("Three mistakes in print", optional=True)
def printed_slips(draw: Draw) -> Problem:
    mean_x, mean_y, lxx, lxy = (18, 75, 140, 470) if draw.example else (17.4, 74.9, 154.4, 545.4)
    top, limit = (53, 11) if draw.example else (51, 10)
    height, weight = (170, 59) if draw.example else (164.6, 56.6)
    a, early_a = mean_y - lxy / lxx * mean_x, mean_y - round(lxy / lxx, 2) * mean_x
    speed, early_speed = (limit + 6 / 7) / (top / 70), (limit + 0.8571) / round(top / 70, 4)
    predicted = 0.4211697 * height - 8.2883026
    return Problem(
        f"{'Imagine three' if draw.example else 'Here are three'} results from printed solutions. "
        "Each has a mistake. Use a calculator.\n\n"
        f"1. Study hours: x̄ = {mean_x}, ȳ = {mean_y}, lxx = {lxx} and lxy = {lxy}, "
        f"“so a = {fixed(early_a, 1)}”.\n"
        f"2. Machine speed: ŷ = ({top}/70)x − 6/7, “so ŷ = {limit} at x = {early_speed:.4f}”.\n"
        f"3. Height and weight: x̄ = {height} and ȳ = {weight}, “and the fitted line is "
        "ŷ = 0.4211697x − 8.2883026”.",
        {
            "a": Number(
                "the correct intercept in result 1",
                a,
                [Mistake(EARLY[0], early_a, EARLY[1])],
                places=2,
            ),
            "speed": Number(
                "the correct x in result 2",
                speed,
                [Mistake("rounded both first", early_speed, "Keep both fractions to the end.")],
                places=4,
            ),
            "clue": Choice(
                "What shows that the line in result 3 was not fitted to these data?",
                "It misses the point (x̄, ȳ).",
                [
                    Mistake(
                        "negative intercept distrusted",
                        "Its intercept is negative.",
                        "That can happen: x = 0 is far outside the data.",
                    ),
                    Mistake(
                        "line through the origin",
                        "It misses the origin.",
                        "A fitted line need not pass through the origin.",
                    ),
                ],
            ),
        },
        hints=[
            "In results 1 and 2, round nothing until the end.",
            "In result 3, put x̄ into the line.",
        ],
        solution=f"\n1. a = {mean_y} − ({lxy} / {lxx}) × {mean_x} ≈ {fixed(a, 2)}"
        f"\n2. x = ({limit} + 6/7) × 70/{top} ≈ {fixed(speed, 4)}"
        f"\n3. At x̄ the line gives {fixed(predicted, 2)}, but the mean of y is {weight}.",
    )


@lesson.exercise("One line of Python", optional=True)
def slope_function(draw: Draw) -> Problem:
    cases = [points(draw, b, draw.integer(2, 9)) for b in draw.sample([2, 3, 4], 3)]
    x, y = cases[0]
    dx, dy = x - x.mean(), y - y.mean()
    return Problem(
        "Finish the function below so that it returns the slope of the least-squares line. For "
        f"example, x = {listed(x)} and y = {listed(y)} give {show(dx @ dy / (dx @ dx))}.",
        {
            "function": Function(
                "your function, which is tried on four sets of points",
                lambda x, y: spread(x, y) / spread(x, x),
                [
                    Mistake(X_ON_Y[0], lambda x, y: spread(x, y) / spread(y, y), X_ON_Y[1]),
                    Mistake(
                        "mean not taken off",
                        lambda x, y: x @ y / (x @ x),
                        "That is Σxy / Σx². Subtract the means from x and y first.",
                    ),
                ],
                inputs=[*cases, (np.array([0.5, 1, 4]), np.array([7, 2, 1.5]))],
            )
        },
        hints=[
            "`x - x.mean()` gives all the values of x − x̄ at once.",
            "`sum(u * v)` multiplies two arrays, pair by pair, and adds up the products.",
        ],
        solution=f"`x - x.mean()` is {listed(dx)} and `y - y.mean()` is {listed(dy)}. Their "
        f"products add up to {show(dx @ dy)}. The squares of the first add up to {show(dx @ dx)}. "
        "Divide.",
    )


@lesson.exercise("A slope", quick=True)
def quick_slope(draw: Draw) -> Problem:
    return Problem(
        "Some points have lxx = 40, lxy = 107 and lyy = 400.",
        {
            "b": Number(
                "What is the slope b?",
                Fraction(107, 40),
                [
                    Mistake(X_ON_Y[0], Fraction(107, 400), X_ON_Y[1]),
                    Mistake("slope upside down", Fraction(40, 107), "The fraction is upside down."),
                ],
                places=2,
            )
        },
        hints=["You need only two of the three sums."],
        solution="b = lxy / lxx = 107 / 40 ≈ 2.68.",
    )


@lesson.exercise("An intercept", quick=True)
def quick_intercept(draw: Draw) -> Problem:
    return Problem(
        "The study hours have x̄ = 17.4, ȳ = 74.9, lxx = 154.4 and lxy = 545.4.",
        {"a": awkward_intercept(17.4, 74.9, 154.4, 545.4)},
        hints=["a = ȳ − b·x̄. Keep b in your calculator."],
        solution="a = 74.9 − (545.4 / 154.4) × 17.4 ≈ 13.44.",
    )
