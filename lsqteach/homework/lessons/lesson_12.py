"""Cancellation, centring, condition numbers, and the order in which tools answer."""

import numpy as np

from lsqteach.display.numbers import rounded, superscript
from lsqteach.homework import Choice, Draw, Function, Lesson, Mistake, Number, Problem, Written
from lsqteach.homework.tidy import first_wrong_step, listed, points, show, squares, table

lesson = Lesson("12", "When computers get it wrong")

LOST = "digits lost given", "That is how many digits are lost. How many are left?"


def left_by_inverse(power: int) -> Number:
    unsquared = "That is for X. Forming X′X squares the condition number."
    return Number(
        "About how many digits are safe if you invert X′X?",
        16 - 2 * power,
        [
            Mistake("condition number not squared", 16 - power, unsquared),
            Mistake(LOST[0], 2 * power, LOST[1]),
        ],
    )


@lesson.exercise("A calculator with four digits")
def cancellation(draw: Draw) -> Problem:
    mean, gap = draw.integer(201, 499), draw.integer(2, 6)
    x = np.array([mean - gap, mean, mean + gap])
    terms, lxx = [int(x @ x), 3 * mean**2], 2 * gap**2
    first, second = (int(rounded(term, 4)) for term in terms)
    return Problem(
        f"For x = {listed(x)}, the two terms of lxx are Σx² = {terms[0]} and n·x̄² = {terms[1]}. "
        "A calculator rounds each to 4 significant digits (halves go up) before it subtracts.",
        {
            "calculator": Number(
                "the calculator's value of lxx",
                first - second,
                [
                    Mistake("nothing rounded", lxx, "That is exact. Round both terms first."),
                    Mistake("one term rounded", first - terms[1], "Round the second term too."),
                ],
            ),
            "centred": Number(
                "lxx from the deviations, Σ(x − x̄)²",
                lxx,
                [
                    Mistake("deviations not squared", 2 * gap, "Square each deviation first."),
                    Mistake("divided by n − 1", lxx / 2, "lxx is the whole sum. Do not divide."),
                ],
            ),
        },
        hints=["To 4 significant digits, 123456 is 123500.", "The mean is the middle value."],
        solution=f"The calculator gives {first} − {second} = {first - second}. The deviations "
        f"give {squares(x - mean)} = {lxx}, which is exact.",
    )


@lesson.exercise("Centre, fit, go back")
def centring(draw: Draw) -> Problem:
    year, b, level = draw.integer(2005, 2020), draw.integer(2, 6), draw.integer(40, 90)
    u = np.arange(-2, 3)
    y = level + b * u + draw.choice([1, -1]) * np.array([1, -2, 0, 2, -1])
    return Problem(
        f"A shop records its sales y in each year x.{table(x=year + u, y=y)}"
        "Subtract the mean year, and fit a line. Then write it as ŷ = bx + a in the real years.",
        {
            "b": Number(
                "the slope b",
                b,
                [
                    Mistake("lxy given", 10 * b, "That is lxy. Divide it by lxx."),
                    Mistake("end points only", (y[-1] - y[0]) / 4, "Use all five points."),
                ],
            ),
            "a": Number(
                "the intercept a",
                level - b * year,
                [
                    Mistake("centred intercept given", level, "That is ŷ at x̄, and not at x = 0."),
                    Mistake("offset added back", level + b * year, "Check the sign: a = ȳ − b·x̄."),
                ],
            ),
        },
        hints=["Centring changes the intercept, but not the slope."],
        solution=f"With u = x − {year}, Σuy = {10 * b} and Σu² = 10, so ŷ = {b}u + {level}. "
        f"Then a = {level} − {b} × {year} = {show(level - b * year)}.",
    )


@lesson.exercise("Count the safe digits")
def conditioning(draw: Draw) -> Problem:
    power, rows = draw.choice([3, 5, 6, 7]), 10 * draw.integer(3, 9)
    return Problem(
        f"A lab fits {rows} readings against clock time. Its matrix X has a condition number of "
        f"10{superscript(power)}. Use the rough rule of the lesson, starting from 16 digits.",
        {
            "digits": left_by_inverse(power),
            "cure": Choice(
                "What is the best way to keep more digits?",
                "Centre the times, and then use lstsq.",
                [
                    Mistake(
                        "more digits printed",
                        "Print the answer with more decimal places.",
                        "Printing shows more digits, but it cannot make them correct.",
                    ),
                    Mistake(
                        "raw sums trusted",
                        "Use the formula with Σx² − n·x̄².",
                        "That subtracts two large and almost equal numbers.",
                    ),
                ],
            ),
        },
        hints=["What is the condition number of X′X?"],
        solution=f"X′X has the condition number 10{superscript(2 * power)}, which leaves about "
        f"16 − {2 * power} = {16 - 2 * power} digits. Centring makes the columns less alike, and "
        "lstsq does not form X′X.",
    )


