"""Several predictors: predicting, the four steps, test error and dummy variables."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from lsqteach.homework import Choice, Draw, Function, Lesson, Mistake, Number, Problem, Written
from lsqteach.homework.lessons.lesson_01 import SIGN
from lsqteach.homework.tidy import columns, first_wrong_step, listed, show, squares, table
from lsqteach.solvers import fit_linear

lesson = Lesson("07", "Several predictors")

NO_CONSTANT = "constant left out", "Add the constant too."


@lesson.exercise("Predict and interpret")
def flat(draw: Draw) -> Problem:
    a, b, c = 10 * draw.integer(2, 6), draw.integer(3, 6), draw.integer(2, 9)
    area, age = 10 * draw.integer(5, 12), draw.integer(4, 15)
    price = a + b * area - c * age
    slips = [
        Mistake(NO_CONSTANT[0], price - a, NO_CONSTANT[1]),
        Mistake("minus sign lost", price + 2 * c * age, "The last term is subtracted."),
    ]
    misreadings = [
        Mistake(
            "other predictor not held fixed",
            f"Of any two flats, the one a year older is predicted to cost {c} thousand less.",
            "Two flats may differ in area too. What must be the same?",
        ),
        Mistake(
            "coefficient sizes compared",
            f"Age matters {'more' if c > b else 'less'} than area, as the coefficients show.",
            "A year and a square metre are different units, so these sizes cannot be compared.",
        ),
    ]
    meaning = f"At the same area, a flat a year older is predicted to cost {c} thousand less."
    return Problem(
        f"The price of a flat, in thousands, is predicted by ŷ = {a} + {b}x₁ − {c}x₂. Here x₁ is "
        f"its floor area and x₂ is its age. One flat is {area} m² and {age} years old.",
        {
            "price": Number("its predicted price, in thousands", price, slips),
            "meaning": Choice("What does the coefficient of x₂ tell you?", meaning, misreadings),
        },
        hints=[
            "Put the area in place of x₁, and the age in place of x₂.",
            "Which two flats differ in ŷ by just that coefficient?",
        ],
        solution=f"ŷ = {a} + {b} × {area} − {c} × {age} = {price}. Now make the flat a year "
        f"older, and change nothing else: ŷ = {price - c}.",
    )


@lesson.exercise("Dummy variables")
def districts(draw: Draw) -> Problem:
    a, b, x = 10 * draw.integer(2, 6), draw.integer(2, 5), draw.integer(3, 9)
    north, south = draw.sample(range(4, 20), 2)
    east = a + b * x
    slips = [
        Mistake("dummy left out", east, "That is a shop in the baseline district."),
        Mistake("both dummies 1", east + north - south, "A shop is in only one district."),
    ]
    gaps = [
        Mistake("compared with the baseline", north, "That compares North with East."),
        Mistake("minus sign lost", north - south, "South lies below the baseline, not above it."),
    ]
    return Problem(
        f"A firm predicts a shop's sales by ŷ = {a} + {b}x₁ + {north}x₂ − {south}x₃. Here x₁ is "
        "spending on advertising. Each shop is in the East, North or South district. x₂ is 1 for "
        f"North and x₃ is 1 for South; otherwise they are 0. One South shop spends {x}.",
        {
            "sales": Number("ŷ for that shop", east - south, slips),
            "gap": Number("North's ŷ minus South's ŷ, at equal spending", north + south, gaps),
        },
        hints=["Write down x₂ and x₃ for each district.", "Write one equation for each district."],
        solution=f"South: ŷ = {a} + {b} × {x} + 0 − {south} = {east - south}. "
        f"North: ŷ = {east + north}. "
        f"The gap is {east + north} − {east - south} = {north + south}.",
    )


@lesson.exercise("The four steps")
def four_steps(draw: Draw) -> Problem:
    # X′X is diagonal, with a different number in each place, so its inverse is quick by hand.
    size = draw.integer(2, 5)
    x1, x2 = np.array([-1, 1, -1, 1, 0]), size * np.array([-1, -1, 1, 1, 0])
    beta = np.array([draw.integer(30, 50), draw.integer(2, 5), draw.integer(1, 4)])
    y = beta[0] + beta[1] * x1 + beta[2] * x2 + draw.choice([1, -1]) * x1 * x2 // size
    diagonal, miss = np.array([5, 4, 4 * size**2]), draw.choice([-3, -2, 2, 3])
    xty, observed = diagonal * beta, sum(beta) + miss
    inverse, det = [Fraction(1, int(entry)) for entry in diagonal], diagonal.prod()
    determinants = [
        Mistake("diagonal added", sum(diagonal), "For a diagonal matrix, multiply the entries."),
        Mistake("column of ones left out", det / 5, "X starts with a column of ones."),
    ]
    inverses = [
        Mistake("X′X given for its inverse", diagonal, "That is X′X itself."),
        Mistake("1/determinant throughout", [1 / det] * 3, "Divide each row by its own pivot."),
    ]
    betas = [
        Mistake("X′y given for β̂", xty, "That is X′y. Multiply it by the inverse."),
        Mistake("multiplied by X′X", diagonal * xty, "Multiply by the inverse, not by X′X."),
    ]
    errors = [
        Mistake(SIGN[0], -miss, SIGN[1]),
        Mistake("prediction given", sum(beta), "That is ŷ. Compare it with the observed y."),
    ]
    return Problem(
        "A lab changes the doses of two drugs from their usual levels by x₁ and x₂, and measures "
        f"the response y. These are the training rows.{columns({'x₁': x1, 'x₂': x2, 'y': y})}"
        "Fit a plane, with a constant. You will find that X′X is 0 except on its diagonal. The "
        "determinant of such a matrix is the product of the entries on the diagonal.\n\n"
        f"The test row has x₁ = 1, x₂ = 1 and y = {observed}.",
        {
            "determinant": Number("the determinant of X′X", det, determinants),
            "inverse": Number("the diagonal of (X′X)⁻¹, as three fractions", inverse, inverses),
            "coefficients": Number("the three coefficients, constant first", beta, betas),
            "error": Number("the error on the test row", miss, errors),
        },
        hints=[
            "The columns of X are 1, x₁ and x₂. So the diagonal of X′X holds n, Σx₁² and Σx₂².",
            "To invert X′X, you need only divide each row by its pivot.",
            "X′y holds Σy, Σx₁y and Σx₂y.",
        ],
        solution=f"X′X has {listed(diagonal)} on its diagonal and 0 elsewhere. Its determinant is "
        f"{det}, and its inverse has 1/5, 1/4, 1/{diagonal[2]}. "
        f"X′y is {listed(xty)}, so β̂ is {listed(beta)}. "
        f"The test error is {observed} − {sum(beta)} = {show(miss)}.",
        working=lambda: fit_linear([*zip(x1, x2, strict=True)], y).show("normal", "coefficients"),
    )


@lesson.exercise("Find the mistake")
def find_the_mistake(draw: Draw) -> Problem:
    def rows(size: int) -> tuple[np.ndarray, np.ndarray]:
        y = np.array(draw.sample(range(20, 50), 4))
        return y, np.array([draw.integer(1, 3) * size * s for s in draw.sample([1, 1, -1, -1], 4)])

    (y, e), (test_y, test_e), slip = rows(1), rows(2), draw.integer(1, 3)
    e[-1] -= sum(e)  # as the residuals of a fit must, they add up to 0
    used = e if slip == 1 else test_e
    total = sum(abs(used)) if slip == 2 else sum(used**2)
    steps = [
        f"Errors to judge it by: {listed(used)}",
        f"Sum of their squares: {total}",
        f"MSE: {show(total / (8 if slip == 3 else 4))}",
    ]
    working, step = first_wrong_step(steps, slip)
    right = sum(test_e**2)
    slips = [
        Mistake("judged on training rows", sum(e**2) / 4, "The model has already seen those rows."),
        Mistake("SSE given for MSE", right, "That is the sum. The MSE is a mean."),
        Mistake("divided by all rows", right / 8, "Divide by the number of errors that you added."),
    ]
    reason = ["uses the training rows", "does not square", "divides by all 8 rows"][slip - 1]
    return Problem(
        "A classmate wants to know how well a model will predict new rows."
        + table({"Training y": y, "Training ŷ": y - e})
        + table({"Test y": test_y, "Test ŷ": test_y - test_e})
        + working,
        {"step": step, "mse": Number("the correct MSE", right / 4, slips)},
        hints=["Which rows has the model never seen?"],
        solution=f"On the test rows, {squares(test_e)} = {right}, and {right} / 4 = "
        f"{show(right / 4)}. Step {slip} {reason}.",
    )


@lesson.exercise("Explain in a sentence")
def explain(draw: Draw) -> Problem:
    alone, together = draw.integer(3, 9), draw.integer(2, 8)
    return Problem(
        "A hospital uses the dose of a drug to predict how many days a patient needs to recover. "
        f"The slope is +{alone / 10}. It then adds a second predictor: how ill each patient was "
        f"on arrival. The coefficient of dose becomes −{together / 10}.",
        {
            "sentence": Written(
                "How can the sign change? Write in any language that your teacher reads.",
                "Patients who are more ill get larger doses and also recover more slowly. The "
                "second model compares equally ill patients, and among them a larger dose goes "
                "with a faster recovery.",
            )
        },
        hints=["Which patients get the large doses?"],
        solution=f"+{alone / 10} compares all patients. −{together / 10} compares only those who "
        "are alike in one way. Say which way, and why that matters.",
    )


@lesson.exercise("The test error in Python")
def rmse_function(draw: Draw) -> Problem:
    def rows(n: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        X = np.array([[1, draw.integer(1, 9), draw.integer(1, 9)] for _ in range(n)])
        beta = np.array([draw.integer(5, 9), *draw.sample(range(1, 5), 2)])
        return X, X @ beta + draw.sample([-4, -2, -1, 1, 3, 5], n), beta

    def score(outer: float, power: int = 2, mean: Callable = np.mean) -> Callable:
        return lambda X, y, beta: mean(abs(y - X @ beta) ** power) ** outer

    slips = [
        Mistake("root left out", score(1), "That is the MSE. Take its square root."),
        Mistake("sum for mean", score(0.5, mean=np.sum), "Use the mean of the squares."),
        Mistake("MAE given", score(1, power=1), "That is the MAE. Square the errors first."),
    ]
    cases = [rows(n) for n in (3, 4, 6)]
    X, y, beta = cases[0]
    e, rmse = y - X @ beta, show(score(0.5)(X, y, beta), 4)
    return Problem(
        "Finish the function below so that it returns the RMSE on some test rows. `X` already has "
        f"its column of ones. For example, β̂ = {listed(beta)} gives about {rmse} on these rows."
        + columns({"x₁": X[:, 1], "x₂": X[:, 2], "y": y}),
        {"function": Function("your function, tried on three sets", score(0.5), slips, cases)},
        hints=[
            "`X @ beta` gives every prediction at once.",
            "`v ** 0.5` is the square root of `v`.",
        ],
        solution=f"The predictions are {listed(X @ beta)}, so the errors are {listed(e)}. "
        f"Their squares add up to {e @ e}, and √({e @ e}/3) ≈ {rmse}.",
    )


@lesson.exercise("A test error", quick=True)
def quick_error(draw: Draw) -> Problem:
    slips = [
        Mistake(SIGN[0], -0.408, SIGN[1]),
        Mistake("prediction given", 4.592, "That is ŷ. Now compare it with the observed y."),
    ]
    return Problem(
        "A textbook's model is ŷ = 7.211 − 1.475x₁ + 0.009x₂ + 0.040x₃. "
        "A test row has x₁ = 3, x₂ = 54, x₃ = 33 and y = 5.",
        {"error": Number("What is the error on this row?", 0.408, slips, places=3)},
        hints=["Find ŷ first. Error = observed − predicted."],
        solution="ŷ = 7.211 − 4.425 + 0.486 + 1.320 = 4.592, and 5 − 4.592 = 0.408.",
    )


@lesson.exercise("A dummy variable", quick=True)
def quick_dummy(draw: Draw) -> Problem:
    slips = [
        Mistake("dummy left out", 20.81, "That is an Adelie. For a Gentoo, x₃ is 1."),
        Mistake("both dummies 1", 13.26, "A Gentoo is not a Chinstrap, so x₂ is 0."),
    ]
    return Problem(
        "Use ŷ = 10.31 + 0.21x₁ − 2.15x₂ − 5.40x₃. A Gentoo has the bill length x₁ = 50.",
        {"depth": Number("What is its predicted bill depth, in mm?", 15.41, slips, places=2)},
        hints=["Read x₂ and x₃ from the table of species."],
        solution="10.31 + 0.21 × 50 − 2.15 × 0 − 5.40 × 1 = 15.41.",
    )
