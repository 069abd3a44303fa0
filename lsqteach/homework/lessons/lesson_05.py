"""Squares against absolute values, outliers, and y on x against x on y."""

import numpy as np

from lsqteach.homework import Choice, Draw, Function, Lesson, Mistake, Number, Problem, Written
from lsqteach.homework.tidy import equation, first_wrong_step, listed, points, show, squares, table

lesson = Lesson("05", "Why squares?")

SIGNS = "signs kept", "Drop the sign of each residual before you add."
SQUARED = "squares for absolute values", "That is Σe². Here nothing is squared."


def reverse_slope(label: str, lxx: int, lxy: int, lyy: int) -> Number:
    return Number(label, lxy / lyy, [
        Mistake("line turned round", lxx / lxy, "That is 1/b. Predicting x needs its own fit."),
        Mistake("y fitted on x", lxy / lxx, "That slope predicts y. Swap the letters x and y."),
    ])  # fmt: skip


@lesson.exercise("Mean and median")
def one_number(draw: Draw) -> Problem:
    usual = draw.sample(range(10, 21), 4)
    slip = 10 * draw.integer(6, 9)
    values = draw.sample([*usual, slip - sum(usual) % 5], 5)
    mean, median = sum(values) // 5, sorted(values)[2]
    return Problem(
        f"A lab weighs one sample five times, and writes down {listed(values)} grams. "
        "It wants one number c for the mass. Each miss is e = reading − c.",
        {
            "squares": Number("the c that makes Σe² smallest", mean, [
                Mistake("median for squares", median,
                        "That is the median. Squares choose another."),
                Mistake("sum not divided", 5 * mean, "That is the total. Divide it."),
            ]),
            "absolute": Number("the c that makes Σ|e| smallest", median, [
                Mistake("mean for absolute values", mean, "That is the mean, which suits squares."),
                Mistake("median without sorting", values[2], "Put the values in order first."),
            ]),
        },
        hints=["One answer is the mean, and the other is the median."],
        solution=f"Squares choose the mean, {5 * mean}/5 = {mean}. Absolute values "
        "choose the middle "
        f"of {listed(sorted(values))}, which is {median}. Only the mean is pulled far "
        "by the outlier.",
    )  # fmt: skip


@lesson.exercise("Two judges")
def two_judges(draw: Draw) -> Problem:
    # Two lines on the same points: one misses only the outlier, and one is moved towards it.
    far, lift = draw.integer(7, 12) * (sign := draw.choice([1, -1])), sign * draw.integer(1, 2)
    touching = np.array(draw.sample([0, 0, 0, 0, far], 5))
    names = draw.sample(["Line 1", "Line 2"], 2)
    rows = dict(sorted(zip(names, [touching, touching - lift], strict=True)))
    both = np.array(list(rows.values()))
    absolute, squared = abs(both).sum(axis=1), (both**2).sum(axis=1)
    return Problem(
        "Two lines predict the prices of the same five flats. Here are their residuals."
        + table({"Flat": range(1, 6), **rows}),
        {
            "absolute": Number("Σ|e| for line 1 and for line 2, with a comma between", absolute, [
                Mistake(SIGNS[0], both.sum(axis=1), SIGNS[1]),
                Mistake(SQUARED[0], squared, SQUARED[1]),
            ]),
            "squared": Number("Σe² for line 1 and for line 2", squared, [
                Mistake("Σ|e| squared", absolute**2, "Square each residual first, and then add."),
                Mistake("residuals not squared", absolute, "That is Σ|e| again. Square each one."),
            ]),
            "winner": Choice(
                "Which line does each rule prefer?",
                f"Least absolute: {names[0]}. Least squares: {names[1]}.", [
                Mistake("larger score chosen",
                        f"Least absolute: {names[1]}. Least squares: {names[0]}.",
                        "Each rule prefers its smaller score."),
                Mistake("rules assumed to agree", f"Both prefer {names[0]}.",
                        "Compare the two values of Σe² again."),
            ]),
        },
        hints=["|e| is the residual without its sign.", "For both rules, smaller is better."],
        solution="".join(
            f"\n- {k}: Σ|e| = {sum(abs(e))}, Σe² = {squares(e)} = {e @ e}" for k, e in rows.items()
        ) + f"\n\nLeast absolute prefers {names[0]}. Least squares prefers {names[1]}: it accepts "
        "several small misses in order to shrink one large miss.",
    )  # fmt: skip


@lesson.exercise("A typing mistake")
def typing_slip(draw: Draw) -> Problem:
    b, a, column = draw.integer(2, 4), draw.integer(1, 9), draw.choice("xy")
    x = np.arange(7) + draw.integer(1, 3)
    typed = {"x": x, "y": b * x + a}
    row = draw.integer(2, 4)
    right = typed[column][row]
    typed[column][row] *= 10
    only_squares, both = "Only the least-squares line.", "Both of the lines."
    wrong = {
        "y": Mistake("absolute line thought fragile", both,
                     "This outlier is in y, at an ordinary x. Think of the median."),
        "x": Mistake("leverage forgotten", only_squares,
                     "This outlier is far out in x. Think of the long lever."),
    }  # fmt: skip
    return Problem(
        f"Seven doses x and responses y lie exactly on {equation(b, a)}. "
        f"But one number was typed with an extra 0.{table(typed)}",
        {
            "pulled": Choice(
                "We fit the least-squares and the least-absolute line. Which is pulled away?",
                both if column == "x" else only_squares, [
                wrong[column],
                Mistake("squares thought robust", "Only the least-absolute line.",
                        "Squaring makes a large miss count more, not less."),
            ])
        },
        hints=["Find the wrong number. Is it an x or a y?"],
        solution=f"The {column} value {right} was typed as {10 * right}. Least squares "
        "is pulled by any "
        "outlier. The least-absolute line resists one in y, but not one far out in x.",
    )  # fmt: skip


