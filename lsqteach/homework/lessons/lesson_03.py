"""The SSE as a bowl, and the two sums that are 0 at its bottom."""

import numpy as np

from lsqteach.homework import Choice, Draw, Function, Lesson, Mistake, Number, Problem, Written
from lsqteach.homework.tidy import (
    bracketed,
    equation,
    first_wrong_step,
    listed,
    points,
    show,
    table,
)

lesson = Lesson("03", "Why this line?")

SIGN = "sign of the slope reversed", "Check the sign. Which b makes the bracket 0?"


def bowl_sse(label: str, least: int, n: int, h: int, lxx: int, gap: int) -> Number:
    costs = n * h**2 + lxx * gap**2
    return Number(label, least + costs, [
        Mistake("minimum left out", costs, "Those are the two costs. Add the minimum too."),
        Mistake("height cost left out", least + lxx * gap**2, "Add the cost of the wrong height."),
        Mistake("h not squared", least + n * h + lxx * gap**2, "Square h before you multiply."),
    ])  # fmt: skip


@lesson.exercise("Complete the square")
def complete_square(draw: Draw) -> Problem:
    lxx, b, least = draw.choice([2, 4, 5, 10]), draw.integer(2, 6), draw.integer(3, 19)
    lyy = least + lxx * b**2
    return Problem(
        "A lab calibrates a sensor. For lines through (x̄, ȳ) with slope b, "
        f"SSE = {lxx}b² − {2 * lxx * b}b + {lyy}.",
        {
            "slope": Number("the best slope", b, [
                Mistake(SIGN[0], -b, SIGN[1]),
                Mistake("middle term not halved", 2 * b,
                        "Multiply out your bracket. Is its middle term the right size?"),
            ]),
            "sse": Number("the smallest SSE", least, [
                Mistake("SSE at b = 0", lyy, "That is the SSE when b is 0. Use the best slope."),
                Mistake("factor left out", lyy - b**2,
                        f"The factor {lxx} also multiplies the square that you subtract."),
            ]),
        },
        hints=[f"Take the factor {lxx} out of the first two terms.",
               "b² − 2kb = (b − k)² − k²."],
        solution=f"SSE = {lxx}(b² − {2 * b}b) + {lyy} = {lxx}(b − {b})² + {least}. "
        f"The square is 0 at b = {b}, which leaves {least}.",
    )  # fmt: skip


@lesson.exercise("Use the bowl")
def use_the_bowl(draw: Draw) -> Problem:
    n, lxx, least = draw.integer(5, 10), 10 * draw.integer(2, 6), draw.integer(11, 39)
    mean_x, b, a = draw.integer(3, 6), draw.integer(2, 5), draw.integer(16, 25)
    gap, h = draw.choice([-1, 1]), draw.choice([-3, -2, 2, 3])
    mean_y, yours = b * mean_x + a, a + h - gap * mean_x
    return Problem(
        f"Data on advertising and sales have n = {n}, x̄ = {mean_x}, ȳ = {mean_y} and lxx = {lxx}. "
        f"The best line is {equation(b, a)}, with SSE {least}. "
        f"The manager prefers {equation(b + gap, yours)}.",
        {
            "h": Number("the height of the manager's line above (x̄, ȳ), negative if below", h, [
                Mistake("sign of h reversed", -h, "Subtract the mean of y from the line's height."),
                Mistake("intercepts compared", yours - a, "Compare the heights at x̄, not at 0."),
            ]),
            "sse": bowl_sse("the SSE of the manager's line", least, n, h, lxx, gap),
        },
        hints=["Put x̄ into the manager's line.", "SSE = minimum + lxx(b − best b)² + nh²."],
        solution=f"h = {b + gap} × {mean_x} + {yours} − {mean_y} = {show(h)}. SSE = "
        f"{least} + {lxx} × "
        f"{bracketed(gap)}² + {n} × {bracketed(h)}² = {least + lxx + n * h**2}.",
    )  # fmt: skip


