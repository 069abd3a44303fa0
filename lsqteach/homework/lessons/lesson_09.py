"""Standard errors, t, and confidence and prediction intervals."""

import math
from fractions import Fraction

import numpy as np

from lsqteach.homework import Choice, Draw, Function, Lesson, Mistake, Number, Problem, Written
from lsqteach.homework.tidy import equation, first_wrong_step, listed, show, table

lesson = Lesson("09", "How sure are we?")

BY_N = "divided by n", "Divide the SSE by the degrees of freedom, not by n."
NO_ROOT = "lxx without its root", "Divide by the square root of lxx."
VARIANCE = "s² used for s", "Take the square root of s² first."
CRITICAL_T = {12: 2.23, 16: 2.14, 20: 2.10, 25: 2.07}  # for 95%, by the number of points


def standard_error(label: str, s: int, root_lxx: int) -> Number:
    slips = [
        Mistake(NO_ROOT[0], s / root_lxx**2, NO_ROOT[1]),
        Mistake(VARIANCE[0], s**2 / root_lxx, VARIANCE[1]),
    ]
    return Number(label, s / root_lxx, slips)


@lesson.exercise("Standard error and t")
def slope_error(draw: Draw) -> Problem:
    n, s, root = draw.choice(CRITICAL_T), draw.integer(2, 8), draw.choice([5, 10, 20])
    t, sse = draw.integer(3, 9), (n - 2) * s**2
    b = t * s / root
    variances = [
        Mistake(BY_N[0], sse / n, BY_N[1]),
        Mistake("divided by n − 1", sse / (n - 1), "A line uses up two degrees of freedom."),
    ]
    ratios = [
        Mistake("ratio upside down", 1 / t, "Divide the slope by its standard error."),
        Mistake("divided by s", b / s, "Divide by the standard error of the slope, not by s."),
    ]
    return Problem(
        f"A line predicts sales from advertising. It is fitted to {n} shops. "
        f"It has b = {show(b)}, SSE = {sse} and lxx = {root**2}.",
        {
            "variance": Number("s², the estimate of the errors' variance", s**2, variances),
            "se": standard_error("the standard error of the slope", s, root),
            "t": Number("t, to test whether the true slope is 0", t, ratios),
        },
        hints=["s² = SSE/(n − 2).", "SE(b) = s/√lxx, and t = b/SE(b)."],
        solution=f"s² = {sse}/{n - 2} = {s**2}, so s = {s}. SE(b) = {s}/{root} = "
        f"{show(s / root)}, and t = {show(b)}/{show(s / root)} = {t}.",
    )


@lesson.exercise("An interval for the slope")
def slope_interval(draw: Draw) -> Problem:
    n, b, se = draw.choice(CRITICAL_T), draw.integer(6, 19) / 10, draw.integer(1, 3) / 10
    t, sides = CRITICAL_T[n], np.array([-1, 1])
    ends = (b + sides * t * se).round(3)
    slips = [
        Mistake("t* left out", b + sides * se, "Multiply the standard error by t*."),
        Mistake("1.96 used", b + sides * 1.96 * se, "1.96 is for very large samples. Use t*."),
    ]
    meaning = "Intervals made in this way contain the true slope in 95% of samples."
    misreadings = [
        Mistake(
            "interval read as covering the data",
            "95% of the points lie inside the interval.",
            "The interval is about the slope, not about single points.",
        ),
        Mistake(
            "interval read as covering later estimates",
            "95% of new samples will give a fitted slope inside this interval.",
            "This interval is centred on your own b, and b is not exactly the true slope.",
        ),
    ]
    return Problem(
        f"A line predicts a share's return (股票收益率) from the market's, using {n} months. "
        f"The slope is {show(b)}, with standard error {show(se)}. For 95%, use t* = {t:.2f}.",
        {
            "ends": Number("the two ends of the 95% interval, lower first", ends, slips, places=3),
            "meaning": Choice("What does “95%” mean?", meaning, misreadings),
        },
        hints=["The interval is b ± t* × SE(b).", "Think of the 100 intervals in the lesson."],
        solution=f"{show(b)} ± {t} × {show(se)} gives {listed(ends)}. The true slope is fixed. "
        "Each new sample gives a new interval, and 95% of those contain it.",
    )