@lesson.exercise("Find the mistake")
def find_the_mistake(draw: Draw) -> Problem:
    b, a, x = draw.integer(2, 5), draw.integer(11, 30), draw.integer(6, 9)
    slip = draw.integer(1, 3)
    slope, intercept = (a, b) if slip == 2 else (b, a)
    steps = [
        f"In a spreadsheet I would type =SLOPE({'x, y' if slip == 1 else 'y, x'}).",
        f"From polyfit, the slope is {slope} and the intercept is {intercept}.",
        f"So ŷ = {slope * x + intercept * (slip != 3)}.",
    ]
    working, step = first_wrong_step(steps, slip)
    reason = ["puts x before y", "swaps the two numbers", "leaves out the intercept"][slip - 1]
    return Problem(
        f"For advertising x and sales y, `np.polyfit(x, y, 1)` returns {b} and then {a}. "
        f"A classmate predicts the sales at x = {x}.{working}",
        {
            "step": step,
            "predicted": Number(
                "the correct ŷ",
                b * x + a,
                [
                    Mistake("slope and intercept swapped", a * x + b, "polyfit puts b first."),
                    Mistake("intercept left out", b * x, "Add the intercept too."),
                ],
            ),
        },
        hints=["See section 7 of the lesson, “One fit, four tools”."],
        solution=f"ŷ = {b} × {x} + {a} = {b * x + a}. Step {slip} {reason}.",
    )


@lesson.exercise("Explain in a sentence")
def explain(draw: Draw) -> Problem:
    return Problem(
        f"A program fits {draw.integer(20, 90)} clock times near 1,700,000,000. It reports "
        f"lxx = {show(-4096 * draw.integer(1, 9))}.",
        {
            "sentence": Written(
                "How do you know that this is wrong, and what probably caused it? "
                "Write in any language that your teacher reads.",
                "lxx is a sum of squares, so it cannot be negative. The program subtracted n·x̄² "
                "from Σx². They are huge and almost equal, so only rounding error was left.",
            )
        },
        hints=["Write lxx with deviations. Which signs can its terms have?"],
        solution="Think of the two formulae for lxx. Say which one can never give this result, "
        "and why the other can.",
    )


@lesson.exercise("A slope that is safe", optional=True)
def safe_slope(draw: Draw) -> Problem:
    slopes = [draw.integer(2, 9) for _ in range(3)]
    cases = [points(draw, b, draw.integer(5, 20)) for b in slopes]
    x, y = cases[0]

    def centred(x: np.ndarray, y: np.ndarray) -> float:
        return sum((x - x.mean()) * (y - y.mean())) / sum((x - x.mean()) ** 2)

    return Problem(
        "Finish the function so that it returns the least-squares slope, even when x is huge. "
        f"For example, x = {listed(x)} and y = {listed(y)} give {slopes[0]}. They must still "
        "give that when 1,700,000,000 is added to every x.",
        {
            "function": Function(
                "your function, which is tried with small and large offsets",
                centred,
                [
                    Mistake(
                        "sums not centred",
                        lambda x, y: sum(x * y) / sum(x * x),
                        "That line goes through the origin. Subtract the means first.",
                    ),
                    Mistake(
                        "x fitted on y",
                        lambda x, y: centred(y, x),
                        "That fits x on y. Divide by the squared deviations of x.",
                    ),
                ],
                inputs=[(x + by, y) for (x, y), by in zip(cases, [0.0, 1e4, 1.7e9], strict=True)],
            )
        },
        hints=[
            "`x - x.mean()` gives all the deviations.",
            "Raw sums work for small x, but fail when x is huge.",
        ],
        solution=f"The deviations of x are {listed(x - x.mean())} with any offset. Multiply them "
        f"by those of y, add, and divide by lxx. That gives {slopes[0]}.",
    )


@lesson.exercise("What is left?", quick=True)
def quick_digits(draw: Draw) -> Problem:
    kept = "The digits that agree cancel, so not all of them are left."
    return Problem(
        "Two numbers are each correct to 16 digits. Their first 11 digits are the same.",
        {
            "digits": Number(
                "About how many correct digits does their difference have?",
                5,
                [Mistake(LOST[0], 11, LOST[1]), Mistake("no loss expected", 16, kept)],
            )
        },
        hints=["The digits that are the same become zeros."],
        solution="16 − 11 = 5.",
    )


@lesson.exercise("The cost of X′X", quick=True)
def quick_condition(draw: Draw) -> Problem:
    return Problem(
        "A matrix X has a condition number of 10⁶. You start with 16 digits.",
        {"digits": left_by_inverse(6)},
        hints=["Square the condition number first."],
        solution="X′X has the condition number 10¹², which leaves about 16 − 12 = 4 digits.",
    )
