"""Residual plots, leverage, Cook's distance and weights."""

from fractions import Fraction

import numpy as np

from lsqteach.homework import Choice, Draw, Function, Lesson, Mistake, Number, Problem, Written
from lsqteach.homework.tidy import bracketed, equation, listed, points, show, squares, table

lesson = Lesson("08", "Residuals and assumptions")

NO_SHARE = "1/n left out", "Every point starts with a leverage of 1/n. Add that."
UNSQUARED = "distance not squared", "Square the distance from x̄."
# Each pattern adds up to 0 and is uncorrelated with x = 1…12, as residuals must be.
PATTERNS = {
    "a bend": [6, 2, 1, -2, -3, -4, -4, -3, -2, 1, 2, 6],
    "a band that widens": [1, 1, -1, -1, 2, -2, -3, 3, 5, -6, -6, 7],
    "one wild point": [1, 1, 1, 1, 0, -9, 2, 1, 0, 1, 0, 1],
}
FAULTS = {
    "a bend": "The relation is curved, so a straight line has the wrong form.",
    "a band that widens": "The errors do not all have the same variance.",
    "one wild point": "One observation may be unreliable.",
}


def leverage(label: str, n: int, distance: int, lxx: int) -> Number:
    share, far = Fraction(1, n), Fraction(distance**2, lxx)
    slips = [
        Mistake(NO_SHARE[0], far, NO_SHARE[1]),
        Mistake(UNSQUARED[0], share + Fraction(distance, lxx), UNSQUARED[1]),
    ]
    return Number(label, share + far, slips)


@lesson.exercise("Read a residual plot")
def pattern(draw: Draw) -> Problem:
    shape = draw.choice(PATTERNS)
    x = draw.choice([1, 2, 5, 10]) * np.arange(1, 13)
    e = draw.choice([-3, -2, -1, 1, 2, 3]) * np.array(PATTERNS[shape])
    slips = [
        Mistake(f"saw {other}", text, f"That fault shows as {other}. Is that what you see?")
        for other, text in FAULTS.items()
        if other != shape
    ]
    slips.append(
        Mistake(
            "zero sum taken as proof",
            "Nothing is wrong, because the residuals add up to 0.",
            "With an intercept they always add up to 0, however bad the fit is.",
        )
    )
    return Problem(
        f"A lab fits a line to a meter's readings. These are the residuals.{table(x=x, e=e)}",
        {"fault": Choice("What does the plot suggest?", FAULTS[shape], slips)},
        hints=["Go from left to right. Does the middle of the band move? Does its width change?"],
        solution=f"The plot shows {shape}. {FAULTS[shape]}",
        picture=lambda axes: (
            axes.scatter(x, e, color="black"),
            axes.axhline(0),
            axes.set(xlabel="x", ylabel="residual e"),
        ),
    )


@lesson.exercise("Leverage")
def far_point(draw: Draw) -> Problem:
    offsets = draw.choice([[-3, -2, -1, 0, 6], [-4, -2, -1, 2, 5], [-4, -3, 0, 3, 4]])
    mean, unit = draw.integer(13, 30), draw.integer(1, 2)
    dx = unit * np.array(offsets)
    x, lxx, far = mean + dx, int(dx @ dx), int(dx[-1])
    h, rise = Fraction(1, 5) + Fraction(far**2, lxx), 10 * draw.integer(2, 5)
    sums = [
        Mistake("mean not subtracted", x @ x, "That is Σx². Subtract x̄ before you square."),
        Mistake("divided by n", lxx / 5, "lxx is a sum. Do not divide it."),
    ]
    rises = [
        Mistake("line follows fully", rise, "The other four points hold the line back."),
        Mistake(
            "only the mean moves", rise / 5, "That is the rise in the mean. The line also turns."
        ),
    ]
    return Problem(
        f"A line is fitted to five doses, x = {listed(x)}. "
        f"By mistake, the response y at the largest dose was typed {rise} too high.",
        {
            "lxx": Number("the sum Σ(x − x̄)²", lxx, sums),
            "leverage": leverage("the leverage of the largest dose", 5, far, lxx),
            "rise": Number("how much the mistake raises ŷ at that dose", h * rise, rises),
        },
        hints=["h = 1/n + (x − x̄)²/lxx.", "When y rises by 1, its own ŷ rises by h."],
        solution=f"x̄ = {mean} and lxx = {squares(dx)} = {lxx}. So h = 1/5 + {far}²/{lxx} = "
        f"{show(h)}, and ŷ rises by {show(h)} × {rise} = {show(h * rise)}.",
    )