@lesson.exercise("The mean, or one flat?")
def two_intervals(draw: Draw) -> Problem:
    b, a, s = draw.integer(2, 5), 10 * draw.integer(2, 9), draw.integer(8, 20)
    n, mean, distance = draw.choice([20, 25]), 10 * draw.integer(6, 9), 10 * draw.integer(2, 4)
    x, lxx, t = mean + distance, draw.choice([4, 5, 10, 20]) * distance**2, CRITICAL_T[n]
    h = Fraction(1, n) + Fraction(distance**2, lxx)
    narrow, wide = t * s * math.sqrt(h), t * s * math.sqrt(1 + h)
    levers = [
        Mistake("1/n left out", distance**2 / lxx, "Add 1/n too."),
        Mistake("mean not subtracted", 1 / n + x**2 / lxx, "Use the distance of x from x̄."),
    ]
    for_mean = [
        Mistake("intervals swapped", wide, "That is for one flat. The mean needs no “1 +”."),
        Mistake("h without its root", t * s * h, "Take the square root of h."),
    ]
    for_one = [
        Mistake("intervals swapped", narrow, "That is for the mean. One flat has its own error."),
        Mistake("doubt about the line left out", t * s, "The line is uncertain too. Use 1 + h."),
    ]
    return Problem(
        f"Price is fitted on floor area for {n} flats: {equation(b, a)}, with s = {s}, x̄ = {mean} "
        f"and lxx = {lxx}. We ask about flats of {x} m². For 95%, use t* = {t:.2f}. "
        "Each interval is ŷ ± a margin. Round only at the end.",
        {
            "h": Number("the leverage h at this area", h, levers),
            "mean": Number("the margin for the mean price of such flats", narrow, for_mean, 1),
            "one": Number("the margin for the price of one such flat", wide, for_one, 1),
        },
        hints=["h = 1/n + (x − x̄)²/lxx.", "The margins are t* × s × √h and t* × s × √(1 + h)."],
        solution=f"h = 1/{n} + {distance}²/{lxx} = {show(h)}. For the mean, {t} × {s} × "
        f"√{show(h)} ≈ {narrow:.1f}. For one flat, {t} × {s} × √{show(1 + h)} ≈ {wide:.1f}.",
    )


@lesson.exercise("Find the mistake")
def find_the_mistake(draw: Draw) -> Problem:
    n, s, root = draw.choice(CRITICAL_T), draw.integer(2, 6), draw.choice([5, 10])
    b, sse, slip = draw.integer(2, 9), (n - 2) * s**2, draw.integer(1, 3)
    draw.require(s != root)  # with an SE of 1, multiplying by it would look right
    variance = sse / n if slip == 1 else s**2
    se = math.sqrt(variance) / (root**2 if slip == 2 else root)
    t = b * se if slip == 3 else b / se
    steps = [f"s² ≈ {show(variance, 4)}", f"SE(b) ≈ {show(se, 4)}", f"t ≈ {show(t, 4)}"]
    working, step = first_wrong_step([*steps, f"F = t² ≈ {show(t**2, 4)}"], slip)
    reason = ["divides by n", "divides by lxx, not by its root", "multiplies by SE(b)"][slip - 1]
    return Problem(
        f"A classmate predicts response from dose, for {n} patients, and tests the slope. "
        f"The fit has b = {b}, SSE = {sse} and lxx = {root**2}.{working}",
        {"step": step, "se": standard_error("the correct standard error", s, root)},
        hints=["Do the calculation yourself first. Then compare, one step at a time."],
        solution=f"s² = {sse}/{n - 2} = {s**2}, SE(b) = {s}/{root} = {show(s / root)} and "
        f"t ≈ {show(b * root / s, 4)}. Step {slip} {reason}.",
    )


