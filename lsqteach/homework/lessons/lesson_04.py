"""Correlation, its test, and the split of SST."""

import numpy as np

from lsqteach.homework import Choice, Draw, Function, Lesson, Mistake, Number, Problem, Written
from lsqteach.homework.tidy import equation, first_wrong_step, listed, points, show, squares, table

lesson = Lesson("04", "How good is the fit?")

CRITICAL = {5: 0.878, 10: 0.632, 12: 0.576, 20: 0.444, 30: 0.361, 100: 0.197}  # two-sided, 5%
UNEXPLAINED = "share not explained", "That is the share that the line does not explain."


def correlation(label: str, lxx: int, lxy: float, lyy: int) -> Number:
    return Number(label, lxy / np.sqrt(lxx * lyy), [
        Mistake("slope given for r", lxy / lxx, "That is the slope. r also uses lyy."),
        Mistake("square root left out", lxy / (lxx * lyy), "Take the square root of lxx × lyy."),
        Mistake("r² given for r", lxy**2 / (lxx * lyy), "That is r². Give r, with its sign."),
    ])  # fmt: skip


def explained(label: str, sse: int, sst: int, places: int | None = None) -> Number:
    return Number(label, 1 - sse / sst, [
        Mistake(UNEXPLAINED[0], sse / sst, UNEXPLAINED[1]),
        Mistake("divided by SSE", (sst - sse) / sse, "Divide by the total, SST."),
    ], places=places)  # fmt: skip


@lesson.exercise("Calculate r")
def calculate_r(draw: Draw) -> Problem:
    across, up = draw.sample([2, 4, 5, 10], 2)
    tenths = draw.integer(3, 9) * draw.choice([1, -1])
    lxx, lyy, lxy = 10 * across**2, 10 * up**2, tenths * across * up
    return Problem(
        "An investor compares the monthly return (收益率) of one share, y, with the market's, x. "
        f"She finds lxx = {lxx}, lxy = {show(lxy)} and lyy = {lyy}.",
        {"r": correlation("the correlation, r", lxx, lxy, lyy)},
        hints=["r = lxy / √(lxx × lyy)."],
        solution=f"√({lxx} × {lyy}) = {10 * across * up}, "
        f"so r = {show(lxy)}/{10 * across * up} = {show(tenths / 10)}.",
    )


@lesson.exercise("Test it")
def significance(draw: Draw) -> Problem:
    n, significant = draw.choice([10, 12, 20, 30]), draw.integer(0, 1)
    size = round(CRITICAL[n] + draw.integer(4, 15) / 100 * (1 if significant else -1), 2)
    r = size * draw.choice([-1, -1, 1])
    yes = "It is significant: chance alone seldom gives an r so far from 0."
    no = "It is not significant: chance alone could give such an r."
    return Problem(
        f"A doctor records the dose of a medicine and the pulse of {n} patients, and finds "
        f"r = {show(r)}. Here are the critical values at the 5% level."
        + table({"n": CRITICAL, "critical value": CRITICAL.values()}),
        {
            "verdict": Choice("What can she say about this r?", yes if significant else no, [
                Mistake("comparison wrong", no if significant else yes,
                        "Drop the sign of r. Then compare it with the value for this n."),
                Mistake("cause claimed", "It proves that the dose changes the pulse.",
                        "No value of r can show a cause by itself."),
                Mistake("no relation claimed", "It proves that dose and pulse have no relation.",
                        "This test can never prove that there is no relation."),
            ])
        },
        hints=["Find the column for this number of patients.", "Compare |r|, and not r."],
        solution=f"|r| = {size} is {'above' if significant else 'below'} {CRITICAL[n]}. "
        + (yes if significant else no),
    )  # fmt: skip