@lesson.exercise("Cook's distance")
def cook(draw: Draw) -> Problem:
    s, size = draw.integer(2, 9), draw.integer(1, 2)
    h = draw.choice([Fraction(1, 2), Fraction(3, 5)] if size == 1 else [Fraction(1, 2)])
    e, first = size * s * draw.choice([1, -1]), Fraction(size**2, 2)
    distance = first * h / (1 - h) ** 2
    slips = [
        Mistake("p left out", 2 * distance, "Divide by p too. A line has two coefficients."),
        Mistake("s not squared", s * distance, "The formula has s², not s."),
        Mistake("1 − h not squared", first * h / (1 - h), "Square 1 − h."),
    ]
    advice = "Check the record of that day, and compare the fits with and without it."
    actions = [
        Mistake(
            "deleted on D alone",
            "Delete the day, because a large D proves that it is a mistake.",
            "A large D shows that the day matters. It may still be correct.",
        ),
        Mistake(
            "influence ignored",
            "Nothing, because one day in 20 cannot change a fit much.",
            "D measures just that change. Compare yours with the rough guide of 0.5.",
        ),
    ]
    return Problem(
        "A line predicts a share's daily return (股票日收益率) from the market's. It is fitted "
        f"to 20 days, with s = {s}. One day has the residual {show(e)} and the leverage {show(h)}.",
        {
            "distance": Number("its Cook's distance, D", distance, slips),
            "action": Choice("What should you do?", advice, actions),
        },
        hints=["D = e²/(p s²) × h/(1 − h)², where p is the number of coefficients."],
        solution=f"D = {bracketed(e)}²/(2 × {s}²) × {show(h)}/{show(1 - h)}² = {show(distance)}. "
        "That is above 0.5, so the day matters. D cannot say whether it is a mistake.",
    )


@lesson.exercise("Find the mistake")
def find_the_mistake(draw: Draw) -> Problem:
    b, a = draw.integer(2, 4), draw.integer(5, 15)
    x, y = points(draw, b, a)
    other_b, other_a = b - 1, a + draw.integer(1, 9)
    printed, e = y - other_b * x - other_a, y - b * x - a
    draw.require(sum(printed) and min(printed) < 0 < max(printed) and 0 not in printed)
    clues = [
        Mistake(
            "signs expected to balance",
            "There are not equally many positive and negative residuals.",
            "There may be more of one sign than of the other. Their sizes matter too.",
        ),
        Mistake(
            "line expected through a point",
            "None of the residuals is 0.",
            "The least-squares line need not pass through any point.",
        ),
    ]
    slips = [
        Mistake("printed residuals trusted", printed @ printed, "Those residuals are wrong."),
        Mistake("residuals not squared", sum(abs(e)), "Square each residual before you add."),
    ]
    return Problem(
        f"A book correctly finds the least-squares line {equation(b, a)}. But it prints residuals "
        f"that come from another line.{table({'x': x, 'y': y, 'printed e': printed})}",
        {
            "clue": Choice("What shows this at once?", "They do not add up to 0.", clues),
            "sse": Number("the correct SSE", e @ e, slips),
        },
        hints=["What is always true of least-squares residuals?", "Work out y − ŷ yourself."],
        solution=f"The printed residuals add up to {show(sum(printed))}, not 0. "
        f"The right ones are {listed(e)}, so SSE = {squares(e)} = {e @ e}.",
    )


@lesson.exercise("Explain in a sentence")
def explain(draw: Draw) -> Problem:
    extra = draw.integer(2, 30)
    return Problem(
        f"A scale reads {extra} g too high every time. A student fits a line to its readings, and "
        "says: “If the scale were wrong, I would see it in the residual plot.”",
        {
            "sentence": Written(
                "Why is the student wrong? Write in any language that your teacher reads.",
                "The same amount is added to every y, so the intercept rises by that amount and "
                "every residual stays the same. Only weighing a known mass can show the fault.",
            )
        },
        hints=["What happens to the fitted line when every point moves up?"],
        solution=f"Every y rises by {extra}. Say what happens to ŷ, and so to y − ŷ.",
    )