@lesson.exercise("Find the mistake")
def find_the_mistake(draw: Draw) -> Problem:
    b, back = draw.choice([(2, 0.2), (2, 0.4), (2, 0.25), (4, 0.2), (4, 0.1), (5, 0.1)])
    lxx, mean_x, mean_y = 10 * draw.integer(1, 5), draw.integer(5, 9), 20 * draw.integer(2, 4)
    lxy, lyy, slip = b * lxx, round(b * lxx / back), draw.integer(1, 3)
    y = mean_y + 20
    slope = 1 / b if slip == 1 else back
    start = mean_y - slope * mean_x if slip == 2 else mean_x - slope * mean_y
    guess = slope * y + (0 if slip == 3 else start)
    draw.require(abs(mean_x - back * mean_y) > 0.5)
    steps = [f"Slope b′: {show(slope)}", f"Intercept a′: {show(start)}", f"Estimate: {show(guess)}"]
    working, step = first_wrong_step(steps, slip)
    reason = ["uses 1/b", "swaps the two means", "leaves out the intercept"][slip - 1]
    return Problem(
        f"Students' hours of study, x, and scores, y, have x̄ = {mean_x}, ȳ = {mean_y}, "
        f"lxx = {lxx}, "
        f"lxy = {lxy} and lyy = {lyy}. A classmate fits x̂ = b′y + a′ by least squares, "
        "to estimate "
        f"the hours of a student who scored {y}.{working}",
        {
            "step": step,
            "slope": reverse_slope("the correct b′", lxx, lxy, lyy),
            "hours": Number("the correct estimate of the hours", mean_x + 20 * back, [
                Mistake("y on x solved for x", mean_x + 20 / b, "That uses the line of y on x."),
                Mistake("intercept left out", back * y, "Add the intercept too."),
            ]),
        },
        hints=["Swap x and y in both formulae: b′ = lxy/lyy and a′ = x̄ − b′ȳ."],
        solution=f"b′ = {lxy}/{lyy} = {back} and a′ = {mean_x} − {back} × {mean_y} = "
        f"{show(mean_x - back * mean_y)}. So x̂ = {show(mean_x + 20 * back)}. Step "
        f"{slip} {reason}.",
    )  # fmt: skip


@lesson.exercise("Explain in a sentence")
def explain(draw: Draw) -> Problem:
    first, drop = draw.integer(88, 96), draw.integer(5, 11)
    return Problem(
        f"The ten best students in one test had a mean of {first}. In the next test their mean was "
        f"{first - drop}, although the whole year's mean stayed at 70. "
        "A teacher says: “Success made them lazy.”",
        {
            "sentence": Written(
                "Give another explanation. Write in any language that your teacher reads.",
                "Regression to the mean. The top scores came partly from good luck, which does not "
                "repeat. So this group is expected to be nearer the mean even if nobody changed.",
            )
        },
        hints=["Think of Galton's tall parents.", "Is a test score all skill, or partly luck?"],
        solution=f"They were {first - 70} above the mean, and then {first - drop - 70} above it. "
        "Say why a group chosen for its high scores usually moves towards the mean.",
    )


@lesson.exercise("Σ|e| in Python", optional=True)
def absolute_function(draw: Draw) -> Problem:
    cases = [(*points(draw, 2, a), 2, a + 1) for a in draw.sample(range(1, 9), 3)]
    x, y, b, a = cases[0]
    e = y - b * x - a
    return Problem(
        "Finish the function below so that it returns Σ|e| for the line ŷ = bx + a. For example, "
        f"x = {listed(x)} and y = {listed(y)} with b = {b} and a = {a} give {sum(abs(e))}.",
        {
            "function": Function(
                "your function, which is tried on three sets of points",
                lambda x, y, b, a: sum(abs(y - b * x - a)), [
                Mistake("added first", lambda x, y, b, a: abs(sum(y - b * x - a)), SIGNS[1]),
                Mistake(SQUARED[0], lambda x, y, b, a: sum((y - b * x - a) ** 2), SQUARED[1]),
            ], inputs=cases)
        },
        hints=["`abs(v)` drops the sign of every number in `v`, and `sum(v)` adds them up."],
        solution=f"The residuals are {listed(e)}. `abs` makes them {listed(abs(e))}. "
        "Then use `sum`.",
    )  # fmt: skip


@lesson.exercise("One wrong value", quick=True)
def quick_outlier(draw: Draw) -> Problem:
    return Problem(
        "The times are now 20, 22, 23, 25 and 80.",
        {
            "both": Number("What are the mean and the median, with a comma between?", [34, 23], [
                Mistake("mean and median swapped", [23, 34], "Give the mean first."),
                Mistake("old mean kept", [24, 23], "Add up again, with 80 in place of 30."),
                Mistake("middle of the range", [34, 50],
                        "The median is the middle one of the five."),
            ])
        },
        hints=["For the mean, add and divide by 5. For the median, take the third in order."],
        solution="The mean jumps from 24 to 34, above four of the five. The median stays at 23.",
    )  # fmt: skip


@lesson.exercise("The other slope", quick=True)
def quick_reverse(draw: Draw) -> Problem:
    return Problem(
        "Four points have lxx = 5, lxy = 10 and lyy = 25, so b = 2.",
        {"slope": reverse_slope("What is b′, the slope for predicting x from y?", 5, 10, 25)},
        hints=["b′ = lxy/lyy."],
        solution="b′ = 10/25 = 0.4, not 1/2. And b × b′ = 0.8, which is r².",
    )
