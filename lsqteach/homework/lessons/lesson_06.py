"""The design matrix, X′X, and its inverse by row operations."""

import numpy as np

import lsqteach as lsq
from lsqteach.homework import Choice, Draw, Function, Lesson, Mistake, Number, Problem, Written
from lsqteach.homework.page import markdown_table
from lsqteach.homework.tidy import (
    bracketed,
    columns,
    first_wrong_step,
    listed,
    points,
    residuals,
    show,
    table,
)

lesson = Lesson("06", "Gauss-Jordan")

ADDED = "multiple added", "You added the multiple of the row. Subtract it."
HALF = "right half left alone", "A row operation changes the whole row, on both sides of the bar."
SWAPPED = "slope and intercept swapped", "The order follows the columns of X: intercept first."
UNINVERTED = "inverse not taken", "That multiplies by X′X. Multiply by its inverse."
ONE_BY_ONE = "entries inverted one by one", "An inverse is not 1 over each entry."


def design(x: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones_like(x), x])


def matrix(rows: np.ndarray) -> str:
    return f"[{'; '.join(map(listed, rows))}]"


def barred(row: np.ndarray) -> str:
    return f"{listed(row[:2])} │ {listed(row[2:])}"


def determinant(m: np.ndarray, label: str = "the determinant") -> Number:
    (p, q), (r, s) = m
    return Number(
        label,
        p * s - q * r,
        [
            Mistake("products added", p * s + q * r, "Subtract the second product. Do not add it."),
            Mistake("second product left out", p * s, "Now subtract the other diagonal's product."),
        ],
    )


def second_row(label: str, top: np.ndarray, bottom: np.ndarray, k: float) -> Number:
    """The row bottom − k × top."""
    new = bottom - k * top
    slips = [
        Mistake(ADDED[0], bottom + k * top, ADDED[1]),
        Mistake(HALF[0], [*new[:2], *bottom[2:]], HALF[1]),
    ]
    return Number(label, new, slips)


@lesson.exercise("Build X′X and X′y")
def products(draw: Draw) -> Problem:
    x, y = points(draw, draw.integer(1, 2), draw.integer(2, 6), n=4)
    X, total = design(x), sum(x)
    return Problem(
        f"A lab calibrates a sensor: x is the true load and y the reading.{table(x=x, y=y)}"
        "The design matrix X has a column of ones, then the x values.",
        {
            "xtx": Number(
                "the four entries of X′X, row by row",
                X.T @ X,
                [
                    Mistake(
                        "Σx² confused with (Σx)²",
                        [4, total, total, total**2],
                        "The last entry is Σx², not (Σx)². Square each x and then add.",
                    ),
                    Mistake(
                        "columns swapped",
                        [x @ x, total, total, 4],
                        "The column of ones comes first.",
                    ),
                    Mistake(
                        "ones not added",
                        [1, total, total, x @ x],
                        "The first entry adds up 1 × 1 for every row.",
                    ),
                ],
            ),
            "xty": Number(
                "the two entries of X′y",
                X.T @ y,
                [
                    Mistake("columns swapped", [x @ y, sum(y)], "The column of ones comes first."),
                    Mistake(
                        "Σxy confused with Σx·Σy",
                        [sum(y), total * sum(y)],
                        "Multiply each x by its own y, and then add.",
                    ),
                ],
            ),
        },
        hints=[
            "Each entry multiplies two columns, pair by pair, and adds up the products.",
            "You know these sums: n, Σx and Σx², then Σy and Σxy.",
        ],
        solution=table({"x": x, "y": y, "x²": x * x, "xy": x * y})
        + f"X′X = [n, Σx; Σx, Σx²] = {matrix(X.T @ X)}, "
        f"and X′y = [Σy; Σxy] = [{sum(y)}; {x @ y}].",
    )


@lesson.exercise("One row operation")
def row_operation(draw: Draw) -> Problem:
    p, k, pivot = draw.integer(2, 5), draw.integer(2, 7), draw.choice([2, 4, 5])
    top, bottom = np.array([1, p, 0.5, 0]), np.array([k, k * p + pivot, 0, 1])
    new = bottom - k * top
    rows = [[*map(show, row[:2]), "│", *map(show, row[2:])] for row in (top, bottom)]
    return Problem(
        "Elimination has reached this matrix."
        + markdown_table([["Row", *[""] * 5], ["R₁", *rows[0]], ["R₂", *rows[1]]])
        + "Subtract a multiple of R₁ from R₂, so that R₂ starts with 0.",
        {"row": second_row("the four numbers of the new R₂", top, bottom, k)},
        hints=[
            "Which multiple of R₁ starts with the same number as R₂?",
            "Change all four numbers, on both sides of the bar.",
        ],
        solution=f"{k} × R₁ is {barred(k * top)}. So R₂ − {k}R₁ is {barred(new)}.",
    )