@lesson.exercise("Split the total")
def split(draw: Draw) -> Problem:
    b, a = draw.integer(1, 2), draw.integer(3, 12)
    x, y = points(draw, b, a)
    fitted, mean = b * x + a, sum(y) // 5
    sst, ssr, sse = sum((y - mean) ** 2), sum((fitted - mean) ** 2), sum((y - fitted) ** 2)
    return Problem(
        f"A shop records its spending on advertising, x, and its sales, y.{table(x=x, y=y)}"
        f"The least-squares line is {equation(b, a)}.",
        {
            "sst": Number("SST", sst, [
                Mistake("mean not subtracted", y @ y, "Subtract the mean before you square."),
                Mistake("lxx given for SST", ssr // b**2, "That is the spread of x. Use y."),
            ]),
            "sse": Number("SSE", sse, [
                Mistake("SSR given for SSE", ssr, "That is SSR. SSE goes from point to line."),
                Mistake("residuals not squared", 0,
                        "The residuals add up to 0. Square them first."),
            ]),
            "r_squared": explained("R²", sse, sst, places=2),
        },
        hints=["Add two rows to the table: y minus its mean, for SST, and the residuals, for SSE.",
               "R² = 1 − SSE/SST."],
        solution=f"The mean of y is {mean}, and the predictions are {listed(fitted)}."
        f"\n- SST = {squares(y - mean)} = {sst}"
        f"\n- SSE = {squares(y - fitted)} = {sse}"
        f"\n- R² = 1 − {sse}/{sst} ≈ {1 - sse / sst:.2f}",
    )  # fmt: skip


@lesson.exercise("Read the residuals")
def read_residuals(draw: Draw) -> Problem:
    size, sign = draw.integer(1, 4), draw.choice([1, -1])
    x = np.arange(7) + draw.integer(1, 5)
    e, share = sign * size * np.array([5, 0, -3, -4, -3, 0, 5]), draw.integer(93, 98)
    return Problem(
        f"A lab calibrates a sensor with a least-squares line, and gets R² = 0.{share}. "
        f"Here are the residuals.{table(x=x, e=e)}",
        {
            "shape": Choice("What should the lab conclude?", "The relation is curved.", [
                Mistake("high R² read as straight", "The relation is straight, because R² is high.",
                        "A high R² can hide a pattern. Look at the plot."),
                Mistake("Σe = 0 read as a good fit", "The relation is straight, because Σe = 0.",
                        "Every least-squares line has Σe = 0, whatever the shape of the data."),
            ]),
            "meaning": Choice(
                "What does R² say?", f"The line accounts for {share}% of the variation in y.", [
                Mistake("R² read as a count", f"{share}% of the points lie on the line.",
                        "R² compares sums of squares. It does not count points."),
                Mistake("R² read as a slope", f"y rises by 0.{share} when x rises by 1.",
                        "That describes a slope. R² has no unit."),
            ]),
        },
        hints=["Read the signs of the residuals from left to right.", "R² = SSR/SST."],
        solution=f"The residuals {listed(e)} have one sign at both ends and the other "
        "in the middle, "
        f"so the line misses a curve. R² says only that SSR is {share}% of SST.",
        picture=lambda axes: (axes.scatter(x, e, color="black"), axes.axhline(0),
                              axes.set(xlabel="x", ylabel="residual e")),
    )  # fmt: skip


@lesson.exercise("Find the mistake")
def find_the_mistake(draw: Draw) -> Problem:
    tenths, sst, slip = draw.integer(6, 9), 100 * draw.integer(2, 9), draw.integer(1, 3)
    sse, b = sst - sst * tenths**2 // 100, -draw.integer(2, 6)
    ssr = sst + sse if slip == 1 else sst - sse
    share = sse / sst if slip == 2 else ssr / sst
    r = np.sqrt(share) * (1 if slip == 3 else -1)
    steps = [f"SSR: {ssr}", f"R²: {show(share)}", f"r, rounded: {show(r, 2)}"]
    working, step = first_wrong_step(steps, slip)
    reason = ["adds SSE to SST", "uses SSE in place of SSR", "forgets that the line falls"][
        slip - 1
    ]
    return Problem(
        "The least-squares line for the price of a home against its distance from the city centre "
        f"has slope {show(b)}, SST = {sst} and SSE = {sse}. A classmate finds r.{working}",
        {
            "step": step,
            "r": Number("the correct r", -tenths / 10, [
                Mistake("sign of r lost", tenths / 10, "r has the same sign as the slope."),
                Mistake("r² given for r", tenths**2 / 100, "That is R². One more step is needed."),
            ]),
        },
        hints=["SST = SSR + SSE, and R² = SSR/SST.", "R² = r². Which sign must r have?"],
        solution=f"SSR = {sst - sse}, so R² = {show(tenths**2 / 100)}. The slope is negative, so "
        f"r = {show(-tenths / 10)}. Step {slip} {reason}.",
    )  # fmt: skip


@lesson.exercise("Explain in a sentence")
def explain(draw: Draw) -> Problem:
    n, r = 10 * draw.integer(3, 9), draw.integer(71, 92) / 100
    return Problem(
        f"Over {n} days, a town's sales of ice cream and its number of swimming accidents have "
        f"r = {r}. A newspaper says: “This is significant, so ice cream causes accidents.”",
        {
            "sentence": Written(
                "Why does this not follow? Write in any language that your teacher reads.",
                "A third variable can affect both: on hot days more people buy ice cream and more "
                "people swim. Significant means only that chance alone is a poor explanation.",
            )
        },
        hints=["On what kind of day are both numbers high?"],
        solution=f"r = {r} says that the two rise together, but not why. "
        "Name something that could make both rise.",
    )


@lesson.exercise("R² in Python", optional=True)
def r_squared_function(draw: Draw) -> Problem:
    lines = [(draw.integer(1, 3), draw.integer(1, 9)) for _ in range(3)]
    data = [points(draw, b, a) for b, a in lines]
    cases = [(y, b * x + a) for (x, y), (b, a) in zip(data, lines, strict=True)]

    def left(y: np.ndarray, fitted: np.ndarray) -> float:
        return sum((y - fitted) ** 2) / sum((y - y.mean()) ** 2)

    y, fitted = cases[0]
    return Problem(
        "Finish the function below so that it returns R². For example, y = "
        f"{listed(y)} and predicted = {listed(fitted)} give about {show(1 - left(y, fitted), 3)}.",
        {
            "function": Function(
                "your function, which is tried on three sets of points", lambda *c: 1 - left(*c), [
                Mistake(UNEXPLAINED[0], left, UNEXPLAINED[1]),
                Mistake("mean not subtracted", lambda y, f: 1 - sum((y - f) ** 2) / (y @ y),
                        "SST measures from the mean, `y.mean()`."),
            ], inputs=cases)
        },
        hints=["`sum((y - predicted) ** 2)` is the SSE.", "`y.mean()` is the mean of y."],
        solution=f"SSE = {squares(y - fitted)} and SST = {squares(y - y.mean())}. "
        "Return 1 − SSE/SST.",
    )  # fmt: skip


@lesson.exercise("A correlation", quick=True)
def quick_r(draw: Draw) -> Problem:
    return Problem(
        "Some data have lxx = 4, lxy = −8 and lyy = 25.",
        {"r": correlation("What is r?", 4, -8, 25)},
        hints=["r = lxy / √(lxx × lyy)."],
        solution="−8/√100 = −0.8: the points lie fairly close to a falling line.",
    )


@lesson.exercise("An R²", quick=True)
def quick_r_squared(draw: Draw) -> Problem:
    return Problem(
        "A least-squares line has SST = 200 and SSE = 50.",
        {"r_squared": explained("What is R², as a decimal?", 50, 200)},
        hints=["Find SSR first."],
        solution="SSR = 200 − 50 = 150, and 150/200 = 0.75.",
    )