@lesson.exercise("Which line is balanced?")
def balanced(draw: Draw) -> Problem:
    x, best = points(draw, 0, 0, n=4)
    rivals = {"best": best, "turned": best + x - sum(x) // 4, "slid": best + draw.choice([-1, 1])}
    name = dict(zip(rivals, draw.sample(["Line 1", "Line 2", "Line 3"], 3), strict=True))
    rows = dict(sorted((name[key], e) for key, e in rivals.items()))
    return Problem(
        "Three lines predict the effect of a medicine from its dose x. Here are their residuals."
        + table({"x": x, **rows}),
        {
            "line": Choice("Which is the least-squares line?", name["best"], [
                Mistake("only Σe checked", name["turned"],
                        "Its Σe is 0, but there is a second test."),
                Mistake("Σe not checked", name["slid"], "Add up its residuals. What is Σe?"),
            ], in_order=True)
        },
        hints=["Find Σe for each line.", "Then find Σxe. The best line passes both tests."],
        solution="".join(
            f"\n- {k}: Σe = {show(sum(e))} and Σxe = {show(x @ e)}" for k, e in rows.items()
        ) + f"\n\nOnly {name['best']} has both sums 0.",
    )  # fmt: skip


@lesson.exercise("The normal equations")
def normal_equations(draw: Draw) -> Problem:
    b, a = draw.integer(2, 4), draw.integer(1, 9)
    x, y = points(draw, b, a, n=4)
    sx, sy, sxx, sxy = sum(x), sum(y), x @ x, x @ y
    return Problem(
        f"A lab measures a reading y at four concentrations x.{table(x=x, y=y)}"
        f"The first normal equation is 4a + {sx}b = {sy}. Write the second as pa + qb = r, "
        "and solve the two.",
        {
            "second": Number("the numbers p, q and r", [sx, sxx, sxy], [
                Mistake("(Σx)² for Σx²", [sx, sx**2, sxy], "Σx² means square first, then add."),
                Mistake("ΣxΣy for Σxy", [sx, sxx, sx * sy], "Σxy means multiply first, then add."),
                Mistake("a and b swapped", [sxx, sx, sxy], "Σx² multiplies b, the slope."),
            ]),
            "line": Number("b and then a, with a comma between them", [b, a], [
                Mistake("slope and intercept swapped", [a, b], "Give b, the slope, first."),
                Mistake("not divided by n", [b, 4 * a], "Your second number is 4a. Divide."),
            ]),
        },
        hints=["The second is (Σx)a + (Σx²)b = Σxy.", "Subtract x̄ times the first from it."],
        solution=f"The second is {sx}a + {sxx}b = {sxy}. Subtract {sx // 4} times the first: "
        f"{sxx - sx**2 // 4}b = {sxy - sx * sy // 4}. So b = {b}, and a = ({sy} − "
        f"{sx * b})/4 = {a}.",
    )  # fmt: skip


@lesson.exercise("Find the mistake")
def find_the_mistake(draw: Draw) -> Problem:
    b, a = draw.integer(2, 4), draw.integer(5, 12)
    x, y = points(draw, b, a, n=4)
    a += draw.choice([-2, -1, 1, 2])
    e, slip = y - b * x - a, draw.integer(1, 3)
    misses = -e if slip == 1 else e
    total = sum(abs(misses)) if slip == 2 else sum(misses)
    moment = sum(x) + total if slip == 3 else x @ misses
    draw.require(sum(abs(e)) != sum(e) and sum(x) + sum(e) != x @ e)
    steps = [f"Residuals: {listed(misses)}", f"Their sum: {show(total)}", f"Σxe: {show(moment)}"]
    working, step = first_wrong_step(steps, slip)
    reason = [
        "takes predicted − observed",
        "drops the signs",
        "adds x and e, and does not multiply",
    ]
    better, worse = ["up", "down"][:: np.sign(sum(e))]
    return Problem(
        f"A classmate tests whether {equation(b, a)} is the best line.{table(x=x, y=y)}{working}",
        {
            "step": step,
            "move": Choice("Which move lowers the SSE?", f"Slide the line {better} a little.", [
                Mistake("slid the wrong way", f"Slide the line {worse} a little.",
                        "Positive residuals belong to points above the line."),
                Mistake("unbalanced line accepted", "None: it is the best line.",
                        "The best line has Σe = 0. Does this one?"),
            ]),
        },
        hints=["Do the test yourself first. Then compare, one step at a time.",
               "Use your own Σe. On average, are the points above the line or below it?"],
        solution=f"The residuals are {listed(e)}, so Σe = {show(sum(e))} and Σxe = {show(x @ e)}. "
        f"Step {slip} {reason[slip - 1]}. The sign of Σe says that the line should slide {better}.",
    )  # fmt: skip


@lesson.exercise("Explain in a sentence")
def explain(draw: Draw) -> Problem:
    least, lxx, b, n = (draw.integer(*ends) for ends in [(11, 60), (12, 90), (2, 7), (5, 10)])
    return Problem(
        f"On some data about house prices, every line has SSE = {least} + {lxx}(b − {b})² + {n}h². "
        f"A friend says: “With a fast computer, I could find a line with an SSE below {least}.”",
        {
            "sentence": Written(
                "Why is your friend wrong? Write in any language that your teacher reads.",
                "The formula covers every line, and its last two terms are squares times positive "
                "numbers. They are never negative, so the SSE is never below the first term.",
            )
        },
        hints=["What is the smallest value that a square can have?"],
        solution=f"Try any numbers: b = {b + 1} and h = −1 give {least} + {lxx} + {n}. "
        "Say in your own words why no choice can take anything away.",
    )


@lesson.exercise("The two sums in Python", optional=True)
def balance_function(draw: Draw) -> Problem:
    cases = [(*points(draw, 2, 5), draw.integer(3, 5), draw.integer(1, 4)) for _ in range(3)]
    x, y, b, a = cases[0]
    e = y - b * x - a

    def sums(x: np.ndarray, y: np.ndarray, b: float, a: float) -> np.ndarray:
        return np.array([sum(y - b * x - a), x @ (y - b * x - a)])

    return Problem(
        "Finish the function below so that it returns Σe and Σxe for the line ŷ = bx + a. "
        f"For example, x = {listed(x)} and y = {listed(y)} with b = {b} and a = {a} "
        f"give {listed(sums(*cases[0]))}.",
        {
            "function": Function("your function, which is tried on three sets of points", sums, [
                Mistake("residual sign reversed", lambda *case: -sums(*case),
                        "A residual is observed minus predicted."),
                Mistake("ΣxΣe for Σxe", lambda x, *rest: sums(x, *rest)[0] * np.array([1, sum(x)]),
                        "Multiply each x by its own residual, and then add."),
            ], inputs=cases)
        },
        hints=["Above `return`, add the line `e = y - (b * x + a)`. It gives all the residuals.",
               "`x * e` multiplies pair by pair."],
        solution=f"`e` is {listed(e)} and `x * e` is {listed(x * e)}. Use `sum` on each.",
    )  # fmt: skip


@lesson.exercise("A line on the bowl", quick=True)
def quick_bowl(draw: Draw) -> Problem:
    return Problem(
        "For the sales data, x̄ = 7, ȳ = 108 and SSE = 170 + 142(b − 4)² + 10h². Take ŷ = 5x + 76.",
        {"sse": bowl_sse("What is its SSE?", 170, 10, 3, 142, 1)},
        hints=["First find h = b·x̄ + a − ȳ."],
        solution="h = 5 × 7 + 76 − 108 = 3, so SSE = 170 + 142 × 1² + 10 × 3² = 402.",
    )


@lesson.exercise("The missing residual", quick=True)
def quick_balance(draw: Draw) -> Problem:
    return Problem(
        "A least-squares line is fitted to four points. Three of its residuals are 3, −5 and 1.",
        {
            "residual": Number("What is the fourth?", 1, [
                Mistake("sum given", -1,
                        "That is the sum of the three. What must all four add up to?"),
                Mistake("signs dropped", -9, "Keep the sign of each residual when you add."),
            ])
        },
        hints=["Use Σe = 0."],
        solution="3 − 5 + 1 = −1, and all four add up to 0. So the fourth is 1.",
    )  # fmt: skip