@lesson.exercise("Invert, then solve")
def solve(draw: Draw) -> Problem:
    # These spacings give the determinants 20, 40 and 50, so the inverse has short decimals.
    x = np.array(draw.choice([[0, 1, 2, 3], [0, 1, 3, 4], [0, 1, 2, 3, 4]])) + draw.integer(0, 3)
    n = len(x)
    beta = np.array([draw.integer(2, 9), draw.integer(1, 4)])
    X = design(x)
    xtx, xty = X.T @ X, X.T @ (X @ beta + residuals(draw, x))
    adjugate = np.array([[x @ x, -sum(x)], [-sum(x), n]])
    det = n * (x @ x) - sum(x) ** 2
    inverse = adjugate / det
    return Problem(
        f"Some points give X′X = {matrix(xtx)} and X′y = {matrix(xty[:, None])}. "
        "Turn [X′X | I] into [I | (X′X)⁻¹], and find the coefficients.",
        {
            "determinant": determinant(xtx),
            "inverse": Number(
                "the four entries of (X′X)⁻¹, row by row",
                inverse,
                [
                    Mistake(ONE_BY_ONE[0], 1 / xtx, ONE_BY_ONE[1]),
                    Mistake("signs lost", abs(inverse), "Two entries have lost their signs."),
                    Mistake(
                        "not divided by the determinant",
                        adjugate,
                        "Multiply this by X′X: you get a multiple of I. Scale it to get I.",
                    ),
                ],
            ),
            "beta": Number(
                "the two entries of β̂",
                beta,
                [
                    Mistake(SWAPPED[0], beta[::-1], SWAPPED[1]),
                    Mistake(UNINVERTED[0], xtx @ xty, UNINVERTED[1]),
                ],
            ),
        },
        hints=[
            "The determinant of [p, q; r, s] is ps − qr.",
            "Make the first pivot 1, and the entry below it 0. "
            "Then make the second pivot 1, and the entry above it 0.",
            "β̂ = (X′X)⁻¹X′y. Both entries are whole numbers.",
        ],
        solution=f"The determinant is {n} × {x @ x} − {sum(x)} × {sum(x)} = {det}. The steps below "
        f"call X′X “A”, and give the inverse {matrix(inverse)}. Multiply each of its rows by X′y:"
        + "".join(
            f"\n- {show(u)} × {xty[0]} + {bracketed(v)} × {xty[1]} = {value}"
            for (u, v), value in zip(inverse, beta, strict=True)
        ),
        working=lambda: lsq.gauss_jordan(xtx).show("inversion"),
    )


@lesson.exercise("Find the mistake")
def find_the_mistake(draw: Draw) -> Problem:
    first, second = draw.choice([2, 4, 5]), draw.choice([2, 4, 5])
    k, slip = draw.integer(2, 5), draw.integer(1, 4)
    start = np.array([[first, first * k, 1, 0], [first * k, first * k * k + second, 0, 1]], float)
    operations = [
        (f"R₁ ÷ {first}", 0, lambda m: m[0] / first),
        (f"R₂ − {first * k}R₁", 1, lambda m: m[1] - first * k * m[0]),
        (f"R₂ ÷ {second}", 1, lambda m: m[1] / second),
        (f"R₁ − {k}R₂", 0, lambda m: m[0] - k * m[1]),
    ]
    theirs, right, steps, rows = start.copy(), start.copy(), [], []
    for number, (words, row, result) in enumerate(operations, 1):
        width = 2 if number == slip else 4
        theirs[row, :width], right[row] = result(theirs)[:width], result(right)
        steps.append(f"{words} gives {barred(theirs[row])}")
        rows.append(f"\n- {words} gives {barred(right[row])}")
    working, step = first_wrong_step(steps, slip)
    return Problem(
        f"A classmate inverts {matrix(start[:, :2])}, starting from R₁ = {barred(start[0])} and "
        f"R₂ = {barred(start[1])}.{working}",
        {
            "step": step,
            "inverse": Number(
                "the four entries of the correct inverse, row by row",
                right[:, 2:],
                [
                    Mistake("slip kept", theirs[:, 2:], "That is the classmate's result."),
                    Mistake(ONE_BY_ONE[0], 1 / start[:, :2], ONE_BY_ONE[1]),
                ],
            ),
        },
        hints=["Do each operation yourself, on all four numbers of the row."],
        solution=f"{''.join(rows)}\n\nIn step {slip} the classmate changed only the left half. "
        f"The inverse is {matrix(right[:, 2:])}.",
    )