@lesson.exercise("Explain in a sentence")
def explain(draw: Draw) -> Problem:
    low, high = draw.integer(1, 4), draw.integer(8, 15)
    return Problem(
        "A small study predicts test scores from hours of sleep. The 95% interval for the slope "
        f"is −{low} to {high}. A newspaper says: “This proves that sleep has no link with scores.”",
        {
            "sentence": Written(
                "Why is the newspaper wrong? Write in any language that your teacher reads.",
                "The interval contains 0, so the study cannot rule out a slope of 0. But it also "
                "contains large slopes. The study is too imprecise to decide, which is not proof.",
            )
        },
        hints=["Which slopes, besides 0, does the interval contain?"],
        solution=f"A slope of 0 agrees with the data, but so does a slope of {high - 1}. "
        "Say what the study can and cannot rule out.",
    )


@lesson.exercise("The standard error in Python")
def se_function(draw: Draw) -> Problem:
    cases = [(np.arange(1, n + 1), np.array(draw.sample(range(30), n))) for n in (4, 5, 7)]

    def error(x: np.ndarray, y: np.ndarray, used: int = 2, power: float = 0.5) -> float:
        e = y - np.polyval(np.polyfit(x, y, 1), x)
        return math.sqrt(e @ e / (len(x) - used)) / sum((x - x.mean()) ** 2) ** power

    draw.require(all(error(x, y) > 0.01 for x, y in cases))
    slips = [
        Mistake(BY_N[0], lambda x, y: error(x, y, used=0), BY_N[1]),
        Mistake(NO_ROOT[0], lambda x, y: error(x, y, power=1), NO_ROOT[1]),
        Mistake("variance given", lambda x, y: error(x, y) ** 2, "Take the square root."),
    ]
    x, y = cases[0]
    found = error(x, y)
    return Problem(
        "Finish the function below so that it returns the standard error of the slope. "
        f"For example, these points give about {show(found, 4)}.{table(x=x, y=y)}",
        {"function": Function("your function, tried on three sets", error, slips, inputs=cases)},
        hints=[
            "Use `fit.n` and `fit.lxx`. To divide by a difference, put it in brackets.",
            "`v ** 0.5` is the square root of `v`.",
        ],
        solution=f"`fit.sse` is {show(10 * found**2)} and `fit.lxx` is 5. So s² = "
        f"{show(5 * found**2)}, and √(s²/5) ≈ {show(found, 4)}.",
    )


@lesson.exercise("A standard error", quick=True)
def quick_standard_error(draw: Draw) -> Problem:
    part = standard_error("What is the standard error of its slope?", 3, 10)
    part.mistakes = [*part.mistakes, Mistake(BY_N[0], math.sqrt(90 / 12) / 10, BY_N[1])]
    return Problem(
        "Another line is fitted to 12 points, with SSE = 90 and lxx = 100.",
        {"se": part},
        hints=["Find s² first, then s."],
        solution="s² = 90/10 = 9, so s = 3, and SE(b) = 3/√100 = 0.3.",
    )


@lesson.exercise("A huge sample", quick=True)
def quick_many(draw: Draw) -> Problem:
    slips = [
        Mistake("own error forgotten", "Both intervals.", "People still differ from each other."),
        Mistake("intervals swapped", "Only the prediction interval.", "Which has the “1 +”?"),
    ]
    return Problem(
        "Suppose that we had a million salespeople, so that h is almost 0.",
        {"which": Choice("Which would be very short?", "Only the confidence interval.", slips)},
        hints=["Put h = 0 in both formulae."],
        solution="We would know the line almost exactly. But one person would still differ from "
        "it, so the prediction interval stays near ŷ ± 1.96σ.",
    )