@lesson.exercise("Leverage in Python")
def leverages(draw: Draw) -> Problem:
    cases = [np.array(sorted(draw.sample(range(1, 20), n))) for n in (4, 5, 7)]

    def far(x: np.ndarray, power: int = 2) -> np.ndarray:
        return (x - x.mean()) ** power / sum((x - x.mean()) ** 2)

    slips = [
        Mistake(NO_SHARE[0], far, NO_SHARE[1]),
        Mistake(UNSQUARED[0], lambda x: 1 / len(x) + far(x, 1), UNSQUARED[1]),
    ]
    x = cases[0]
    return Problem(
        "Finish the function below so that it returns the leverage of every point, for a line. "
        f"For example, x = {listed(x)} gives four leverages that add up to 2.",
        {
            "function": Function(
                "your function, which is tried on three arrays",
                lambda x: 1 / len(x) + far(x),
                slips,
                inputs=[(x,) for x in cases],
            )
        },
        hints=["`x - x.mean()` gives every distance from x̄ at once, and `len(x)` is n."],
        solution=f"`(x - x.mean()) ** 2` is {listed((x - x.mean()) ** 2)}. Divide these by their "
        "sum, which is lxx, and add 1/4 to each.",
    )


@lesson.exercise("Weights", optional=True)
def weights(draw: Draw) -> Problem:
    small, ratio, step = draw.integer(1, 3), draw.integer(2, 3), draw.integer(1, 4)
    w, good = ratio**2, draw.integer(40, 90)
    poor = good + (w + 1) * step
    ratios = [
        Mistake("SD used for variance", ratio, "Square each standard deviation first."),
        Mistake("weights reversed", 1 / w, "The more reliable meter gets the larger weight."),
    ]
    means = [
        Mistake("weights ignored", (good + poor) / 2, "That treats both readings alike."),
        Mistake("weights reversed", poor - step, "The answer lies nearer the better reading."),
    ]
    return Problem(
        f"Meter A has errors with standard deviation {small}, and reads {good}. Meter B has errors "
        f"with standard deviation {small * ratio}, and reads {poor} for the same thing. "
        "The variance is the square of the standard deviation (标准差).",
        {
            "weight": Number("the best weight for A, if B has weight 1", w, ratios),
            "value": Number("the value c that minimises Σw(reading − c)²", good + step, means),
        },
        hints=[
            "Weights are in proportion to 1/variance.",
            "c is the weighted mean, Σ(w × reading) / Σw.",
        ],
        solution=f"A's weight is {small * ratio}²/{small}² = {w}. "
        f"So c = ({w} × {good} + {poor}) / {w + 1} = {good + step}.",
    )


@lesson.exercise("Linear in the parameters", quick=True)
def quick_linear(draw: Draw) -> Problem:
    slips = [
        Mistake("x² taken as nonlinear", "y = β₀ + β₁x + β₂x² + ε", "x² is just a known number."),
        Mistake("log taken as nonlinear", "y = β₀ + β₁ log x + ε", "log x is just a known number."),
    ]
    return Problem(
        "Least squares, as we have used it, needs a model that is linear in the parameters.",
        {"model": Choice("Which of these is not?", "y = β₀ + sin(β₁x) + ε", slips)},
        hints=["Look at each β, not at x. Does it only multiply something known?"],
        solution="β₁ is inside the sine. The other two are curves in x, but linear in the βs.",
    )


@lesson.exercise("A leverage", quick=True)
def quick_leverage(draw: Draw) -> Problem:
    return Problem(
        "Another set has 5 points, with x̄ = 10 and lxx = 50.",
        {"leverage": leverage("What is the leverage of a point at x = 15?", 5, 5, 50)},
        hints=["h = 1/n + (x − x̄)²/lxx."],
        solution="1/5 + 5²/50 = 0.7. This point can move the line a lot.",
    )