@lesson.exercise("What the determinant says")
def singular(draw: Draw) -> Problem:
    n, x = draw.integer(3, 6), draw.integer(2, 7)
    xtx = np.array([[n, n * x], [n * x, n * x * x]])
    return Problem(
        f"Another experiment gives X′X = {matrix(xtx)}.",
        {
            "determinant": determinant(xtx),
            "meaning": Choice(
                "What does this tell you about the data?",
                "All the x values are equal, so no one slope is best.",
                [
                    Mistake(
                        "singular read as perfect fit",
                        "The line passes through every point, so the SSE is 0.",
                        "X′X is made from x alone. It knows nothing about y, or about the fit.",
                    ),
                    Mistake(
                        "singular read as zero slope",
                        "y does not depend on x, so the slope is 0.",
                        "A slope of 0 is a fact about y, and y is not in X′X.",
                    ),
                ],
            ),
        },
        hints=["The determinant is nΣx² − (Σx)², which is n × lxx.", "When is lxx equal to 0?"],
        solution=f"The determinant is {n} × {n * x * x} − {n * x} × {n * x} = 0, so lxx = 0 and "
        f"every x equals {x}. The second column of X is {x} times the first, and X′X has no "
        "inverse.",
    )


@lesson.exercise("Write the formula in numpy")
def coefficients_function(draw: Draw) -> Problem:
    x, y = points(draw, b := draw.integer(1, 3), a := draw.integer(4, 9), n=4)
    u, v = points(draw, -2, 30)
    X, curved = design(x), np.column_stack([design(u), u * u])
    return Problem(
        "Finish the function below so that it returns β̂. X already has its column of ones. For "
        f"example, x = {listed(x)} and y = {listed(y)} give β̂ = [{a}; {b}].",
        {
            "function": Function(
                "your function, which is tried on three design matrices",
                lambda X, y: np.linalg.solve(X.T @ X, X.T @ y),
                [
                    Mistake(UNINVERTED[0], lambda X, y: X.T @ X @ X.T @ y, UNINVERTED[1]),
                    Mistake(ONE_BY_ONE[0], lambda X, y: 1 / (X.T @ X) @ X.T @ y, ONE_BY_ONE[1]),
                    Mistake(
                        "* used for @",
                        lambda X, y: np.linalg.inv(X.T @ X) * (X.T @ y),
                        "`*` multiplies entry by entry. The matrix product is `@`.",
                    ),
                ],
                inputs=[(X, y), (design(u), v), (curved, v + u * u)],
            )
        },
        hints=["`X.T` is X′.", "`A @ B` is the matrix product."],
        solution=f"Your first blank should come to X′X = {matrix(X.T @ X)} here, and your second "
        f"to X′y = [{sum(y)}; {x @ y}]. The inverse of the first, times the second, is [{a}; {b}].",
    )


@lesson.exercise("Explain in a sentence")
def explain(draw: Draw) -> Problem:
    metres = np.array(draw.sample(range(2, 10), 4))
    return Problem(
        "A design matrix has a column of ones and these two columns."
        + columns({"Length in m": metres, "Length in cm": 100 * metres}),
        {
            "sentence": Written(
                "Why does X′X have no inverse, and what would you do? "
                "Write in any language that your teacher reads.",
                "One column is 100 times another, so X does not have full rank and many different "
                "coefficients give the same predictions. Leave out one of the two columns.",
            )
        },
        hints=["Does the second length tell you anything new?"],
        solution="Give the two lengths the coefficients 100 and 0, or else 0 and 1. In the first "
        f"row, both choices add {100 * metres[0]} to the prediction. They agree in the other "
        "rows too. Say in your own words what that means for the fit.",
    )


@lesson.exercise("A determinant", quick=True)
def quick_determinant(draw: Draw) -> Problem:
    return Problem(
        "Three points at x = 1, 2 and 3 give an X′X with the rows [3, 6] and [6, 14].",
        {"determinant": determinant(np.array([[3, 6], [6, 14]]), "What is its determinant?")},
        hints=["With rows [p, q] and [r, s], the determinant is ps − qr."],
        solution="3 × 14 − 6 × 6 = 6. It is not 0, so X′X has an inverse.",
    )


@lesson.exercise("A row operation", quick=True)
def quick_row(draw: Draw) -> Problem:
    top, bottom = np.array([1, 3, 0.5, 0]), np.array([6, 20, 0, 1])
    return Problem(
        f"R₁ is {barred(top)} and R₂ is {barred(bottom)}.",
        {"row": second_row("What is R₂ − 6R₁? Type four numbers with commas.", top, bottom, 6)},
        hints=["Multiply all of R₁ by 6 first."],
        solution="The 0 at the start is what the operation was for.",
    )
